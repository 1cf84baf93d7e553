import json
import xml.dom.minidom

import plotly.graph_objects as go
import pytest
from scipy import stats

import workbench as wb
from tests.balance.truth import exact, timeless
from workbench.balance.charts.figures import figure


@pytest.mark.parametrize("values", [{"head_start": 1, "hill": 1}, {"players": 2, "shared": False}])
def test_every_measure_agrees_with_counting_all_possible_games(highroll, values):
    result = wb.simulate(highroll.tweak(values), games=100_000, seed=1, details=True)
    for name, truth in exact(**values).items():
        found = result[name]
        assert found.value == pytest.approx(truth, abs=found.high - found.low), name
        assert found.high - found.low < 0.03


def test_wins_draws_and_unfinished_games_sum_to_one(highroll):
    found = wb.simulate(highroll.tweak({"shared": False, "stalls": 200}), games=5000).to_dict()
    assert found["unfinished"] == pytest.approx(1000, abs=100)
    assert found["draw_rate"] > 0.1
    total = sum(found["win_rate"]) + found["draw_rate"] + found["unfinished"] / found["games"]
    assert total == pytest.approx(1)
    assert found["decisions"] == 20 * found["unfinished"] + 6 * (5000 - found["unfinished"])


def test_unfinished_games_are_shown(highroll):
    result = wb.simulate(highroll.tweak({"stalls": 1000}), games=10, details=True)
    assert result.win_rate == [0, 0, 0]
    for text in (repr(result), result._repr_html_()):
        assert "10 of 10 games were stopped unfinished" in text
    assert result.to_dict()["measures"]["comeback_rate"]["value"] is None


def test_a_run_is_the_matches_of_its_seed(highroll):
    matches = [wb.Match(highroll, seed=5, number=number) for number in range(30)]
    for match in matches:
        match.finish()
    result = wb.simulate(highroll, games=30, seed=5)
    scores = [match.scores[1] for match in matches]
    assert result["mean_score_2"].value == pytest.approx(sum(scores) / 30)
    assert result["mean_score_2"][1:] == pytest.approx(
        stats.ttest_1samp(scores, 0).confidence_interval()
    )
    shares = [(1 in match.winners) / len(match.winners) for match in matches]
    assert result.win_rate[0] == pytest.approx(sum(shares) / 30)


def test_an_unshared_win_rate_has_wilsons_interval(highroll):
    found = wb.simulate(highroll.tweak({"shared": False}), games=60)["win_rate_1"]
    wilson = stats.binomtest(round(found.value * 60), 60).proportion_ci(method="wilson")
    assert found[1:] == pytest.approx(tuple(wilson))


def test_huge_scores_do_not_overflow_the_sums(highroll):
    small = wb.simulate(highroll, games=3000)["mean_score_1"]
    huge = wb.simulate(highroll.tweak({"worth": 2**31}), games=3000)["mean_score_1"]
    assert huge == pytest.approx([figure * 2**31 for figure in small])


def test_who_wins_from_here(highroll):
    match = wb.Match(highroll.tweak({"players": 2}))
    for pips in (2, 2, 2):
        match.play(match.choices[0], {"dice": [pips - 1]})
    result = wb.simulate(match, games=20_000)
    assert match.scores == [4, 2]
    assert result["mean_score_1"] == (4, 4, 4)
    # The last roll loses, ties or wins, one time in three each.
    assert result.win_rate[0] == pytest.approx(1 / 2, abs=0.01)
    assert "from turn 4" in repr(result)
    match.finish()
    with pytest.raises(wb.WorkbenchError, match="This game is over"):
        wb.simulate(match)


def test_seeds_repeat_and_differ(highroll):
    one, again, other = (wb.simulate(highroll, games=500, seed=seed) for seed in (1, 1, 2))
    assert timeless(one.to_dict()) == timeless(again.to_dict())
    assert (repr(one), one._repr_html_()) == (repr(again), again._repr_html_())
    assert one.win_rate != other.win_rate


@pytest.mark.parametrize("games", [1, 2, 300])
def test_any_result_is_strict_json_a_frame_and_charts(highroll, games):
    result = wb.simulate(highroll, games=games, details=True)
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["games"] == games
    frame = result.to_frame()
    assert frame.loc["mean_turns", "value"] == 6
    assert frame["title"].all() and frame["definition"].all()
    page = xml.dom.minidom.parseString(result._repr_html_())
    assert len(page.getElementsByTagName("svg")) == 3
    for chart in result.charts().values():
        assert go.Figure(json.loads(json.dumps(figure(chart), allow_nan=False))).data


def test_a_games_own_words_stay_text(highroll):
    page = wb.simulate(highroll, games=5, details=True)._repr_html_()
    assert "&lt;b&gt;Hill&lt;/b&gt;" in page
    assert "<b>Hill" not in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "games must be a whole number from 1"),
        ({"games": 2.5}, "games must be a whole number"),
        ({"games": True}, "games must be a whole number"),
        ({"jobs": 0}, "jobs must be a whole number from 1"),
        ({"bots": "hueristic"}, 'Did you mean "heuristic"'),
        ({"seed": "x"}, "A seed is a whole number"),
        ({"rules": "pig"}, "This needs rules"),
    ],
)
def test_bad_arguments_are_named(highroll, arguments, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        wb.simulate(**{"rules": highroll, **arguments})


def test_a_missing_measure_gets_a_hint(highroll):
    result = wb.simulate(highroll, games=5)
    with pytest.raises(wb.WorkbenchError, match='Did you mean "mean_turns"'):
        result["mean_turn"]
    with pytest.raises(wb.WorkbenchError, match="details=True"):
        result["lead_changes"]
