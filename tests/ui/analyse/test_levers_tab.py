import workbench as wb
from tests.ui.driving import plain, press
from workbench.ui.analyse.place import AnalysePlace
from workbench.ui.core.session import Session


def answered(rules, measure=""):
    place = AnalysePlace(session := Session(wb.Match(rules)))
    panel = place.select("Levers")
    panel.choose("games", "1000")
    if measure:
        press(panel, measure)
    press(panel, "Find the levers")
    session.tasks.wait()
    return place, panel, session


def test_steps_are_tried_one_at_a_time_and_watched():
    _, panel, session = answered(wb.rules("pig"), "Turns")
    assert "Sides of the die 6 → 5: “Turns” rises" in plain(panel)
    for place, pull in enumerate(panel.result.shown):
        panel.answer.handlers["apply"](place)
        assert session.rules == pull.nudge.rules and plain(panel).count("In force") == 1
    press(panel, "Watch")
    session.tasks.wait()
    assert session.home and session.match.rules["sides"] == 5
    panel.choose("games", "200")
    own = session.own().rules
    press(panel, "Find the levers")
    session.tasks.wait()
    assert panel.result.rules == own != session.rules


def test_the_values_that_help_go_to_tune_with_the_goal(highroll):
    place, panel, _ = answered(highroll.tweak({"head_start": 1}))
    press(panel, "Tune the best few")
    asked = place.panel("Tune").asked()
    assert place.title == "Tune" and asked["goals"] == {"seat_spread": "0.0%"}
    assert list(asked["vary"]) == ["head_start", "worth", "sides"]


def test_cancel_leaves_no_answer(highroll):
    panel = AnalysePlace(Session(wb.Match(highroll))).select("Levers")
    panel.choose("games", "200000")
    press(panel, "Find the levers"), press(panel, "Cancel")
    panel.session.tasks.wait()
    assert "Stopped." in plain(panel) and panel.result is None
