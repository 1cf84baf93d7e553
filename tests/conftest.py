"""The fixtures that tests in several folders use."""

import dataclasses
import functools
import gc
import inspect
import threading
import weakref
from pathlib import Path

import pytest

import workbench as wb
from tests.balance.truth import SOURCE
from tests.small_games.race import RACE
from workbench.compiler import Program
from workbench.compiler.native.optimiser import UNOPTIMISED
from workbench.engine.rulesets.registry import load_game
from workbench.ui.core.tasks import Tasks

pytest.register_assert_rewrite("tests.release.recordings")
# A stepped game keeps every state. At the usual thresholds, much time goes to scanning them.
gc.set_threshold(100_000, 50, 50)

PATIENCE = 120
"""Seconds. Making a game's machine code is the one thing that cannot be cancelled."""
NOT_ABOUT_MACHINE_CODE = (
    "balance/report", "balance/stats", "balance/tune", "balance/test_comparison.py",
    "balance/test_reach.py", "balance/test_sides.py", "balance/test_verdict.py", "cli",
    "engine/test_conformance.py", "gamecode/test_own_modules.py", "playtest", "ui",
)  # fmt: skip


@pytest.fixture(autouse=True, scope="module")
def what_earlier_files_left_is_not_scanned_again():
    """Imports and translated games stay to the end, and a full collection would take seconds."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def no_task_outlives_its_test(monkeypatch):
    """Closes each session that the test gave work to, and fails if any work goes on regardless."""
    used, start = weakref.WeakSet(), Tasks.start

    def noted(tasks, *arguments):
        used.add(tasks)
        return start(tasks, *arguments)

    monkeypatch.setattr(Tasks, "start", noted)
    yield
    for tasks in list(used):
        tasks.close()
    for thread in threading.enumerate():
        if thread.name == "workbench-task":
            thread.join(PATIENCE)
            assert not thread.is_alive(), "A panel's task went on after it was cancelled."


@pytest.fixture(autouse=True)
def a_throwaway_game_is_not_optimised(request, monkeypatch, tmp_path_factory):
    """LLVM's optimiser takes seconds over a game that a test writes, and then hardly plays."""
    subjects = (Path(__file__).parent / name for name in NOT_ABOUT_MACHINE_CODE)
    if "optimised" in request.keywords or not any(map(request.path.is_relative_to, subjects)):
        return
    text, temporary = Program.text, tmp_path_factory.getbasetemp()

    def marked(program):
        code = program.game and getattr(inspect.unwrap(program.game.setup), "__code__", None)
        throwaway = code is not None and Path(code.co_filename).is_relative_to(temporary)
        return UNOPTIMISED * throwaway + text(program)

    monkeypatch.setattr(Program, "text", marked)


@pytest.fixture(autouse=True)
def the_second_opinion_is_brief_where_it_is_not_the_subject(request, monkeypatch):
    """It plays its three games, and does not go on to more for as long as it has time."""
    folders = (Path(__file__).parent / name for name in ("balance", "playtest", "ui"))
    if any(map(request.path.is_relative_to, folders)):
        monkeypatch.setattr("workbench.engine.checks.second_opinion._SECONDS", 0)


@pytest.fixture(autouse=True)
def no_bot_has_been_learnt(monkeypatch, tmp_path_factory):
    """A report would use one that an earlier test, or the developer, had trained."""
    shelf = functools.cache(lambda: tmp_path_factory.mktemp("bots"))
    monkeypatch.setattr("workbench.engine.learning.keeping.shelf", shelf)


@pytest.fixture
def module(tmp_path):
    """Writes the race with pairs of an old and a new text, and returns its path."""

    def write(*edits):
        text = RACE
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "race.py").write_text(text)
        return tmp_path / "race.py"

    return write


@pytest.fixture(scope="session")
def highroll():
    return wb.rules(SOURCE)


@pytest.fixture
def edited(tmp_path):
    """Loads a copy of the test game with one piece of its code replaced."""

    def load(old="", new=""):
        text = SOURCE.read_text()
        assert old in text
        (tmp_path / "copy.py").write_text(text.replace(old, new, 1))
        return wb.rules(tmp_path / "copy.py")

    return load


@pytest.fixture
def pig_with(tmp_path):
    """Pig's rules with other texts in its data folder, and other fields in its Game."""

    def make(files=(), **fields):
        (folder := tmp_path / "data").mkdir(exist_ok=True)
        for name, text in dict(files).items():
            (folder / name).write_text(text, encoding="utf-8")
        return wb.rules(dataclasses.replace(load_game("pig"), data=str(folder), **fields))

    return make
