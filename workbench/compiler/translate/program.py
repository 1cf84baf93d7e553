"""A whole program in LLVM's text form: its functions, its constants and its entry points."""

import functools
import importlib.resources
import itertools
import re
import string
from collections.abc import Callable, Iterator, Sequence
from types import FunctionType
from typing import Any

from workbench.kit import Step

from ..headroom import deep_recursion
from ..source import Lookups, Source, place_of, source_of
from ..values import classes
from ..values.inference import struct_of
from ..values.joining import shape_of_constant
from ..values.kinds import CannotCompileError, Kind, Ref, with_pointers
from ..values.memory import pack
from ..values.operands import Value, known, slot_types
from ..values.scalars import INT, TRUTH, WORD
from ..values.shapes import Growing, Holding, Known, Listed, Shape
from ..values.spelling import spelt
from ..values.tokens import token
from . import calls, conversions, effects, functions, limits, memos, obstacles
from .builtin import counting
from .frame import Frame, Inference
from .functions import Body, Function
from .narration.check import Narration
from .objects import attributes, unions

SWITCHED: dict[str, Kind] = {
    "list_legal": Known(None), "refusal": TRUTH, "apply": Known(None), "square": INT, "action": WORD
}  # fmt: skip
"""The methods that can be called on whichever step the state is at, and what each gives."""
_ROOT_REGION = "!1"
_ANY_ITEMS = Holding()
_MOST_NESTED = 12
_CALLED = re.compile(r"@[\w.]+")
_ENTRY = """
define i64 @{0}(ptr %context, ptr %arguments) {{
%result = call i64 @attempt(ptr @{0}.entry, ptr %context, ptr %arguments)
ret i64 %result
}}"""


