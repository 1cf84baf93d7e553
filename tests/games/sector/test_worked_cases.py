"""The twelve worked cases of Sector's rules."""

import pytest

from tests.games.sector.staging import (
    BLUE,
    FAR,
    RED,
    draw_extra,
    lay,
    pieces,
    refused,
    roll,
    staged,
)

TWO_SQUARES = {"special_squares": [[4, 4], [12, 12]]}
CORNERED = [(1, 1)], [(1, 4), (2, 1), (2, 2)]


def test_1_a_first_line_starts_on_the_edge_and_counts_that_square():
    match = staged()
    assert len(match.state.bag) == 245
    roll(match, 4)
    lay(match, (1, 8), (4, 8))
    assert pieces(match, RED) == {(1, 8), (2, 8), (3, 8), (4, 8)}
    assert len(match.state.bag) == 241


def test_2_a_first_line_cannot_start_inside_the_board():
    assert "edge square" in refused(staged(roll=4), "Start at (2, 8)")


def test_3_a_line_runs_straight_on_from_its_anchor_and_cannot_bend():
    match = staged([(4, 8)], FAR, roll=3)
    lay(match, (4, 9))
    assert "no turn" in refused(match, "End at (5, 10)")
    match.play("End at (4, 11)")
    assert pieces(match, RED) == {(4, 8), (4, 9), (4, 10), (4, 11)}


def test_4_a_line_cannot_cross_a_piece():
    reason = refused(staged([(4, 8)], [(4, 11)], roll=3), "Start at (4, 9)")
    assert "only 2 pieces: then (4, 11) is taken" in reason
    match = staged([(4, 8)], [(4, 11)], roll=2)
    lay(match, (4, 9), (4, 10))
    assert pieces(match, RED) == {(4, 8), (4, 9), (4, 10)}


def test_5_a_line_cannot_leave_the_board():
    assert "the board ends" in refused(staged([(8, 12)], FAR, roll=4), "Start at (8, 13)")
    match = staged([(8, 12)], FAR, roll=3)
    lay(match, (8, 13), (8, 15))
    assert (8, 15) in pieces(match, RED)


def going_down_from_the_top(pips, blue=FAR):
    match = staged([(1, 4)], blue, tweaks=TWO_SQUARES)
    before = len(match.state.bag)
    roll(match, pips)
    lay(match, (2, 4), (1 + pips, 4))
    return match, before


def test_6_ending_on_a_special_square_earns_an_extra_piece():
    match, before = going_down_from_the_top(3)
    draw_extra(match)
    assert match.choices == ["Extra piece on (12, 12)"]
    match.play(match.choices[0])
    assert pieces(match, RED) == {(1, 4), (2, 4), (3, 4), (4, 4), (12, 12)}
    assert (before - len(match.state.bag), match.player) == (4, BLUE)


def test_7_crossing_a_special_square_earns_nothing():
    match, before = going_down_from_the_top(4)
    assert (before - len(match.state.bag), match.player) == (4, BLUE)


def test_8_nothing_is_drawn_when_no_special_square_is_free():
    match, before = going_down_from_the_top(3, blue=[(12, 12)])
    assert (before - len(match.state.bag), match.player) == (3, BLUE)


def test_9_a_bar_converts_on_both_sides():
    match = staged([(5, 5)], [(4, 7), (6, 7), (6, 8)], roll=2, hand=["Bar"])
    lay(match, (5, 6), (5, 7))
    match.play("Special piece on (5, 7)")
    match.play("Convert N S")
    assert pieces(match, RED) == {(5, 5), (5, 6), (5, 7), (4, 7), (6, 7)}
    assert pieces(match, BLUE) == {(6, 8)}


def test_10_a_special_extra_piece_converts():
    match, _ = going_down_from_the_top(3, blue=[(11, 12)])
    draw_extra(match, place=8)  # Four Spikes and four Bars lie before the first Plus.
    match.play("Extra piece on (12, 12)")
    match.play("Convert N E S W")
    assert pieces(match, RED) == {(1, 4), (2, 4), (3, 4), (4, 4), (12, 12), (11, 12)}


@pytest.mark.parametrize("pips", range(1, 7))
def test_11_a_roll_that_does_not_fit_loses_a_game_of_two(pips):
    match = staged(*CORNERED)
    roll(match, pips)
    assert match.winners == ([] if pips <= 2 else [BLUE])
    assert match.choices == (["Start at (1, 2)"] if pips <= 2 else [])


def test_12_with_three_players_the_game_goes_on():
    match = staged(*CORNERED, FAR)
    roll(match, 5)
    assert (match.state.seats[0].out, match.over, match.player) == (True, False, BLUE)
