"""Sweep and Tune, driven without a browser."""

import pytest

import workbench as wb
from tests.ui.driving import all_text, click, drag, enter, plain, press
from workbench.balance.tune.axes import axes_of
from workbench.balance.tune.tuning import most_games
from workbench.engine.rulesets.registry import SHIPPED
from workbench.ui.analyse.sweep import SweepView
from workbench.ui.analyse.tune import TuneView
from workbench.ui.analyse.values import values_of, variable
from workbench.ui.core.session import Session


@pytest.fixture
def session(highroll):
    return Session(wb.Match(highroll.tweak({"head_start": 2})))


def fill(view, rows):
    """Pick these values, and type what to try."""
    for place, (key, typed) in enumerate(rows.items()):
        if place:
            click(view.vary, "add")
        view.vary.pick(place, key)
        enter(view.vary.entries[key], "type", value=typed)


def run(view):
    view.status.handlers["start"]()
    view.session.tasks.wait()


def test_a_click_on_the_heatmap_applies_its_values(session):
    view = SweepView(session)
    fill(view, {"hill": "0..2", "worth": "1,5"})
    run(view)
    assert "Done." in view.status.html
    view.heading.handlers["set"]("measure", "mean_score_2")
    heatmap = view.plot.figure["data"][0]
    assert heatmap["z"][2][1] == pytest.approx(4 * 5 + 2 / 2, abs=0.5)
    view.plot.click({"customdata": heatmap["customdata"][2][1]})
    assert [session.rules[key] for key in ("hill", "worth", "head_start")] == [2, 5, 2]
    assert view.plot.figure["data"][0] == heatmap
    assert len(view.plot.figure["layout"]["shapes"]) == 1 and "2 5 " in plain(view.footer)
    assert plain(view.footer).count("In force") == 1


def test_a_sweep_leads_with_length_when_only_that_surely_changes():
    view = SweepView(Session(wb.Match(wb.rules("pig"))))
    view.choose("games", "200")
    fill(view, {"goal": "50,100"})
    run(view)
    said = plain(view.heading)
    assert said.startswith("Games last longer with “Points to win” at 100") and "who wins" in said
    assert len(view.plot.figure["data"]) == 1


def test_a_value_is_found_by_its_title_and_its_range_is_dragged():
    view = SweepView(Session(wb.Match(wb.rules("sector-control"))))
    chooser = view.vary._chooser(0)
    enter(chooser, "find", value="empire val")
    assert "Battle Star" not in plain(chooser)
    press(chooser, "Empire's value")
    row = view.vary.entries["cards.Empire.value"]
    assert "cards." not in plain(view) and "It is now 10." in plain(row)
    drag(row, "drag", 0, through=[row.ladder.index(x) for x in (12, 20)])  # Past the other thumb.
    drag(row, "drag", 1, through=[row.ladder.index(8)])
    assert "It will try 8, 10, 12, 14, 16, 18, 20." in plain(row)
    assert view.asked() == {"vary": {"cards.Empire.value": "8, 10, 12, 14, 16, 18, 20"}}


def test_a_switch_is_ticked(session):
    view = SweepView(session)
    view.vary.pick(0, "shared")
    assert view.asked() == {"vary": {"shared": [False, True]}}
    for place in (0, 1):
        enter(view.vary.entries["shared"], "tick", place, value=False)
    run(view)
    assert session.notice.text == 'Tick at least one option of "Ties are shared, not drawn".'


@pytest.mark.parametrize("game", [None, *SHIPPED])
def test_values_start_with_some_that_can_be_tried(game, highroll):
    rules = wb.rules(game) if game else highroll
    session = Session(wb.Match(rules))
    for key in [*variable(rules)][:: 41 if game else 1]:
        for points in (True, False):
            assert axes_of(rules, {key: values_of(session, key, points).given})[0].values


def test_a_mistake_goes_to_the_banner_and_the_form_stays(session):
    view = SweepView(session)
    fill(view, {"hill": '"><b>9'})
    run(view)
    assert session.notice.error
    assert "Points for starting on the hill" in session.notice.text
    assert "&#34;&gt;&lt;b&gt;9" in view.vary.entries["hill"].html
    assert not view.running


