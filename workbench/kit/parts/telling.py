"""What the log says of cards by itself. A seat reads only the names of cards that it has seen."""

import collections
import functools
import operator
from collections.abc import Iterable, Sequence
from typing import Any

from ..narration import head, narrating, only_talk, plural, say, tell, veiled
from .handles import Handle
from .knowledge import knowers
from .sites import Lay


def listed(things: Iterable[Any], last: str = "and") -> str:
    """As in "Fox, Hen ×2 and Egg". Those who have not seen the cards read "4 cards"."""
    items = list(things)
    if not (items and all(isinstance(x, Handle) and hasattr(x, "_face") for x in items)):
        return _joined([str(item) for item in items], last)
    state = items[0]._state
    unseen = [card for card in items if not card._is_public]
    public = _counted([card for card in items if card._is_public])
    if not unseen:
        return _joined(public, last)
    hidden = "a card" if len(items) == 1 else plural(len(unseen), "card")
    insiders = functools.reduce(operator.and_, (knowers(state, card._index) for card in unseen))
    return veiled(
        _joined(_counted(items), last), _joined([*public, hidden], last), insiders, state.players
    )


def _counted(cards: Sequence[Any]) -> list[str]:
    copies = collections.Counter(card.name for card in cards)
    return [name + f" ×{count}" * (count > 1) for name, count in copies.items()]


def _joined(texts: Sequence[str], last: str) -> str:
    *others, final = texts or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def moved(
    cards: Sequence[Any], source: Any, target: Any, rule: str | None, quietly: bool, told: bool
) -> None:
    """Under a rule of the game's, the line is a `say`, which compiled code counts.

    Otherwise it is left out if the choice has already `told` the same.
    """
    if rule is not None and not quietly and cards:
        say(rule, _moving(cards, source, target))
    elif not (told or quietly):
        _tell_moved(cards, source, target)


@only_talk
def _tell_moved(cards: Sequence[Any], source: Any, target: Any) -> None:
    if cards and narrating():
        tell(_moving(cards, source, target))


def _moving(cards: Sequence[Any], source: Any, target: Any) -> str:
    giver, taker, what = source.owner, target.owner, listed(cards)
    if source == target:
        return f"{target._site.title}: {what} to the {'top' if target.top in cards else 'bottom'}."
    if taker and source._site.lay == Lay.DECK and target._site.lay == Lay.HAND:
        return f"{taker} draws {what}."
    if taker and taker == giver:
        return f"{giver} moves {what} to their {target._noun}."
    if taker:
        return f"{taker} gets {what} from {source}."
    if giver:
        return f"{giver} moves {what} to {target}."
    return f"{target._site.title}: {what} from {source}."


@only_talk
def played(card: Any, source: Any, target: Any) -> None:
    if narrating():
        tell(_playing(card, source, target))


def played_under(rule: str, card: Any, source: Any, target: Any) -> None:
    say(rule, _playing(card, source, target))


def _playing(card: Any, source: Any, target: Any) -> str:
    return f"{source.owner} plays {card}." if source.owner else _moving([card], source, target)


@only_talk
def shown(cards: Any, zone: Any, viewer: Any) -> None:
    if cards and narrating():
        tell(f"{viewer or 'Everyone'} sees {listed(cards)} in {zone}.")


@only_talk
def reshuffled(deck: Any, source: Any) -> None:
    if narrating():
        tell(_reshuffling(deck, source))


def reshuffled_under(rule: str, deck: Any, source: Any) -> None:
    say(rule, _reshuffling(deck, source))


def _reshuffling(deck: Any, source: Any) -> str:
    return f"{plural(len(deck), 'card')} from {source} make a new {deck._noun}."


@only_talk
def passed(zones: Sequence[Any], left: bool) -> None:
    if narrating():
        tell(f"Everyone passes their {zones[0]._noun} to the {'left' if left else 'right'}.")
        _now_holding(zones)


@only_talk
def swapped(one: Any, other: Any) -> None:
    if narrating():
        tell(f"The cards of {one} and {other} change places.")
        _now_holding([one, other])


@only_talk
def round_begun(state: Any) -> None:
    tell(f"Round {state.rounds} begins.")


@only_talk
def scored(player: Any, start: int) -> None:
    head(start, f"Final scoring for {player}:")


def _now_holding(zones: Sequence[Any]) -> None:
    """Each line is for those who see the zone. The others get none."""
    for zone in zones:
        watchers = zone._site.watchers & (1 << zone._state.players) - 1
        if zone and zone.owner and watchers:
            line = f"{zone.owner} now has {_joined(_counted(zone), 'and')}."
            tell(veiled(line, "", watchers, zone._state.players))
