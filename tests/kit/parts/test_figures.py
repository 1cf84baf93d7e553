"""Pieces with fields of their own."""

import pytest

from tests.kit.tables import played, started, table
from workbench.kit import *


class Knight(Figure):
    owner: Player | None
    health: int = 3


class Lists(Tabletop):
    board: Grid[Square] = square_grid(2, 3)
    knights: Figures[Knight] = figures(most=3)
    champion: Knight | None


def mustered():
    state = table(state=Lists)
    return state, *(state.knights.add(square) for square in state.board.row(1)[:2])


def test_a_figure_takes_its_fields_along_and_keeps_its_place_in_the_order():
    state, first, second = mustered()
    first.health, state.champion = 1, first
    first.move_to(state.board[2, 3])
    assert (state.board[1, 1].figure, state.board[2, 3].figure) == (None, first)
    assert [(x.health, str(x.square)) for x in state.knights] == [(1, "(2, 3)"), (3, "(1, 2)")]
    assert state.champion is first is not second


def test_a_removed_figure_is_not_mistaken_for_the_one_that_takes_its_square():
    state, first, second = mustered()
    first.health = 0
    first.remove()
    third = state.knights.add(first.square)
    first.remove()
    assert (first.on_board, first.health, third.on_board, third.health) == (False, 0, True, 3)
    first.move_to(state.board[2, 1])
    assert list(state.knights) == [second, third, first]
    assert state.board[1, 1].figure is third


def test_a_taken_square_and_a_figure_too_many_are_errors():
    state, first, second = mustered()
    with pytest.raises(ValueError, match="holds one figure"):
        first.move_to(second.square)
    state.knights.add(state.board[2, 1])
    with pytest.raises(OverflowError, match="more figures"):
        state.knights.add(state.board[2, 2])


async def joust(state, rules):
    for square in state.board.row(1):
        state.knights.add(square).owner = state.seats[1]
    for me in state.each_turn():
        knight = await me.choose(state.knights)
        knight.move_to(await me.choose(state.board.row(2), same_move=True))
        knight.health -= 1


def test_a_figure_is_clicked_on_its_square_kept_across_a_decision_and_drawn():
    match = started(joust, state=Lists, score=None)
    assert [(str(x), x.square) for x in match.choices][2] == ("Knight on (1, 3)", 2)
    played(match, "Knight on (1, 3)", "(2, 1)")
    assert match.named(", ".join(match.scene().hover[3])) == "Owner: Player 2, Health: 2"
