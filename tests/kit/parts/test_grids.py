"""Squares and hexes, against the geometry of the board that is drawn."""

import itertools
import math

import pytest

from tests.kit.tables import table
from workbench.kit import *


class Field(Square):
    owner: Player | None
    huts: Pieces = pieces(each="limit")


class Squares(Tabletop):
    board: Grid[Field] = square_grid(4, 5)


class Hexes(Tabletop):
    board: Grid[Field] = hex_grid(5, 4)


class Ring(Tabletop):
    board: Grid[Field] = square_grid("limit", 3, keep=lambda rules, *at: at != (2, 2), most=12)


def apart(state, one, other):
    drawn = state._outline.board(state.seats[0].rules)
    return math.dist(*((drawn[x.cell].x, drawn[x.cell].y) for x in (one, other)))


def spelt(squares):
    return " ".join(f"{square.row}{square.column}" for square in squares)


@pytest.mark.parametrize("kind", [Squares, Hexes, Ring])
def test_neighbours_are_the_cells_that_are_drawn_touching_and_bear_their_names(kind):
    state = table(state=kind)
    drawn = state._outline.board(state.seats[0].rules)
    assert {x.cell: str(x) for x in state.board} == {n: x.name for n, x in drawn.cells.items()}
    for square in state.board:
        assert set(square.neighbours) == {
            x for x in state.board if 0 < apart(state, square, x) < 1.1
        }
        assert set(square.around) == {x for x in state.board if 0 < apart(state, square, x) < 1.5}


@pytest.mark.parametrize("kind", [Squares, Hexes])
def test_a_distance_is_the_fewest_steps(kind):
    board = table(state=kind).board
    for one, other in itertools.product(board, repeat=2):
        assert one.distance_to(other) == next(n for n in range(9) if other in one.within(n))


@pytest.mark.parametrize("kind", [Squares, Hexes])
def test_a_line_is_straight_and_runs_from_edge_to_edge(kind):
    state = table(state=kind)
    for square, way in itertools.product(state.board, state.board.directions):
        line = square.line(way)
        steps = sum(apart(state, *pair) for pair in itertools.pairwise(line))
        assert steps == pytest.approx(apart(state, line[0], line[-1]))
        assert (line[0].step(way.opposite), line[-1].step(way)) == (None, None)


def test_lines_and_areas_stop_at_what_does_not_fit():
    state = table(state=Squares)
    board, me = state.board, state.seats[0]
    for at in ((1, 1), (2, 2), (3, 3), (3, 4), (1, 5)):
        board[at].owner = me

    def mine(square):
        return square.owner is me

    assert spelt(board[2, 2].line(Compass.SOUTH_EAST, mine)) == "11 22 33"
    assert [board[at].longest_line(mine) for at in ((2, 2), (3, 4), (4, 4))] == [3, 2, 4]
    assert [spelt(area) for area in board.areas(mine)] == ["11", "15", "22", "33 34"]


def test_a_board_takes_its_size_from_the_rules_and_goes_round_its_holes():
    board = table(state=Ring, limit=4).board
    assert (len(board), board.at(2, 2), spelt(board.column(2))) == (11, None, "12 32 42")
    assert board[3, 2] not in board[1, 2].within(3)
    with pytest.raises(WorkbenchError, match="most=12"):
        table(state=Ring, limit=5)


def test_pieces_come_from_a_supply_that_cannot_be_overdrawn():
    state = table(state=Squares)
    (me, rival, _), here, there = state.seats, state.board[1, 1].huts, state.board[1, 2].huts
    here[me] += 3
    here[rival] += 2
    assert (here.total, here.leader, here.in_supply(me), here.in_supply(rival)) == (5, me, 0, 1)
    here.move(me, there)
    assert (here.leader, there.owners, there.on_board(me)) == (None, [me], 3)
    with pytest.raises(ValueError, match="only 0 more"):
        there[me] += 1
    with pytest.raises(ValueError, match="cannot have -1"):
        there[rival] -= 1


POINTS = {"Ann": 9, "Bo": 7, "Cy": 9, "Di": 2}


def test_a_ranking_keeps_ties_together():
    assert ranking(POINTS, POINTS.get) == [["Ann", "Cy"], ["Bo"], ["Di"]]
    assert leaders(POINTS, lambda name: (POINTS[name], -len(name))) == ["Cy"]


@pytest.mark.parametrize(
    ("ties", "paid"),
    [
        ("share", [7, 2, 7, 0]),
        ("higher", [10, 2, 10, 0]),
        ("lower", [5, 2, 5, 0]),
        ("nothing", [0, 2, 0, 0]),
    ],
)
def test_those_who_tie_take_up_places_of_the_prize_table(ties, paid):
    assert [prize(name, POINTS, POINTS.get, (10, 5, 2), ties) for name in POINTS] == paid


@pytest.mark.parametrize("kind", [Squares, Hexes])
def test_the_lines_to_a_square_are_what_a_ruler_crosses_when_nudged_either_way(kind):
    state = table(state=kind)
    cells = state._outline.board(state.seats[0].rules).cells
    centres = {
        square: complex(cells[square.cell].x, cells[square.cell].y) for square in state.board
    }
    for start, end in itertools.combinations(centres, 2):
        way, found = centres[end] - centres[start], []
        for nudge in (1e-6j, -1e-6j):
            # No point of these falls on a corner.
            points = [centres[start] + way * ((n + 0.47) / 83 + nudge) for n in range(83)]
            nearest = [min(centres, key=lambda x, at=at: abs(centres[x] - at)) for at in points]
            found.append(sorted(set(nearest) - {start, end}))
        # Along the board's own edge, the nearest hex is not the one that a point lies in.
        if not (kind is Hexes and start.column == end.column in (1, 4)):
            assert sorted(start.lines_to(end)) == sorted(end.lines_to(start)) == sorted(found)


def test_a_direction_gives_its_step_and_its_words():
    board = table(state=Squares).board
    drawn, middle = board.drawn, board[2, 2].cell
    for way in Compass:
        there = drawn[board[2, 2].step(way).cell]
        assert (there.x - drawn[middle].x, there.y - drawn[middle].y) == (way.right, way.down)
    assert f"{Compass.NORTH_EAST} or {Compass.SOUTH}" == "north-east or south"


@pytest.mark.parametrize("kind", [Squares, Ring])
def test_a_block_is_what_the_board_has_of_a_square_of_cells(kind):
    board = table(state=kind).board
    diagonals = set(board.directions) - set(board.sides)
    for corner, way, size in itertools.product(board, diagonals, range(5)):
        assert set(corner.block(way, size)) == {
            x
            for x in board
            if (x.row - corner.row) * way.down in range(size)
            and (x.column - corner.column) * way.right in range(size)
        }
    with pytest.raises(ValueError, match="north-east"):
        list(board[1, 1].block(Compass.SOUTH, 2))