class Program:
    """`counted` lists the rules whose uses are counted, and `own` the designer's own counts.

    Rules in order need `game` and `bot`. `lent` is the kind of any memory that callers will lend,
    and `stewards` are the kinds of those that have decisions made at once.
    """

    def __init__(
        self,
        counted: Sequence[str] = (),
        game: Any = None,
        bot: Any = None,
        own: Sequence[str] = (),
        lent: Ref | None = None,
        stewards: Sequence[Kind] = (),
    ) -> None:
        self.lent, self.stewards = lent, tuple(stewards)
        self.counted, self.game, self.bot, self.own = tuple(counted), game, bot, tuple(own)
        self.context_words = counting.context_words(self)
        self.lookups = Lookups()
        self.source = functools.cache(self._source)
        self.nested = functools.cache(Source.nested)
        self.narration = Narration(self)
        self.sites = limits.Sites()
        self.spells = False
        """Whether any code looks at how a word is spelt."""
        self._words: set[str] = set()
        self.instance: Callable[[Any], Step] = functools.cache(_instance)
        self.shape_of = functools.cache(lambda constant: shape_of_constant(constant.value))
        self._worked_out = functools.cache(lambda work, *given: work(*(x.value for x in given)))
        self._pointers = functools.cache(self._pointer)
        self._functions: dict[tuple[Any, tuple[Kind, ...]], Function] = {}
        self._under_way: list[Function] = []
        self._switches: dict[Function, int] = {}
        """How many of the steps each switch covers."""
        self._steps: dict[int, type[Step]] = {}
        self._constants: dict[str, str] = {}
        self._notes: dict[str, str] = {}
        self._entries: list[Function] = []
        self._numbers = itertools.count()

    def entry(self, function: Any, kinds: Sequence[Kind]) -> None:
        """Export `i64 NAME(context, arguments)`. It returns 1 and puts a result first, or 0."""
        self.narration.meet(kinds)
        with deep_recursion():
            made = self._settled(function, tuple(kinds))
        obstacles.require_none(made)
        self._entry_text(made)
        self._entries.append(made)

    def _settled(self, function: Any, kinds: tuple[Kind, ...]) -> Function:
        made, reached = self.function(self.source(function), kinds), obstacles.reached
        while stale := next(filter(self._is_stale, reached([*self._entries, made])), None):
            self._translate(stale)
        return made

    # CPython keeps frames in blocks of 16 KB, which it maps and unmaps at each crossing of an edge.
    # That would take a seventh of the time. This frame gets 2 MB, and leaves half to its callees.
    _settled.__code__ = _settled.__code__.replace(co_stacksize=2**17)

    def _entry_text(self, made: Function) -> str:
        frame = Frame(self, calls.scope_of(made.source, ""), Inference())
        emit, values, at = frame.emit, [], 0
        emit.do("%line = add i32 0, 0")
        effects.note_change(frame, effects.ANYWHERE)
        for kind in made.kinds:
            slots = []
            for ir in slot_types(kind):
                slots.append(emit.value(f"load {ir}, ptr {emit.offset('%arguments', at)}"))
                at += 1
            values.append(Value(kind, tuple(slots)))
            if self.game and kind == Ref(struct_of(self.game.rules)):
                emit.do(f"store ptr {slots[0]}, ptr {emit.offset('%context', limits.RULES)}")
        with emit.until():
            limits.mark_stack(frame)
            result = calls.invoke(frame, made, values)
            if result.slots:
                emit.do(f"store i64 {conversions.convert(frame, result, INT).slot}, ptr %arguments")
            emit.leave("ret void")
        name = made.source.function.__name__
        head = f"define internal void @{name}.entry(ptr noalias %context, ptr %arguments) noinline"
        return functions.definition(head, frame) + _ENTRY.format(name)

    @property
    def reached(self) -> list[Function]:
        return list(obstacles.reached(self._entries))

    @deep_recursion()
    def text(self) -> str:
        runtime = importlib.resources.files(__package__).joinpath("runtime.ll").read_text()
        entries = [self._entry_text(made) for made in self._entries]
        found = set[Function]()
        reached = {x.name: x for entry in self._entries for x in _callees_first(entry, found)}
        memory = memos.Memos(self)
        texts = _without_twins([*map(memory.marked, reached.values()), *entries])
        definitions = memory.completed(texts, reached)
        self.context_words = memory.end
        return "\n".join([
            string.Template(runtime).substitute(vars(limits)),
            f"@spellings = {_table(spelt(self._words if self.spells else ()).tolist())}",
            *(f"{name} = {value}" for value, name in (self._constants | self._notes).items()),
            definitions,
        ])  # fmt: skip

    def tidy_up(self) -> None:
        """Let go of all that only further translating needs. It is most of the memory."""
        self._functions, self._entries, self._switches, self._constants = {}, [], {}, {}
        for cached in (self.source, self.nested, self._pointers, self._worked_out, self.shape_of):
            cached.cache_clear()
        self.narration = Narration(self)

    def worked_out(self, work: Callable[..., Any], *constants: Any) -> Value:
        """`work(*constants)`, which is the same object on every pass."""
        return known(self._worked_out(work, *map(Known, constants)))

    def constant(self, shape: Shape | Growing, value: Any) -> str:
        """A pointer to a value in read-only memory."""
        return self._pointers(shape, Known(value))

    def _pointer(self, shape: Shape, constant: Known) -> str:
        words = pack(shape, constant.value, self.found).tolist()[isinstance(shape, Listed) :]
        return self._constants.setdefault(_table(words), f"@constant{len(self._constants)}")

    def region(self, path: Sequence[str]) -> str:
        """A note that tells LLVM where a load or store lies. A path covers those that extend it."""
        node = _ROOT_REGION
        for name in filter(None, path):
            node = self._note(f'!{{!"{_plain(name)}", {node}, i64 0}}')
        return f"!tbaa {self._note(f'!{{{node}, {node}, i64 0}}')}"

    def _note(self, text: str) -> str:
        return self._notes.setdefault(text, f"!{len(self._notes) + 3}")

    def found(self, value: Any) -> None:
        """Note a word or a step that the code may hold."""
        if isinstance(value, str):
            self._words.add(value)
        elif (step := value) is not Step and self._steps.setdefault(token(step), step) is not step:
            raise CannotCompileError(f"two steps are named {step.__qualname__}. Rename one")

    def _source(self, function: FunctionType) -> Source:
        for name in ("__code__", "__defaults__", "__kwdefaults__"):
            self.lookups.attribute(function, name)
        return source_of(function)

    def function(self, source: Source, kinds: tuple[Kind, ...]) -> Function:
        """The function for such arguments. Its own `kinds` may be other lists than these."""
        if (source, kinds) not in self._functions and (alike := self._recursion(source, kinds)):
            return alike
        return self.written(source, source, kinds, calls.own_body)

    def written(self, key: Any, source: Source, kinds: tuple[Kind, ...], body: Body) -> Function:
        """The function that `body` writes, once for each key and kinds."""
        if (made := self._functions.get((key, kinds))) is None:
            made = self._new(key, source.function.__qualname__, source, kinds, body)
            self._translate(made)
        elif not made.unfinished and made.is_stale:
            self._translate(made)
        return made

    def _recursion(self, source: Source, kinds: tuple[Kind, ...]) -> Function | None:
        """A function that passes itself new lists would otherwise be translated without end."""
        calling = [made for made in self._under_way if made.source is source]
        alike = [x for x in calling if list(map(_erased, x.kinds)) == list(map(_erased, kinds))]
        if len(alike) > 1:
            return alike[-1]
        if len(calling) > _MOST_NESTED:
            raise CannotCompileError(
                f"{source.function.__name__} passes itself a new kind of value each time. "
                "Keep what grows in a list"
            )
        return None

    @property
    def recursing(self) -> bool:
        """Whether the function at hand keeps passing itself new kinds, such as longer tuples."""
        sources = [made.source for made in self._under_way]
        return bool(sources) and sources.count(sources[-1]) > 2

    def switch(self, frame: Frame, method: str, kinds: tuple[Kind, ...]) -> Function:
        """A function that calls one method of whichever step it is given. It is written last."""
        if (method, kinds) not in self._functions:
            body = functools.partial(self._call_of_any_step, method)
            made = self._new(method, method, frame.scope.source, kinds, body)
            made.result.own, self._switches[made] = SWITCHED[method], -1
        return self._functions[method, kinds]

    def _call_of_any_step(self, method: str, frame: Frame, values: list[Value]) -> Value:
        emit, results, kind = frame.emit, unions.Meeting(frame), SWITCHED[method]
        for step in list(self._steps.values()):
            other = emit.label()
            target = attributes.attribute(frame, known(self.instance(step)), method)
            with emit.until(), obstacles.noted(frame, _place(target.constant)):
                emit.go_on_if(emit.value(f"icmp eq i64 {values[0].slot}, {token(step)}"), other)
                result = calls.call_value(frame, target, values[1:], {})
                results.arrive(
                    known(None) if kind == Known(None) else conversions.convert(frame, result, kind)
                )
            emit.reach(other)
        with emit.until():
            emit.fail()
        return results.value()

    def _new(
        self, key: Any, name: str, source: Source, kinds: tuple[Kind, ...], body: Body
    ) -> Function:
        made = Function(f"@{_plain(name)}.{next(self._numbers)}", source, kinds, body)
        self._functions[key, kinds] = made
        return made

    def _is_stale(self, made: Function) -> bool:
        return made.is_stale or self._switches.get(made, len(self._steps)) != len(self._steps)

    def _translate(self, made: Function) -> None:
        if made in self._switches:
            self._switches[made] = len(self._steps)
        made.unfinished = True
        self._under_way.append(made)
        try:
            functions.translate(self, made)
        finally:
            self._under_way.pop()
        # Any call of a step may be recursive.
        made.unfinished = made in self._switches


