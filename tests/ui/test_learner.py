"""The workbench trains a bot for a game that has none, says how good it is, and offers it."""

import threading
from pathlib import Path

import pytest

import workbench as wb
from tests.ui.driving import plain, press
from workbench.engine.learning import keeping

HARVEST = Path(__file__).parents[1] / "small_games" / "harvest.py"


@pytest.fixture(autouse=True)
def briefly(monkeypatch):
    monkeypatch.setattr("workbench.ui.learner.DELAY", 0)
    monkeypatch.setattr("workbench.ui.learner.GAMES", 200)
    monkeypatch.setattr(keeping, "WORK", keeping.WORK // 200)


def finish(shell):
    for task in list(shell.bench.session.tasks._tasks):
        task.thread.join()
    shell.bench.session.tasks.wait()


def test_nothing_is_learnt_until_a_page_shows_a_game_without_bots(shown):
    unseen, has_bots = shown(HARVEST), shown("pig")
    has_bots.receive({"hello": True})
    for shell in (unseen, has_bots):
        finish(shell)
        assert plain(shell.bench.learner) == ""


def test_the_bot_is_offered_with_its_strength_and_then_plays_everywhere(shown):
    shell = shown(HARVEST)
    shell.receive({"hello": True})
    finish(shell)
    bench = shell.bench
    assert "The Learnt bot is stronger than the Standard bots" in plain(bench.learner)

    press(bench.learner, "Watch a game")
    finish(shell)
    assert shell.match.now is shell.match.root
    shell.match.finish()
    assert shell.match.bots[shell.match.winners[0] - 1] == "learnt"
    bench.session.go_home()

    press(bench.learner, "Use it")
    shell.tweak({"rounds": 5})
    finish(shell)
    assert shell.match.bots == ["learnt"] * 2 and plain(bench.learner) == ""
    assert shell.comparison.variant.bots == ("learnt", "learnt")
    bench.session.show_place("Analyse")
    assert bench.places.panels["Analyse"].panels["Report"].bots == "learnt"


def test_any_panels_training_shows_its_progress_and_can_be_stopped(shown, monkeypatch):
    shell, begun = shown(HARVEST), threading.Event()
    session = shell.bench.session
    session.watch(lambda: session.learning and begun.set(), "learning")
    monkeypatch.setattr(keeping, "WORK", 10**13)
    session.background(lambda task: wb.simulate(session.rules, 1, "learnt", progress=False))
    assert begun.wait(120)
    assert "A bot is learning these rules. 0%" in plain(shell.bench.learner)
    press(shell.bench.learner, "Stop")
    finish(shell)
    assert plain(shell.bench.learner) == "" and "stopped learning" in session.notice.text
