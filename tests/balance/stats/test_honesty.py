"""The statistics checked by simulation: many separate runs of a game whose truth is known."""

from collections import Counter

import pytest

from tests.balance.truth import exact
from workbench.balance.comparison import Comparison, paired
from workbench.balance.run.dispatch import SoFar
from workbench.balance.run.tally import Plan
from workbench.balance.simulation import Simulation
from workbench.balance.stats.intervals import Estimate, spread_difference

UNEVEN = {"head_start": 1, "hill": 1}
APART = 100_000
"""Runs take their games from stretches this far apart, so they share none."""


def coverage(rules, truth, games, runs):
    plan, covered = Plan.of(rules, "heuristic", 1, details=True), Counter()
    for run in range(runs):
        result = Simulation.of(rules, plan, plan.play(run * games, games), 0)
        for name, value in truth.items():
            covered[name] += result[name].low - 1e-9 <= value <= result[name].high + 1e-9
    return {name: count / runs for name, count in covered.items()}


def watched(baseline, variant, run, looks, pair):
    """What someone sees who looks at one run after each of these numbers of games."""
    tally, done = None, 0
    for games in looks:
        more = pair.play(run * APART + done, games - done)
        tally, done = tally + more if tally else more, games
        yield Comparison.of(baseline, variant, pair, SoFar(0, done, tally, 0, False), looks[-1])


def calls_a_change(comparison):
    maps = [comparison.heatmap(player) for player in (None, 1, 2, 3)]
    return any(it.changed for it in comparison.effects.values()) or any(m.texts for m in maps)


@pytest.mark.parametrize("games", [50, 500])
@pytest.mark.slow
def test_95_percent_intervals_cover_about_95_percent(highroll, games):
    found = coverage(highroll.tweak(UNEVEN), exact(**UNEVEN), games, runs=1500)
    assert found.pop("draw_rate") == 1
    assert found.pop("seat_spread") >= 0.93
    assert found == pytest.approx(dict.fromkeys(found, 0.95), abs=0.025)


def test_the_seat_spread_of_even_seats_includes_zero(highroll):
    found = coverage(highroll.tweak({"players": 4}), {"seat_spread": 0}, 500, runs=1500)
    assert 0.94 <= found["seat_spread"] <= 0.99


@pytest.mark.parametrize(("games", "runs"), [(10, 300), (1000, 500)])
@pytest.mark.slow
def test_a_tweak_with_no_effect_is_rarely_called_a_change(highroll, games, runs):
    # Burning dice gives other games with the same odds.
    reseeded = highroll.tweak({"burnt": 12})
    pair = paired(highroll, reseeded, "heuristic", 1, details=True)
    seen = [next(watched(highroll, reseeded, run, [games], pair)) for run in range(runs)]
    assert any(comparison["win_rate_1"].difference for comparison in seen)
    assert sum(map(calls_a_change, seen)) / runs <= 0.05


@pytest.mark.slow
def test_watching_a_stream_does_not_raise_the_false_alarms(highroll):
    reseeded, runs = highroll.tweak({"burnt": 12}), 100
    pair = paired(highroll, reseeded, "heuristic", 2, details=True)
    looks = [2, 4, 8, 16, 32, 64, *range(100, 2001, 100)]
    alarms = naive_alarms = 0
    for run in range(runs):
        seen = list(watched(highroll, reseeded, run, looks, pair))
        alarms += any(map(calls_a_change, seen))
        naive_alarms += any(
            abs(it["mean_score_1"].difference) > 1.96 * (2 * 4 / 3 / it.games) ** 0.5 for it in seen
        )
    assert alarms / runs <= 0.05
    assert naive_alarms / runs > 0.2, "One plain 95% interval, watched alike, should cry wolf."


def test_a_comparisons_intervals_all_hold_together(highroll):
    variant, runs = highroll.tweak(UNEVEN), 300
    before, after = exact(), exact(**UNEVEN)
    pair = paired(highroll, variant, "heuristic", 3, details=True)
    held = found = 0
    for run in range(runs):
        (result,) = watched(highroll, variant, run, [400], pair)
        intervals = {name: result[name].ci for name in after}
        held += all(lo <= after[name] - before[name] <= hi for name, (lo, hi) in intervals.items())
        found += result["win_rate_1"].verdict == result["seat_spread"].verdict == "higher"
    assert held / runs >= 0.95
    assert found / runs >= 0.8


@pytest.mark.parametrize(
    ("old", "new"), [({}, {"hill": 1}), ({"head_start": 1}, {}), (UNEVEN, {"head_start": 1})]
)
def test_the_change_in_the_gap_between_seats_is_covered(highroll, old, new):
    sides = highroll.tweak(old), highroll.tweak(new)
    truth = exact(**new)["seat_spread"] - exact(**old)["seat_spread"]
    pair = paired(*sides, "heuristic", 5, details=False)
    seen = [next(watched(*sides, run, [200], pair))["seat_spread"].change for run in range(100)]
    assert all(it.low <= it.value <= it.high for it in seen)
    assert sum(it.low <= truth <= it.high for it in seen) >= 95


def test_a_gap_that_surely_grew_from_about_none_is_not_centred_on_zero():
    def gap(value):
        return {"gap": Estimate(value, value - 0.03, value + 0.03)}

    # From -0.02..0.04 to 0.02..0.08, by 0.01..0.07: the worst case is -0.02 to 0.02, no change.
    found = spread_difference(gap(0.01), gap(0.05), gap(0.04))
    assert found == pytest.approx((0.04, 0.0, 0.07))


def test_a_rare_effect_that_a_short_run_missed_is_not_called_the_same(highroll):
    variant = highroll.tweak({"stalls": 15})
    pair = paired(highroll, variant, "heuristic", 4, details=False)
    seen = [next(watched(highroll, variant, run, [100], pair)) for run in range(100)]
    assert any(result.variant.unfinished == 0 for result in seen)
    assert {result["unfinished_rate"].verdict for result in seen} == {"undecided"}
