"""One pass over one function: its variables, and the scopes of whatever is inlined into it."""

from __future__ import annotations

import ast
import collections
import contextlib
import dataclasses
from collections.abc import Callable, Hashable, Iterator
from typing import TYPE_CHECKING, Any, NoReturn

from ..source import Source
from ..values.joining import join, settled
from ..values.kinds import CannotCompileError, Inline, Kind, Life, holds_generator, life_of
from ..values.operands import Value, slot_types
from ..values.shapes import Holding, Known, OneOf, Reliance
from . import conversions
from .effects import Effects
from .emitter import Emitter, Label
from .limits import Footprint
from .objects import unions

if TYPE_CHECKING:
    from .functions import Function
    from .objects.generators import Generator
    from .program import Program


@dataclasses.dataclass
class Scope:
    """The names of a function or a comprehension. `key` is the same on every pass."""

    source: Source
    key: Hashable
    names: set[str]
    outer: Scope | None = None
    depth: int = 0
    boxed: set[str] = dataclasses.field(default_factory=set)
    """The variables that it shares with nested functions, each kept in a list of its own."""
    loops: list[tuple[Label, Label]] = dataclasses.field(default_factory=list)
    """Where `continue` and `break` go."""
    results: unions.Meeting | None = None
    """Where `return` goes."""
    consume: Callable[[Value], None] | None = None
    """What `yield` runs."""
    absent: Label | None = None
    """Where an AttributeError goes, in a `__getattr__` that is asked whether it has a name."""
    statement: ast.stmt | None = None
    """The innermost one being translated."""

    def home_of(self, name: str) -> Scope:
        """The scope that has a variable, or else the outermost."""
        return self.outer.home_of(name) if self.outer and name not in self.names else self


@dataclasses.dataclass
class Inference:
    """What the passes have learnt. They repeat until one learns nothing that it needed earlier."""

    kinds: dict[Hashable, Kind] = dataclasses.field(default_factory=dict)
    doubtful: set[Hashable] = dataclasses.field(default_factory=set)
    """Variables that are read where they may have no value yet."""
    unsteady: set[Hashable] = dataclasses.field(default_factory=set)
    """Variables that a loop sets, so that what was certain of them before it does not hold."""
    sites: dict[Hashable, int] = dataclasses.field(default_factory=dict)
    holdings: dict[int, Holding] = dataclasses.field(default_factory=dict)
    """What the list that is made at each site holds."""
    generators: dict[int, Inline] = dataclasses.field(default_factory=dict)
    lasting: bool = False
    """Whether its new records lie in the arena, as one of them outlasts its call or its loop."""


@dataclasses.dataclass(frozen=True)
class Certainty:
    """A variable holds a known word, or is not the member of its union at a place."""

    key: Hashable
    word: Known | None = None
    not_at: int | None = None


class StartAgain(Exception):
    """What was assumed of the function's memory is untrue, so what was learnt from it is void."""


class Skipped(Exception):
    """Code needs the result of something that was refused. There is no more to say of it."""


