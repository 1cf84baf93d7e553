import dataclasses
import json
import threading

import numpy as np
import plotly.graph_objects as go
import pytest

import workbench as wb
from tests.balance.truth import exact, timeless
from workbench.balance.charts.figures import figure
from workbench.balance.run import store
from workbench.balance.run.dispatch import CancelledError
from workbench.balance.tune.axes import axes_of, single_values
from workbench.balance.tune.sweeps import EVERY_SIDE, sweeping
from workbench.balance.tune.trend import trend


@pytest.fixture(autouse=True)
def points(monkeypatch, tmp_path):
    monkeypatch.setattr(store, "cache_folder", lambda: tmp_path)
    return tmp_path / "points"


@pytest.fixture
def fussy(edited):
    check = (
        "    def model_post_init(self, _):\n"
        "        if self.hill > self.head_start:\n"
        "            raise ValueError('the hill is too high')\n\n\nclass State"
    )
    return edited("\n\nclass State", check)


@pytest.mark.parametrize(
    ("key", "given", "values"),
    [
        ("hill", "3, 1,2,1", [3, 1, 2]),
        ("hill", "1..4", [1, 2, 3, 4]),
        ("hill", "0..5:2", [0, 2, 4]),
        ("hill", np.arange(2), [0, 1]),
        ("unused", "0..0.3:0.1", [0, 0.1, 0.2, 0.3]),
        ("unused", "0..1", [tenths / 10 for tenths in range(11)]),
        ("shared", "true,false", [True, False]),
        ("prizes.2", "4..5", [4, 5]),
        ("prizes", "[3,2,1],[5,1]", [[3, 2, 1], [5, 1]]),
    ],
)
def test_values_are_read_as_people_write_them(highroll, key, given, values):
    assert list(axes_of(highroll, {key: given})[0].values) == values


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ({}, "Say what to vary"),
        ({"hil": "1,2"}, 'Did you mean "hill"'),
        ({"hill": "1,9"}, "from 0 to 6"),
        ({"hill": "1..9"}, "from 0 to 6"),
        ({"hill": "1,two"}, "a whole number"),
        ({"hill": "0.5..2"}, "takes whole numbers"),
        ({"hill": "3..1"}, "from low to high"),
        ({"hill": "1..2:0"}, "steps above 0"),
        ({"hill": "1...3"}, "Write LOW..HIGH"),
        ({"hill": ""}, "no values"),
        ({"hill": 3}, "needs a list"),
        ({"prizes": "3,2,1"}, "prizes.1"),
        ({"prizes": "[1],[2]", "prizes.1": "1,2"}, "prizes.1 is varied twice"),
        ({"worth": "1..1000000000"}, "1,000,000,000 points"),
        ({"hill": "1", "sides": "2", "burnt": "1"}, "one or two keys"),
    ],
)
def test_bad_values_are_refused_before_any_game(highroll, points, vary, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        wb.sweep(highroll, vary)
    assert not points.exists()


def test_single_values_reach_into_lists(highroll):
    assert {"hill", "shared", "unused", "prizes.3"} <= single_values(highroll).keys()


@pytest.mark.parametrize(
    ("vary", "games", "measure", "said"),
    [
        # A head start of 6 beats any two rolls of 1 to 3.
        (
            {"head_start": [0, 6]},
            300,
            "win_rate_1",
            "The first seat wins more often "
            "with “The first player's head start” at 6 than at 0: "
            "100.0%",
        ),
        (
            {"head_start": [0, 6]},
            300,
            "win_rate",
            "The seats are more even with “The first player's head start” at 0 than at 6",
        ),
        (
            {"players": [2, 4]},
            50,
            "mean_turns",
            "Games last longer with “Players” at 4 than at 2: 8.00 turns, against 4.00.",
        ),
        ({"unused": [0, 1]}, 300, "mean_turns", "No point makes a difference that matters to how"),
        ({"burnt": "0..9"}, 50, "win_rate_1", "Can't tell yet whether changing “Dice rolled"),
    ],
)
def test_a_trend_is_told_only_when_it_is_sure(highroll, vary, games, measure, said):
    assert trend(wb.sweep(highroll, vary, games, progress=False), measure).startswith(said)


def test_a_curve_follows_the_truth(highroll):
    result = wb.sweep(highroll, {"head_start": "0..2"}, games=20_000)
    truth = [exact(head_start=points)["win_rate_1"] for points in range(3)]
    assert [rate.value for rate in result["win_rate_1"]] == pytest.approx(truth, abs=0.01)
    assert result.to_frame()["win_rate_1"].tolist() == pytest.approx(truth, abs=0.01)
    curves = go.Figure(figure(result.chart("win_rate"))).data
    assert len(curves) == 3
    assert curves[0].y == pytest.approx(truth, abs=0.01)


def test_each_point_is_that_variant_simulated(highroll):
    result = wb.sweep(highroll, {"hill": [2, 0], "players": "2..3"}, games=300, seed=4)
    found = json.loads(json.dumps(result.to_dict(), allow_nan=False))["points"]
    assert [tuple(point["values"].values()) for point in found] == [(2, 2), (2, 3), (0, 2), (0, 3)]
    for point in found:
        alone = wb.simulate(highroll.tweak(point["values"]), games=300, seed=4)
        assert timeless(point["result"]) == timeless(alone.to_dict())
    heatmap = go.Figure(figure(result.chart("win_rate_3"))).data[0]
    assert [row[0] for row in heatmap.z] == [None, None]
    assert result.by_place[heatmap.customdata[1][1]].values == {"hill": 0, "players": 3}
    assert "Player 3 wins" in result.plot("win_rate_3")._repr_html_()


def test_a_combination_that_the_rules_refuse_is_left_out_and_named(fussy):
    result = wb.sweep(fussy, {"hill": "0..1", "head_start": "0..1"}, games=10)
    assert len(result.points) == 3
    assert "hill at 1 and The first player's head start at 0 was left out" in repr(result)
    assert "the hill is too high" in result._repr_html_()
    with pytest.raises(wb.WorkbenchError, match="hill=1 does not fit"):
        wb.sweep(fussy, {"hill": "0..1"})


def test_a_stopped_sweep_resumes_from_its_finished_points(highroll):
    cancel, vary = threading.Event(), {"hill": "0..6"}
    steps = sweeping(highroll, vary, 500, "heuristic", 1, jobs=1, cancel=cancel)
    next(steps), next(steps)
    cancel.set()
    with pytest.raises(CancelledError):
        next(steps)
    resumed = wb.sweep(highroll, vary, 500, seed=1)
    afresh = wb.sweep(highroll, vary, 500, seed=1, resume=False)
    assert (resumed.resumed, afresh.resumed) == (2, 0)
    assert timeless(resumed.to_dict()) == timeless(afresh.to_dict())
    assert resumed._repr_html_() == afresh._repr_html_()


@pytest.mark.parametrize("other", [{"seed": 1}, {"games": 51}, {"bots": "random"}, {"details": 1}])
def test_another_run_never_resumes(highroll, other):
    wb.sweep(highroll, {"hill": [0]}, games=50)
    assert wb.sweep(highroll, {"hill": [0]}, **{"games": 50, **other}).resumed == 0


def test_an_edited_rule_never_resumes(edited):
    before = wb.sweep(edited(), {"hill": [0]}, games=50)
    after = wb.sweep(edited("ROUNDS = 2", "ROUNDS = 3"), {"hill": [0]}, games=50)
    assert (before["mean_turns"][0].value, after["mean_turns"][0].value) == (6, 9)


def test_an_edited_bot_never_resumes(monkeypatch):
    def length():
        return wb.sweep(rules, {"goal": [50]}, games=50)["mean_turns"][0].value

    rules = wb.rules("pig")
    before = length()
    monkeypatch.setattr(rules.game.bots["heuristic"], "total", 2)
    assert length() > 1.5 * before


def test_a_damaged_or_unwritable_store_only_costs_time(highroll, points):
    first = wb.sweep(highroll, {"hill": [0]}, games=50)
    (entry,) = points.iterdir()
    entry.write_bytes(entry.read_bytes()[:-30])
    again = wb.sweep(highroll, {"hill": [0]}, games=50)
    assert (again.resumed, repr(again)) == (0, repr(first))
    entry.unlink()
    points.rmdir()
    points.write_text("A file is in the way.")
    assert repr(wb.sweep(highroll, {"hill": [0]}, games=50)) == repr(first)


def test_the_store_forgets_its_oldest_points(highroll, points, monkeypatch):
    monkeypatch.setattr(store, "_MOST_ENTRIES", 4)
    wb.sweep(highroll, {"hill": "0..6"}, games=5)
    store.prune()
    assert len(list(points.iterdir())) == 2


def test_a_chart_names_its_axes_and_marks_the_point_in_force(highroll):
    result = wb.sweep(highroll, {"hill": [0, 1], "shared": [False, True]}, games=5)
    chart = result.chart("mean_turns", highroll.tweak({"hill": 1, "shared": False}))
    assert (chart.row_axis, chart.columns) == ("Points for starting on the hill", ["off", "on"])
    assert chart.marked == 2
    (mark,) = figure(chart)["layout"]["shapes"]
    assert (mark["x0"], mark["y0"]) == (-0.5, 0.5)
    assert result.chart("mean_turns", highroll.tweak({"worth": 2})).marked is None


def test_a_seats_line_has_the_colour_of_its_pieces(highroll):
    colors = ("#111111", "#222222", "#333333", "#444444")
    game = dataclasses.replace(highroll.game, player_colors=colors)
    swept = wb.sweep(wb.rules(game), {"hill": [0, 1]}, 10, jobs=1)
    assert tuple(line.color for line in swept.chart(EVERY_SIDE).series) == colors[:3]
