"""Influence and the seven basic actions."""

import pytest

from tests.games.corners.staging import (
    block,
    corners,
    fact,
    influence,
    play,
    refusal,
    staged,
    supply,
    targets,
)

CORNER = (1, (5, 5), "SE")
TARGETS = [((8, 8), "R:R"), ((5, 8), "R:G"), ((9, 5), "G:G"), ((4, 5), "B:B")]


def test_a_corner_influences_the_four_by_four_block_that_it_faces():
    reached = influence(staged([CORNER], TARGETS), 1)
    assert reached == block((5, 8), (5, 8))
    assert [reached.get(at, 0) for at, _ in TARGETS] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    ("facing", "rows", "columns"),
    [
        ("north-east", (3, 6), (6, 9)),
        ("south-east", (6, 9), (6, 9)),
        ("south-west", (6, 9), (3, 6)),
        ("north-west", (3, 6), (3, 6)),
    ],
)
def test_a_placed_corner_has_one_ip_and_any_facing(facing, rows, columns):
    match = play(staged(), "Place on (6, 6)", f"Face {facing}")
    assert influence(match, 1) == block(rows, columns)
    assert supply(match) == (5, 3)
    assert match.player == 2


def test_influence_adds_up_and_crosses_pieces():
    match = staged([CORNER, (1, (7, 7), "NW", 2), (2, (6, 6), "SE")], TARGETS)
    assert influence(match, 1)[6, 6] == 3
    assert influence(match, 1)[8, 8] == 1


def test_influence_is_lost_off_the_board():
    assert influence(staged([(1, (2, 4), "NW")]), 1) == {(1, 4): 1, (2, 3): 1, (2, 4): 1}


def test_reach_and_strength_are_parameters_that_apply_at_once():
    match = staged([(1, (5, 5), "SE", 2)])
    match.tweak({"reach": 2, "strength.upgraded": 5})
    assert influence(match, 1) == block((5, 6), (5, 6), 5)


def test_an_upgrade_keeps_square_and_facing_and_doubles_the_influence():
    match = staged([CORNER], TARGETS)
    assert fact(match, "Red")[0] == "10 VP for 2 IP"
    match.play("Upgrade (5, 5)")
    assert corners(match) == {(1, (5, 5), "SE", 2)}
    assert fact(match, "Red")[0] == "10 VP for 4 IP"
    assert supply(match) == (6, 2)


def test_rotating_by_half_a_turn_covers_the_opposite_block():
    match = play(staged([CORNER], TARGETS), "Rotate (5, 5)", "Face north-west")
    reached = influence(match, 1)
    assert reached == {at: 1 for at in block((2, 5), (2, 5)) if at != (2, 2)}
    assert [at for at, _ in TARGETS if at in reached] == [(4, 5)]


def test_a_move_goes_one_square_and_keeps_the_facing():
    match = play(staged([CORNER], TARGETS), "Move (5, 5)")
    assert match.choices == ["To (5, 4)", "To (5, 6)", "To (6, 5)"]
    assert influence(play(match, "To (5, 6)"), 1) == block((5, 8), (6, 9))


@pytest.mark.parametrize("ip", [1, 2])
def test_a_removed_corner_returns_to_the_supply(ip):
    match = play(staged([(*CORNER, ip)]), "Remove (5, 5)")
    assert influence(match, 1) == {}
    assert supply(match) == (6, 3)


def test_swapped_corners_leave_their_facings_behind():
    match = play(staged([CORNER, (1, (9, 9), "NW", 2)]), "Swap Corner (5, 5)", "With (9, 9)")
    assert corners(match) == {(1, (5, 5), "SE", 2), (1, (9, 9), "NW", 1)}


def test_swapped_targets_do_not_flip_and_may_be_swapped_straight_back():
    match = play(staged([], TARGETS), "Swap Target (5, 8)", "With (4, 5)")
    assert targets(match) == dict(TARGETS) | {(5, 8): "B:B", (4, 5): "R:G"}
    assert targets(play(match, "Swap Target (4, 5)", "With (5, 8)")) == dict(TARGETS)


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        (["Place on (8, 8)"], "A Target lies on (8, 8)"),
        (["Place on (2, 5)"], "A Corner of Player 2"),
        (["Rotate (2, 5)"], "belongs to Player 2"),
        (["Rotate (5, 5)", "Face south-east"], "faces that way already"),
        (["Move (5, 5)", "To (6, 6)"], "never diagonally"),
        (["Move (5, 5)", "To (5, 7)"], "one square"),
        (["Move (5, 5)", "To (4, 5)"], "A Target lies on (4, 5)"),
        (["Move (1, 4)"], "No square beside it is empty"),
        (["Upgrade (1, 4)"], "upgraded already"),
        (["Swap Corner (5, 5)", "With (2, 5)"], "belongs to Player 2"),
        (["Swap Corner (5, 5)", "With (5, 5)"], "a second Corner"),
        (["Swap Corner (5, 5)", "With (6, 6)"], "No Corner stands"),
        (["Swap Target (8, 8)", "With (8, 8)"], "a second Target"),
        (["Swap Target (8, 8)", "With (5, 5)"], "No Target lies"),
    ],
)
def test_an_illegal_choice_is_refused_with_its_reason(choices, reason):
    hemmed_in = [(1, (1, 4), "SE", 2), (2, (1, 5), "SE"), (2, (2, 4), "SE"), (2, (2, 5), "SE")]
    assert reason in refusal(staged([CORNER, *hemmed_in], TARGETS), *choices)


def test_an_action_needs_its_pieces():
    match = staged([CORNER], TARGETS[:1], {"supply.basic": 1, "supply.upgraded": 0})
    assert "no basic Corner" in refusal(match, "Place on (6, 6)")
    assert "no upgraded Corner" in refusal(match, "Upgrade (5, 5)")
    assert "two Corners" in refusal(match, "Swap Corner (5, 5)")
    assert "no other Target" in refusal(match, "Swap Target (8, 8)")
    assert match.choices == ["Rotate (5, 5)", "Move (5, 5)", "Remove (5, 5)"]


def test_a_variant_may_fix_the_targets_in_place():
    match = staged([], TARGETS, {"target_swaps": False})
    assert "Targets stay where they are" in refusal(match, "Swap Target (8, 8)")
