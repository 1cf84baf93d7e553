"""The journal as the Tweak place writes it, and as its sheet shows it."""

import json

import workbench as wb
from tests.ui.driving import enter, plain, press, set_value, turn_to


def settled(bench):
    bench.session.tasks.wait()
    return [entry.variant.values["goal"] for entry in wb.journal(bench.session.game)]


def test_a_finished_tweak_is_kept_and_takes_its_later_name(opened):
    bench = opened("pig")
    turn_to(bench, "Tweak")
    assert settled(bench) == []
    set_value(bench, "goal", 50)
    assert settled(bench) == [50]
    bench.session.retitle("Short", "")
    sheet = turn_to(bench, "Journal")
    assert "Short Points to win: 100 → 50" in plain(sheet) and "turns sooner" in plain(sheet)
    enter(sheet, "reason", sheet.journal[0].id, value="For children")
    press(sheet, "Remove")
    bench.session.notice.offer[1]()
    assert wb.journal("pig")[0].reason == "For children"
    press(sheet, "Remove")
    bench.session.retitle("Shorter", "")
    assert settled(bench) == []


def test_of_one_drag_only_the_last_stop_is_kept(opened):
    bench = opened("pig")
    for mark, goal in ((1, 40), (2, 50), (2, 40), (2, 60), (2, 70)):
        message = {"change": json.dumps(["set", "goal"]), "value": str(goal), "drag": mark}
        bench.places.tweak.rules.receive(message)
        settled(bench)
    assert settled(bench) == [70, 40]


def test_a_stopped_comparison_is_not_kept(opened):
    bench = opened("pig")
    bench.places.tweak.estimate.games = 10**9
    set_value(bench, "goal", 50)
    bench.places.tweak.estimate.cancel()
    assert settled(bench) == []


def test_an_entry_is_put_back_with_its_baseline_in_one_action(opened):
    pig = wb.rules("pig")
    bench, old = opened(pig.tweak({"goal": 77})), pig.tweak({"sides": 8})
    settled(bench)
    wb.compare(old, old.tweak({"goal": 30}), 50)
    press(turn_to(bench, "Journal"), "Put back")
    session = bench.session
    assert (session.baseline, session.rules) == (old, old.tweak({"goal": 30}))
    session.undo()
    assert (session.baseline, session.rules["goal"]) == (pig, 77)


def test_earlier_code_runs_only_after_a_question_and_leaves_a_way_back(shown, module):
    then = wb.rules(module())
    wb.compare(then, then.tweak({"goal": 6}), 10)
    shell = shown(path := module("STRIDE = 1", "STRIDE = 3"))
    today, sheet = shell.rules.game, turn_to(shell.bench, "Journal")
    press(sheet, "Put back")
    assert "-STRIDE = 3 +STRIDE = 1" in plain(sheet) and shell.rules["goal"] == 12
    press(sheet, "Run its code")
    assert shell.rules == then.tweak({"goal": 6}) and "STRIDE = 3" in path.read_text()
    press(shell.bench.header, "race (yours)")
    assert shell.rules.game is today
