"""Short ways to set a table and play a challenge. Red is player 1, and Blue is player 2."""

import functools

import pytest

import workbench as wb
from workbench.engine.play.match import Match
from workbench.games.galactic_expansion.positions.position import GalacticPosition

FOUR_PLANETS = "{0}-1:2 {0}-2:2 {0}-3:2 {0}-4:2"
FIVE_PLANETS = FOUR_PLANETS + " {0}-5:2"
LOW = ["Attack 6", "Attack 8"]


@functools.cache
def defaults():
    return wb.rules("galactic-expansion", players=4)


def table(bases=(), hands=(), destiny=(2,), tweak=None, aliens=None, **fields):
    """Four expanding players on four planets each, with two low cards and no lucre.

    `bases` and `hands` replace those of some players. `aliens` also establishes its players.
    """
    bases, hands, aliens = dict(bases), dict(hands), aliens or {}
    others = iter(a for a in ("Clone", "Trader", "Parasite", "Void", "Zombie", "Macron", "Virus")
                  if a not in aliens.values())  # fmt: skip
    players = range(1, 5)
    fields.setdefault("established", list(aliens))
    fields.setdefault("reserve", [0 if p in fields["established"] else 4 for p in players])
    position = GalacticPosition(
        bases=[
            {"player": player, "at": base.split(":")[0], "tokens": int(base.split(":")[1])}
            for player in players
            for base in bases.get(player, FOUR_PLANETS).format(player).split()
        ],
        hands=[hands.get(player, LOW) for player in players],
        aliens=[aliens.get(player) or next(others) for player in players],
        destiny=destiny,
        **fields,
    )
    return Match(defaults().tweak(tweak) if tweak else defaults(), position=position)


def play(match, *choices):
    for choice in choices:
        match.play(choice)
        assert match.rules.game.audit(match.state, match.rules.values) == []
    return match


def step(match):
    return match.state.asked


def send(match, *planets):
    play(match, *(f"Send from planet {planet}" for planet in planets))
    if step(match) == "send":
        play(match, "Send no more")
    return match


def launch(match, target="2-1", planets=("1-1", "1-2")):
    kind = "moon" if target[-1].isalpha() else "planet"
    play(match, "Flip destiny", f"Aim at {kind} {target}")
    return send(match, *planets)


def skip_to_cards(match):
    passes = {"buy": "Buy nothing", "invite": "Invite no more", "answer": "Stay out"}
    while step(match) in passes:
        play(match, passes[step(match)])
    return match


def reveal(match, *cards):
    return play(skip_to_cards(match), *(f"Play {card}" for card in cards))


def duel(offence, defence, target="2-1", planets=("1-1", "1-2"), **fields):
    """Red sends two tokens against Blue, without allies, and both reveal."""
    match = table(hands={1: [offence, "Attack 4"], 2: [defence, "Attack 5"]}, **fields)
    return reveal(launch(match, target, planets), offence, defence)


def refused(match, choice, because):
    with pytest.raises(wb.WorkbenchError, match=because):
        match.play(choice)


def position(match):
    return GalacticPosition.of(match.state, match.rules.values)


def tokens(match, player):
    """A player's bases, by their names on the board."""
    return {base.at: base.tokens for base in position(match).bases if base.player == player}


def race(match, player):
    return match.state.seats[player - 1]


def hand(match, player):
    return sorted(card.name for card in race(match, player).hand)


def logged(match, text):
    return any(text in line for line in match.log)
