"""Positions: typed, described and clicked together."""

import tomllib

import pydantic
import pytest

import workbench as wb
from tests.games.corners.staging import cell, corners, play, position, staged, standing, targets
from workbench.games.corners.position import (
    ADD_CORNER,
    ADD_TARGET,
    ERASE,
    UPGRADE,
    CornersPosition,
)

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
        ({"targets": [((5, n), "R:G") for n in range(1, 4)]}, "has 2 R:G Targets"),
        ({"hands": [["Privat Score"]]}, 'Did you mean "Private Score"'),
        ({"hands": [["Private Score"] * 4]}, "has 3 copies"),
        ({"scores": [1, 2, 3, 4]}, "4 scores for 3 players"),
        ({"scores": [-1]}, "cannot have -1 VP"),
        ({"player": 0}, "no player 0"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(fields, reason):
    with pytest.raises(wb.WorkbenchError, match=reason):
        staged(**fields)


def test_colours_are_two_letters_in_any_case():
    assert targets(staged(targets=[((5, 5), "r : g")])) == {(5, 5): "R:G"}
    with pytest.raises(pydantic.ValidationError, match="R, G or B"):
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
