"""Staging positions and playing melds, for the tests of Sector Control."""

import pytest

import workbench as wb
from workbench.engine import views
from workbench.errors import IllegalChoiceError

DEFAULT = wb.rules("sector-control")
Position = DEFAULT.game.position
MAP = ["XECMSR", "LTHXEC", "MSRLTH", "XECMSR", "LTHXEC", "MSHLTR"]
PAIRS = {
    "Exploration": ["Star Gates", "Terraforming"],
    "Economics": ["Galactic Stockmarket", "Interstellar Bazaar"],
    "Culture": ["Assimilation", "Hegemony"],
    "Military": ["Empire", "Stellar Invasion"],
    "Espionage": ["Super Agents", "Spy Networks"],
    "Research": ["High Energy Physics", "Psionics"],
}
"""The 10 and the 9 of each attribute, which make a meld with a level of 1."""
END = "End the Action Phase"


def staged(colonies, players=2, rules=None, **position):
    """Player 1's Action Phase. `colonies` maps a square to each player's count there."""
    pieces = [
        {"player": player, "at": at, "count": count}
        for at, counts in colonies.items()
        for player, count in enumerate(counts, 1)
        if count
    ]
    position = {"map": MAP, "phase": "action", "colonies": pieces, **position}
    variant = DEFAULT.tweak({"players": players, **(rules or {})})
    return wb.Match(variant, seed=1, position=Position(**position))


def melded(attribute, colonies, rivals=(), holding=(), rival_levels=None, dice=(), **more):
    """Player 1 has just made a meld, and `rivals` are the other players' hands."""
    match = staged(
        colonies,
        hands=[[*PAIRS[attribute], *holding], *rivals],
        levels=[{attribute.lower(): 1}, rival_levels or {}],
        **more,
    )
    meld(match, attribute, *PAIRS[attribute], dice=dice)
    return match


def meld(match, attribute, first, *others, dice=()):
    play(match, f"{attribute} meld with {first}", *(f"Add {card}" for card in others))
    match.play("Make the meld", {"dice": [roll - 1 for roll in dice]})


def play(match, *choices):
    for choice in choices:
        match.play(choice)


def refused(match, choice, reason):
    with pytest.raises(IllegalChoiceError, match=reason):
        match.play(choice)


def now(match):
    return Position.of(match.state, match.rules.values)


def at(match, row, column):
    return tuple(match.state.board[row, column].colonies[me] for me in match.state.seats)


def hand(match, player=1):
    return {card.name for card in match.state.seats[player - 1].hand}


def incomes(match):
    return [vp for vp, _ in views.standing(match.rules, match.state)]
