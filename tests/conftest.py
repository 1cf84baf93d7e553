"""No test leaves a panel's bots, searches or simulations running for the next."""

import gc
import threading
import weakref

import pytest

from workbench.ui.core.tasks import Tasks

pytest.register_assert_rewrite("tests.release.recordings")
# A stepped game keeps every state. At the usual threshold, much time goes to scanning them.
gc.set_threshold(100_000)

PATIENCE = 120
"""Seconds. Making a game's machine code is the one thing that cannot be cancelled."""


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
