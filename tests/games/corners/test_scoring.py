"""The three Scoring Rounds, ties and the flip."""

import collections

import pytest

import workbench as wb
from tests.games.corners.staging import LAST_STEP, fact, play, staged, standing, with_totals
from workbench.engine import views
from workbench.games.corners.position import CornersPosition
from workbench.games.corners.rules.scoring import color_shown

TOTALS = (5, 3, 1), (2, 4, 1), (1, 2, 6)
NO_CHANGE = "Place on (12, 6)", "Face south-east"


@pytest.mark.parametrize(("scoring_round", "vp"), [(1, [17, 22, 12]), (3, [34, 40, 28])])
def test_each_colour_pays_the_three_players_with_most_ip(scoring_round, vp):
    match = with_totals(TOTALS, scoring_round=scoring_round, counter=LAST_STEP)
    assert standing(match) == vp
    assert play(match, *NO_CHANGE).scores == vp


def test_a_region_pays_three_places_and_not_the_fourth():
    assert standing(with_totals([(7, 4, 2, 1)], scoring_round=2)) == [10, 6, 3, 0]


def test_the_second_round_pools_the_colours_of_a_region():
    targets = [((2, 4), "R:R"), ((2, 5), "G:G"), ((2, 8), "B:B")]
    corners = [(1, (3, 5), "NW"), (2, (3, 6), "NE"), (3, (1, 4), "SW")]
    assert standing(staged(corners, targets, scoring_round=2)) == [10, 10, 6]


def test_rank_is_by_total_ip_and_not_by_targets_won():
    targets = [((2, 5), "R:R"), ((10, 5), "R:G"), ((10, 6), "R:B")]
    corners = [(1, (3, 5), "NE", 2), (1, (1, 5), "SE"), (2, (9, 5), "SE")]
    assert standing(staged(corners, targets)) == [10, 6, 0]


def test_no_influence_earns_no_prize():
    assert standing(with_totals([(3, 0, 0)])) == [10, 0, 0]


@pytest.mark.parametrize(
    ("ties", "totals", "vp"),
    [
        ("split", (3, 3, 1), [8, 8, 1]),
        ("split", (2, 2, 2), [5, 5, 5]),
        ("split", (3, 1, 1), [10, 3, 3]),
        ("split", (3, 2, 1, 1), [10, 6, 0, 0]),
        ("higher", (3, 3, 1), [10, 10, 1]),
        ("lower", (3, 3, 1), [6, 6, 1]),
        ("lower", (1, 0, 0), [10, 0, 0]),
    ],
)
def test_tied_players_are_paid_as_the_switch_says(ties, totals, vp):
    assert standing(with_totals([totals], {"ties": ties})) == vp


def test_a_table_may_pay_more_or_fewer_places():
    totals = [(4, 3, 2, 1)]
    assert standing(with_totals(totals, {"vp_tables.first": "9,7,5,2"})) == [9, 7, 5, 2]
    assert standing(with_totals(totals, {"vp_tables.first": "9"})) == [9, 0, 0, 0]


def test_a_tweak_of_any_table_shows_in_the_standings_at_once():
    match = with_totals(TOTALS)
    match.tweak({"vp_tables.first.1": 15, "vp_tables.third": "30,0,0"})
    assert fact(match, "If scored now") == [22, 27, 17]
    assert fact(match, "Round 3 would pay") == [30, 30, 30]


def test_every_point_of_the_standing_is_explained():
    match = with_totals(TOTALS)
    _, lines = views.standing(match.rules, match.state)[0]
    assert [(line.points, match.named(line.text)) for line in lines] == [
        (10, "Player 1: 1st in red with 5 IP"),
        (6, "Player 1: 2nd in green with 2 IP"),
        (1, "Player 1: 3rd in blue with 1 IP"),
    ]


def test_the_flip_changes_twelve_targets_and_leaves_six_of_each_colour():
    def shown(scoring_round):
        match = wb.Match(wb.rules("corners"), position=CornersPosition(scoring_round=scoring_round))
        return [color_shown(at, match.state.scoring_round) for at in match.state.targets]

    before, after = shown(1), shown(2)
    assert sum(front != back for front, back in zip(before, after)) == 12
    assert (
        collections.Counter(before)
        == collections.Counter(after)
        == {"red": 6, "green": 6, "blue": 6}
    )
    assert shown(3) == after


def test_after_the_flip_a_target_counts_as_its_back():
    def ip(scoring_round):
        targets = [((6, 6), "R:G"), ((7, 7), "R:B")]
        match = staged([(1, (5, 5), "SE", 2)], targets, scoring_round=scoring_round)
        return [fact(match, color)[0] for color in ("Red", "Green", "Blue")]

    assert ip(1) == ["10 VP for 4 IP", "0 VP for 0 IP", "0 VP for 0 IP"]
    assert ip(3) == ["0 VP for 0 IP", "20 VP for 2 IP", "20 VP for 2 IP"]


@pytest.mark.parametrize(
    ("tweaks", "scoring_round", "vp"),
    [
        ({"flip_after": 3}, 3, 20),
        ({"scored_sets.second": "colors"}, 2, 20),
        ({"scored_sets.second": "colors", "flip_after": 2}, 2, 10),
        ({"scored_sets.third": "regions"}, 3, 20),
        ({"targets.R:G.back": "blue"}, 3, 20),
    ],
)
def test_the_flip_the_sets_and_the_targets_can_be_changed_in_play(tweaks, scoring_round, vp):
    targets = [((6, 6), "R:G"), ((7, 7), "R:B")]
    match = staged([(1, (5, 5), "SE")], targets, scoring_round=scoring_round)
    match.tweak(tweaks)
    assert standing(match)[0] == vp


def test_the_most_vp_wins_after_the_third_round_and_a_tie_is_shared():
    def winners(scores):
        match = with_totals(TOTALS, scoring_round=3, counter=LAST_STEP, scores=scores)
        assert not match.over
        return play(match, *NO_CHANGE).winners

    assert winners([0, 0, 0]) == [2]
    assert winners([6, 0, 11]) == [1, 2]