def test_cancel_stops_a_long_sweep(session):
    view = SweepView(session)
    view.settings.handlers["set"]("games", str(10**11))
    view.status.handlers["start"]()
    assert "Cancel" in view.status.html
    view.status.handlers["cancel"]()
    session.tasks.wait()
    assert "Stopped." in view.status.html
    assert session.notice is None


def test_tuning_offers_values_and_applies_them_when_asked(session):
    view = TuneView(session)
    fill(view, {"head_start": "0..4"})
    assert view.asked()["goals"] == {"seat_spread": "0.0%"}
    run(view)
    assert "head start: 2 → 0." in view.verdict.html
    assert session.rules["head_start"] == 2
    view.verdict.handlers["apply"]()
    assert session.rules["head_start"] == 0


def test_tuning_says_beforehand_how_many_games_it_may_play(session):
    view = TuneView(session)
    view.choose("games", "200")
    fill(view, {"head_start": "0..4"})
    assert f"It plays up to {most_games(200, 1):,} bot games." in plain(view.status)
    click(view.vary, "add")
    assert f"It plays up to {most_games(200, 2):,} bot games." in plain(view.status)


@pytest.mark.parametrize(
    ("vary", "most"),
    [({"burnt": "0..999"}, most_games(10, 1)), ({"shared": [True, False]}, 20 + 80 + 80 + 160)],
)
def test_tuning_expects_no_more_trials_than_there_are_candidates(session, vary, most):
    """A switch has two trials, two finalists, two runs to confirm and perhaps a longer one."""
    totals = []
    wb.tune(session.rules, vary, {"seat_spread": 0}, 10, progress=lambda _, x: totals.append(x))
    assert max(totals) == most


def test_goals_follow_the_player_count(session):
    view = TuneView(session)
    view.goals.pick(0, "win_rate_3")
    assert "win_rate_3" in view.goals.entries
    session.tweak({"players": 2})
    assert "win_rate_3" not in all_text(view)


def test_a_goal_is_a_sentence_with_one_number_or_two(session):
    view = TuneView(session)
    view.goals.pick(0, "comeback_rate")
    run(view)
    assert session.notice.text.endswith("needs a percentage from 0 to 100.")
    for name, typed in {"kind": "between", "first": "40 %", "second": "30"}.items():
        enter(view.goals.entries["comeback_rate"], "enter", name, value=typed)
    assert view.asked()["goals"] == {"comeback_rate": "30.0%..40.0%"}


def test_a_sweep_says_when_values_other_than_its_own_have_changed(session):
    view = SweepView(session)
    fill(view, {"hill": "0..2"})
    run(view)
    view.apply(2)
    assert "have changed" not in view.heading.html
    session.tweak({"head_start": 1})
    assert "since this sweep (The first player's head start: 2 → 1)" in plain(view)
    run(view)
    assert "have changed" not in view.heading.html


def test_a_tuning_says_when_the_values_are_neither_its_old_nor_its_new_ones(session):
    view = TuneView(session)
    fill(view, {"head_start": "0..4"})
    run(view)
    assert "have changed" not in view.verdict.html
    view.apply()
    assert "have changed" not in view.verdict.html
    session.tweak({"players": 2})
    assert "since this search (Players: 3 → 2" in view.verdict.html


def test_a_goal_says_where_its_measure_stands_now(session):
    view = TuneView(session)
    view.goals.pick(0, "mean_turns")
    session.tasks.wait()
    assert "Now about 6.00." in plain(view.goals)  # Three players roll twice.
    session.tweak({"players": 2})
    session.tasks.wait()
    assert "Now about 4.00." in plain(view.goals)


def test_tuning_shows_its_best_so_far_only_while_it_runs(session, monkeypatch):
    monkeypatch.setattr("workbench.balance.run.progress._REPAINT_SECONDS", 0)
    view, said = TuneView(session), []
    view.choose("games", "200")
    fill(view, {"head_start": "0..4"})
    view.status.wake = lambda: said.append(plain(view.status))
    run(view)
    leads = [x.partition("Best so far, unconfirmed: ")[2] for x in said if "Best so far" in x]
    assert leads[0].startswith("no change. Gap between seats: ")
    assert "head start: 2 → 0." in leads[-1] and "Best so far" not in said[-1]
