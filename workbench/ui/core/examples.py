"""Putting a game of bots on the table, with what it is an example of."""

import threading
import weakref
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from workbench.engine.play.match import Match

from .session import Session
from .tasks import Task

if TYPE_CHECKING:
    from workbench.balance.moments import Shown

told: weakref.WeakKeyDictionary[Match, tuple[str, Sequence[str]]] = weakref.WeakKeyDictionary()


def show_example(session: Session, play: Callable[[threading.Event], "Shown"]) -> Task:
    """`play` runs in the background, in place of any example that is still on its way."""

    def work(task: Task) -> None:
        found = play(task.cancelled)
        task.post(lambda: show(*found))

    def show(match: Match, caption: str, story: Sequence[str]) -> None:
        session.coming_example = None
        session.tell("")
        told[match] = caption and f"An example is on the table. {caption}", story
        session.visit(match)

    if session.coming_example:
        session.coming_example.cancel(force=True)
    session.tell("Playing the example game…")
    with session.tasks.lock:
        session.coming_example = task = session.background(work)
    return task
