"""The map's numbering, distances and sight, against plain geometry."""

import math
import random

import pytest

from tests.games.event_system.staging import CELLS, RULES, at, blue, ordering, red
from workbench.games.event_system import GAME
from workbench.games.event_system.rules.combat import sees

BOARD = ordering().state.board


def centre(name):
    row, place = map(int, name.split("-"))
    return place + (0.5 if row % 2 == 0 else 0), row * math.sqrt(3) / 2


CENTRES = {hex.cell: centre(str(hex)) for hex in BOARD}


def test_odd_rows_have_13_hexes_and_even_rows_12():
    expected = [f"{r:02}-{p:02}" for r in range(1, 12) for p in range(1, 14 if r % 2 else 13)]
    assert [cell.name for cell in CELLS.values()] == expected
    assert [str(BOARD[hex]) for hex in CELLS] == expected
    assert len(expected) == 138


def test_the_dotted_hexes_are_the_six_that_a_d12_cannot_name():
    dotted = [str(hex) for hex in BOARD if hex.is_dotted]
    assert dotted == ["01-13", "03-13", "05-13", "07-13", "09-13", "11-13"]


def test_the_other_map_is_11_by_12():
    cells = GAME.board(RULES.tweak({"map": "11x12"}).values).cells.values()
    assert [c.name for c in cells] == [f"{r:02}-{p:02}" for r in range(1, 12) for p in range(1, 13)]


def test_neighbours_are_the_hexes_drawn_side_by_side():
    for hex, cell in CELLS.items():
        touching = {
            other.index
            for other in CELLS.values()
            if math.isclose(math.dist((cell.x, cell.y), (other.x, other.y)), 1)
        }
        assert {other.cell for other in BOARD[hex].neighbours} == touching


@pytest.mark.parametrize("start", ["01-01", "06-06", "07-13", "10-12"])
def test_distance_counts_steps_between_neighbours(start):
    steps, queue = {at(start): 0}, [at(start)]
    for hex in queue:
        for other in CENTRES:
            if other not in steps and math.dist(CENTRES[hex], CENTRES[other]) < 1.01:
                steps[other] = steps[hex] + 1
                queue.append(other)
    assert {hex.cell: BOARD[at(start)].distance_to(hex) for hex in BOARD} == steps


def chord(start, end, hex, margin):
    """The length of a line within a hex that is grown by a margin, by clipping to its sides."""
    (x, y), (to_x, to_y), (hex_x, hex_y) = CENTRES[start], CENTRES[end], CENTRES[hex]
    low, high = 0, 1
    for side in range(6):
        nx, ny = math.cos(side * math.pi / 3), math.sin(side * math.pi / 3)
        room = 0.5 + margin - (x - hex_x) * nx - (y - hex_y) * ny
        rate = (to_x - x) * nx + (to_y - y) * ny
        if abs(rate) < 1e-12:
            high = high if room > 0 else 0
        elif rate > 0:
            high = min(high, room / rate)
        else:
            low = max(low, room / rate)
    return max(0, high - low) * math.dist(CENTRES[start], CENTRES[end])


def test_a_sight_line_holds_the_hexes_that_a_ruler_crosses_or_runs_along():
    chance = random.Random(1)
    pairs = [chance.sample(list(CELLS), 2) for _ in range(100)]
    pairs += [(at("06-06"), hex.cell) for hex in BOARD if 0 < BOARD[6, 6].distance_to(hex) <= 4]
    for start, end in pairs:
        between = [hex for hex in CELLS if hex not in (start, end)]
        crossed = {hex for hex in between if chord(start, end, hex, -1e-7) > 0}
        skirted = {hex for hex in between if chord(start, end, hex, 1e-7) > 0.1} - crossed
        one, other = ({hex.cell for hex in line} for line in BOARD[start].lines_to(BOARD[end]))
        assert (one & other, one ^ other) == (crossed, skirted)


def is_clear(match, start, end):
    return sees(match.state.board[at(start)], match.state.board[at(end)])


@pytest.mark.parametrize(
    ("blockers", "clear"),
    [
        ([], True),
        (["04-04"], True),
        (["04-04", "06-04"], True),
        (["04-05", "06-05"], True),
        (["04-04", "04-05"], False),
        (["04-04", "06-05"], False),
        (["05-05"], False),
    ],
)
def test_a_line_along_edges_is_clear_if_one_side_is_clear_throughout(blockers, clear):
    match = ordering(*(red("Cruiser", name) for name in blockers))
    assert is_clear(match, "03-05", "07-05") == clear
    assert is_clear(match, "07-05", "03-05") == clear


def test_the_space_beyond_the_edge_is_clear():
    match = ordering(blue("Cruiser", "04-01"), blue("Cruiser", "03-13"))
    assert is_clear(match, "03-01", "05-01")


def test_black_holes_block_sight_at_any_distance():
    assert is_clear(ordering(), "05-01", "05-13")
    assert not is_clear(ordering(black_holes=["05-07"]), "05-01", "05-13")
