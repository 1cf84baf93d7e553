"""A whole program in LLVM's text form: its functions, its constants and its entry points."""

import ast
import contextlib
import dataclasses
import functools
import importlib.resources
import itertools
import re
import sys
import threading
import typing
from collections.abc import Callable, Iterator, Sequence
from types import FunctionType
from typing import Any

from workbench.kit import Step

from ..source import Lookups, Source, place_of, source_of
from ..values import classes
from ..values.inference import kind_in, shape_of_constant, shape_of_hint
from ..values.kinds import CannotCompileError, Kind, Known, Life, life_of, with_life
from ..values.memory import pack, token
from ..values.operands import Value, known, slot_types
from ..values.scalars import INT, TRUTH
from ..values.shapes import Listed, Shape, words
from . import attributes, calls, conversions, expressions, limits, statements
from .builtin import kit
from .emitter import BLAMED, FAILED, Label
from .frame import Frame, Inference, MixedListError, StartAgain
from .narration.check import Narration

_MOST_PASSES = 50
_ROOT_REGION = "!1"
_SUCCEEDED = "succeeded"


@dataclasses.dataclass(eq=False)
class Function:
    """A Python function for one set of argument kinds. It returns success, then its result."""

    name: str
    kinds: tuple[Kind, ...]
    result: Kind | None = None
    """None if it never returns."""
    declared: bool = False
    """Whether `result` was fixed from the annotation, for a call that comes before its end."""
    text: str = ""
    inlined: bool = False
    mixed_returns: CannotCompileError | None = None
    """Why it has no one kind of result, so that only a loop can take it."""
    is_game_code: bool = False
    footprint: limits.Footprint = dataclasses.field(default_factory=limits.Footprint)

    @property
    def returns(self) -> str:
        return "{" + ", ".join(["i1", *slot_types(self.result or Known(None))]) + "}"


