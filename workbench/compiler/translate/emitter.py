"""Writes the blocks of one LLVM function, and follows which of them can be reached."""

import dataclasses
import itertools
from collections.abc import Callable, Hashable, Sequence
from typing import NoReturn

LIKELY, A_LENGTH = "!0", "!2"
"""Notes that runtime.ll defines."""


class Unreachable(Exception):
    """The code being translated cannot go on, as after `return` or `raise`."""


@dataclasses.dataclass(slots=True)
class Label:
    name: str
    assigned: frozenset[Hashable] | None = None
    """The variables that have a value on every way here, and whatever else is certain on each.

    None until something jumps here.
    """
    held: dict[str, str] = dataclasses.field(default_factory=dict)
    """The operand that each cell holds on every way here."""
    ways: int = 0


class Emitter:
    """`blame` gives the operands that stand for a cause at the line being translated.

    A variable lies in cells of memory. While it is known which operand a cell holds, that is used
    in its place, and most cells are then never written out. LLVM would do the same, but slowly.
    """

    def __init__(self, blame: Callable[[str | None], str]) -> None:
        self.blame = blame
        self.resumable = 0
        """Above 0 within code that is left and taken up again, whose loops have several ways in."""
        self._allocations: dict[str, str] = {}
        self._failures: dict[str, str] = {}
        """The block for each pair of operands that is blamed."""
        self._held: dict[str, str] = {}
        self._steady: set[str] = set()
        self._unread: dict[str, list[int]] = {}
        """The lines that write each cell which no line has read yet."""
        self.lines: list[str] = []
        self.assigned: frozenset[Hashable] = frozenset()
        self.awaited: dict[str, None] = {}
        """The labels that are jumped to, and not yet written."""
        self._numbers = itertools.count()

    def value(self, instruction: str) -> str:
        name = f"%v{next(self._numbers)}"
        self.lines.append(f"{name} = {instruction}")
        return name

    def do(self, instruction: str) -> None:
        self.lines.append(instruction)

    def allocate(self, ir: str, start: str = "") -> str:
        name = f"%m{next(self._numbers)}"
        first = f"\nstore {ir} {start}, ptr {name}" if start else ""
        self._allocations[name] = f"{name} = alloca {ir}{first}"
        return name

    def cell(self, ir: str, steady: bool = False) -> str:
        """Memory for `store` and `load` alone. No loop writes a `steady` one set before it."""
        self._unread[name := self.allocate(ir)] = []
        if steady:
            self._steady.add(name)
        return name

    def store(self, ir: str, operand: str, cell: str) -> None:
        if cell in self._unread:
            self._unread[cell].append(len(self.lines))
        self._held = {**self._held, cell: operand}
        self.lines.append(f"store {ir} {operand}, ptr {cell}")

    def load(self, ir: str, cell: str) -> str:
        if (operand := self._held.get(cell)) is None:
            self._unread.pop(cell, None)
            operand = self.value(f"load {ir}, ptr {cell}")
            self._held = {**self._held, cell: operand}
        return operand

    def offset(self, pointer: str, words: int | str) -> str:
        if words == 0:
            return pointer
        return self.value(f"getelementptr inbounds i64, ptr {pointer}, i64 {words}")

    def label(self) -> Label:
        return Label(f"b{next(self._numbers)}")

    def leave(self, instruction: str) -> NoReturn:
        self.do(instruction)
        raise Unreachable

    def jump(self, label: Label) -> NoReturn:
        self.fall_into(label)
        raise Unreachable

    def fall_into(self, label: Label) -> None:
        self.lines.append(f"br label %{self._towards(label)}")

    def branch(self, condition: str, yes: Label, no: Label, likely: bool = False) -> NoReturn:
        if condition in ("true", "false"):
            self.jump(yes if condition == "true" else no)
        ways = f"label %{self._towards(yes)}, label %{self._towards(no)}"
        self.leave(f"br i1 {condition}, {ways}" + f", !prof {LIKELY}" * likely)

    def switch(self, place: str, labels: Sequence[Label]) -> NoReturn:
        """Jump to the label at a place, which is sure to be one of theirs."""
        *others, last = map(self._towards, labels)
        cases = " ".join(f"i64 {number}, label %{name}" for number, name in enumerate(others))
        self.leave(f"switch i64 {place}, label %{last} [{cases}]")

    def go_on_if(self, condition: str, otherwise: Label) -> None:
        if condition == "true":
            return
        on = self.label()
        with self.until():
            self.branch(condition, on, otherwise)
        self.reach(on)

    def fail(self, cause: str | None = None) -> NoReturn:
        self.leave(f"br label %{self.failure(self.blame(cause))}")

    def require(self, condition: str, cause: str | None = None) -> None:
        """Fail unless a condition holds. Give a `cause` wherever Python might not raise."""
        if condition != "true":
            self._check(condition, cause, "br i1 {0}, label %{1}, label %{2}\n{1}:")

    def forbid(self, condition: str, cause: str | None = None) -> None:
        self._check(condition, cause, "br i1 {0}, label %{2}, label %{1}\n{1}:")

    def _check(self, condition: str, cause: str | None, form: str) -> None:
        on = f"b{next(self._numbers)}"
        self.lines.append(form.format(condition, on, self.failure(self.blame(cause))))

    def failure(self, blamed: str) -> str:
        """The name of a block that ends the whole call of compiled code."""
        return self._failures.setdefault(blamed, f"failed{len(self._failures)}")

    def reach(self, label: Label) -> None:
        """Go on at a label, once the code before it has ended."""
        if label.assigned is None:
            raise Unreachable
        if label.ways == 1 and self.lines[-1] == f"br label %{label.name}":
            self.lines.pop()
        else:
            self.do(f"{label.name}:")
        self.awaited.pop(label.name, None)
        self.assigned, self._held = label.assigned, label.held

    def loop_head(self) -> Label:
        """Begin a loop here. Later code may jump back."""
        head, steady = self.label(), () if self.resumable else self._steady
        self._held = {cell: x for cell, x in self._held.items() if cell in steady}
        with self.until(head):
            head.ways += 1
        self.reach(head)
        return head

    def until(self, label: Label | None = None) -> "_Stretch":
        """A stretch of code that ends itself, or else falls through to a label."""
        return _Stretch(self, label)

    def body(self, opening: list[str]) -> list[str]:
        """All of the function's lines. `opening` comes before those that were written."""
        for name in self.awaited:
            # Code that was given up half written fails wherever it would have gone on.
            blamed = self.blame("a value is of a kind that is not compiled here")
            self.do(f"{name}:\nbr label %{self.failure(blamed)}")
        for places in self._unread.values():
            for place in places:
                self.lines[place] = ""
        return [
            *(line for name, line in self._allocations.items() if name not in self._unread),
            *opening,
            *filter(None, self.lines),
            *(
                f"{name}:\ncall void @fail(ptr %context, {blamed})\nunreachable"
                for blamed, name in self._failures.items()
            ),
        ]

    def _towards(self, label: Label) -> str:
        if label.assigned is None:
            self.awaited[label.name] = None
            label.assigned, label.held = self.assigned, self._held
        else:
            label.assigned &= self.assigned
            if label.held is not self._held:
                label.held = dict(label.held.items() & self._held.items())
        label.ways += 1
        return label.name


@dataclasses.dataclass(slots=True)
class _Stretch:
    """A class, since `contextmanager` would take a twentieth of the time of a translation."""

    emit: Emitter
    label: Label | None

    def __enter__(self) -> None:
        pass

    def __exit__(self, raised: type[BaseException] | None, *_: object) -> bool:
        if raised is None:
            assert self.label is not None
            self.emit.fall_into(self.label)
        return raised is Unreachable
