"""Own counts in every kind of run, and a row for each game. The figures follow from the rules."""

import threading
from pathlib import Path

import pandas as pd
import pytest

import workbench as wb
from tests.small_games import orchard as source
from workbench.errors import CancelledError, WorkbenchError

PATH = Path(source.__file__)


@pytest.fixture(scope="module")
def orchard():
    return wb.rules(PATH)


def holds(found, truth):
    return found.low <= truth <= found.high


def test_a_plain_simulation_has_each_count_and_one_that_never_fires(orchard):
    result = wb.simulate(orchard, 2000)
    measures = result.to_dict()["measures"]
    assert holds(result["mean_wet_days"], 6 * 0.25)
    assert measures["mean_frosts"] == {"value": 0, "ci": [0, 0]}
    assert [it.value for it in result.by_seat("mean_harvest")] == [118, 18]
    assert "mean_wet_days_1" not in measures
    assert "Harvest 118.0 18.0" in " ".join(result.text().split())


def test_a_curve_gives_each_round_of_the_games_that_reach_it(orchard):
    result = wb.simulate(orchard, 600, details=True)
    assert [it.value for it in result.by_round("mean_harvest")] == [6, 12, 118]
    assert holds(result.by_round("mean_wet_days")[1], 2 * 0.25)
    assert result.charts()["mean_harvest"].labels == ["1", "2", "3"]
    with pytest.raises(WorkbenchError, match="pass details=True"):
        wb.simulate(orchard, 5).by_round("mean_harvest")
    with pytest.raises(WorkbenchError, match='Did you mean "mean_harvest"'):
        result.by_round("harvest")


def test_late_rounds_are_not_diluted_by_games_that_have_ended():
    """Holding at 20, a turn of Pig goes bust five times in eight. Few games reach round 14."""
    curve = wb.simulate(wb.rules("pig"), 4000, details=True).by_round("mean_busts")
    assert curve[0].value == pytest.approx(2 * 0.6245, abs=0.04)
    assert curve[13].value > 0.8


def test_the_verdict_tells_of_a_count_only_where_it_moves(orchard):
    wetter = wb.compare(orchard, orchard.tweak({"wet": 50}), 4000, details=True)
    assert holds(wetter["mean_wet_days"].change, 1.5)
    assert wetter.headline[0] == "Wet days: 3.0 a game, up from 1.5."
    assert wetter.highlights[-1].chart == "mean_wet_days"
    assert wetter["mean_frosts"].verdict == "same"
    gifted = wb.compare(orchard, orchard.tweak({"gift": 1}), 500, details=True)
    assert not any(it.effect.measure.own for it in gifted.highlights)
    assert "days" not in gifted.summary


def test_a_sweep_and_a_goal_take_a_count(orchard):
    first, again = (wb.sweep(orchard, {"rounds": "2,3"}, 20, details=True) for _ in range(2))
    assert [it.value for it in first["mean_harvest_2"]] == [9, 18]
    assert again.resumed == 2
    assert [it.value for it in again.points[0].result.by_round("mean_harvest")] == [6, 112]
    tuned = wb.tune(orchard, {"wet": "0..100:25"}, {"mean_wet_days": 4.5}, 1500)
    assert tuned.rules["wet"] == 75


def test_the_report_has_each_count_by_players_seat_and_round(orchard):
    report = wb.report(orchard, 60)
    charts = {x.name: x for it in report.sections if it.name == "counts" for x in it.charts}
    found = {name: [it.estimate.value for it in chart.figures] for name, chart in charts.items()}
    assert found["count_by_players_harvest"] == [136, 154]
    assert found["count_by_seat_harvest"] == [118, 18]
    assert found["count_by_round_harvest"] == [6, 12, 118]
    assert charts["count_by_players_frosts"].figures[0].remark == "never"


def test_each_row_is_the_game_of_its_number(orchard):
    rows = wb.per_game(orchard, 300, "random", 4, jobs=2)
    assert list(rows) == [
        "number", "turns", "win_1", "win_2", "score_1", "score_2",
        "dry_days", "frosts", "harvest", "pickers", "rests", "wet_days",
    ]  # fmt: skip
    assert rows["number"].tolist() == list(range(300))
    for row in rows.iloc[[0, 2, 299]].to_dict("records"):
        match = wb.Match(orchard, 4, "random", number=row["number"])
        match.finish()
        assert [row["score_1"], row["score_2"]] == match.scores
        assert row["win_1"] == (1 in match.winners) / len(match.winners)
        assert row["wet_days"] == sum("It rains." in line for line in match.log)
    assert rows["win_1"].mean() == pytest.approx(wb.simulate(orchard, 300, "random", 4).win_rate[0])
    detailed = wb.per_game(orchard, 300, "random", 4, jobs=1, details=True)
    pd.testing.assert_frame_equal(detailed[list(rows)], rows)
    assert (detailed["rests_1"] + detailed["rests_2"]).equals(rows["rests"])


def test_listing_games_can_be_cancelled(orchard):
    cancel = threading.Event()
    with pytest.raises(CancelledError):
        wb.per_game(orchard, 10**9, progress=lambda done, games: cancel.set(), cancel=cancel)
