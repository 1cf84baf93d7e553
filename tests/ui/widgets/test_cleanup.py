"""Closed workbenches and unwanted searches let go of what they held."""

import gc
import threading
import weakref

import pytest
from ipywidgets.widgets.widget import _instances

import workbench as wb
from tests.ui.driving import plain, press, set_value
from workbench.ui.tabs import TABS


def test_a_closed_workbench_leaves_no_widget_session_or_thread(shown):
    shown("pig").close()  # plotly.js is sent once, and stays.
    before, threads = set(_instances), set(threading.enumerate())
    shell = wb.show("pig")
    sessions = []
    for game in ("Sector Control", "Pig"):
        shell._picker.value = game
        sessions.append(weakref.ref(shell.bench.session))
        for section in shell.bench.rules.sections:
            shell.bench.rules.open_section(section)
        for tab in TABS:
            shell.bench.tabs.select(tab)
    shell.bench.effect.estimate.games = 10**9
    set_value(shell.bench, "goal", 400)
    shell.bench.tabs.select("Tweak")
    shell.bench.play.autoplay()
    shell.close()
    shell.close()
    for thread in set(threading.enumerate()) - threads:
        if thread.name == "workbench-task":
            thread.join()
    assert set(_instances) - before == set()
    del shell
    gc.collect()
    assert [session() for session in sessions] == [None, None]


@pytest.mark.parametrize("end", ["Cancel", "Stop", "a move"])
def test_hints_share_one_search_which_can_be_ended(opened, monkeypatch, end):
    bench = opened("connect-four")
    session, searches, began = bench.session, [], threading.Event()
    session.people = {0, 1}
    session.match.think("search:10")
    think = session.match.think

    def long_search(bot, moment):
        searches.append(bot)
        began.set()
        try:
            return think("search:1000000", moment)
        except wb.WorkbenchError:
            searches.append("stopped")
            raise

    monkeypatch.setattr(session.match, "think", long_search)
    for _ in range(3):
        bench.steps.steps[-1].click()
    began.wait()
    assert "thinking" in plain(bench.banner)
    {
        "Cancel": lambda: press(bench.banner, "Cancel"),
        "Stop": bench.steps.stop.click,
        "a move": lambda: press(bench.choices, "Column 1"),
    }[end]()
    session.tasks.wait()
    assert searches[1:] == ["stopped"]
    assert (bench.play.ratings, session.notice) == ({}, None)


def test_a_closed_course_leaves_no_widget(shown):
    shown("pig").close()
    before = set(_instances)
    wb.learn("connect-four").close()
    assert set(_instances) - before == set()