class Program:
    """`counted` lists the rules whose uses are counted."""

    def __init__(self, counted: Sequence[str] = ()) -> None:
        self.counted = tuple(counted)
        self.context_words = limits.FIRST_COUNT + len(self.counted) + kit.MOST_CARDS
        self.lookups = Lookups()
        self.source = functools.cache(self._source)
        self.narration = Narration(self)
        self.sites = limits.Sites()
        self.instance: Callable[[Any], Step] = functools.cache(_instance)
        self.shape_of = functools.cache(lambda constant: shape_of_constant(constant.value))
        self._pointers = functools.cache(self._pointer)
        self._functions: dict[tuple[Any, tuple[Kind, ...]], Function] = {}
        self._switches: dict[Function, tuple[str, int]] = {}
        """Each switch's method, and how many of the steps it covers."""
        self._steps: dict[int, type[Step]] = {}
        self._constants: dict[str, str] = {}
        self._notes: dict[str, str] = {}
        self._entries: list[str] = []
        self._numbers = itertools.count()

    def entry(self, function: Any, kinds: Sequence[Kind]) -> None:
        """Export `i64 NAME(context, arguments)`. It returns 1 and puts a result first, or 0."""
        self.narration.meet(kinds)
        with _deep_recursion():
            made = self.function(self.source(function), tuple(kinds))
            while stale := [f for f, (_, n) in self._switches.items() if n != len(self._steps)]:
                self._write_switch(stale[0], function)
        frame = Frame(self, calls.scope_of(self.source(function), ""), Inference())
        emit, values, at = frame.emit, [], 0
        for kind in kinds:
            slots = []
            for ir in slot_types(kind):
                slots.append(emit.value(f"load {ir}, ptr {emit.offset('%arguments', at)}"))
                at += 1
            values.append(Value(kind, tuple(slots)))
        with emit.until():
            limits.mark_stack(frame)
            result = conversions.surely(frame, calls.invoke(frame, made, values))
            if result.slots:
                emit.do(f"store i64 {conversions.convert(frame, result, INT).slot}, ptr %arguments")
            emit.leave("ret i64 1")
        head = f"define i64 @{function.__name__}(ptr noalias %context, ptr %arguments)"
        self._entries.append(_definition(head, frame, "ret i64 0"))

    def text(self) -> str:
        runtime = importlib.resources.files(__package__).joinpath("runtime.ll").read_text()
        return "\n".join([
            runtime,
            *(f"{name} = {value}" for value, name in (self._constants | self._notes).items()),
            *(function.text for function in self._functions.values()),
            *self._entries,
        ])  # fmt: skip

    def constant(self, shape: Shape, value: Any) -> str:
        """A pointer to a value in read-only memory."""
        return self._pointers(shape, Known(value))

    def _pointer(self, shape: Shape, constant: Known) -> str:
        words = pack(shape, constant.value, self.found_step).tolist()[isinstance(shape, Listed) :]
        items = ", ".join(f"i64 {word}" for word in words)
        text = f"private unnamed_addr constant [{len(words)} x i64] [{items}]"
        return self._constants.setdefault(text, f"@constant{len(self._constants)}")

    def region(self, path: Sequence[str]) -> str:
        """A note that tells LLVM where a load or store lies. A path covers those that extend it."""
        node = _ROOT_REGION
        for name in filter(None, path):
            node = self._note(f'!{{!"{_plain(name)}", {node}, i64 0}}')
        return f"!tbaa {self._note(f'!{{{node}, {node}, i64 0}}')}"

    def _note(self, text: str) -> str:
        return self._notes.setdefault(text, f"!{len(self._notes) + 2}")

    def found_step(self, step: type[Step]) -> None:
        if step is not Step and self._steps.setdefault(token(step), step) is not step:
            raise CannotCompileError(f"two steps are named {step.__qualname__}")

    def _source(self, function: FunctionType) -> Source:
        for name in ("__code__", "__defaults__", "__kwdefaults__"):
            self.lookups.attribute(function, name)
        return source_of(function)

    def function(self, source: Source, kinds: tuple[Kind, ...]) -> Function:
        made = self._functions.get((source.function, kinds))
        if made is None:
            made = self._new(source.function, source.function.__qualname__, kinds)
            made.is_game_code = source.is_game_code
            try:
                self._translate(made, source, functools.partial(_body, source))
            except CannotCompileError as error:
                own = (
                    isinstance(error, statements.MixedReturnsError)
                    and error.function is source.function
                )
                if made.declared and isinstance(error, MixedListError):
                    raise CannotCompileError(str(error)) from None
                if made.declared or not own:
                    del self._functions[source.function, kinds]
                    raise
                made.mixed_returns = error
        elif not (made.text or made.inlined or made.mixed_returns or made.declared):
            made.result, made.declared = _declared_result(source.function), True
        return made

    def switch(self, method: str, kinds: tuple[Kind, ...]) -> Function:
        """A function that calls one method of whichever step it is given. It is written last."""
        if (method, kinds) not in self._functions:
            made = self._new(method, method, kinds)
            result = TRUTH if method == "refusal" else _declared_result(getattr(Step, method))
            made.result, made.declared = result, True
            self._switches[made] = method, -1
        made = self._functions[method, kinds]
        # Without its text a call is guarded as recursive, which any call of a step may be.
        return dataclasses.replace(made, text="", footprint=limits.Footprint())

    def _new(self, key: Any, name: str, kinds: tuple[Kind, ...]) -> Function:
        made = Function(f"@{_plain(name)}.{next(self._numbers)}", kinds)
        self._functions[key, kinds] = made
        return made

    def _write_switch(self, made: Function, entry: FunctionType) -> None:
        method, steps = self._switches[made][0], list(self._steps.values())
        self._switches[made] = method, len(steps)

        def body(frame: Frame, values: list[Value]) -> Value:
            emit, done = frame.emit, frame.emit.label()
            assert made.result is not None
            with emit.until():
                for step in steps:
                    this, other = emit.label(), emit.label()
                    with emit.until():
                        emit.branch(
                            emit.value(f"icmp eq i64 {values[0].slot}, {token(step)}"), this, other
                        )
                    with emit.until(done):
                        emit.reach(this)
                        target = attributes.attribute(
                            frame, known(self.instance(step)), method
                        ).constant
                        result = expressions.unspent(
                            calls.call(frame, target, values[1:], {}, raw=True)
                        )
                        if made.result == Known(None):
                            result = known(None)
                        frame.store("result", _as_declared(frame, result, made.result, target))
                    emit.reach(other)
                emit.fail()
            emit.reach(done)
            return frame.load("result")

        self._translate(made, self.source(entry), body)

    def _translate(
        self, made: Function, source: Source, body: Callable[[Frame, list[Value]], Value]
    ) -> None:
        values = [
            Value(kind, tuple(f"%a{number}.{part}" for part in range(len(slot_types(kind)))))
            for number, kind in enumerate(made.kinds)
        ]
        inference = Inference()
        for _ in range(_MOST_PASSES):
            frame = Frame(self, calls.scope_of(source, "own"), inference)
            try:
                result = None
                with frame.emit.until():
                    result = _result(frame, made, body(frame, values), source.function)
                    limits.give_heap_back(frame)
                    frame.emit.jump(Label(_SUCCEEDED))
            except (StartAgain, MixedListError) as again:
                if isinstance(again, MixedListError):
                    if inference.mixed_lists or not frame.has_float_lists:
                        raise
                    inference.mixed_lists = True
                inference.kinds.clear()
                continue
            if frame.stable:
                break
        else:
            raise CannotCompileError(
                f"the kinds of value in {source.function.__name__} never settle"
            )
        if made.inlined:
            if made.declared:
                raise CannotCompileError("a function that returns a new list cannot call itself")
            return
        made.footprint = frame.footprint
        parameters = ["ptr noalias %context", *(x for value in values for x in _parameters(value))]
        head = f"define internal fastcc {made.returns} {made.name}({', '.join(parameters)})"
        made.text = _definition(head, frame, *_one_exit(made, result))


