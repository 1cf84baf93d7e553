"""A designer's own counts, and the driver's hold on the tally of those, of rules and of cards.

The compiler has its own form of each function that reads `current_tally`.
"""

import operator
from typing import Any, SupportsIndex

from workbench.errors import brief

from .lists import NONE
from .narration import current_tally, only_talk
from .state import MAX_PLAYERS

COUNTED_ROUNDS = 100
"""A count's curve covers so many rounds."""
IN_ALL, FIRST_SEAT, FIRST_ROUND = 0, 1, 1 + MAX_PLAYERS
COUNT_WORDS = FIRST_ROUND + COUNTED_ROUNDS
"""The parts of one own count."""
_LARGEST = 10**12


def measure(name: str, amount: int = 1, player: SupportsIndex | None = NONE) -> None:
    """Add to a count of your own. `measure("idle_turns")` gives the measure `mean_idle_turns`.

    With a `player`, or a seat from 0, it is also counted by seat. It changes nothing in the game,
    and the moves that a bot only imagines are not counted.
    """
    _check_measure(name, amount, player)
    if is_real():
        seat = NONE if player is None else operator.index(player)
        _add_up(name, operator.index(amount), seat)


@only_talk
def _check_measure(name: Any, amount: Any, player: Any) -> None:
    if not isinstance(name, str):
        raise TypeError(f'A count\'s name is a word, as in "idle_turns", not {brief(name)}.')
    if not hasattr(amount, "__index__"):
        raise TypeError(
            f'The amount of "{name}" is a whole number, not {brief(amount)}. Count a fraction in '
            "hundredths, as in `round(100 * share)`, and give a player as `player=me`."
        )
    if hasattr(amount, "seat"):
        raise TypeError(f'A player is given as the amount of "{name}". Write `player=me`.')
    if not (player is None or hasattr(player, "__index__")):
        raise TypeError(f'"{name}" is counted for a player or a seat, not for {brief(player)}.')


def _add_up(name: str, amount: int, seat: int) -> None:
    state, place = followed(), own_place(name)
    if place == NONE:
        raise ValueError(
            f'The count "{name}" was not found before play. Write its name in the call, as in '
            f'`measure("{name}")`, in a function that the rules call by its name.'
        )
    if not NONE <= seat < state.players:
        raise ValueError(f'"{name}" is counted for seat {seat}, and seats run from 0 to '
                         f"{state.players - 1}.")  # fmt: skip
    if not -_LARGEST <= amount <= _LARGEST:
        raise ValueError(f'The amount of "{name}" is {amount:,}, and at most {_LARGEST:,} fits.')
    start = place * COUNT_WORDS
    add_own(start + IN_ALL, amount)
    if seat != NONE:
        add_own(start + FIRST_SEAT + seat, amount)
    if is_traced() and state.rounds <= COUNTED_ROUNDS:
        add_own(start + FIRST_ROUND + max(state.rounds, 1) - 1, amount)


def count_rules(on: bool) -> None:
    """Count only real moves, and not those that a bot imagines."""
    if tally := current_tally.get():
        tally.on = on


def narrate(on: bool) -> None:
    """Mark a real move, which a stepped game would narrate."""
    if tally := current_tally.get():
        tally.real = on


def follow(state: Any) -> None:
    """Name the state in which the real moves are made."""
    if tally := current_tally.get():
        tally.state = state


def note_mover(seat: int) -> None:
    """A card that is used, and lies with no player, is put down to this seat."""
    if tally := current_tally.get():
        tally.mover = seat


def is_real() -> bool:
    tally = current_tally.get()
    return bool(tally and tally.real and tally.counted and tally.state is not None)


def is_traced() -> bool:
    return bool((tally := current_tally.get()) and tally.on)


def followed() -> Any:
    return tally.state if (tally := current_tally.get()) else None


def own_place(name: str) -> int:
    tally = current_tally.get()
    return place_among(tally.counted.own if tally and tally.counted else (), name)


def place_among(names: tuple[str, ...], name: str) -> int:
    return names.index(name) if name in names else NONE


def add_own(word: int, amount: int) -> None:
    if tally := current_tally.get():
        tally.counts[word] += amount


def take_own(word: int) -> int:
    tally = current_tally.get()
    return tally.counts.pop(word, 0) if tally else 0


def take_rule_count(place: int) -> int:
    """How often one of the counted rules has applied since it was last asked for."""
    tally = current_tally.get()
    return tally.counts.pop(str(tally.counted.rules[place]), 0) if tally and tally.counted else 0


def take_card_count(row: int, seat: int) -> int:
    """The seat NONE has the uses of the set-up."""
    tally = current_tally.get()
    return tally.counts.pop((row, seat), 0) if tally else 0