class Frame:
    def __init__(self, program: Program, scope: Scope, inference: Inference) -> None:
        self.program, self.scope, self.inference = program, scope, inference
        self.own_scope = scope
        self.emit = Emitter(self._blame)
        self.where = ""
        """The innermost line of the game's own code."""
        self.footprint = Footprint()
        self.effects = Effects()
        self.stable = True
        self.reliance = Reliance()
        self.trail: list[Function | CannotCompileError] = []
        """The functions that it calls and the obstacles that it meets, in order."""
        self.spoiled: set[Hashable] = set()
        """The variables that a refused statement would have set."""
        self.generators: dict[Inline, Generator] = {}
        self.loop_entries: list[frozenset[Hashable]] = []
        """For each loop that we are in, the variables that had a value before it."""
        self._visits: collections.Counter[Hashable] = collections.Counter()
        self._missed: set[Hashable] = set()
        self._cells: dict[Hashable, list[str]] = {}
        self._certainties: dict[Hashable, set[Certainty]] = collections.defaultdict(set)

    def _blame(self, cause: str | None) -> str:
        """The kit's own code knows the cause of a failure, and is told the line by its caller."""
        if cause is None and self.own_scope.source.is_game_code:
            return "i32 0, i32 0"
        return f"i32 {self.line}, i32 {self.program.sites.cause(cause or '')}"

    @property
    def line(self) -> str:
        """The operand that stands for the innermost line of the game's own code."""
        return str(self.program.sites.line(self.where)) if self.where else "%line"

    @contextlib.contextmanager
    def within(self, scope: Scope) -> Iterator[None]:
        before, self.scope = self.scope, scope
        try:
            yield
        finally:
            self.scope = before

    def site(self, *what: Hashable) -> int:
        """A number for something that is made or inlined here, which the next pass gives again."""
        name = self.scope.key, id(self.scope.statement), what
        self._visits[name] += 1
        sites = self.inference.sites
        return sites.setdefault((name, self._visits[name]), len(sites))

    def held_by(self, holding: Holding) -> Any:
        """The kind that is held so far, or None. If it widens, this pass is void."""
        holding.shared.readers.append(self.reliance)
        return holding.kind

    def kept(self, value: Value) -> Callable[[], Value]:
        """A way to have a value again in code that there are several ways to reach."""
        cells = [self.emit.cell(ir, steady=True) for ir in slot_types(value.kind)]
        self.write_cells(value, cells)
        return lambda: self.read_cells(value.kind, cells)

    def store(self, key: Hashable, value: Value, steady: bool = False) -> None:
        """A `steady` variable is set nowhere else."""
        if life_of(value.kind) == Life.ONE_PASS_OF_A_LOOP and any(
            key in entry for entry in self.loop_entries[-1:]
        ):
            self.outlives(value.kind)
        old = self.inference.kinds.get(key)
        kind = settled(value.kind) if old is None else join(old, settled(value.kind))
        if kind != old and (old is not None or key in self._missed):
            self.stable = False
        self.inference.kinds[key] = kind
        self.write_cells(conversions.convert(self, value, kind), self._cells_of(key, kind, steady))
        if key in self.inference.doubtful:
            self.emit.do(f"store i1 true, ptr {self._flag(key)}")
        self._unsettle(key)
        self.emit.assigned |= {key}
        self.narrow(key, value.kind)

    def load(self, key: Hashable, cause: str | None = None) -> Value:
        """`cause` is blamed if the variable has no value."""
        if key in self.spoiled:
            raise Skipped
        kind = self.inference.kinds.get(key)
        if key not in self.emit.assigned:
            if kind and life_of(kind) == Life.ONE_PASS_OF_A_LOOP:
                self.outlives(kind)
            self.emit.require(self.is_set(key), cause)
        kind = self.kind_of(key, cause)
        certain = self._certainties[key] & self.emit.assigned
        if not certain:
            return self.read_cells(kind, self._cells_of(key, kind))
        if word := next((x.word for x in certain if x.word), None):
            return Value(word)
        value = self.read_cells(kind, self._cells_of(key, kind))
        return unions.without(self, value, {x.not_at for x in certain})

    def is_set(self, key: Hashable) -> str:
        if key in self.emit.assigned:
            return "true"
        self.stable &= key in self.inference.doubtful
        self.inference.doubtful.add(key)
        return self.emit.value(f"load i1, ptr {self._flag(key)}")

    def kind_of(self, key: Hashable, cause: str | None = None) -> Kind:
        """What a variable holds. Until a pass has set it, the code here fails."""
        if key in self.spoiled:
            raise Skipped
        if (kind := self.inference.kinds.get(key)) is None:
            self._missed.add(key)
            self.emit.fail(cause)
        return kind

    def narrow(self, key: Hashable, kind: Kind) -> None:
        """From here on, a variable is known to hold a value of this kind."""
        whole, certain = self.inference.kinds[key], set()
        if isinstance(kind, Known) and type(kind.value) is str:
            certain.add(Certainty(key, word=kind))
        if isinstance(whole, OneOf):
            others = set(range(len(whole.members))) - unions.places_of(kind, whole)
            certain |= {Certainty(key, not_at=place) for place in others}
        if certain:
            self._certainties[key] |= certain
            self.emit.assigned |= certain

    def doubt(self, keys: set[Hashable] | None = None) -> None:
        """Know no more of these variables, or of any, than that they have a value."""
        for key in self._certainties if keys is None else keys:
            if certain := self._certainties.get(key):
                self.emit.assigned -= certain

    def _unsettle(self, key: Hashable) -> None:
        if certain := self._certainties.get(key):
            self.emit.assigned -= certain
            if any(not certain.isdisjoint(entry) for entry in self.loop_entries):
                self.inference.unsteady.add(key)
                self.stable = False

    def forget(self, keys: set[Hashable]) -> None:
        """Begin with these variables unset, as an inlined function does on each call."""
        self.doubt(keys)
        self.emit.assigned -= keys
        for key in sorted(keys & self.inference.doubtful, key=str):
            self.emit.do(f"store i1 false, ptr {self._flag(key)}")

    def outlives(self, kind: Kind) -> NoReturn:
        """A value is kept for longer than the memory that it lies in."""
        if holds_generator(kind):
            raise CannotCompileError(
                "a generator made inside a loop is kept beyond that pass. Keep `list(...)` of it"
            )
        self.inference.lasting = True
        raise StartAgain

    def write_cells(self, value: Value, cells: list[str]) -> None:
        for ir, slot, cell in zip(slot_types(value.kind), value.slots, cells):
            self.emit.store(ir, slot, cell)

    def read_cells(self, kind: Kind, cells: list[str]) -> Value:
        return Value(kind, tuple(map(self.emit.load, slot_types(kind), cells)))

    def _cells_of(self, key: Hashable, kind: Kind, steady: bool = False) -> list[str]:
        if (cells := self._cells.get((key, kind))) is None:
            cells = self._cells[key, kind] = [self.emit.cell(ir, steady) for ir in slot_types(kind)]
        return cells

    def _flag(self, key: Hashable) -> str:
        if (key, None) not in self._cells:
            self._cells[key, None] = [self.emit.allocate("i1", "false")]
        return self._cells[key, None][0]
