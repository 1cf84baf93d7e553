import pytest
from scipy import stats

import workbench as wb
from workbench.engine.batch.job import Job
from workbench.playtest.forecast import TURNS, forecast
from workbench.playtest.pace import Pace
from workbench.playtest.results.records import Playtests
from workbench.playtest.results.result import Result
from workbench.playtest.results.review import Review, games_to_show

PIG = wb.rules("pig")
QUIETLY = {"jobs": 1, "progress": False}


@pytest.fixture(scope="module")
def predicted():
    return forecast(PIG, 2000, **QUIETLY)


def table_of(results, predicted):
    return Review.of(results, [(predicted, Pace(1))]).tables[0]


def test_the_usual_range_holds_nine_fresh_games_in_ten(predicted):
    low, high = predicted.spreads[TURNS].usual
    turns = Job(PIG, seed=9).play(0, 2000).turns
    assert ((low < turns) & (turns < high)).mean() < 0.9 < ((low <= turns) & (turns <= high)).mean()


def test_a_few_games_are_said_to_show_little(predicted):
    table = table_of([Result(players=2, winners=[1])] * 3, predicted)
    exact = stats.binomtest(3, 3).proportion_ci()
    assert table.seats[0].interval == pytest.approx((exact.low, exact.high))
    statement = " ".join(table.statement())
    assert (
        "nothing differs" in statement and "does not show that the simulation is right" in statement
    )
    assert "Seat 1 won 3 of 3, which fits any true rate from 29% to 100%" in statement


def test_a_real_difference_is_called(predicted):
    table = table_of([Result(players=2, winners=[2], turns=60)] * 12, predicted)
    assert [seat.verdict for seat in table.seats] == ["lower", "higher"]
    assert table.measures[0].verdict == "higher"
    assert "differs from the simulation" in next(table.statement())


def test_games_like_the_simulated_ones_are_seldom_called_different(predicted):
    tables, size = 150, 8
    games = Job(PIG, seed=5).play(0, tables * size)
    results = [
        Result(players=2, winners=[1 + int(won[1])], scores=scores.tolist(), turns=int(turns))
        for won, scores, turns in zip(games.winners, games.scores, games.turns)
    ]
    verdicts = (
        next(table_of(results[at : at + size], predicted).statement())
        for at in range(0, len(results), size)
    )
    assert sum("nothing differs" not in verdict for verdict in verdicts) <= 0.05 * tables


def test_the_games_needed_would_show_the_edge_four_times_in_five():
    games = games_to_show(0.5)
    telling = stats.norm.ppf(0.975) * (games * 0.25) ** 0.5 + games / 2
    assert stats.binom.sf(telling, games, 0.6) == pytest.approx(0.8, abs=0.03)


def test_real_minutes_set_the_pace(tmp_path, predicted):
    record = Playtests(PIG, tmp_path)
    assert "assume 15 seconds a move" in record.pace(predicted).basis
    for minutes in (8, 10, 15):
        record.add(turns=20, minutes=minutes)
    pace = record.pace(predicted)
    assert pace.minutes_per_turn == pytest.approx(33 / 60)
    assert pace.interval == pytest.approx(
        stats.ttest_1samp([0.4, 0.5, 0.75], 0).confidence_interval()
    )
    (table,) = record.review(2000, **QUIETLY).to_dict()["tables"]
    assert table["minutes"] == pytest.approx(predicted.simulation.mean_turns * 33 / 60)


def test_a_new_variant_borrows_the_pace_of_the_others(tmp_path, predicted):
    Playtests(PIG.tweak({"goal": 50}), tmp_path).add(turns=10, minutes=5)
    pace = Playtests(PIG, tmp_path).pace(predicted)
    assert (pace.minutes_per_turn, pace.source) == (0.5, "other variants")


def test_each_player_count_is_set_against_its_own_simulation(tmp_path):
    record = Playtests(PIG, tmp_path)
    record.add(winner=1, turns=20, notes="<b>Ace</b>")
    record.add(players=4, winner=[1, 4], turns=35)
    review = record.review(200, **QUIETLY)
    two, four = review.to_dict()["tables"]
    assert [seat["wins"] for seat in four["seats"]] == [0.5, 0, 0, 0.5]
    assert two["measures"]["turns"]["simulated"] < four["measures"]["turns"]["simulated"]
    assert review._repr_html_().count("<circle") == 2
    assert "&lt;b&gt;Ace" in record._repr_html_()
