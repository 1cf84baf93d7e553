"""The lesson maker: a teacher picks a position, plays the answer, and says what it teaches."""

import contextlib
import dataclasses
from collections.abc import Callable
from pathlib import Path
from typing import Any

import htpy as h

from workbench.engine.play.history import Moment
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.screen.components import GAP, action, box, fold, line, remarks
from workbench.teach.lessons.attempts import Attempt
from workbench.teach.lessons.course import Lesson, LessonGoal
from workbench.teach.lessons.demonstration import EXACT, Demonstration, goal_words, reworded

from ..core.session import Session
from ..widgets.forms import Form, fields

_WORDS = ("title", "idea", "task", "hints", "success")
_GOAL = "goal: "
Goals = dict[str, tuple[LessonGoal, ...]]


@dataclasses.dataclass(frozen=True)
class Saved:
    """A lesson in a file, at a place from 0."""

    path: Path
    place: int
    lesson: Lesson


class LessonMaker(Form):
    """Makes a new lesson, or changes an `old` one. `keep` gets the lesson, to write it."""

    def __init__(
        self,
        session: Session,
        keep: Callable[[Lesson], object],
        leave: Callable[[], object],
        old: Saved | None = None,
    ) -> None:
        self.session, self._keep, self.old = session, keep, old
        self.start: Moment | None = None
        self.visiting = False
        self.destination = ""
        """Where it will be saved, in words."""
        self._own, self._offered = _goals_of(old.lesson, session.rules) if old else ({}, {})
        entries: dict[str, Any] = {name: self._saved_text(name) for name in _WORDS}
        entries |= {"keep": True} | {_GOAL + name: True for name in self._own or [EXACT]}
        super().__init__(
            session, self.paint, entries,
            begin=self.begin, answer_anew=self.answer_anew, save=self.save, leave=leave,
        )  # fmt: skip

    def begin(self) -> None:
        match = self.session.match
        match.check_not_over()
        self.start = match.now
        self.session.people.add(match.player - 1)
        self.session.changed("match")

    def answer_anew(self) -> None:
        """Put the old lesson's position on the table. The designer's own game waits."""
        assert self.old
        attempt = Attempt(self.old.lesson, self.session.own().rules)
        self.session.visit(attempt.match)
        self.visiting = True
        self.begin()

    def save(self) -> None:
        entries, old = self.entries, self.old.lesson if self.old else None
        words = {name: entries[name] for name in _WORDS} | {"hints": entries["hints"].splitlines()}
        if old and entries["hints"] == self._saved_text("hints"):
            words["hints"] = old.hints  # A typed hint may have several lines.
        shown = None if old and self.start is None else self._demonstration()
        goals = [
            x
            for name, asked in self._goals(shown).items()
            for x in asked
            if entries.get(_GOAL + name)
        ]
        if shown:
            self._keep(shown.answering(words, goals, entries["keep"], old))
        elif old:
            self._keep(reworded(old, words, goals, self.session.rules))

    def paint(self) -> None:
        shown, obstacle = None, ""
        if self.start is not None:
            try:
                shown = self._demonstration()
            except WorkbenchError as error:
                obstacle = str(error)
        settled = bool(self.old) and self.start is None
        title = "Edit a lesson" if self.old else "Make a lesson"
        leave = action("Cancel" if self.old else "Back to the lessons", "leave")
        ready = bool(shown) or settled
        steps = h.ol(".wb-making")[
            _step("Choose the position", bool(self.start or self.old), self._position()),
            _step("Play the answer", ready, remarks(obstacle) or self._answer(shown)),
            _step(
                "Say what it teaches", self.entries["title"] and self.entries["task"], self._words()
            ),
        ]
        save = action("Save the lesson", "save", main=ready)
        self.html = box(
            h.div(".wb-head.wb-sheet-title")[h.h3(tabindex="-1")[title], GAP, leave],
            h.div(".wb-fill")[steps],
            h.div(".wb-making-foot")[line(h.small(".wb-soft")[self.destination], GAP, save)],
            kind="wb-fill wb-column wb-tabbed", label=title,
        )  # fmt: skip

    def _position(self) -> h.Node:
        if self.start is None and not self.old:
            advice = "Play on the table, or set up a position, until the learner must decide."
            return remarks(advice), action("Start the lesson here", "begin", main=True)
        said = "The position that was saved."
        if self.start is not None:
            said = f"The learner is {self.session.match.names[self.start.state.player]}."
        return line(h.span[said], GAP, action("Start from the table as it is now", "begin"))

    def _answer(self, shown: Demonstration | None) -> h.Node:
        if shown and not self.session.look.shows(shown.player):
            return remarks("The answer is hidden, like the hand that it came from.")
        if not (shown or self.old):
            return remarks("Once the lesson has started, make the right moves on the table.")
        moves = shown.solution if shown else self.old.lesson.solution if self.old else ()
        anew = not shown and action("Play a new answer", "answer_anew")
        labels = {EXACT: f"{EXACT}, in any order that comes to the same"}
        goals = [self.tick(_GOAL + x, labels.get(x, x)) for x in self._goals(shown)]
        return [
            line(h.b(".wb-answer")[" → ".join(moves)], anew),
            h.fieldset[h.legend["A right try must"], goals],
        ]

    def _words(self) -> h.Node:
        keep = self.tick("keep", "Keep this variant's changes in the lesson")
        return [
            fields(self.line("title", "Title")),
            fields(self.lines("idea", "The idea", 3)),
            fields(self.lines("task", "The task")),
            fields(self.lines("hints", "Hints, one a line")),
            fold(
                "More",
                fields(self.lines("success", "What is said when it is solved")),
                (self.start is not None or not self.old) and keep,
                key="more",
            ),
        ]

    def _demonstration(self) -> Demonstration:
        if self.start is None:
            raise WorkbenchError("Choose the position first, with “Start the lesson here”.")
        return Demonstration(self.session.match, self.start)

    def _saved_text(self, name: str) -> str:
        text = getattr(self.old.lesson, name) if self.old else ""
        return text if isinstance(text, str) else "\n".join(text)

    def _goals(self, shown: Demonstration | None) -> Goals:
        """The saved lesson's own come first, in their order, and then what the answer offers."""
        offered = shown.goals() if shown else self._offered
        usual = sorted(offered, key=lambda name: name != EXACT)
        return self._own | {name: offered[name] for name in usual if name not in self._own}


def _goals_of(lesson: Lesson, rules: RuleSet) -> tuple[Goals, Goals]:
    """A saved lesson's goals, and those that its answer offers, each by its name."""
    own: Goals = {}
    offered: Goals = {}
    with contextlib.suppress(WorkbenchError):
        attempt = Attempt(lesson, rules)
        attempt.follow(lesson.solution)
        offered = Demonstration(attempt.match, attempt.start).goals()
    names = {goals: name for name, goals in offered.items()}
    for goal in lesson.goals:
        name = names.get((goal,), goal_words(goal))
        own[name] = (*own.get(name, ()), goal)
    return own, offered


def _step(title: str, done: object, contents: h.Node) -> h.Node:
    return h.li(class_=bool(done) and "wb-done")[h.h4[title], contents]
