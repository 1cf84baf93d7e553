"""Closed workbenches and unwanted searches let go of what they held."""

import gc
import threading
import weakref

import pytest
from ipywidgets.widgets.widget import _instances

import workbench as wb
from tests.ui.driving import click, plain, press, set_value
from workbench.ui.places import PLACES, SHEETS


def test_a_closed_workbench_leaves_no_widget_session_or_thread(shown):
    shown("pig").close()  # plotly.js is sent once, and stays.
    before, threads = set(_instances), set(threading.enumerate())
    shell = wb.show("pig")
    sessions = []
    for game in ("Sector Control", "Pig"):
        press(shell.bench.header, game)
        sessions.append(weakref.ref(shell.bench.session))
        for section in shell.bench.places.tweak.rules.sections:
            shell.bench.places.tweak.rules.open_section(section)
        for place in (*PLACES, *SHEETS):
            shell.bench.session.show_place(place)
    shell.receive({"hello": True})
    shell.bench.places.tweak.estimate.games = 10**9
    set_value(shell.bench, "goal", 400)
    shell.bench.session.show_place("Tweak")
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
        press(bench.table, "Hint")
    began.wait()
    assert "Looking ahead" in plain(bench.banner)
    {
        "Cancel": lambda: press(bench.banner, "Cancel"),
        "Stop": lambda: click(bench.table.steps, "stop"),
        "a move": lambda: bench.session.safely(bench.play.point)(5 * 7),
    }[end]()
    session.tasks.wait()
    assert searches[1:] == ["stopped"]
    assert (bench.play.ratings, session.notice) == ({}, None)


def test_a_closed_course_leaves_no_widget(shown):
    shown("pig").close()
    before = set(_instances)
    wb.learn("connect-four").close()
    assert set(_instances) - before == set()
