"""Each ruling and switch of Sector."""

import collections

import pytest

import workbench as wb
from tests.games.sector.staging import (
    BLUE,
    FAR,
    GREEN,
    RED,
    draw_extra,
    lay,
    pieces,
    refused,
    roll,
    staged,
)
from workbench.games.sector.rules.state import NORMAL

THREE_SQUARES = {"special_squares": [[4, 4], [8, 8], [12, 12]]}
CORNERED = [(1, 1)], [(1, 4), (2, 1), (2, 2)]
AROUND_8_8 = [(r, c) for r in (7, 8, 9) for c in (7, 8, 9) if (r, c) != (8, 8)]


def bag_of(players=2, **tweaks):
    rules = wb.rules("sector", players).tweak(tweaks)
    bag, names = wb.Match(rules).state.bag, list(rules["patterns"])
    return bag.count(NORMAL), collections.Counter(names[x] for x in bag if x != NORMAL)


@pytest.mark.parametrize(("players", "normals", "each"), [(2, 225, 4), (3, 450, 8), (4, 450, 8)])
def test_the_bag_holds_a_set_for_every_two_players(players, normals, each):
    names = ["Spike", "Bar", "Plus", "Cross", "Ring"]
    assert bag_of(players) == (normals, dict.fromkeys(names, each))


