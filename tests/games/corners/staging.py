"""Short ways to stage a position of Corners and to read it back. Everything counts from 1."""

import pytest

import workbench as wb
from workbench.engine import views
from workbench.errors import IllegalChoiceError
from workbench.games.corners.position import CornersPosition
from workbench.games.corners.rules import scoring

LAST_STEP = 23


def staged(corners=(), targets=(), rules=None, **fields):
    """Corners are (player, square, facing[, ip]), and Targets are (square, colours)."""
    position = CornersPosition(
        corners=[dict(zip(("player", "at", "facing", "ip"), corner)) for corner in corners],
        targets=[{"at": at, "colors": colors} for at, colors in targets],
        **fields,
    )
    return wb.Match(wb.rules("corners").tweak({"players": 3, **(rules or {})}), position=position)


def play(match, *choices):
    for choice in choices:
        match.play(choice)
    return match


def refusal(match, *choices):
    """Why the last of these choices is refused."""
    play(match, *choices[:-1])
    before = match.now
    with pytest.raises(IllegalChoiceError, match="is not allowed") as refused:
        match.play(choices[-1])
    assert match.now is before
    return str(refused.value)


def position(match):
    return CornersPosition.of(match.state, match.rules.values)


def corners(match):
    return {(each.player, each.at, each.facing, each.ip) for each in position(match).corners}


def targets(match):
    return {each.at: each.colors for each in position(match).targets}


def influence(match, player):
    """The squares that a player influences, with the IP on each."""
    ips = scoring.influence(match.state.seats[player - 1])
    return {(x.row, x.column): ips[x.cell] for x in match.state.board if ips[x.cell]}


def supply(match, player=1):
    """The basic and the upgraded Corners that a player is shown to have left."""
    return tuple(fact(match, title)[player - 1] for title in ("Corners left", "Upgrades left"))


def cell(row, column):
    return (row - 1) * 16 + column - 1


def block(rows, columns, ip=1):
    return {
        (r, c): ip for r in range(rows[0], rows[1] + 1) for c in range(columns[0], columns[1] + 1)
    }


def standing(match):
    return [vp for vp, _ in views.standing(match.rules, match.state)]


def fact(match, title):
    return next(list(each.values) for each in match.scene().facts if each.title == title)


def idle(match, turns=1):
    """Spend turns on swaps of Targets, or on placing, without playing a card."""
    for _ in range(turns):
        match.play(match.choices[-1])
        match.play(match.choices[0])
    return match


def with_totals(totals, rules=None, **fields):
    """A position in which each player has these IP on a lone red, green and blue Target.

    Cones are 3 wide and the Targets far apart, so each Corner touches just one of them.
    """
    spots = {"R:R": (3, 6), "G:G": (8, 3), "B:B": (8, 10)}
    placed = []
    for (row, column), ips in zip(spots.values(), totals):
        around = [
            ((row + down, column + right), "NS"[down <= 0] + "WE"[right <= 0])
            for down in range(-2, 3)
            for right in range(-2, 3)
            if 0 < abs(down) + abs(right) < 4
        ]
        for player, ip in enumerate(ips, 1):
            placed += [(player, *around.pop(), piece) for piece in [2] * (ip // 2) + [1] * (ip % 2)]
    tweaks = {"players": len(totals[0]), "reach": 3, "supply.upgraded": 6, **(rules or {})}
    return staged(placed, [(at, colors) for colors, at in spots.items()], tweaks, **fields)
