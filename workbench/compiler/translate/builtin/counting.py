"""The compiled form of the tally: how often each rule and card applies, and a designer's counts.

They lie in the context in that order: a word for each rule, the own counts, and then each card's
uses, by seat.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from workbench.compiler.values.inference import struct_of
from workbench.compiler.values.kinds import CannotCompileError, Ref
from workbench.compiler.values.operands import UNKNOWN, Value, known
from workbench.compiler.values.scalars import BOOL, INT
from workbench.kit import NONE, Player, narration, rule_counts
from workbench.kit.state import MAX_PLAYERS

from .. import calls, conversions
from ..library import basics
from ..limits import COUNTING, FIRST_COUNT, FOLLOWED, MOVER, REAL

if TYPE_CHECKING:
    from ..frame import Frame
    from ..program import Program

_MOST_CARDS, _USERS = 4096, MAX_PLAYERS + 1


def context_words(program: Program) -> int:
    return _first_card(program) + _MOST_CARDS * _USERS


def _first_card(program: Program) -> int:
    return FIRST_COUNT + len(program.counted) + len(program.own) * rule_counts.COUNT_WORDS


def _word(frame: Frame, first: int, further: str | int = 0) -> str:
    return frame.emit.offset(frame.emit.offset("%context", first), further)


def _load(frame: Frame, word: int) -> str:
    frame.effects.tallies = True
    return frame.emit.value(f"load i64, ptr {_word(frame, word)}")


def _is_set(frame: Frame, word: int) -> str:
    return frame.emit.value(f"icmp ne i64 {_load(frame, word)}, 0")


def _store(frame: Frame, word: int, value: Value) -> None:
    frame.effects.changes = True
    frame.emit.do(f"store i64 {conversions.whole(frame, value)}, ptr {_word(frame, word)}")


def _add(frame: Frame, counter: str, amount: str | int) -> None:
    emit = frame.emit
    more = emit.value(f"add i64 {emit.value(f'load i64, ptr {counter}')}, {amount}")
    emit.do(f"store i64 {more}, ptr {counter}")


def _take(frame: Frame, counter: str) -> Value:
    frame.effects.changes = True
    count = frame.emit.value(f"load i64, ptr {counter}")
    frame.emit.do(f"store i64 0, ptr {counter}")
    return Value(INT, (count,))


def _rule(frame: Frame, rule: Value) -> str:
    counted = frame.program.counted
    if rule.constant is not UNKNOWN:
        return _word(frame, FIRST_COUNT + counted.index(rule.constant))
    place = calls.library_call(frame, basics.place_in, known(counted), rule)
    return _word(frame, FIRST_COUNT, place.slot)


def _card(frame: Frame, row: Value, seat: str) -> str:
    emit, face = frame.emit, conversions.whole(frame, row)
    listed = emit.value(f"icmp ult i64 {face}, {_MOST_CARDS}")
    emit.require(listed, "`used` is given a row that the card table lacks")
    user = emit.value(f"sub i64 {seat}, {NONE}")
    emit.require(emit.value(f"icmp ult i64 {user}, {_USERS}"))
    place = emit.value(f"add i64 {emit.value(f'mul i64 {face}, {_USERS}')}, {user}")
    return _word(frame, _first_card(frame.program), place)


def _own(frame: Frame, word: Value) -> str:
    emit, program, place = frame.emit, frame.program, conversions.whole(frame, word)
    emit.require(emit.value(f"icmp ult i64 {place}, {len(program.own) * rule_counts.COUNT_WORDS}"))
    return _word(frame, FIRST_COUNT + len(program.counted), place)


def _count(frame: Frame, applies: str, counter: Any) -> None:
    emit = frame.emit
    counts, done = emit.label(), emit.label()
    on = _is_set(frame, COUNTING)
    with emit.until():
        emit.branch(emit.value(f"and i1 {on}, {applies}"), counts, done)
    with emit.until(done):
        emit.reach(counts)
        _add(frame, counter(), 1)
    emit.reach(done)


def count_rule(frame: Frame, rule: Value, applies: str) -> None:
    _count(frame, applies, lambda: _rule(frame, rule))


def _used_by(frame: Frame, row: Value, seat: Value) -> None:
    def counter() -> str:
        emit, given = frame.emit, conversions.whole(frame, seat)
        nobody = emit.value(f"icmp eq i64 {given}, {NONE}")
        user = emit.value(f"select i1 {nobody}, i64 {_load(frame, MOVER)}, i64 {given}")
        return _card(frame, row, user)

    _count(frame, "true", counter)


def _take_rule_count(frame: Frame, place: Value) -> Value:
    emit, at = frame.emit, conversions.whole(frame, place)
    emit.require(emit.value(f"icmp ult i64 {at}, {len(frame.program.counted)}"))
    return _take(frame, _word(frame, FIRST_COUNT, at))


def _own_place(frame: Frame, name: Value) -> Value:
    if name.constant is not UNKNOWN:
        return known(rule_counts.place_among(frame.program.own, name.constant))
    return calls.library_call(frame, rule_counts.place_among, known(frame.program.own), name)


def _follow(frame: Frame, state: Value) -> None:
    frame.effects.changes = True
    frame.emit.do(f"store ptr {state.slot}, ptr {_word(frame, FOLLOWED)}")


def _followed(frame: Frame) -> Value:
    if frame.program.game is None:
        frame.emit.fail()
    pointer = frame.emit.value(f"load ptr, ptr {_word(frame, FOLLOWED)}")
    return Value(Ref(struct_of(frame.program.game.state)), (pointer,))


def _is_real(frame: Frame) -> Value:
    real, followed = _is_set(frame, REAL), _is_set(frame, FOLLOWED)
    return Value(BOOL, (frame.emit.value(f"and i1 {real}, {followed}"),))


def check_measure(given: calls.Arguments) -> None:
    """What compiled code could take for a whole number, and Python would refuse."""
    if issubclass(conversions.class_of(given["amount"]), Player):
        raise CannotCompileError("a player is given as the amount of a count. Write `player=me`")


TWINS: dict[Any, Any] = {
    narration.used_by: _used_by,
    rule_counts.count_rules: lambda frame, on: _store(frame, COUNTING, on),
    rule_counts.narrate: lambda frame, on: _store(frame, REAL, on),
    rule_counts.note_mover: lambda frame, seat: _store(frame, MOVER, seat),
    rule_counts.follow: _follow,
    rule_counts.followed: _followed,
    rule_counts.is_real: _is_real,
    rule_counts.is_traced: lambda frame: Value(BOOL, (_is_set(frame, COUNTING),)),
    rule_counts.own_place: _own_place,
    rule_counts.add_own: lambda frame, word, amount: _add(
        frame, _own(frame, word), conversions.whole(frame, amount)
    ),
    rule_counts.take_own: lambda frame, word: _take(frame, _own(frame, word)),
    rule_counts.take_rule_count: _take_rule_count,
    rule_counts.take_card_count: lambda frame, row, seat: _take(
        frame, _card(frame, row, conversions.whole(frame, seat))
    ),
}
