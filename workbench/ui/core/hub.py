"""How panels hear of changes, do slow work, and tell the designer things."""

import dataclasses
import functools
import logging
from collections.abc import Callable, Iterator
from typing import Literal, TypeVar

from workbench.engine.learning.school import schooled
from workbench.errors import CancelledError, IllegalChoiceError, WorkbenchError
from workbench.files.atomic import FilePath
from workbench.screen.live_html import LiveHtml

from .tasks import Task, Tasks, Work, pauses

PLAYTEST = "Playtest"
T = TypeVar("T")
Topic = Literal[
    "match",
    "rules",
    "game",
    "notice",
    "rule",
    "action",
    "place",
    "journal",
    "worth",
    "learning",
    "bot",
    "links",
    "returned",
    "results",
]
"""
match   the present moment, the seats or the look changed: anything that the board shows
rules   `rules`, `baseline` or `kept` changed
game    `match` is another Match
notice  `notice` changed
rule    someone asked to read the rule `wanted_rule`
action  there is another action to undo
place   someone asked to go to `wanted_place`, or `cover` changed
journal a comparison was written in the journal
worth   the measurement of the cards' worth began, got further or ended
learning a bot in training has got further
bot     `usual_bot` changed
links   a file was linked, read or given up
returned a file was added to `returned`
results a returned game was taken in
"""


@dataclasses.dataclass(frozen=True)
class Notice:
    """What the banner says. `offer` is a button's label and what it does."""

    text: str
    error: bool = False
    rule: str = ""
    offer: tuple[str, Callable[[], object]] | None = None
    refusal: bool = False
    """Whether it says why a move is not allowed."""


class Hub:
    def __init__(self) -> None:
        self.notice: Notice | None = None
        self.wanted_rule = self.wanted_place = ""
        self.cover: LiveHtml | None = None
        """A part that has the whole screen for the time being, as a course does."""
        self.returned: list[FilePath] = []
        self.typing = False
        """Whether a text is half typed on the page."""
        self.on_close: list[Callable[[], object]] = []
        self.usual_bot = "heuristic"
        """The one that plays in simulations, until a panel is given another."""
        self.learning: dict[Task, float] = {}
        """How far each task has got with a bot that it must first train."""
        self._called_off: set[Task] = set()
        self.tasks = Tasks(self.report)
        self._watchers: list[tuple[Callable[[], object], tuple[Topic, ...]]] = []

    def watch(self, paint: Callable[[], object], *topics: Topic) -> None:
        """Call `paint` now, and after each change to one of the topics."""
        self._watchers.append((paint, topics))
        self.tasks.run(paint)

    def changed(self, *topics: Topic) -> None:
        for paint, watched in list(self._watchers):
            if set(watched) & set(topics):
                self.tasks.run(paint)

    def background(self, work: Work, delay: float = 0) -> Task:
        """Run `work(task)` as a `Task`, after a delay in seconds. An error goes to the banner."""

        def run(task: Task) -> Iterator[float]:
            try:
                with schooled(functools.partial(self._learnt, task)):
                    yield from pauses(work, task)
            finally:
                self._called_off.discard(task)
                self._show_learning(task, None)

        return self.tasks.start(run, delay)

    def stop_learning(self) -> None:
        self._called_off.update(self.learning)

    def _learnt(self, task: Task, done: int, total: int) -> None:
        if task.cancelled.is_set() or task in self._called_off:
            raise CancelledError("The bot has stopped learning. Choose another, or try again.")
        self._show_learning(task, 100 * done // total / 100 if done < total else None)

    def _show_learning(self, task: Task, share: float | None) -> None:
        def show() -> None:
            others = {each: got for each, got in self.learning.items() if each is not task}
            self.learning = others if share is None else others | {task: share}
            self.changed("learning")

        if share != task.learnt:
            task.learnt = share
            self.tasks.soon(show)

    def work_out(self, work: Callable[[Task], T], paint: Callable[[T | None], object]) -> Task:
        """Paint what `work` gives in the background, or None if it fails."""

        def run(task: Task) -> None:
            found = None
            try:
                found = work(task)
            finally:
                task.post(lambda: paint(found), replace=True)

        return self.background(run)

    def tell(
        self,
        text: str,
        error: bool = False,
        rule: str = "",
        offer: tuple[str, Callable[[], object]] | None = None,
    ) -> None:
        before, self.notice = self.notice, Notice(text, error, rule, offer) if text else None
        if self.notice != before:
            self.changed("notice")

    def report(self, error: Exception) -> None:
        if isinstance(error, IllegalChoiceError):
            self.notice = Notice(error.in_words, True, error.rule, refusal=True)
            self.changed("notice")
        elif isinstance(error, WorkbenchError):
            self.tell(error.in_words, True)
        else:
            logging.getLogger("workbench").error("A panel failed", exc_info=error)
            self.tell(f"The workbench itself failed: {type(error).__name__}: {error}", True)

    def show_rule(self, title: str) -> None:
        self.wanted_rule = title
        self.changed("rule")

    def show_place(self, title: str) -> None:
        self.wanted_place = title
        self.changed("place")

    def take_returned(self, path: FilePath) -> None:
        """Hand a file from a shared page to the place that reads those."""
        self.returned.append(path)
        self.show_place(PLAYTEST)
        self.changed("returned")

    def show_cover(self, part: LiveHtml | None) -> None:
        self.cover, self.wanted_place = part, ""
        self.changed("place")

    def close(self) -> None:
        """Stop all work, and paint no more."""
        self.tasks.close()
        self._watchers.clear()
        while self.on_close:
            self.on_close.pop()()
