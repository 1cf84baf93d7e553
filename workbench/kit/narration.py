"""What the rules say as they run. Compiled code drops the words and only counts the rules."""

import collections
import contextlib
import contextvars
import dataclasses
import enum
import functools
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, SupportsIndex, TypeVar

from .lists import NONE

F = TypeVar("F", bound=Callable[..., Any])
_VEIL = re.compile("\x02([0-9]+)\x1f(.*?)\x1f(.*?)\x03", re.DOTALL)
_WHO = re.compile(r"⟦(\d{1,2})⟧")


class RuleNames(enum.StrEnum):
    """Subclass this to name a game's rules. Each value is the rule's title in the log."""


class Titled(enum.IntEnum):
    """Subclass this for numbered kinds. In a text, `SECRET_AGENDA` reads "Secret Agenda"."""

    def __str__(self) -> str:
        return self.name.replace("_", " ").title()


@dataclasses.dataclass(frozen=True)
class Event:
    """One line of the log. If `insiders` is not empty, only they see `text`; others, `public`."""

    rule: str
    text: str
    points: int | None = None
    insiders: tuple[int, ...] = ()
    public: str = ""
    turn: tuple[int, int, int] | None = dataclasses.field(default=None, compare=False)
    """In a match: the round and the turn in which it happened, and whose turn that was."""


_heard: contextvars.ContextVar[list[Event] | None] = contextvars.ContextVar("heard", default=None)


def listening() -> contextlib.AbstractContextManager[list[Event]]:
    """Collect what the rules say inside the block, in place of any outer listener."""
    return listening_into([])


@contextlib.contextmanager
def listening_into(events: list[Event]) -> Iterator[list[Event]]:
    token = _heard.set(events)
    try:
        yield events
    finally:
        _heard.reset(token)


def narrating() -> bool:
    """Whether anyone listens. An `if narrating():` block may hold any Python that only talks."""
    tally = current_tally.get()
    return _heard.get() is not None or (tally is not None and tally.narrates and tally.real)


class Counted(NamedTuple):
    """What a simulation counts by name: the titles of rules, and the designer's own counts."""

    rules: tuple[str, ...]
    own: tuple[str, ...]


@dataclasses.dataclass
class Tally:
    """How often each rule, by title, and each card, by row and seat, has applied while `on`.

    The designer's own counts are kept by the words of `rule_counts`, in each `real` move.
    """

    on: bool = False
    narrates: bool = False
    """Whether `narrating` holds during each `real` move, as it does when a game is stepped."""
    real: bool = False
    counted: Counted | None = None
    """Without it, no own count is kept."""
    state: Any = None
    mover: int = NONE
    counts: collections.Counter[object] = dataclasses.field(default_factory=collections.Counter)


current_tally: contextvars.ContextVar[Tally | None] = contextvars.ContextVar("tally", default=None)


def _tell(event: Event) -> None:
    if (tally := current_tally.get()) and tally.on:
        tally.counts[event.rule] += 1
    events = _heard.get()
    if events is not None:
        events.append(event)


def say(rule: str, text: str) -> None:
    """Log an event under its rule. `text` may be any expression that changes nothing."""
    _tell(_event(rule, text))


def tell(text: str) -> None:
    """`say` for the kit's own lines, which stand under no rule."""
    if (events := _heard.get()) is not None:
        events.append(_event("", text))


def only_talk(function: F) -> F:
    """Mark a function of the kit that only words things. Compiled code leaves it out."""
    vars(function)["only_talks"] = True
    return function


@only_talk
def lines_so_far() -> int:
    return len(_heard.get() or ())


@only_talk
def unsay(start: int) -> None:
    """Take back the lines since `lines_so_far`. Their rules stay counted, as in compiled code."""
    if (events := _heard.get()) is not None:
        del events[start:]


@only_talk
def head(start: int, text: str) -> None:
    """Put a heading over the lines since `lines_so_far`, if there are any."""
    if (events := _heard.get()) is not None and events[start:]:
        events.insert(start, _event("", text))


def veiled(seen: str, unseen: str, insiders: int, players: int) -> str:
    """Words within a text that only some seats may read. `insiders` has a bit for each."""
    if insiders in (0, 2**players - 1):
        return seen if insiders else unseen
    return f"\x02{insiders}\x1f{seen}\x1f{unseen}\x03"


def unveiled(text: str, readers: int) -> str:
    """The text as all of some seats may read it. With no `readers`, as everyone may."""
    if "\x02" not in text:
        return text
    return _VEIL.sub(lambda x: x[2] if readers and readers & int(x[1]) == readers else x[3], text)


def _event(rule: str, text: str, points: int | None = None) -> Event:
    text = str(text)
    masks = [int(found[1]) for found in _VEIL.finditer(text)]
    if not (readers := functools.reduce(operator.and_, masks or [0])):
        return Event(str(rule), unveiled(text, 0), points)
    seats = tuple(seat for seat in range(readers.bit_length()) if readers >> seat & 1)
    return Event(str(rule), unveiled(text, readers), points, seats, unveiled(text, 0))


def whisper(
    rule: str, text: str, public: str, to: SupportsIndex, and_to: SupportsIndex = NONE
) -> None:
    """Log an event that one or two players see in full. The others read `public`."""
    insiders = tuple(sorted({operator.index(to), operator.index(and_to)} - {NONE}))
    text = unveiled(str(text), sum(1 << seat for seat in insiders))
    _tell(Event(str(rule), text, insiders=insiders, public=unveiled(str(public), 0)))


def award(rule: str, points: int, text: str = "") -> int:
    """Return `points`, and log them under their rule unless they are zero."""
    if points:
        _tell(_event(rule, text, points))
    return points


def used(row: int) -> None:
    """Count one use of a row of the game's card table, for the balance report."""
    used_by(row, NONE)


def used_by(row: int, seat: int) -> None:
    """The seat NONE stands for whoever made the move."""
    if (tally := current_tally.get()) and tally.on:
        tally.counts[row, tally.mover if seat == NONE else seat] += 1


@dataclasses.dataclass(frozen=True)
class Refusal:
    """Why a choice is illegal. False when it is `ALLOWED`."""

    rule: str
    text: str
    allowed: bool = dataclasses.field(default=False, repr=False)

    def __bool__(self) -> bool:
        return not self.allowed

    def __reduce__(self) -> str | tuple[Any, ...]:
        """A copy of `ALLOWED` is `ALLOWED` itself."""
        return "ALLOWED" if self.allowed else (Refusal, (self.rule, self.text))


ALLOWED = Refusal("", "", allowed=True)


def refuse(rule: str, text: str) -> Refusal:
    """Refuse a choice by a rule. `text` may be any expression that changes nothing."""
    return Refusal(str(rule), text)


def who(player: SupportsIndex) -> str:
    """A player's name within a text. It is filled in when shown, so names stay editable."""
    return f"⟦{operator.index(player) + 1}⟧"


def with_names(text: str, names: Sequence[str] = ()) -> str:
    """The text with each `who` filled in."""
    if type(text) is str and "⟦" not in text:
        return text

    def name(found: re.Match[str]) -> str:
        number = int(found[1])
        return names[number - 1] if 0 < number <= len(names) else f"Player {number}"

    return _WHO.sub(name, text)


def plural(count: int, one: str, many: str = "") -> str:
    """`plural(3, "colony", "colonies")` is "3 colonies"."""
    return f"{count} {one if count == 1 else many or one + 's'}"
