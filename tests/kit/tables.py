"""Small games for the kit's tests, made from one `async def`."""

from typing import Literal

import workbench as wb
from workbench.kit import *


class Beast(Row):
    value: int = param("Value", 0, 20)
    suit: Literal["red", "blue"] = param("Suit", default="red")
    count: int = param("Copies", 0, 30, default=1, new_game=True)


BEASTS = tuple(
    Beast(name=name, value=value, suit=suit, count=count)
    for name, value, suit, count in (
        ("Ant", 1, "red", 4), ("Bee", 2, "blue", 3), ("Cat", 3, "red", 2), ("Dog", 4, "blue", 2),
        ("Elk", 5, "red", 1),
    )
)  # fmt: skip


class Rules(Parameters):
    players: int = param("Players", 1, 4, default=3, new_game=True)
    limit: int = param("Limit", 0, 20, default=3)
    cards: tuple[Beast, ...] = param("Cards", default=BEASTS)


class Keeper(Player):
    hand: Hand
    front: FaceUp
    vault: FaceDown
    points: int


class State(Tabletop):
    seats: Seats[Keeper]
    deck: Deck = zone(refill="discards")
    discards: FaceUp
    market: Market = zone(refill="deck", size="limit")
    total: int


def points(state, rules, me):
    return me.points


def rules_for(play, state=State, **more):
    return wb.rules(Game(play.__name__, Rules, state, play, **{"score": points, **more}))


def started(play, seed=0, **more):
    return wb.Match(rules_for(play, **more), seed, "random")


def played(match, *choices):
    for choice in choices:
        match.play(choice)
    return match


def names(cards):
    return [card.name for card in cards]


def deal(state, *hands):
    """Each seat is given these cards from a shuffled deck, unseen by the others."""
    state.deck.fill()
    state.deck.shuffle()
    for me, hand in zip(state.seats, hands):
        for name in hand.split():
            state.deck.find(name).move_to(me.hand)


async def waiting(state, rules):
    await state.seats[0].agrees("Go on?")
    state.all_win()


def table(*hands, state=State, **values):
    """A state to try the parts on, with no rule under way that minds."""
    made = wb.Match(rules_for(waiting, state, score=None).tweak(values)).state
    if hands:
        deal(made, *hands)
    return made
