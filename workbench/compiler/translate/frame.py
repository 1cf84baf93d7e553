"""One pass over one function: its variables, and the scopes of whatever is inlined into it."""

from __future__ import annotations

import ast
import collections
import contextlib
import dataclasses
from collections.abc import Callable, Hashable, Iterator
from typing import TYPE_CHECKING

from ..source import Source
from ..values.inference import join, settled
from ..values.kinds import CannotCompileError, Inline, Kind, Life, life_of
from ..values.operands import Value, packed, slot_types
from ..values.scalars import BOOL, Scalar
from . import conversions
from .emitter import Emitter, Label
from .limits import Footprint

if TYPE_CHECKING:
    from .program import Program


@dataclasses.dataclass
class Scope:
    """The names of a function, a lambda or a comprehension. `key` is the same on every pass."""

    source: Source
    key: Hashable
    names: set[str]
    outer: Scope | None = None
    depth: int = 0
    code: dict[str, Value] = dataclasses.field(default_factory=dict)
    """Arguments that are generators, lambdas or methods."""
    loops: list[tuple[Label, Label]] = dataclasses.field(default_factory=list)
    """Where `continue` and `break` go."""
    exit: Label | None = None
    consume: Callable[[Value], None] | None = None
    """What `yield` runs."""
    returns_none: bool = False
    """Whether some `return` gives None."""
    statement: ast.stmt | None = None
    """The innermost one being translated."""


@dataclasses.dataclass
class Inference:
    """What the passes have learnt. They repeat until one learns nothing that it needed earlier."""

    kinds: dict[Hashable, Kind] = dataclasses.field(default_factory=dict)
    doubtful: set[Hashable] = dataclasses.field(default_factory=set)
    """Variables that are read where they may have no value yet."""
    items: dict[Hashable, Scalar] = dataclasses.field(default_factory=dict)
    """What each list comprehension holds."""
    keys: dict[Hashable, int] = dataclasses.field(default_factory=dict)
    mixed_lists: bool = False
    """Whether whole numbers are put into the function's lists of fractions."""


class StartAgain(Exception):
    """A list holds another kind than was assumed, so what was learnt from it is void."""


class MixedListError(CannotCompileError):
    """A whole number is put into a list of fractions. The function that made it starts again."""


class Frame:
    def __init__(self, program: Program, scope: Scope, inference: Inference) -> None:
        self.program, self.scope, self.inference = program, scope, inference
        self.emit = Emitter(lambda cause: program.sites.number(self.where, cause))
        self.where = ""
        """The innermost line of the game's own code."""
        self.footprint = Footprint()
        self.has_float_lists = False
        self.stable = True
        self.loop_entries: list[frozenset[Hashable]] = []
        """For each loop that we are in, the variables that had a value before it."""
        self._inlined: collections.Counter[Hashable] = collections.Counter()
        self._missed: set[Hashable] = set()
        self._cells: dict[Hashable, list[str]] = {}

    @contextlib.contextmanager
    def within(self, scope: Scope) -> Iterator[None]:
        before, self.scope = self.scope, scope
        try:
            yield
        finally:
            self.scope = before

    def inlined_key(self, function: Hashable, kinds: Hashable) -> Hashable:
        """A key for the variables of one inlined call, which the next pass will give it again."""
        self._inlined[function, kinds] += 1
        name = function, kinds, self._inlined[function, kinds]
        return self.inference.keys.setdefault(name, len(self.inference.keys))

    def store(self, key: Hashable, value: Value) -> None:
        if isinstance(value.constant, Inline):
            raise CannotCompileError("a generator, lambda or method cannot be kept for later")
        if life_of(value.kind) == Life.ONE_PASS_OF_A_LOOP and any(
            key in entry for entry in self.loop_entries[-1:]
        ):
            raise self._outlives()
        old = self.inference.kinds.get(key)
        kind = settled(value.kind) if old is None else join(old, settled(value.kind))
        if kind != old and (old is not None or key in self._missed):
            self.stable = False
        self.inference.kinds[key] = kind
        slots = conversions.convert(self, value, kind).slots
        for ir, slot, cell in zip(slot_types(kind), slots, self._cells_of(key, kind)):
            self.emit.do(f"store {ir} {slot}, ptr {cell}")
        if key in self.inference.doubtful:
            self.emit.do(f"store i1 true, ptr {self._flag(key)}")
        self.emit.assigned |= {key}

    def load(self, key: Hashable) -> Value:
        kind = self.inference.kinds.get(key)
        if key not in self.emit.assigned:
            if kind and life_of(kind) == Life.ONE_PASS_OF_A_LOOP:
                raise self._outlives()
            self.emit.require(self._is_set(key))
        if kind is None:
            self._missed.add(key)
            self.emit.fail()
        return self._read(key, kind)

    def load_if_set(self, key: Hashable, cls: type) -> Value:
        """A variable that has a value on some ways here, as a `Maybe`."""
        present = Value(BOOL, (self._is_set(key),))
        return packed([present, self._read(key, self.inference.kinds[key])], cls)

    def _is_set(self, key: Hashable) -> str:
        self.stable &= key in self.inference.doubtful
        self.inference.doubtful.add(key)
        return self.emit.value(f"load i1, ptr {self._flag(key)}")

    def _read(self, key: Hashable, kind: Kind) -> Value:
        cells = zip(slot_types(kind), self._cells_of(key, kind))
        return Value(kind, tuple(self.emit.value(f"load {ir}, ptr {cell}") for ir, cell in cells))

    def forget(self, keys: set[Hashable]) -> None:
        """Begin with these variables unset, as an inlined function does on each call."""
        self.emit.assigned -= keys
        for key in sorted(keys & self.inference.doubtful, key=str):
            self.emit.do(f"store i1 false, ptr {self._flag(key)}")

    def _cells_of(self, key: Hashable, kind: Kind) -> list[str]:
        if (key, kind) not in self._cells:
            self._cells[key, kind] = [self.emit.allocate(ir) for ir in slot_types(kind)]
        return self._cells[key, kind]

    def _flag(self, key: Hashable) -> str:
        if (key, None) not in self._cells:
            self._cells[key, None] = [self.emit.allocate("i1", "false")]
        return self._cells[key, None][0]

    @staticmethod
    def _outlives() -> CannotCompileError:
        return CannotCompileError(
            "a list or record made inside a loop is kept beyond that pass of the loop. Make it "
            "before the loop, and use copy_into"
        )
