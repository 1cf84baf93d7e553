"""Sets up Sector positions in the words of the rules: squares from 1, players from 1."""

import pytest

import workbench as wb
from workbench.games.sector.position import SectorPosition

RED, BLUE, GREEN = 1, 2, 3
FAR = [(15, 1)]
"""A piece out of everyone's way."""


def rows(*pieces, size=15):
    owners = {at: str(player) for player, own in enumerate(pieces, 1) for at in own}
    side = range(1, size + 1)
    return ["".join(owners.get((row, column), ".") for column in side) for row in side]


def cell(row, column):
    return (row - 1) * 15 + column - 1


def staged(*pieces, tweaks=None, **fields):
    """A match with each player's pieces in turn order, and no special squares unless given."""
    rules = wb.rules("sector", max(2, len(pieces))).tweak({"special_squares": [], **(tweaks or {})})
    board = rows(*pieces, size=rules["board_size"])
    return wb.Match(rules, position=SectorPosition(board=board, **fields))


def roll(match, pips):
    """Roll this number, and draw only normal pieces, which lie last in the bag."""
    size = len(match.state.bag)
    match.play("Roll", {"dice": [pips - 1], "cards": [size - 1 - n for n in range(pips)]})


def lay(match, first, last=None):
    match.play(f"Start at {first}")
    if last:
        match.play(f"End at {last}")


def draw_extra(match, place=None):
    place = len(match.state.bag) - 1 if place is None else place
    match.play("Draw an extra piece", {"cards": [place]})


def pieces(match, player):
    owner = match.state.seats[player - 1]
    return {(square.row, square.column) for square in match.state.board if square.owner == owner}


def refused(match, choice):
    """The reason, after checking that nothing changed."""
    before = match.now
    with pytest.raises(wb.WorkbenchError) as refusal:
        match.play(choice)
    assert match.now is before
    return str(refusal.value)