def _without_twins(definitions: list[str]) -> list[str]:
    """A function is translated for each list that it is given, and often comes out the same.

    Each comes after those that it calls, unless they call it too.
    """
    first: dict[str, str] = {}
    renamed: dict[str, str] = {}
    named_early, kept = set[str](), []

    def rename(call: re.Match[str]) -> str:
        named_early.add(name := renamed.get(call[0], call[0]))
        return name

    for text in definitions:
        before, name, rest = text.partition(_CALLED.search(text)[0])  # type: ignore[index]
        rest = _CALLED.sub(rename, rest)
        if (twin := first.setdefault(before + rest, name)) == name or name in named_early:
            kept.append(before + name + rest)
        else:
            renamed[name] = twin
    return kept


def _callees_first(made: Function, found: set[Function]) -> Iterator[Function]:
    if made not in found:
        found.add(made)
        for called in made.trail:
            if isinstance(called, Function):
                yield from _callees_first(called, found)
        yield made


def _table(words: list[int]) -> str:
    items = ", ".join(f"i64 {word}" for word in words)
    return f"private unnamed_addr constant [{len(words)} x i64] [{items}]"


def _erased(kind: Kind) -> Kind:
    """A kind, whatever its lists hold."""
    return with_pointers(
        kind, lambda x: Ref(Growing(_ANY_ITEMS, x.shape.cls)) if isinstance(x.shape, Growing) else x
    )


def _place(method: Any) -> str:
    function = getattr(method, "__func__", method)
    return place_of(function) if isinstance(function, FunctionType) else ""


def _instance(step: type[Step]) -> Step:
    """Python makes a step anew for each use, so it must be the same each time."""
    classes.require_inherited(step, "__init__", "__new__", "__call__")
    return step()


def _plain(name: str) -> str:
    return re.sub(r"[^\w.]", "_", name, flags=re.ASCII)
