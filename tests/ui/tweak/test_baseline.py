"""All three effects compare the same two rule sets, and name them."""

import re

import pytest

import workbench as wb
from tests.small_games.race import RACE
from tests.ui.driving import enter, plain, press, set_value


def pig(*moves, **values):
    """A number is a roll of it."""
    match = wb.Match(wb.rules("pig").tweak(values), seed=1)
    for move in moves:
        match.play(*(["Hold"] if move == "Hold" else ["Roll", {"dice": [move - 1]}]))
    return match


def said(bench, part):
    bench.session.tasks.wait()
    return plain(getattr(bench.effect, part))


@pytest.fixture
def corners(opened):
    """A finished game, a baseline that pays 40, 10 and 4, and a variant with 20 for second."""
    match = wb.Match(wb.rules("corners"), seed=1)
    match.finish()
    bench = opened(match)
    bench.session.tweak({"vp_tables.third": "40,10,4"})
    press(bench.rules.changed, "Make this the baseline")
    set_value(bench, "vp_tables.third", 20, place=2)
    return bench


def test_the_moves_are_compared_with_the_baseline_and_not_with_how_they_were_played(corners):
    scores = []
    for rules in (corners.session.baseline, corners.session.rules):
        again = wb.Match(rules, seed=1)
        for moment in corners.session.match.now.past():
            if moment.decision:
                again.play(moment.decision.choice.name)
        scores.append(again.scores)
    expected = [f"{old}" if old == new else f"{old} → {new}" for old, new in zip(*scores)]
    assert re.findall(r"[^\w\s] (\d+(?: → \d+)?) ?[,.]", said(corners, "moves")) == expected
    assert expected[0] == "98"
    assert said(corners, "pair") == "Baseline: defaults + 1 change → Variant: baseline + 1 change"


def test_a_change_of_players_leaves_the_position_compared_as_before(corners):
    table = re.search("<table>.*", corners.effect.position.html + "<table>")[0]
    moves = said(corners, "moves").partition("All ")[2]
    set_value(corners, "players", 3)
    assert re.search("<table>.*", corners.effect.position.html + "<table>")[0] == table
    assert "Left out of both, as a game under way cannot take it: players." in said(
        corners, "position"
    )
    assert said(corners, "moves").endswith(moves)
    press(corners.rules.changed, "Reset all")
    assert "→" not in said(corners, "position") + said(corners, "moves")


def test_a_baseline_with_another_deck_still_rescores_by_its_other_values(opened):
    bench = opened("sector-control")
    rules = bench.session.rules
    bench.session.set_baseline(rules.tweak({"vp_per_colony": rules["vp_per_colony"] + 5}))
    fitting = re.search("<table>.*", bench.effect.position.html)[0]
    bench.session.set_baseline(bench.session.baseline.tweak({"cards.Empire.count": 3}))
    assert "→" in fitting and fitting in bench.effect.position.html
    assert "Left out of the baseline" in said(bench, "position")
    assert "cards.Empire.count" in said(bench, "position")


@pytest.mark.parametrize(("short", "whole"), [("baseline", "variant"), ("variant", "baseline")])
def test_the_side_that_breaks_off_is_named(opened, short, whole):
    bench = opened(pig(6, 6, "Hold", 3, "Hold"))
    quick = bench.session.rules.tweak({"goal": 10})
    (bench.session.set_baseline if short == "baseline" else bench.session.tweak)(quick)
    assert f"Under the {short}, move 4" in said(bench, "moves")
    assert "already be over. Player 1 wins." in said(bench, "moves")
    assert re.search(f"Under the {whole}, all 5 are legal: . 12, . 3", said(bench, "moves"))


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
    assert said(bench, "position") == "This position. It stands the same under both."
    assert "The one move is legal under both" in said(bench, "moves")


def test_the_replay_follows_the_game_forwards_and_back(opened):
    bench = opened(pig(6, 6))
    enter(bench.players, "seat", 1, value="person")
    bench.session.tweak({"goal": 50})
    assert "All 2 are legal" in said(bench, "moves")
    with bench.session.tasks.lock:
        press(bench.choices, "Hold")
        assert "Replaying" in plain(bench.effect.moves)
    assert re.search("All 3 are legal under both: . 12, . 0", said(bench, "moves"))
    bench.steps.undo.click()
    assert re.search("All 2 are legal under both: . 0, . 0", said(bench, "moves"))


def test_both_rule_sets_are_named(opened):
    bench = opened("pig")
    assert said(bench, "pair") == "Baseline: defaults → Variant: the same"
    bench.session.tweak(bench.session.rules.tweak({"goal": 50}).named("<Short>"))
    assert said(bench, "pair") == "Baseline: defaults → Variant: “<Short>”, baseline + 1 change"
    press(bench.rules.changed, "Make this the baseline")
    bench.session.tweak({"sides": 8})
    assert said(bench, "pair") == "Baseline: “<Short>” → Variant: baseline + 1 change"


def test_a_report_says_which_values_have_changed_since(opened):
    bench = opened("pig")
    panel = bench.tabs.select("Report")
    panel.choose("games", "200")
    press(panel.status, "Run the report")
    bench.session.tweak({"goal": 50})
    bench.session.tasks.wait()
    assert "changed since this report (goal: 100 → 50)" in plain(panel.status)
    bench.steps.undo.click()
    assert "changed since" not in plain(panel.status)
