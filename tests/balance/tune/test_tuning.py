import json

import pytest

import workbench as wb
from tests.balance.truth import exact, timeless
from workbench.files.variants import load_variant


def test_even_seats_take_back_the_head_start_and_touch_nothing_else(highroll):
    vary = {"head_start": "0..6", "burnt": "0..50", "unused": "0..1", "prizes.1": "0..9"}
    tuned = wb.tune(highroll.tweak({"head_start": 3}), vary, {"seat_spread": 0}, games=4000)
    assert tuned.values == {"head_start": 0, "burnt": 0, "unused": 0.5, "prizes.1": 3}
    assert tuned.reached
    assert tuned.before["seat_spread"].value > 0.5


def test_two_goals_that_need_two_keys(highroll):
    # Two rolls of a five-sided die make 6 on average, and the head start comes on top.
    goals = {"mean_score_1": 8, "mean_score_2": 6}
    tuned = wb.tune(highroll, {"head_start": (0, 6), "sides": (2, 6), "hill": (0, 6)}, goals)
    assert tuned.reached
    assert tuned.values["head_start"] == 2
    assert tuned.values["sides"] + 1 + tuned.values["hill"] / 2 == 6


def test_of_many_values_that_reach_the_goal_the_nearest_wins(highroll):
    # The mean score is 4 times a pip's worth, so any worth from 100 to 200 would do.
    for now, nearest in ((1, 100), (900, 200)):
        rules = highroll.tweak({"worth": now})
        tuned = wb.tune(rules, {"worth": "1..1000"}, {"mean_score_1": (400, 800)})
        assert tuned.reached
        assert tuned.values["worth"] == pytest.approx(nearest, abs=8)


def test_rules_that_meet_the_goal_are_left_alone(highroll):
    tuned = wb.tune(highroll, {"burnt": "0..100"}, {"win_rate_1": "33.3%"})
    assert tuned.summary == "Goal reached with no change."


def test_tuned_values_come_with_their_side_effects(highroll):
    tuned = wb.tune(highroll, {"head_start": [0, 6]}, {"mean_score_1": 10}, games=100)
    # Two rolls of a three-sided die never make up six points.
    assert "As a side effect, the first seat wins more often: 100%, up from 3" in tuned.summary


def test_a_goal_out_of_reach_is_said_to_be(highroll):
    tuned = wb.tune(highroll, {"head_start": "0..1"}, {"win_rate_1": 0.95})
    assert (tuned.reached, tuned.values) == (False, {"head_start": 1})
    found = json.loads(json.dumps(tuned.to_dict(), allow_nan=False))["goals"]["win_rate_1"]
    assert found["status"] == "missed"
    assert found["value"] == pytest.approx(exact(head_start=1)["win_rate_1"], abs=0.02)
    assert tuned.to_frame().loc["win_rate_1", "status"] == "missed"
    for text in (repr(tuned), tuned._repr_html_(), tuned.rules.notes):
        assert "Goal not reached" in text


def test_luck_in_the_search_does_not_pass_the_confirmation(highroll):
    # Burning dice changes no odds, but some amounts look lucky over 30 games.
    for seed in range(3):
        tuned = wb.tune(highroll, {"burnt": "0..500"}, {"win_rate_1": 0.5}, games=30, seed=seed)
        assert tuned.result.seed != seed
        assert not tuned.reached


def test_endless_games_are_no_way_to_even_seats(highroll):
    tuned = wb.tune(highroll.tweak({"head_start": 1}), {"stalls": [0, 1000]}, {"seat_spread": 0})
    assert (tuned.values, tuned.reached) == ({"stalls": 0}, False)


def test_a_switch_and_a_detailed_measure_can_be_tuned(highroll):
    goal = "win_rate_as_b_hill_b"
    tuned = wb.tune(highroll, {"shared": [True, False]}, {goal: exact(shared=False)[goal]})
    assert (tuned.values, tuned.reached) == ({"shared": False}, True)


def test_a_search_repeats_resumes_and_saves_a_variant(highroll, tmp_path):
    def tuned(**how):
        return wb.tune(highroll, {"worth": "1..500"}, {"mean_score_2": 200}, 500, seed=8, **how)

    first, again = tuned(jobs=1, resume=False), tuned(jobs=3)
    assert again.resumed >= first.trials
    for other in (again, tuned(jobs=3, resume=False)):
        assert timeless(other.to_dict()) == timeless(first.to_dict())
    first.save(tmp_path / "tuned.toml")
    loaded = load_variant(tmp_path / "tuned.toml", highroll.game)
    assert loaded["worth"] == pytest.approx(50, abs=1)
    assert "Goal reached" in loaded.notes


@pytest.mark.parametrize(
    ("goals", "message"),
    [
        ({}, "Say what to aim for"),
        ({"win_rate_4": 0.25}, 'No measure is named "win_rate_4"'),
        ({"win_rate_1": 25}, "as in 0.25 or 25%"),
        ({"mean_turns": "long"}, "needs a number"),
        ({"mean_turns": float("nan")}, "needs a number"),
        ({"mean_turns": "9..3"}, "a number or LOW..HIGH"),
    ],
)
def test_bad_goals_are_named(highroll, goals, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        wb.tune(highroll, {"hill": "0..3"}, goals)


@pytest.mark.parametrize("seed", range(3))
def test_goals_that_meet_only_in_a_narrow_valley_are_found(edited, seed):
    roomy = edited('head start", 0, 6,', 'head start", 0, 1000,')
    # The second seat scores 4 pips on average, and the first has its head start on top.
    goals = {"mean_score_1": 1400, "mean_score_2": 800}
    tuned = wb.tune(roomy, {"head_start": "0..1000", "worth": "1..1000"}, goals, 500, seed=seed)
    assert tuned.reached
    assert tuned.values == pytest.approx({"head_start": 600, "worth": 200}, rel=0.1)
