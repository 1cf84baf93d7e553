"""All three effects compare the same two rule sets, and name them."""

import re

import pytest

import workbench as wb
from tests.small_games.race import RACE
from tests.ui.driving import (
    click,
    enter,
    plain,
    press,
    set_value,
    turn_to,
)


def pig(*moves, **values):
    """A number is a roll of it."""
    match = wb.Match(wb.rules("pig").tweak(values), seed=1)
    for move in moves:
        match.play(*(["Hold"] if move == "Hold" else ["Roll", {"dice": [move - 1]}]))
    return match


def said(bench, part):
    bench.session.tasks.wait()
    return plain(getattr(bench.places.tweak, part))


def differences(bench):
    return set(re.findall(r"Player \d, [^:]*: \S+ → \S+", said(bench, "position")))


@pytest.fixture
def corners(opened):
    """A finished game, a baseline that pays 40, 10 and 4, and a variant with 20 for second."""
    match = wb.Match(wb.rules("corners"), seed=1)
    match.finish()
    bench = opened(match)
    bench.session.tweak({"vp_tables.third": "40,10,4"})
    press(bench.places.tweak, "Make this the baseline")
    set_value(bench, "vp_tables.third", 20, place=2)
    return bench


@pytest.mark.slow
def test_the_moves_are_compared_with_the_baseline_and_not_with_how_they_were_played(corners):
    scores = []
    for rules in (corners.session.baseline, corners.session.rules):
        again = wb.Match(rules, seed=1)
        for moment in corners.session.match.now.past():
            if moment.decision:
                again.play(moment.decision.choice.name)
        scores.append(again.scores)
    expected = [f"{old}" if old == new else f"{old} → {new}" for old, new in zip(*scores)]
    assert re.findall(r"Player \d: (\d+(?: → \d+)?)", said(corners, "moves")) == expected
    assert expected[0] == "98"
    assert said(corners, "pair").startswith("Your tweak, against Earlier tweak")


@pytest.mark.slow
def test_a_change_of_players_leaves_the_position_compared_as_before(corners):
    table = differences(corners)
    moves = said(corners, "moves").partition("All ")[2]
    set_value(corners, "players", 3)
    assert differences(corners) == table
    assert "Left out of both, as a game under way cannot take it: Players." in said(
        corners, "position"
    )
    assert said(corners, "moves").endswith(moves)
    press(corners.header.variant, "Reset all")
    assert "→" not in said(corners, "position") + said(corners, "moves")


def test_a_baseline_with_another_deck_still_rescores_by_its_other_values(opened):
    bench = opened("sector-control")
    rules = bench.session.rules
    bench.session.set_baseline(rules.tweak({"vp_per_colony": rules["vp_per_colony"] + 5}))
    fitting = differences(bench)
    bench.session.set_baseline(bench.session.baseline.tweak({"cards.Empire.count": 3}))
    assert fitting and differences(bench) == fitting
    assert "Left out of Your tweak" in said(bench, "position")
    assert "Empire's copies" in said(bench, "position")


@pytest.mark.parametrize("short", ["baseline", "variant"])
def test_the_side_that_breaks_off_is_named(opened, short):
    bench = opened(pig(6, 6, "Hold", 3, "Hold"))
    quick = bench.session.rules.tweak({"goal": 10}).named("Quick")
    (bench.session.set_baseline if short == "baseline" else bench.session.tweak)(quick)
    assert said(bench, "moves").startswith("Under “Quick”, it breaks off in turn 2.")
    assert "Quick: move 4" in said(bench, "moves")
    assert "already be over. Player 1 wins." in said(bench, "moves")
    assert "Original rules: all 5 moves are legal. Player 1: 12, Player 2: 3" in said(
        bench, "moves"
    )


def test_a_move_that_is_not_offered_is_told_without_listing_those_that_are(corners):
    corners.session.tweak({"track_length": 60})
    assert "fails. It is not among the choices there. Open" in said(corners, "moves")


def test_two_trays_with_the_same_cards_are_not_taken_for_each_other(opened, tmp_path):
    twins = "    total: int\n    left: list[int] = array(2)\n    right: list[int] = array(2)\n"
    (tmp_path / "race.py").write_text(RACE.replace("    total: int\n", twins))
    bench = opened(tmp_path / "race.py")
    bench.play.step("move")
    bench.session.tasks.wait()
    bench.session.tweak({"goal": 20})
    assert said(bench, "position") == "Nothing changes in this position."
    assert "The one move is legal under both" in said(bench, "moves")


def test_the_replay_follows_the_game_forwards_and_back(opened):
    bench = opened(pig(6, 6))
    enter(bench.table.players, "seat", 1, value="person")
    bench.session.tweak({"goal": 50})
    assert "All 2 moves are legal" in said(bench, "moves")
    with bench.session.tasks.lock:
        press(bench.table.choices, "Hold")
        assert "Replaying" in plain(bench.places.tweak.moves)
    assert "All 3 moves are legal under both. Player 1: 12, Player 2: 0" in said(bench, "moves")
    click(bench.table.steps, "undo")
    assert "All 2 moves are legal under both. Player 1: 0, Player 2: 0" in said(bench, "moves")


def test_both_rule_sets_are_named(opened):
    bench = opened("pig")
    assert said(bench, "pair").startswith("Baseline: Original rules")
    bench.session.tweak(bench.session.rules.tweak({"goal": 50}).named("<Short>"))
    assert said(bench, "pair").startswith("<Short>, against Original rules")
    press(bench.places.tweak, "Make this the baseline")
    bench.session.tweak({"sides": 8})
    assert said(bench, "pair").startswith("<Short>, tweaked, against <Short>")
    press(bench.places.tweak.pair, "Original rules")
    assert said(bench, "pair").startswith("<Short>, against Original rules")
    assert "<Short> · 2 changes" in plain(bench.header)


def test_a_new_name_keeps_the_games_that_were_played(opened):
    bench = opened(wb.rules("pig").tweak({"goal": 50}))
    bench.session.tasks.wait()
    played = bench.places.tweak.estimate.comparison.tally
    enter(bench.header.variant, "name", value="Short")
    comparison = bench.places.tweak.estimate.comparison
    assert comparison.tally is played and comparison.titles == ("Original rules", "Short")


def test_a_report_says_which_values_have_changed_since(opened):
    bench = opened("pig")
    panel = turn_to(bench, "Analyse", "Report")
    panel.choose("games", "200")
    press(panel.status, "Run the report")
    bench.session.tweak({"goal": 50})
    bench.session.tasks.wait()
    assert "changed since this report (Points to win: 100 → 50)" in plain(panel.status)
    click(bench.table.steps, "undo")
    assert "changed since" not in plain(panel.status)
