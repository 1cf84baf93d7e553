"""Writes the blocks of one LLVM function, and follows which of them can be reached."""

import contextlib
import dataclasses
import itertools
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NoReturn

FAILED = "failed"
"""The block that returns a failure. Every caller passes it on."""
BLAMED = "%blamed"
"""The variable that tells that block why and where."""
LIKELY = "!0"


class Unreachable(Exception):
    """The code being translated cannot go on, as after `return` or `raise`."""


@dataclasses.dataclass
class Label:
    name: str
    assigned: frozenset[Hashable] | None = None
    """The variables that have a value on every way here, and whatever else is certain on each.

    None until something jumps here.
    """


class Emitter:
    """`blame` gives the number that stands for a cause at the line being translated."""

    def __init__(self, blame: Callable[[str], int]) -> None:
        self.allocations = [f"{BLAMED} = alloca i64", f"store i64 0, ptr {BLAMED}"]
        self.failures: dict[int, str] = {}
        """The block for each number that is blamed."""
        self._blame = blame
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
        self.allocations.append(f"{name} = alloca {ir}")
        if start:
            self.allocations.append(f"store {ir} {start}, ptr {name}")
        return name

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
        self.leave(f"br label %{self._towards(label)}")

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
        on = self.label()
        with self.until():
            self.branch(condition, on, otherwise)
        self.reach(on)

    def fail(self, cause: str | None = None) -> NoReturn:
        self.leave(f"br label %{self._failure(cause)}")

    def require(self, condition: str, cause: str | None = None) -> None:
        """Fail unless a condition holds. Give a `cause` wherever Python might not raise."""
        if condition != "true":
            name, failure = self.label().name, self._failure(cause)
            self.do(f"br i1 {condition}, label %{name}, label %{failure}, !prof {LIKELY}")
            self.do(f"{name}:")

    def _failure(self, cause: str | None) -> str:
        number = 0 if cause is None else self._blame(cause)
        return self.failures.setdefault(number, f"{FAILED}{number}") if number else FAILED

    def reach(self, label: Label) -> None:
        """Go on at a label, once the code before it has ended."""
        if label.assigned is None:
            raise Unreachable
        self.do(f"{label.name}:")
        self.awaited.pop(label.name, None)
        self.assigned = label.assigned

    @contextlib.contextmanager
    def until(self, label: Label | None = None) -> Iterator[None]:
        """A stretch of code that ends itself, or else falls through to a label."""
        with contextlib.suppress(Unreachable):
            yield
            assert label is not None
            self.jump(label)

    def close_abandoned(self) -> None:
        """Code that was given up half written fails wherever it would have gone on."""
        for name in self.awaited:
            self.do(f"{name}:")
            self.do(f"br label %{self._failure('a value is of a kind that is not compiled here')}")

    def _towards(self, label: Label) -> str:
        if label.assigned is None:
            self.awaited[label.name] = None
        label.assigned = self.assigned if label.assigned is None else label.assigned & self.assigned
        return label.name
