"""Sets up Sector positions in the words of the rules: squares from 1, players from 1."""

import pytest

import workbench as wb
from workbench.games.sector.grid import square_at
from workbench.games.sector.position import SectorPosition

RED, BLUE, GREEN = 1, 2, 3
FAR = [(15, 1)]
"""A piece out of everyone's way."""


def rows(*pieces, size=15):
    owners = {at: str(player) for player, own in enumerate(pieces, 1) for at in own}
    side = range(1, size + 1)
    return ["".join(owners.get((row, column), ".") for column in side) for row in side]


def staged(*pieces, tweaks=None, **fields):
    """A match with each player's pieces in turn order, and no special squares unless given."""
    rules = wb.rules("sector", max(2, len(pieces))).tweak({"special_squares": [], **(tweaks or {})})
    board = rows(*pieces, size=rules["board_size"])
    return wb.Match(rules, position=SectorPosition(board=board, **fields))


def roll(match, pips):
    """Roll this number, and draw only normal pieces, which lie last in the bag."""
    size = match.state.bag.size
    match.play("Roll", {"dice": [pips - 1], "cards": [size - 1 - n for n in range(pips)]})


def lay(match, first, last=None):
    match.play(f"Start at {first}")
    if last:
        match.play(f"End at {last}")


def draw_extra(match, place=None):
    place = match.state.bag.size - 1 if place is None else place
    match.play("Draw an extra piece", {"cards": [place]})


def pieces(match, player):
    side = range(1, match.rules["board_size"] + 1)
    owner = match.state.owner
    return {(r, c) for r in side for c in side if owner[square_at(r, c)] == player - 1}


def refused(match, choice):
    """The reason, after checking that nothing changed."""
    before = match.now
    with pytest.raises(wb.WorkbenchError) as refusal:
        match.play(choice)
    assert match.now is before
    return str(refusal.value)
