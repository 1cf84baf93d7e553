"""Writes a paused rule's variable, of any kind, as words, and reads it back."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from workbench.compiler.values.kinds import CannotCompileError, Kind, Ref, is_callee, title
from workbench.compiler.values.operands import Value, known, packed, slot_types, unpacked
from workbench.compiler.values.paused import SORT_BITS, Encoder, Sort, tag
from workbench.compiler.values.scalars import (
    BOOL,
    FLOAT,
    FRACTIONS,
    INT,
    MEMBER,
    MIXED,
    STEP,
    TEXT,
    WORD,
    Scalar,
)
from workbench.compiler.values.shapes import Growing, Holding, Known, OneOf, Parts, words
from workbench.kit.parts.handles import Handle

from .. import calls, conversions, functions, limits, loops
from ..library import frames
from ..library.dicts import Dict
from ..library.set_tables import SetTable
from ..objects import attributes, lists, special, unions

if TYPE_CHECKING:
    from ..frame import Frame

_UNKNOWN_FORM = "a paused rule holds a value in a form that compiled code does not expect"
_SORTS = {WORD: Sort.WORD, STEP: Sort.FUNCTION, MEMBER: Sort.MEMBER, FLOAT: Sort.FRACTION}


def _whole(slot: Any) -> Value:
    return Value(INT, (str(int(slot) if isinstance(slot, int) else slot),))


def _is_table(kind: Kind) -> bool:
    return isinstance(kind, Parts) and issubclass(kind.cls, Dict | SetTable)


def _tag_of(kind: Kind) -> int:
    match kind:
        case Known():
            return Encoder().encoded(kind.value)[0]
        case Scalar(title=TEXT.title):
            return tag(Sort.WORD)
        case Scalar():
            return tag(
                _SORTS.get(FLOAT if kind == MIXED else kind.plain, Sort.NUMBER), kind.choices
            )
        case Parts() if is_callee(kind):
            raise CannotCompileError(
                "a function made in play is kept while a player decides. Make it after the `await`"
            )
        case Parts() if _is_table(kind):
            cls = kind.cls._stands_for
            return tag(Sort.PARTS if cls is frozenset else Sort.ITEMS, cls)
        case Parts():
            return tag(Sort.HANDLE if issubclass(kind.cls, Handle) else Sort.PARTS, kind.cls)
        case Ref(Growing(cls=cls)):
            return tag(Sort.PARTS if cls is tuple else Sort.ITEMS, cls)
        case Ref(shape):
            return tag(Sort.PLACE, shape.cls)
    raise CannotCompileError(f"{title(kind)} is kept while a player decides. Make it a list")


class Keeper:
    def __init__(self, frame: Frame, visit: Value) -> None:
        self.frame, self.emit, self.visit = frame, frame.emit, visit
        self.state = attributes.attribute(frame, visit, "state")

    def do(self, function: Any, *words: Any) -> Value:
        return calls.library_call(self.frame, function, self.visit, *map(_whole, words))

    def put(self, *words: Any) -> None:
        for word in words:
            self.do(frames.put, word)

    def look(self, ahead: int) -> str:
        return self.do(frames.look, ahead).slot

    def _origin(self, kind: Ref) -> str:
        start = limits.rules_pointer(self.frame) if kind.shape.frozen else self.state.slot
        return self.emit.value(f"ptrtoint ptr {start} to i64")

    def _apart(self, key: Any, work: Callable[..., Value | None], *values: Value) -> Value:
        """The code for a list is long, so all the stops that keep that list share it."""
        program, given = self.frame.program, [self.visit, *values]
        function = program.written(
            key,
            program.source(frames.items_of),
            tuple(functions.as_passed(value.kind) for value in given),
            lambda frame, own: work(Keeper(frame, own[0]), *own[1:]) or known(None),
        )
        return calls.invoke(self.frame, function, given)

    def write(self, value: Value) -> None:
        if _is_table(value.kind) or isinstance(value.shape, Growing):
            self._apart(Keeper._write, Keeper._write, value)
        else:
            self._write(value)

    def _write(self, value: Value) -> None:
        kind, emit = value.kind, self.emit
        if isinstance(kind, OneOf):
            unions.each_member(self.frame, value, self.write)
        elif isinstance(kind, Known):
            encoded = Encoder().encoded(kind.value)
            self.put(*encoded[:2], *[0, encoded[3]] if len(encoded) > 2 else ())
        elif isinstance(kind, Scalar):
            how = "bitcast double" if kind in FRACTIONS else "zext i1" * (kind.ir == "i1")
            self.put(_tag_of(kind), emit.value(f"{how} {value.slot} to i64") if how else value.slot)
        elif isinstance(kind, Parts) and issubclass(kind.cls, Handle):
            self._require_in_state(unpacked(value)[0])
            self.put(_tag_of(kind), conversions.whole(self.frame, unpacked(value)[1]))
        elif _is_table(kind):
            items = calls.library_call(self.frame, frames.items_of, value)
            self._write_items(kind, unpacked(value)[0], special.length(self.frame, value), items)
        elif isinstance(kind, Parts):
            first = self.do(frames.open_items, _tag_of(kind), len(kind.members), 0)
            for member in unpacked(value):
                self.write(member)
            self.do(frames.close_items, first.slot)
        elif isinstance(kind.shape, Growing):
            self._write_items(kind, value, lists.length(self.frame, value), value)
        else:
            if not kind.shape.frozen:
                self._require_in_state(value)
            self.put(_tag_of(kind), self._distance(value))

    def _write_items(self, kind: Kind, identity: Value, count: Value, items: Value) -> None:
        mark = self.do(frames.mark_of, self.emit.value(f"ptrtoint ptr {identity.slot} to i64"))
        first = self.do(frames.open_items, _tag_of(kind), count.slot, mark.slot)
        loops.each(self.frame, items, self.write)
        self.do(frames.close_items, first.slot)

    def _distance(self, value: Value) -> str:
        assert isinstance(value.kind, Ref)
        address = self.emit.value(f"ptrtoint ptr {value.slot} to i64")
        bytes_in = self.emit.value(f"sub i64 {address}, {self._origin(value.kind)}")
        return self.emit.value(f"ashr i64 {bytes_in}, 3")

    def _require_in_state(self, value: Value) -> None:
        assert self.state.shape
        inside = self.emit.value(f"icmp ult i64 {self._distance(value)}, {words(self.state.shape)}")
        self.emit.require(inside, "a record that is no part of the state is kept over an `await`")

    def read(self, kind: Kind) -> Value:
        emit, found = self.emit, unions.Meeting(self.frame)
        members = kind.members if isinstance(kind, OneOf) else (kind,)
        # Among words, a text that was never worked out would pass for one of them.
        members = tuple(
            x
            for x in members
            if TEXT not in members or x == TEXT or _tag_of(x) & SORT_BITS != Sort.WORD
        )
        # A constant, or a member of an enum, might also pass for something less exact.
        for member in sorted(members, key=lambda x: not (isinstance(x, Known) or _is_enum(x))):
            other = emit.label()
            with emit.until():
                emit.go_on_if(self._fits(member), other)
                found.arrive(conversions.convert(self.frame, self._read_member(member), kind))
            emit.reach(other)
        with emit.until():
            emit.fail(_UNKNOWN_FORM)
        return found.value()

    def _fits(self, kind: Kind) -> str:
        emit, found = self.emit, self.look(0)
        wanted = _tag_of(kind)
        if isinstance(kind, Scalar) and not kind.choices:
            found, wanted = emit.value(f"and i64 {found}, {SORT_BITS}"), wanted & SORT_BITS
        fits = emit.value(f"icmp eq i64 {found}, {wanted}")
        if kind == MIXED:
            return emit.value(
                f"or i1 {fits}, {emit.value(f'icmp eq i64 {found}, {Sort.NUMBER:d}')}"
            )
        if isinstance(kind, Known):
            encoded = Encoder().encoded(kind.value)
            return self._and_word(fits, *(3, encoded[3]) if len(encoded) > 2 else (1, encoded[1]))
        if isinstance(kind, Parts) and not (issubclass(kind.cls, Handle) or _is_table(kind)):
            return self._and_word(fits, 1, len(kind.members))
        return fits

    def _and_word(self, fits: str, ahead: int, word: int) -> str:
        def equal() -> Value:
            same = self.emit.value(f"icmp eq i64 {self.look(ahead)}, {word}")
            return Value(BOOL, (same,))

        answer = unions.choose(self.frame, fits, equal, lambda: known(False))
        return conversions.truth(self.frame, answer)

    def _read_member(self, kind: Kind) -> Value:
        if _is_table(kind) or (isinstance(kind, Ref) and isinstance(kind.shape, Growing)):
            return self._apart((Keeper._read, kind), lambda keeper: keeper._read(kind))
        return self._read(kind)

    def _read(self, kind: Kind) -> Value:
        composite = _tag_of(kind) & SORT_BITS in (Sort.PARTS, Sort.ITEMS)
        first, second = self.look(0), self.look(1)
        size, mark = (self.look(2), self.look(3)) if composite else ("0", "0")
        self.do(frames.skip, 4 if composite else 2)
        match kind:
            case Known():
                self.do(frames.skip, size)
                return Value(kind)
            case Scalar():
                return Value(kind, (self._scalar(kind, first, second),))
            case Parts() if issubclass(kind.cls, Handle):
                return packed([self.state, _whole(second)], kind.cls)
            case Parts() if _is_table(kind):
                return self._table(kind, second, mark, size)
            case Parts():
                return packed([self.read(member) for member in kind.members], kind.cls)
            case Ref(Growing()):
                fill = functools.partial(self._new_list, kind, second, mark)
                return fill() if kind.shape.cls is tuple else self._once(kind, mark, size, fill)
        assert isinstance(kind, Ref)
        start = limits.rules_pointer(self.frame) if kind.shape.frozen else self.state.slot
        return Value(kind, (self.emit.value(f"getelementptr i64, ptr {start}, i64 {second}"),))

    def _scalar(self, kind: Scalar, tagged: str, word: str) -> str:
        emit = self.emit
        if kind not in FRACTIONS:
            return emit.value(f"icmp ne i64 {word}, 0") if kind.ir == "i1" else word
        fraction, whole = (emit.value(f"{x} i64 {word} to double") for x in ("bitcast", "sitofp"))
        is_fraction = emit.value(f"icmp eq i64 {tagged}, {Sort.FRACTION:d}")
        return emit.value(f"select i1 {is_fraction}, double {fraction}, double {whole}")

    def _once(self, kind: Ref, mark: str, size: str, make: Callable[[], Value]) -> Value:
        """Two variables that held one list do so again."""
        emit, address = self.emit, self.do(frames.address_of, mark).slot

        def shared() -> Value:
            self.do(frames.skip, size)
            return Value(kind, (emit.value(f"inttoptr i64 {address} to ptr"),))

        return unions.choose(self.frame, emit.value(f"icmp ne i64 {address}, 0"), shared, make)

    def _new_list(self, kind: Ref, count: str, mark: str) -> Value:
        frame, made = self.frame, lists.empty(self.frame, kind)
        if kind.shape.cls is not tuple:
            self._note(mark, made)

        def add(_: Value) -> None:
            if (item := lists.item_kind(frame, made)) is None:
                self.emit.fail(_UNKNOWN_FORM)
            lists.append(frame, made, self.read(item))

        loops.each(frame, packed([known(0), _whole(count), known(1)], range), add)
        return made

    def _table(self, kind: Parts, count: str, mark: str, size: str) -> Value:
        """A dict or a set. It lies in a list of its own, by whose address it is found again."""
        frame, boxed = self.frame, Ref(Growing(Holding(kind)))
        frozen = kind.cls._stands_for is frozenset

        def make() -> Value:
            if any(slot_types(x) for x in kind.members if not isinstance(x, Ref)):
                raise CannotCompileError(
                    "a `defaultdict` whose default varies is kept while a player decides. "
                    "Make it a `dict`"
                )
            parts = [
                lists.empty(frame, x) if isinstance(x, Ref) else Value(x) for x in kind.members
            ]
            lists.append(frame, box := lists.empty(frame, boxed), made := packed(parts, kind.cls))
            calls.library_call(frame, frames.begin_table, made)
            if not frozen:
                self._note(mark, box)

            def add(_: Value) -> None:
                key, value = (lists.item_kind(frame, part) for part in parts[:2])
                if key is None or value is None:
                    self.emit.fail(_UNKNOWN_FORM)
                item = self.read(Parts((key, value)) if issubclass(kind.cls, Dict) else key)
                calls.library_call(frame, frames.add_to_table, made, item)

            loops.each(frame, packed([known(0), _whole(count), known(1)], range), add)
            return box

        return lists.item(frame, make() if frozen else self._once(boxed, mark, size, make), "0")

    def _note(self, mark: str, made: Value) -> None:
        self.do(frames.note, mark)
        self.do(frames.note, self.emit.value(f"ptrtoint ptr {made.slot} to i64"))


def _is_enum(kind: Kind) -> bool:
    return isinstance(kind, Scalar) and kind.choices is not None
