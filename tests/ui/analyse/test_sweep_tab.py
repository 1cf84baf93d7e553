"""The Sweep tab, driven without a browser."""

import pytest

import workbench as wb
from workbench.ui.analyse.sweep_tab import SweepPanel
from workbench.ui.core.session import Session


@pytest.fixture
def session(highroll):
    return Session(wb.Match(highroll.tweak({"head_start": 2})))


def fill(view, noun, rows):
    """Pick and type these rows, as the page would."""
    edit = view.form.handlers["edit"]
    lines = view.vary if noun == "parameter" else view.goals
    for place, (name, value) in enumerate(rows.items()):
        if place:
            edit(noun, "add")
        edit(noun, "pick", list(lines.entries)[-1], name)
        edit(noun, "type", name, value)


def run(view):
    view.status.handlers["start"]()
    view.session.tasks.wait()


def test_a_click_on_the_heatmap_applies_its_values(session):
    view = SweepPanel(session).sweeper
    fill(view, "parameter", {"hill": "0..2", "worth": "1,5"})
    run(view)
    assert "Done." in view.status.html
    view.heading.handlers["set"]("measure", "mean_score_2")
    heatmap = view.plot.figure["data"][0]
    assert heatmap["z"][2][1] == pytest.approx(4 * 5 + 2 / 2, abs=0.5)
    view.plot.click({"customdata": heatmap["customdata"][2][1]})
    assert [session.rules[key] for key in ("hill", "worth", "head_start")] == [2, 5, 2]
    assert view.plot.figure["data"][0] == heatmap


def test_a_mistake_goes_to_the_banner_and_the_form_stays(session):
    view = SweepPanel(session).sweeper
    fill(view, "parameter", {"hill": '"><b>9'})
    run(view)
    assert session.notice.error
    assert "hill cannot be" in session.notice.text
    assert "&#34;&gt;&lt;b&gt;9" in view.form.html
    assert not view.running


def test_cancel_stops_a_long_sweep(session):
    view = SweepPanel(session).sweeper
    view.form.handlers["set"]("games", str(10**11))
    view.status.handlers["start"]()
    assert "Cancel" in view.status.html
    view.status.handlers["cancel"]()
    session.tasks.wait()
    assert "Stopped." in view.status.html
    assert session.notice is None


def test_tuning_offers_values_and_applies_them_when_asked(session):
    view = SweepPanel(session).tuner
    fill(view, "parameter", {"head_start": "0..4"})
    assert view.goals.entries == {"seat_spread": "0%"}
    run(view)
    assert "head start: 2 → 0." in view.verdict.html
    assert session.rules["head_start"] == 2
    view.verdict.handlers["apply"]()
    assert session.rules["head_start"] == 0


def test_goals_follow_the_player_count(session):
    view = SweepPanel(session).tuner
    fill(view, "goal", {"win_rate_3": "30%"})
    session.tweak({"players": 2})
    assert "win_rate_3" not in view.form.html


def test_a_sweep_says_when_values_other_than_its_own_have_changed(session):
    view = SweepPanel(session).sweeper
    fill(view, "parameter", {"hill": "0..2"})
    run(view)
    view.apply(2)
    assert "have changed" not in view.heading.html
    session.tweak({"head_start": 1})
    assert "since this sweep (head_start: 2 → 1)" in view.heading.html
    run(view)
    assert "have changed" not in view.heading.html


def test_a_tuning_says_when_the_values_are_neither_its_old_nor_its_new_ones(session):
    view = SweepPanel(session).tuner
    fill(view, "parameter", {"head_start": "0..4"})
    run(view)
    assert "have changed" not in view.verdict.html
    view.apply()
    assert "have changed" not in view.verdict.html
    session.tweak({"players": 2})
    assert "since this search (players: 3 → 2" in view.verdict.html