def _parameters(value: Value) -> list[str]:
    """Saying how much memory a pointer has lets LLVM move its loads out of loops."""
    if value.shape and (size := 8 * words(value.shape)):
        return [f"ptr align 8 dereferenceable({size}) {value.slot}"]
    return [f"{ir} {slot}" for ir, slot in zip(slot_types(value.kind), value.slots)]


def _body(source: Source, frame: Frame, values: list[Value]) -> Value:
    return calls.run_body(frame, frame.scope, dict(zip(source.signature.parameters, values)))


def _result(frame: Frame, made: Function, result: Value, function: Any) -> Value:
    if made.declared and made.result:
        result = _as_declared(frame, result, made.result, function)
    # Memory that the function made would not outlast it, so its caller must hold that memory.
    made.inlined = life_of(result.kind) > Life.OUTSIDE
    made.result = with_life(result.kind, Life.OUTSIDE)
    return result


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


def _as_declared(frame: Frame, result: Value, kind: Kind, function: Any) -> Value:
    try:
        given = result if kind == TRUTH else conversions.surely(frame, result)
        return conversions.convert(frame, given, kind)
    except CannotCompileError as error:
        error.where = place_of(function)
        raise


def _declared_result(function: Any) -> Kind:
    hint = function.__annotations__.get("return", int)
    if hint in (None, "None") or not _returns_a_value(function):
        return Known(None)
    return kind_in(shape_of_hint(typing.get_type_hints(function).get("return", hint)))


def _returns_a_value(function: Any) -> bool:
    returned = (n.value for n in ast.walk(source_of(function).node) if isinstance(n, ast.Return))
    return any(value and getattr(value, "value", True) is not None for value in returned)


def _instance(step: type[Step]) -> Step:
    """Python makes a step anew for each use, so it must be the same each time."""
    classes.require_inherited(step, "__init__", "__new__", "__call__")
    return step()


_deepening = threading.Lock()
_limits: list[int] = []


@contextlib.contextmanager
def _deep_recursion() -> Iterator[None]:
    """The limit belongs to the process, so the last thread to finish puts it back."""
    with _deepening:
        _limits.append(sys.getrecursionlimit())
        sys.setrecursionlimit(max(_limits[0], 10_000))
    try:
        yield
    finally:
        with _deepening:
            sys.setrecursionlimit(_limits.pop())


def _definition(head: str, frame: Frame, *failure: str) -> str:
    emit = frame.emit
    lines = [*emit.allocations, *limits.heap_taken(frame), *emit.lines]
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
    return f"{head} nounwind {{\n" + "\n".join(lines) + "\n}"


def _plain(name: str) -> str:
    return re.sub(r"[^\w.]", "_", name, flags=re.ASCII)
