"""One function in LLVM's text form, translated again and again until its kinds settle."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NoReturn

from ..source import Source
from ..values.joining import settled, widen
from ..values.kinds import (
    CannotCompileError,
    Kind,
    Life,
    holdings_in,
    holds_generator,
    holds_record,
    life_of,
    with_life,
)
from ..values.operands import Value, slot_types
from ..values.shapes import Holding, Known, Reliance, words, worked_out_once
from . import calls, conversions, limits
from . import frame as frames
from .effects import Effects
from .emitter import Emitter, Unreachable

if TYPE_CHECKING:
    from .frame import Frame
    from .program import Program

Body = Callable[["Frame", list[Value]], Value]
_MOST_PASSES = 50
_LONGEST_TRIVIAL, _LONGEST_INLINED = 14, 200
"""Lines. Even quick code inlines a trivial function.

LLVM optimises inlined code again in each caller, which seldom pays for a long one.
"""


@dataclasses.dataclass(eq=False)
class Function:
    """A Python function for one set of argument kinds."""

    name: str
    source: Source
    kinds: tuple[Kind, ...]
    body: Body
    result: Holding = dataclasses.field(default_factory=Holding)
    """It holds nothing if the function never returns."""
    inference: frames.Inference = dataclasses.field(default_factory=lambda: frames.Inference())
    text: str = ""
    unfinished: bool = True
    """Whether a call comes before the end of its translation, and so may be recursive."""
    inlined: bool = False
    """It gives a generator, so its callers take in its code."""
    spoiled: bool = False
    """What it returns was refused."""
    footprint: limits.Footprint = dataclasses.field(default_factory=limits.Footprint)
    effects: Effects = dataclasses.field(default_factory=Effects)
    reliance: Reliance = dataclasses.field(default_factory=Reliance)
    trail: list[Function | CannotCompileError] = dataclasses.field(default_factory=list)

    @property
    def returns(self) -> str:
        types = self.result_types
        return f"{{{', '.join(types)}}}" if len(types) > 1 else types[0] if types else "void"

    @property
    def result_types(self) -> list[str]:
        return slot_types(self.result.kind or Known(None))

    @functools.cached_property
    def arguments(self) -> list[Value]:
        return [
            Value(kind, tuple(f"%a{number}.{part}" for part in range(len(slot_types(kind)))))
            for number, kind in enumerate(self.kinds)
        ]

    def head(self, name: str) -> str:
        own = (x for value in self.arguments for x in _parameters(value))
        parameters = ", ".join(["ptr noalias %context", "i32 %line", *own])
        return f"define internal fastcc {self.returns} {name}({parameters})"

    @property
    def is_stale(self) -> bool:
        return self.reliance.is_stale


@worked_out_once
def as_passed(kind: Kind) -> Kind:
    """The kind in which a value crosses a call. A known word stays known: it may name a field."""
    word = isinstance(kind, Known) and type(kind.value) is str
    return kind if word else with_life(settled(kind), Life.OUTSIDE)


def translate(program: Program, made: Function) -> None:
    for _ in range(_MOST_PASSES):
        frame = frames.Frame(program, calls.scope_of(made.source, "own"), made.inference)
        try:
            _one_pass(frame, made)
        except frames.StartAgain:
            made.inference.kinds.clear()
            continue
        if frame.stable and not frame.reliance.is_stale:
            break
    else:
        name = made.source.function.__name__
        endless = f"a value in {name} is nested ever deeper in itself. Keep its parts in a list"
        frame.trail, made.spoiled = [CannotCompileError(endless)], True
    made.reliance, made.trail, made.footprint = frame.reliance, frame.trail, frame.footprint
    made.effects, made.text = frame.effects, definition(made.head(made.name), frame)


def _one_pass(frame: Frame, made: Function) -> None:
    made.spoiled = False
    try:
        with frame.emit.until():
            given = made.body(frame, made.arguments)
            made.inlined = holds_generator(given.kind)
            if made.inlined:
                raise Unreachable
            if life_of(given.kind) > Life.OUTSIDE:
                frame.outlives(given.kind)
            widen(made.result, as_passed(given.kind))
            result = conversions.convert(frame, given, made.result.kind)
            limits.give_memory_back(frame, _nothing_escapes(frame, made))
            give(frame.emit, made, result.slots)
    except CannotCompileError as error:
        frame.trail.append(error)
        made.spoiled = True
    except frames.Skipped:
        made.spoiled = True
    # Another function may widen the lists among the result, but never the result itself.
    frame.held_by(made.result)


def _nothing_escapes(frame: Frame, made: Function) -> bool:
    """Whether all that the function put in the arena is out of reach once it has returned."""
    used, result = frame.footprint, made.result.kind
    if holdings_in(result) or (used.records_in_arena and holds_record(result)):
        return False
    return holdings_in(*made.kinds).isdisjoint(holding.shared for holding in used.extended)


def _parameters(value: Value) -> list[str]:
    """Saying how much memory a pointer has lets LLVM move its loads out of loops."""
    if value.shape and (size := 8 * words(value.shape)):
        return [f"ptr align 8 dereferenceable({size}) {value.slot}"]
    return [f"{ir} {slot}" for ir, slot in zip(slot_types(value.kind), value.slots)]


def give(emit: Emitter, made: Function, slots: Sequence[str]) -> NoReturn:
    if len(slots) < 2:
        emit.leave(" ".join(["ret", made.returns, *slots]))
    answer = "poison"
    for place, (ir, slot) in enumerate(zip(made.result_types, slots)):
        answer = emit.value(f"insertvalue {made.returns} {answer}, {ir} {slot}, {place}")
    emit.leave(f"ret {made.returns} {answer}")


def results_of(emit: Emitter, made: Function, call: str) -> list[str]:
    """Write a call, and return the operands of its result."""
    if (count := len(made.result_types)) == 0:
        emit.do(call)
        return []
    answer, returns = emit.value(call), made.returns
    if count == 1:
        return [answer]
    return [emit.value(f"extractvalue {returns} {answer}, {place}") for place in range(count)]


def definition(head: str, frame: Frame) -> str:
    lines = frame.emit.body(limits.memory_taken(frame))
    manner = "noinline " * (len(lines) > _LONGEST_INLINED) + "nounwind"
    manner += " alwaysinline" * (len(lines) < _LONGEST_TRIVIAL and "noinline" not in head)
    return f"{head} {manner} {{\n" + "\n".join(lines) + "\n}"
