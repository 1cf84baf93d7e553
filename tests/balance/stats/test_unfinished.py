"""A game that is stopped at the cap is never read as a length, as even seats or as no change.

A game of the test game lasts 6 turns. One that stalls is stopped after 20 decisions, in turn 21.
"""

import json

import pytest

import workbench as wb
from workbench.balance.charts import figures, pictures
from workbench.playtest.forecast import forecast
from workbench.playtest.pace import Pace


def row(result, title):
    return next(line for line in repr(result).splitlines() if line.startswith(title))


@pytest.mark.parametrize("stalls", [1000, 400, 50])
def test_a_simulation_gives_no_length_but_that_of_the_finished_games(highroll, stalls):
    result = wb.simulate(highroll.tweak({"stalls": stalls}), games=1000, details=True)
    for title in ("Turns", "Rounds", "Moves"):
        assert "unknown: over" in row(result, title)
    assert result.to_dict()["measures"]["mean_turns"]["ci"][1] is None
    assert result.mean_turns == pytest.approx(6 + 15 * result.unfinished / 1000)
    told = "Nothing is known" if stalls == 1000 else "that finished averaged 6.00 turns."
    assert told in result.warnings[0]
    assert "Length in turns" not in result._repr_html_()


def test_a_few_endless_games_that_outweigh_the_rest_give_no_length(edited):
    rules = edited("decision_cap=20", "decision_cap=5000").tweak({"stalls": 4})
    result = wb.simulate(rules, games=2000)
    assert 0 < result.unfinished < 20
    assert "unknown: over" in row(result, "Turns")


def test_a_rare_unfinished_game_leaves_the_length_standing(highroll):
    result = wb.simulate(highroll.tweak({"stalls": 2}), games=4000)
    assert result.unfinished
    assert result["mean_turns"].high < 6.1


@pytest.mark.parametrize("stalls", [1000, 400, 50])
def test_a_comparison_never_calls_unfinished_games_the_same(highroll, stalls):
    stalled = highroll.tweak({"stalls": stalls})
    result = wb.compare(stalled, stalled.tweak({"unused": 1}), games=5000, details=True)
    same = [name for name, effect in result.effects.items() if effect.verdict == "same"]
    assert same == ["unfinished_rate"]
    assert "of games are stopped unfinished" in result.headline[0]
    assert "may hide" in result.summary and "yet" not in result.summary
    assert "can't tell (unfinished games)" in row(result, "Turns")
    assert "about the same" not in result.heatmap().status
    json.dumps(result.to_dict(), allow_nan=False)


def test_a_lower_cap_is_no_shorter_game(highroll, edited):
    sides = (highroll, edited("decision_cap=20", "decision_cap=10"))
    result = wb.compare(*(side.tweak({"stalls": 1000}) for side in sides), games=200)
    assert result["mean_turns"].verdict == "undecided"


def test_games_that_stop_ending_are_surely_longer_by_an_unknown_amount(highroll):
    stalled = highroll.tweak({"stalls": 1000})
    longer = wb.compare(highroll, stalled, games=200)["mean_turns"]
    assert longer.sentence == "Turns: higher. 6.00 → over 21.0, size unknown."
    assert wb.compare(stalled, highroll, games=200)["mean_turns"].verdict == "lower"


def test_games_that_stop_ending_do_not_make_the_seats_more_even(highroll):
    uneven = highroll.tweak({"head_start": 2})
    result = wb.compare(uneven, uneven.tweak({"stalls": 1000}), games=2000)
    assert result["seat_spread"].verdict == "undecided"
    assert "even" not in result.summary


def test_a_printed_forecast_predicts_no_length_from_unfinished_games(highroll):
    def told(stalls):
        predicted = forecast(highroll.tweak({"stalls": stalls}), games=100, progress=False)
        return repr(predicted.predictions(Pace.assumed(predicted.moves_per_turn)))

    for title in ("'Turns'", "'Minutes'"):
        assert title in told(0) and title not in told(400)
    assert "that finished averaged 6.00 turns" in told(400)


def test_a_sweep_draws_no_point_that_the_cap_decides(highroll):
    result = wb.sweep(highroll, {"stalls": [0, 500, 1000]}, games=200)
    for measure in ("mean_turns", "seat_spread", "win_rate"):
        chart = result.chart(measure)
        assert [point is None for point in chart.series[0].points] == [False, True, True]
        assert "unfinished" in chart.title
    assert None not in result.chart("unfinished_rate").series[0].points
    heading, *_, last = result.table("mean_turns")
    assert (heading[1:], last[1]) == (["Turns", "Unfinished games"], "unknown: over 21.0")


@pytest.mark.parametrize("vary", [{"hill": [0, 1]}, {"hill": [0, 1], "worth": [1, 2]}])
def test_a_sweep_in_which_no_game_ends_can_still_be_shown(highroll, vary):
    result = wb.sweep(highroll.tweak({"stalls": 1000}), vary, games=20)
    assert "21.0" not in pictures.picture(result.chart("mean_turns"))
    json.dumps(figures.figure(result.chart("mean_turns")), allow_nan=False)
    assert "stopped unfinished" in result._repr_html_()


@pytest.mark.parametrize("goal", [{"seat_spread": 0}, {"mean_turns": 21}, {"draw_rate": 0}])
def test_no_goal_is_reached_by_games_that_never_end(highroll, goal):
    tuned = wb.tune(highroll.tweak({"stalls": 1000}), {"hill": [0, 1]}, goal, games=300)
    assert not tuned.reached
    assert tuned.summary.startswith("Goal not reached, as 100.0% of games were stopped unfinished")


def test_tuning_leaves_endless_games_for_ones_that_end(highroll):
    tuned = wb.tune(highroll.tweak({"stalls": 1000}), {"stalls": [0, 1000]}, {"seat_spread": 0})
    assert (tuned.values, tuned.reached) == ({"stalls": 0}, True)
