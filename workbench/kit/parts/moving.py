"""Cards change zones here alone, so that what each seat knows follows from how they moved."""

from typing import Any

from ..lists import NONE, Pile
from ..narration import only_talk
from .knowledge import KNOWN, MOST_CARDS, confuse, knows, see_among
from .sites import Lay

_EVERYONE = -1


def cards_in(state: Any, zone: int) -> Pile:
    """The zones on squares come last, and are smaller."""
    large = len(state._zones)
    if len(state._stacks) > 0 and zone >= large:
        return state._stacks[zone - large]  # type: ignore[no-any-return]
    cards: Pile = state._zones[zone]
    return cards


def watches(state: Any, seat: int, zone: int) -> bool:
    return bool(state._sites[zone].watchers >> seat & 1)


def create(state: Any, face: int, zone: int) -> None:
    """A new card, which everyone sees being put there."""
    if len(state._faces) == MOST_CARDS:
        raise OverflowError(f"A game has at most {MOST_CARDS} cards.")
    _note_made(state, zone)
    cards_in(state, zone).add(len(state._faces))
    state._faces.add(face)
    state._places.add(zone)
    for seat in range(state.players):
        state._groups[seat].add(KNOWN)


@only_talk
def _note_made(state: Any, zone: int) -> None:
    """Outside the fields, as only a position asks, and straight after the set-up."""
    vars(state)["_made_in"] = (*vars(state).get("_made_in", ()), zone)


def made_in(state: Any, card: int) -> int:
    return int(vars(state)["_made_in"][card])


def show(state: Any, seat: int, card: int) -> None:
    """One card of a zone, wherever it goes next."""
    zone = state._places[card]
    if state._sites[zone].lay == Lay.HAND:
        see_among(state, seat, card, cards_in(state, zone))
    else:
        state._groups[seat][card] = KNOWN


def move(state: Any, card: int, target: int, openly: bool, bottom: bool) -> None:
    zone = state._places[card]
    cards, lay = cards_in(state, zone), state._sites[zone].lay
    # Whoever searches a deck may happen to take its top card, and the others cannot tell.
    followed = lay == Lay.ROW or (lay == Lay.DECK and card == cards.top != state._chosen)
    # Each of these has a bit for each seat.
    seeing = _EVERYONE if openly else state._sites[target].watchers
    sure = state._sites[zone].watchers | (card == state._chosen) << state.player
    lost = 0 if followed else ~sure if lay == Lay.DECK else ~(sure | seeing)
    for seat in range(state.players):
        if lost >> seat & 1:
            confuse(state, seat, cards)
        if seeing >> seat & 1 and not knows(state, seat, card):
            show(state, seat, card)
    if card == cards.top:
        cards.draw()
    else:
        cards.remove(card)
    put(state, card, target, bottom)


def put(state: Any, card: int, zone: int, bottom: bool) -> None:
    cards = cards_in(state, zone)
    cards.add(card)
    if bottom:
        for place in range(len(cards) - 1, 0, -1):
            cards[place] = cards[place - 1]
        cards[0] = card
    state._places[card] = zone


def lift_all(state: Any, zone: int, target: int) -> list[int]:
    """Empty a zone whose cards will all go to another. Nobody follows the order of a hand."""
    cards = cards_in(state, zone)
    if state._sites[zone].lay == Lay.HAND and state._sites[target].lay != Lay.HAND:
        for seat in range(state.players):
            if not (watches(state, seat, zone) or watches(state, seat, target)):
                confuse(state, seat, cards)
    lifted = list(cards)
    cards.clear()
    return lifted


def put_all(state: Any, cards: list[int], zone: int) -> None:
    for card in cards:
        put(state, card, zone, False)
    for seat in range(state.players):
        if watches(state, seat, zone):
            for card in cards:
                state._groups[seat][card] = KNOWN


def move_all(state: Any, zone: int, target: int) -> None:
    put_all(state, lift_all(state, zone, target), target)


def rotate(state: Any, zones: list[int]) -> None:
    """Each zone's cards go to the next, all at once, so that nobody sees any on the way."""
    last = lift_all(state, zones[-1], zones[0])
    for place in range(len(zones) - 1, 0, -1):
        move_all(state, zones[place - 1], zones[place])
    put_all(state, last, zones[0])


def rearranged(state: Any, zone: int) -> None:
    for seat in range(state.players):
        if not watches(state, seat, zone):
            confuse(state, seat, cards_in(state, zone))
    if state._chosen != NONE and state._places[state._chosen] == zone:
        state._chosen = NONE
