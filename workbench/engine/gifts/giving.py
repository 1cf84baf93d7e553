"""The gifts of one game, and handing each over when its moment comes."""

import enum
from typing import Any, ClassVar

from workbench.kit import NONE, Dice, Game, Pile, Record, array, pile
from workbench.kit.records import per_class
from workbench.kit.state import FIRST_BOT_STREAM, MAX_PLAYERS

from .holdings import holdings_class, spots

MOST_GIFTS, MOST_ROWS, MOST_SPOTS = 24, 1024, 512
GIFT_STREAM = FIRST_BOT_STREAM + 4 * MAX_PLAYERS


class How(enum.IntEnum):
    ADD = 0
    """An extra card in one of the seat's own zones, before the first decision."""
    SHUFFLE_IN = 1
    """The same, at a random depth."""
    SWAP = 2
    """In place of a card that the seat was dealt."""
    OFFER = 3
    """In place of a card of a shared row, as the seat first decides."""
    TOP = 4
    """In place of the top card of a shared deck, as the seat first decides."""
    TOP_AHEAD = 5
    """The same as the seat before it first decides, where a turn begins with a draw."""
    OWN = 6
    """By the game's own `give`."""


class Gift(Record):
    seat: int
    card: int
    spot: int = NONE
    """Where it goes."""
    stock: int = NONE
    """Where an extra card comes from. With none, a new copy is made."""
    given: bool


class Gifts(Record):
    """`gifts_class` adds the game's `holdings`. The fields from `cards` on are for `schedule`."""

    has_spots: ClassVar[bool]

    how: How
    sources: Pile = pile(MOST_SPOTS)
    """Where a copy is looked for, with the shared spots first."""
    count: int
    owed: int
    each: list[Gift] = array(MOST_GIFTS)
    seed: int
    """Of the deal."""
    dice: Dice
    holdings: Any

    cards: Pile = pile(MOST_ROWS)
    homes: Pile = pile(MOST_ROWS)
    """For each of `cards`, its spot: a shared one, or else the first seat's."""
    stride: int
    """From one seat's spot to the next seat's."""
    stocks: Pile = pile(MOST_ROWS)
    replays: int = 1
    """The games that are played on each deal."""
    parts: int = 1
    """The games among which the cards are shared out."""
    most_each: int = 1
    """The most gifts to one seat in a game."""


def gifts_class(game: Game) -> type[Gifts]:
    """The same for a game and for its copy that seats learnt bots."""
    return _gifts_class(game.state, bool(game.cards and spots(game.state)))


@per_class
def _gifts_class(state: type, has_spots: bool) -> type[Gifts]:
    hints = {"holdings": holdings_class(state)}
    return type("GameGifts", (Gifts,), {"__annotations__": hints, "has_spots": has_spots})


def owe(gifts: Gifts, seat: int, card: int, spot: int, stock: int) -> None:
    gift = gifts.each[gifts.count]
    gift.seat, gift.card, gift.spot, gift.stock, gift.given = seat, card, spot, stock, False
    gifts.count += 1
    gifts.owed += 1


def hand_over(game: Game, gifts: Gifts, state: Any, rules: Any) -> None:
    """Before a decision, make those gifts that are due. The game's own dice are left alone."""
    for number in range(gifts.count):
        gift = gifts.each[number]
        if gift.given:
            continue
        gifts.dice.start(gifts.seed, GIFT_STREAM + gift.card)
        if game.give is not None:
            game.give(state, rules, gift.seat, gift.card)
            gift.given = True
        elif gifts.has_spots:
            gift.given = _made(gifts, gift, state)
        if gift.given:
            gifts.owed -= 1
            state.refresh(rules)


def _made(gifts: Gifts, gift: Gift, state: Any) -> bool:
    if gifts.how in (How.ADD, How.SHUFFLE_IN):
        return _added(gifts, gift, state)
    cue = (gift.seat + state.players - (gifts.how == How.TOP_AHEAD)) % state.players
    size = len(gifts.holdings.pile(state, gift.spot))
    if size == 0 or (gifts.how != How.SWAP and state.player != cue):
        return False
    at = size - 1 if gifts.how in (How.TOP, How.TOP_AHEAD) else gifts.dice.below(size)
    for _ in range(size):
        if _is_gift(gifts, gifts.holdings.face(state, gift.spot, at), gift.spot):
            at = (at + 1) % size
    _exchange(gifts, gift, state, gift.spot, at)
    return True


def _is_gift(gifts: Gifts, face: int, spot: int) -> bool:
    return any(x.given and x.card == face and x.spot == spot for x in gifts.each[: gifts.count])


def _added(gifts: Gifts, gift: Gift, state: Any) -> bool:
    holdings = gifts.holdings
    if not any(len(holdings.pile(state, spot)) > 0 for spot in gifts.sources):
        return False
    if gift.stock == NONE:
        holdings.create(state, gift.card, gift.spot)
    elif (at := _copy_in(gifts, state, gift.stock, gift.card)) != NONE:
        holdings.move(state, gift.stock, at, gift.spot)
    elif (size := len(holdings.pile(state, gift.stock))) > 0:
        # Every copy has been dealt. Its holder gets another card of the stock in its place.
        at = gifts.dice.below(size)
        _exchange(gifts, gift, state, gift.stock, at)
        holdings.move(state, gift.stock, at, gift.spot)
    else:
        holdings.create(state, gift.card, gift.spot)
    if gifts.how == How.SHUFFLE_IN:
        deck = holdings.pile(state, gift.spot)
        deck.insert(gifts.dice.below(len(deck)), deck.draw())
        holdings.shuffled(state, gift.spot)
    return True


def _exchange(gifts: Gifts, gift: Gift, state: Any, spot: int, at: int) -> None:
    """This card and a copy of the gift change places. A copy from elsewhere is preferred."""
    holdings = gifts.holdings
    displaced = holdings.face(state, spot, at)
    for own in (False, True):
        for source in gifts.sources:
            if (source == gift.spot) != own:
                continue
            if (found := _copy_in(gifts, state, source, gift.card)) != NONE:
                holdings.repaint(state, source, found, displaced)
                holdings.repaint(state, spot, at, gift.card)
                return
    holdings.repaint(state, spot, at, gift.card)


def _copy_in(gifts: Gifts, state: Any, spot: int, card: int) -> int:
    """Any copy is as likely, so that the others lie no nearer the top than they would."""
    found, copies = NONE, 0
    for at in range(len(gifts.holdings.pile(state, spot))):
        if gifts.holdings.face(state, spot, at) == card:
            copies += 1
            if gifts.dice.below(copies) == 0:
                found = at
    return found
