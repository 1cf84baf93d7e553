"""The Lesson tab: a teacher picks a position, plays the answer, and says what it teaches."""

import os
from pathlib import Path

import htpy as h

from workbench.engine.play.history import Moment
from workbench.errors import WorkbenchError
from workbench.files.atomic import as_path, with_ending
from workbench.screen.components import action, remarks
from workbench.teach.lessons.course import add_lesson, load_course
from workbench.teach.lessons.demonstration import EXACT, Demonstration
from workbench.teach.lessons.finale import course_rules, finale_rules

from ..core.session import Session
from ..widgets.boxes import Box
from ..widgets.differences import changed_since, outdated
from ..widgets.forms import Form, fields
from .course import CoursePage

_WORDS = ("title", "idea", "task", "hints")
_GOAL = "goal: "


class LessonMakerPanel(Box):
    def __init__(self, session: Session) -> None:
        self.session, self._shown = session, True
        self.start: Moment | None = None
        self.course: CoursePage | None = None
        entries = {
            **dict.fromkeys(_WORDS, ""), "keep": True, _GOAL + EXACT: True,
            "path": f"{session.game.name}-lessons.toml",
        }  # fmt: skip
        self.form = Form(
            session, self.paint, entries,
            begin=self.begin, save=self.save, try_out=self.try_out, back=self.back,
        )  # fmt: skip
        super().__init__([self.form])
        session.watch(self.paint, "match", "rules")

    def on_show(self) -> None:
        self._shown = True
        self.paint()

    def on_hide(self) -> None:
        self._shown = False

    def begin(self) -> None:
        match = self.session.match
        match.check_not_over()
        self.start = match.now
        self.session.people.add(match.player - 1)
        self.session.changed("match")

    def save(self) -> None:
        entries, shown = self.form.entries, self._demonstration()
        lesson = shown.lesson(
            entries["title"], entries["task"],
            [name for name in shown.goals() if entries.get(_GOAL + name)],
            entries["idea"], entries["hints"].splitlines(), entries["keep"],
        )  # fmt: skip
        number = add_lesson(self.session.game, lesson, path := self._file())
        self.start = None
        entries.update({name: "" for name in entries if name in _WORDS or name.startswith(_GOAL)})
        entries[_GOAL + EXACT] = True
        self.paint()
        said = f"Saved as lesson {number} of {path}."
        course = load_course(path, self.session.game)[1]
        closing = finale_rules(course.finale, course_rules(course, shown.rules.baseline()))
        if entries["keep"] and (changes := changed_since(shown.rules, closing)):
            said += f" The course's closing game has other values than this lesson ({changes})."
        self.session.tell(said, offer=("Try it", lambda: self.try_out(number - 1)))

    def try_out(self, place: int = 0) -> None:
        _, course = load_course(self._file(), self.session.game)
        if self.course:
            self.course.close()
        self.course = CoursePage(self.session.rules, course, place)
        self.children = [self.form, self.course]
        self.paint()

    def back(self) -> None:
        if self.course:
            self.course.close()
        self.course, self.children = None, [self.form]
        self.paint()

    def paint(self) -> None:
        form = self.form
        if not self._shown:
            return
        if self.course:
            tutor = self.course.tutor
            changes = changed_since(tutor.variant, self.session.rules)
            again = changes and action("Open it again", "try_out", tutor.place)
            form.html = [
                fields(action("Back to making lessons", "back"), again),
                outdated("this course was opened", changes, "It still has the earlier ones."),
            ]
            return
        path = str(self._file()) if form.entries["path"].strip(' "') else "FILE"
        quoted = f'"{path}"' if " " in path else path
        command = f"workbench teach {self.session.game.name} --lessons {quoted}"
        form.html = [
            h.h4["1. Choose the position"],
            h.p["Play or edit until the learner must decide."],
            fields(action("Start the lesson here", "begin", main=self.start is None)),
            h.h4["2. Play the answer"],
            h.div[self._answer()],
            h.h4["3. Say what it teaches"],
            fields(form.line("title", "Title")),
            fields(form.lines("idea", "The idea", 3)),
            fields(form.line("task", "The task")),
            fields(form.lines("hints", "Hints, one a line")),
            form.tick("keep", "Keep this variant's changes in the lesson"),
            fields(
                form.line("path", "File, to which it is added"),
                action("Save the lesson", "save", main=self.start is not None),
                action("Open the file", "try_out"),
            ),
            h.p(".wb-soft")["Learners open it with ", h.code[command]],
        ]

    def _file(self) -> Path:
        typed = as_path(self.form.entries["path"].strip().strip('"'))
        return typed if os.path.isfile(typed) else with_ending(typed, ".toml")  # noqa: PTH113

    def _demonstration(self) -> Demonstration:
        if self.start is None:
            raise WorkbenchError("Choose the position first, with “Start the lesson here”.")
        return Demonstration(self.session.match, self.start)

    def _answer(self) -> h.Node:
        try:
            shown = self._demonstration()
        except WorkbenchError as error:
            return remarks(str(error))
        if not self.session.look.shows(shown.player):
            return remarks("The answer is hidden, like the hand that it came from.")
        labels = {EXACT: f"{EXACT}, in any order that comes to the same"}
        goals = [self.form.tick(_GOAL + x, labels.get(x, x)) for x in shown.goals()]
        return h.p[" → ".join(shown.solution)], h.p["A right try must:"], goals
