"""Positions: typed, described and clicked together."""

import tomllib

import pytest

import workbench as wb
from tests.games.corners.staging import cell, corners, play, position, staged, standing, targets
from workbench.files.positions import position_from_dict
from workbench.games.corners.position import (
    ADD_CORNER,
    ADD_TARGET,
    ERASE,
    UPGRADE,
    CornersPosition,
)
from workbench.kit.records import clone

RULES = wb.rules("corners").tweak({"players": 3})
TYPED = """
scoring_round = 1
targets = [{ at = [8, 8], colors = "R:G" }]
corners = [{ player = 1, at = [5, 5], facing = "SE", ip = 1 }]
"""


def test_a_typed_position_replaces_the_set_up_and_is_scored():
    match = wb.Match(RULES, position=CornersPosition(**tomllib.loads(TYPED)))
    assert targets(match) == {(8, 8): "R:G"}
    assert standing(match) == [10, 0, 0]


def test_a_position_from_the_middle_of_a_game_comes_back_whole():
    match = wb.Match(RULES.tweak({"track_length": 6, "card_interval": 2}), bots="random")
    while match.turns < 15:
        match.play_bot()
    again = wb.Match(match.rules, seed=9, position=position(match))
    assert position(again) == position(match)
    assert (again.choices, again.scores) == (match.choices, match.scores)
    assert match.rules.game.audit(again.state, again.rules.values) == []


def test_a_card_being_played_goes_back_to_the_hand():
    match = play(staged(hands=[["Private Score"]]), "Play Private Score")
    assert position(match).hands[0] == ("Private Score",)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"corners": [(1, (1, 1), "SE")]}, r"\(1, 1\) is off the board"),
        ({"corners": [(1, (4, 21), "SE")]}, "off the board"),
        ({"targets": [((0, 5), "R:G")]}, "off the board"),
        ({"corners": [(1, (5, 5), "SE"), (2, (5, 5), "NE")]}, "overlaps a Corner"),
        ({"corners": [(1, (5, 5), "SE")], "targets": [((5, 5), "R:G")]}, "overlaps a Target"),
        ({"corners": [(4, (5, 5), "SE")]}, "no player 4"),
        ({"corners": [(1, (5, 5), "SE", 3)]}, "cannot have ip = 3"),
        ({"corners": [(1, (5, n), "SE") for n in range(1, 8)]}, "has 6 1-IP Corners"),
        ({"corners": [(1, (5, n), "SE", 2) for n in range(1, 5)]}, "has 3 2-IP Corners"),
        ({"targets": [((5, n), "R:G") for n in range(1, 4)]}, "3 of the Target R:G, .* has 2"),
        ({"hands": [["Privat Score"]]}, 'Did you mean "Private Score"'),
        ({"hands": [["Private Score"] * 4]}, "4 of Private Score, and the game has 3"),
        ({"scores": [1, 2, 3, 4]}, "scores lists 4 players, and 3 play"),
        ({"player": 0}, "no player 0"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(fields, reason):
    with pytest.raises(wb.WorkbenchError, match=reason):
        staged(**fields)


def test_a_score_cannot_be_negative():
    with pytest.raises(wb.WorkbenchError, match="scores, item 1 cannot be -1"):
        position_from_dict(RULES, {"scores": [-1]})


@pytest.mark.parametrize(
    ("mistake", "finding"),
    [
        (lambda state: state.seats[1].cells.add(cell(5, 5)), "2 pieces overlap on (5, 5)."),
        (lambda state: state.seats[1].cells.add(cell(8, 8)), "2 pieces overlap on (8, 8)."),
        (lambda state: state.seats[0].cells.add(cell(6, 6)), "Player 1 has a Corner too many."),
        (
            lambda state: setattr(state.board[6, 6], "target_row", state.board[8, 8].target_row),
            "There is a Target too many.",
        ),
    ],
)
def test_the_audit_notices_a_piece_that_overlaps_or_is_made(mistake, finding):
    laid = [(1, (5, column), "SE") for column in range(1, 7)]
    match = staged(laid, [((8, 8), "R:G"), ((8, 9), "R:G")])
    state, rules = clone(match.state), match.rules
    assert rules.game.audit(state, rules.values) == []
    mistake(state)
    assert rules.game.audit(state, rules.values) == [finding]


def test_colours_are_two_letters_in_any_case():
    assert targets(staged(targets=[((5, 5), "r : g")])) == {(5, 5): "R:G"}
    with pytest.raises(wb.WorkbenchError, match='No Target in the game is named "R:Y"'):
        staged(targets=[((5, 5), "R:Y")])


def clicked(*clicks):
    edited = CornersPosition(targets=())
    for tool, (row, column) in clicks:
        edited = edited.edited(RULES.values, tool, 1, cell(row, column))
    return wb.Match(RULES, position=edited)


def test_clicks_add_turn_upgrade_and_remove_corners():
    clicks = [(ADD_CORNER, (5, 5)), (ADD_CORNER, (5, 5)), (UPGRADE, (5, 5))]
    assert corners(clicked(*clicks)) == {(2, (5, 5), "SW", 2)}
    assert corners(clicked(*clicks, (ERASE, (5, 5)))) == set()


def test_clicks_go_through_the_targets_left_in_the_box():
    match = clicked(*[(ADD_TARGET, (5, column)) for column in (1, 2, 3, 3)])
    assert targets(match) == {(5, 1): "R:R", (5, 2): "R:R", (5, 3): "R:B"}
