"""One function in LLVM's text form, translated again and again until its kinds settle."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import TYPE_CHECKING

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
from ..values.shapes import Holding, Known, words
from . import calls, conversions, limits
from . import frame as frames
from .emitter import BLAMED, FAILED, Unreachable

if TYPE_CHECKING:
    from .frame import Frame
    from .program import Program

Body = Callable[["Frame", list[Value]], Value]
_MOST_PASSES = 50
_LONGEST_INLINED = 400
"""Lines. LLVM optimises inlined code again in each caller, which seldom pays for a long one."""
_SUCCEEDED = "succeeded"


@dataclasses.dataclass(eq=False)
class Function:
    """A Python function for one set of argument kinds. It returns success, then its result."""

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
    relied_on: dict[Holding, Kind | None] = dataclasses.field(default_factory=dict)
    trail: list[Function | CannotCompileError] = dataclasses.field(default_factory=list)

    @property
    def returns(self) -> str:
        return "{" + ", ".join(["i1", *slot_types(self.result.kind or Known(None))]) + "}"

    @property
    def is_stale(self) -> bool:
        return _has_widened(self.relied_on)


def _has_widened(relied_on: dict[Holding, Kind | None]) -> bool:
    return any(x.kind is not kind and x.kind != kind for x, kind in relied_on.items())


def as_passed(kind: Kind) -> Kind:
    """The kind in which a value crosses a call. A known word stays known: it may name a field."""
    word = isinstance(kind, Known) and type(kind.value) is str
    return kind if word else with_life(settled(kind), Life.OUTSIDE)


def translate(program: Program, made: Function) -> None:
    values = [
        Value(kind, tuple(f"%a{number}.{part}" for part in range(len(slot_types(kind)))))
        for number, kind in enumerate(made.kinds)
    ]
    for _ in range(_MOST_PASSES):
        frame = frames.Frame(program, calls.scope_of(made.source, "own"), made.inference)
        try:
            result = _one_pass(frame, made, values)
        except frames.StartAgain:
            made.inference.kinds.clear()
            continue
        if frame.stable and not _has_widened(frame.relied_on):
            break
    else:
        name = made.source.function.__name__
        endless = f"a value in {name} is nested ever deeper in itself. Keep its parts in a list"
        frame.trail, result, made.spoiled = [CannotCompileError(endless)], None, True
    made.relied_on, made.trail, made.footprint = frame.relied_on, frame.trail, frame.footprint
    parameters = ["ptr noalias %context", *(x for value in values for x in _parameters(value))]
    head = f"define internal fastcc {made.returns} {made.name}({', '.join(parameters)})"
    made.text = definition(head, frame, *_one_exit(made, result))


def _one_pass(frame: Frame, made: Function, values: list[Value]) -> Value | None:
    made.spoiled, result = False, None
    try:
        with frame.emit.until():
            given = made.body(frame, values)
            made.inlined = holds_generator(given.kind)
            if made.inlined:
                raise Unreachable
            if life_of(given.kind) > Life.OUTSIDE:
                frame.outlives(given.kind)
            widen(made.result, as_passed(given.kind))
            result = conversions.convert(frame, given, made.result.kind)
            limits.give_memory_back(frame, _nothing_escapes(frame, made))
            frame.emit.leave(f"br label %{_SUCCEEDED}")
    except CannotCompileError as error:
        frame.trail.append(error)
        made.spoiled = True
    except frames.Skipped:
        made.spoiled = True
    # Another function may widen the lists among the result, but never the result itself.
    frame.held_by(made.result)
    return result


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


def _one_exit(made: Function, result: Value | None) -> list[str]:
    """Success and failure meet before one `ret`, which LLVM sees through once it is inlined."""
    if result is None:
        return [f"ret {made.returns} zeroinitializer"]
    parts = [("i1", "true", "false")]
    parts += [(ir, slot, "poison") for ir, slot in zip(slot_types(result.kind), result.slots)]
    lines, answer = ["br label %exit", f"{_SUCCEEDED}:", "br label %exit", "exit:"], "poison"
    for place, (ir, good, bad) in enumerate(parts):
        lines.append(f"%part{place} = phi {ir} [{good}, %{_SUCCEEDED}], [{bad}, %{FAILED}]")
    for place, (ir, _, _) in enumerate(parts):
        lines.append(
            f"%answer{place} = insertvalue {made.returns} {answer}, {ir} %part{place}, {place}"
        )
        answer = f"%answer{place}"
    return [*lines, f"ret {made.returns} {answer}"]


def definition(head: str, frame: Frame, *failure: str) -> str:
    emit = frame.emit
    emit.close_abandoned()
    lines = [*emit.allocations, *limits.memory_taken(frame), *emit.lines]
    for blamed, name in emit.failures.items():
        lines += [f"{name}:", f"store i64 {blamed}, ptr {BLAMED}", f"br label %{FAILED}"]
    lines.append(f"{FAILED}:")
    if emit.failures:
        lines += [
            f"%blame.word = getelementptr i64, ptr %context, i64 {limits.BLAME}",
            f"%blame = load i64, ptr {BLAMED}",
            "call void @blame(ptr %blame.word, i64 %blame)",
        ]
    lines += failure
    manner = "noinline nounwind" if len(lines) > _LONGEST_INLINED else "nounwind"
    return f"{head} {manner} {{\n" + "\n".join(lines) + "\n}"