@pytest.mark.parametrize("count", [0, 1, 7, 40, 250])
def test_special_count_is_shared_evenly_among_equal_patterns(count):
    specials = bag_of(special_count=count)[1]
    assert specials.total() == count
    assert set(specials.values()) <= {count // 5, count // 5 + 1}


def test_copies_set_each_patterns_share():
    patterns = {"A": {"converts": "N", "count": 3}, "B": {"converts": "NE", "count": 1}}
    assert bag_of(patterns=patterns)[1] == {"A": 15, "B": 5}
    assert bag_of(patterns={})[1] == {}


def test_250_patterns_play():
    patterns = {f"No. {n}": {"converts": "N NE"} for n in range(250)}
    rules = wb.rules("sector", 4).tweak({"patterns": patterns, "special_count": 250})
    match = wb.Match(rules, bots="random")
    match.finish()
    assert len(match.winners) == 1


@pytest.mark.parametrize(
    ("tweak", "cause"),
    [
        ({"special_squares": [[4, 16]]}, "off a board"),
        ({"special_squares": [[0, 4]]}, "from 1"),
        ({"special_squares": [[4]]}, "a row and a column"),
        ({"special_squares": [[4, 4], [4, 4]]}, "twice"),
        ({"board_size": 11}, "off a board"),
        ({"patterns.Bar.converts": "north"}, "one or more of N, NE"),
        ({"patterns.Bar.converts": " "}, "one or more of N, NE"),
    ],
)
def test_values_that_cannot_fit_are_refused(tweak, cause):
    with pytest.raises(wb.WorkbenchError, match=cause):
        wb.rules("sector").tweak(tweak)


def test_a_drawing_may_be_typed_loosely():
    rules = wb.rules("sector").tweak({"patterns.Bar.converts": "s, n"})
    assert rules == wb.rules("sector")


def test_a_first_line_may_run_inward_or_along_the_edge():
    match = staged(roll=3)
    assert len(match.choices) == 56
    lay(match, (1, 8))
    assert set(match.choices) == {"End at (1, 6)", "End at (1, 10)", "End at (3, 8)"}


def test_a_line_is_exactly_as_long_as_the_roll():
    match = staged(roll=3)
    lay(match, (1, 8))
    assert "makes 2 pieces. You rolled 3" in refused(match, "End at (2, 8)")
    assert "cannot turn" in refused(match, "End at (2, 10)")


def test_a_line_cannot_be_laid_into_a_piece_once_started():
    match = staged([], [(3, 8)], roll=3)
    lay(match, (1, 8))
    assert "(3, 8) is taken" in refused(match, "End at (3, 8)")


def test_later_lines_need_an_anchor_of_your_own_even_on_the_edge():
    match = staged([(8, 8)], FAR, roll=1)
    assert len(match.choices) == 4
    for square in ("(1, 1)", "(14, 1)", "(7, 7)"):
        assert "next to one of your pieces" in refused(match, f"Start at {square}")
    assert "taken" in refused(match, "Start at (8, 8)")


def test_a_line_runs_directly_away_from_its_anchor():
    match = staged([(8, 8)], FAR, roll=3)
    lay(match, (8, 9))
    assert match.choices == ["End at (8, 11)"]
    assert "directly away" in refused(match, "End at (6, 9)")


def test_line_start_any_lets_it_run_sideways():
    match = staged([(8, 8)], FAR, roll=3, tweaks={"line_start": "any"})
    lay(match, (8, 9))
    assert set(match.choices) == {"End at (8, 11)", "End at (6, 9)", "End at (10, 9)"}


def test_diagonals_may_pass_between_occupied_squares():
    board = [(1, 1)], [(1, 2), (2, 1), (2, 3), (3, 2)]
    assert staged(*board, roll=3).winners == [BLUE]
    match = staged(*board, roll=3, tweaks={"diagonals": True})
    lay(match, (2, 2), (4, 4))
    assert pieces(match, RED) == {(1, 1), (2, 2), (3, 3), (4, 4)}


def test_anchor_latest_allows_only_the_end_of_the_latest_line():
    match = staged(roll=3, tweaks={"anchor": "latest"})
    lay(match, (1, 8), (3, 8))
    roll(match, 1)
    lay(match, (15, 1))
    roll(match, 1)
    assert set(match.choices) == {"Start at (3, 7)", "Start at (3, 9)", "Start at (4, 8)"}
    assert "latest line" in refused(match, "Start at (2, 7)")


def on_8_8(pattern, blue, green=(), **tweaks):
    """Red has drawn a special extra piece and put it on (8, 8)."""
    tweaks = {"special_squares": [[8, 8]], **tweaks}
    match = staged([(1, 1)], blue, green, extra_pieces=1, hand=[pattern], tweaks=tweaks)
    match.play("Extra piece on (8, 8)")
    return match


@pytest.mark.parametrize(
    ("pattern", "turns", "taken"),
    [
        ("Spike", 4, {(7, 8)}),
        ("Bar", 2, {(7, 8), (9, 8)}),
        ("Plus", 1, {(7, 8), (9, 8), (8, 7), (8, 9)}),
        ("Cross", 1, {(7, 7), (7, 9), (9, 7), (9, 9)}),
        ("Ring", 1, set(AROUND_8_8)),
    ],
)
def test_each_pattern_has_its_rotations_and_converts_its_neighbours(pattern, turns, taken):
    match = on_8_8(pattern, AROUND_8_8)
    assert len(match.choices) == turns + 1
    bag = len(match.state.bag)
    match.play(match.choices[0])
    assert pieces(match, RED) == {(1, 1), (8, 8), *taken}
    assert len(match.state.bag) == bag


def test_an_edited_pattern_turns_in_quarters_and_is_never_mirrored():
    match = on_8_8("Bar", AROUND_8_8, **{"patterns.Bar.converts": "N NE"})
    assert match.choices[:-1] == ["Convert N NE", "Convert E SE", "Convert S SW", "Convert W NW"]


def test_a_pattern_converts_rivals_of_every_colour():
    match = on_8_8("Bar", [(7, 8)], [(9, 8)])
    assert "covers no rival" in refused(match, "Convert E W")
    match.play("Convert N S")
    assert pieces(match, BLUE) == pieces(match, GREEN) == set()


def test_a_player_may_decline_to_convert():
    match = on_8_8("Ring", [(7, 8)])
    match.play("Do not convert")
    assert (pieces(match, BLUE), match.player) == ({(7, 8)}, BLUE)


def test_a_special_piece_with_no_victim_is_laid_like_a_normal_one():
    match = staged([(5, 5)], FAR, roll=2, hand=["Ring"])
    lay(match, (5, 6), (5, 7))
    assert (len(pieces(match, RED)), match.player) == (3, BLUE)


def test_special_pieces_take_different_places_and_convert_once_the_line_is_down():
    match = staged([(5, 5)], [(4, 6), (6, 8), *FAR], roll=3, hand=["Spike", "Spike"])
    lay(match, (5, 6), (5, 8))
    assert "in your line" in refused(match, "Special piece on (5, 9)")
    match.play("Special piece on (5, 6)")
    match.play("Convert N")
    assert (4, 6) in pieces(match, BLUE)
    assert "Another special piece" in refused(match, "Special piece on (5, 6)")
    match.play("Special piece on (5, 8)")
    match.play("Convert S")
    assert pieces(match, BLUE) == set(FAR)


def test_a_converted_special_piece_or_square_sets_nothing_off():
    match = staged(
        [(8, 6)], [(8, 8), (8, 9)], roll=1, hand=["Spike"], tweaks=THREE_SQUARES,
        specials=[{"at": (8, 8), "pattern": "Ring"}],
    )  # fmt: skip
    lay(match, (8, 7))
    match.play("Convert E")
    assert (pieces(match, BLUE), match.player) == ({(8, 9)}, BLUE)


def test_a_special_piece_does_not_linger():
    match = staged([(8, 6)], [(8, 8)], roll=1, specials=[{"at": (8, 8), "pattern": "Ring"}])
    lay(match, (8, 7))
    roll(match, 1)
    lay(match, (8, 9))
    assert pieces(match, RED) == {(8, 6), (8, 7)}


def test_extra_and_converted_pieces_are_anchors():
    match = on_8_8("Spike", [(7, 8), *FAR], [(15, 15)])
    match.play("Convert N")
    for square in ((14, 1), (14, 15)):
        roll(match, 1)
        lay(match, square)
    roll(match, 2)
    assert {"Start at (9, 8)", "Start at (6, 8)"} <= set(match.choices)


def ended_on_4_4(**tweaks):
    match = staged([(3, 4)], FAR, roll=1, tweaks=THREE_SQUARES | tweaks)
    lay(match, (4, 4))
    return match


def test_the_extra_piece_is_optional():
    match = ended_on_4_4()
    bag = len(match.state.bag)
    match.play("No extra piece")
    assert (len(match.state.bag), match.player) == (bag, BLUE)


def test_the_extra_piece_goes_on_a_free_special_square_and_earns_no_more():
    match = ended_on_4_4()
    draw_extra(match)
    assert "special square" in refused(match, "Extra piece on (5, 4)")
    assert "taken" in refused(match, "Extra piece on (4, 4)")
    match.play("Extra piece on (8, 8)")
    assert match.player == BLUE


def test_starting_on_a_special_square_earns_nothing():
    match = staged([(3, 4)], FAR, roll=2, tweaks=THREE_SQUARES)
    lay(match, (4, 4), (5, 4))
    assert match.player == BLUE


@pytest.mark.parametrize(("earned", "placed"), [(0, 0), (1, 1), (2, 2), (3, 2)])
def test_extra_pieces_stop_when_the_special_squares_run_out(earned, placed):
    match = ended_on_4_4(extra_pieces=earned)
    while match.player == RED:
        draw_extra(match)
        match.play(match.choices[0])
    assert len(pieces(match, RED)) == 2 + placed


def test_an_empty_bag_gives_no_extra_piece_and_a_short_draw_eliminates():
    match = ended_on_4_4(normal_count=3, special_count=0)
    assert match.player == BLUE
    match.play("Roll")
    assert match.winners == [RED]


def test_a_player_who_goes_out_returns_the_draw_and_is_skipped():
    match = staged(*CORNERED, FAR)
    bag = list(match.state.bag)
    match.play("Roll", {"dice": [4], "cards": [0, 0]})
    assert (list(match.state.bag), len(bag) - bag.count(NORMAL)) == (bag, 40)
    for square in ((3, 1), (14, 1)):
        roll(match, 1)
        lay(match, square)
    assert match.player == BLUE


@pytest.mark.parametrize(("switch", "left"), [("stay", {(1, 1)}), ("remove", set())])
def test_dead_pieces_stay_or_go_back_in_the_bag(switch, left):
    match = staged(*CORNERED, FAR, tweaks={"dead_pieces": switch})
    bag = len(match.state.bag)
    roll(match, 6)
    assert pieces(match, RED) == left
    assert len(match.state.bag) == bag + 1 - len(left)


def test_dead_pieces_can_be_converted():
    match = staged([(8, 6)], [(8, 8)], FAR, out=[BLUE], roll=1, hand=["Spike"])
    lay(match, (8, 7))
    match.play("Convert E")
    assert (8, 8) in pieces(match, RED)


def test_a_player_with_every_piece_converted_goes_out_on_their_own_turn():
    match = staged([(8, 6)], [(8, 8)], roll=1, hand=["Spike"])
    lay(match, (8, 7))
    match.play("Convert E")
    assert not match.over
    roll(match, 1)
    assert match.winners == [RED]


def test_the_survivor_wins_without_moving_again():
    match = staged([(1, 1)], [(1, 2)], [(2, 1)], out=[GREEN])
    roll(match, 1)
    assert (match.winners, match.turns) == ([BLUE], 1)


def test_the_die_and_the_board_can_be_resized():
    match = staged(tweaks={"die_sides": 12, "board_size": 19})
    roll(match, 12)
    lay(match, (19, 19), (8, 19))
    assert len(pieces(match, RED)) == 12
    match = staged(tweaks={"board_size": 5})
    roll(match, 6)
    assert match.winners == [BLUE]
