"""The Teach place: the designer's lessons and the game's own, to try, edit and remove."""

import os
from collections.abc import Callable
from pathlib import Path

import htpy as h

from workbench.engine.rulesets.registry import is_shipped, source_of
from workbench.errors import WorkbenchError
from workbench.files.atomic import as_path, with_ending
from workbench.kit import plural
from workbench.screen.components import (
    GAP,
    action,
    box,
    callout,
    field,
    fold,
    labelled,
    line,
    remarks,
)
from workbench.screen.live_html import LiveHtml
from workbench.teach.lessons.course import Course, Lesson, add_lesson, course_file, read_course
from workbench.teach.lessons.editing import remove_lesson, replace_lesson
from workbench.teach.lessons.finale import course_rules, finale_rules
from workbench.teach.lessons.progress import mark

from ..core.session import Session
from ..widgets.differences import changed_since
from .lesson_maker import LessonMaker, Saved
from .trial import Trial

YOURS, GAMES = "yours", "game's"
"""The two courses."""


class TeachPlace(LiveHtml):
    def __init__(self, session: Session) -> None:
        self.session, self._shown = session, True
        self.typed = f"{session.game.name}-lessons.toml"
        self.maker: LessonMaker | None = None
        self._draft = self._new_maker()
        """A new lesson, which outlasts a look at the lists."""
        self._listed: dict[str, Saved] = {}
        self._removed: dict[str, tuple[str, Callable[[], None]]] = {}
        handlers: dict[str, Callable[..., object]] = {
            "make": lambda: self._show(self._draft), "edit": self.edit, "remove": self.remove,
            "put_back": self.put_back, "try": self.try_out, "file": self._choose_file,
        }  # fmt: skip
        super().__init__(**{name: session.safely(x) for name, x in handlers.items()})
        self.trial = Trial(session, self)
        session.watch(self._follow, "match", "rules")

    def _follow(self) -> None:
        if self._shown and self.maker:
            self.maker.paint()

    def on_show(self) -> None:
        self._shown = True
        self.paint()

    def on_hide(self) -> None:
        self._shown = False

    def paint(self) -> None:
        if self.maker:
            self.maker.destination = (
                f"It will be saved in {self._destination(self.maker.old).name}."
            )
            self.maker.paint()
            self.html = self.maker
            return
        self._listed = {}
        self.html = h.div(".wb-column.wb-fill")[self._yours(), self._games()]

    def try_out(self, which: str, place: int) -> None:
        course = self._course(which)
        self.trial.open(course, min(place, len(course.lessons)))

    def edit(self, key: str) -> None:
        if old := self._listed.get(key):
            self._show(LessonMaker(self.session, self._keep, self._leave, old))

    def remove(self, key: str) -> None:
        if not (old := self._listed.get(key)):
            return
        try:
            undo = remove_lesson(self.session.game, old.path, old.place, old.lesson)
            self._removed[key := mark(key, list(self._removed))] = old.lesson.title, undo
        finally:
            self.paint()
        said = f"“{old.lesson.title}” is removed."
        self.session.tell(said, offer=("Undo", lambda: self.put_back(key)))

    def put_back(self, key: str) -> None:
        if key in self._removed:
            self._removed[key][1]()
            del self._removed[key]
            self.paint()

    def _yours(self) -> h.Node:
        try:
            lessons, fault = self._course(YOURS).lessons, ""
        except WorkbenchError as error:
            lessons, fault = (), error.in_words
        title = f"You have made {plural(len(lessons), 'lesson')}" if lessons else "Teach your game"
        advice = "Choose a position, play the answer, and say what it teaches."
        removed = [
            line(h.span[name], GAP, action("Put back", "put_back", key))
            for key, (name, _) in reversed(self._removed.items())
        ]
        return box(
            line(h.h3(tabindex="-1")[title], GAP, action("Make a lesson", "make", main=True)),
            self._rows(YOURS, lessons) or remarks(advice),
            fault and callout("The lesson file cannot be read", h.p[fault], tone="bad"),
            bool(lessons) and self._command("--lessons", _quoted(self._file())),
            removed and fold("Removed lessons", removed, key="removed"),
            fold("The lesson file", labelled("File", field(self.typed, "file")), key="file"),
            label="Your lessons",
        )

    def _games(self) -> h.Node:
        try:
            lessons = self._course(GAMES).lessons
        except WorkbenchError as error:
            fault = callout("The game's own course cannot be read", error.in_words, tone="bad")
            return box(fault)
        if self._path(GAMES) is None:
            return None
        title = "The game's own course"
        return box(
            line(h.h3[title], GAP, action("Try the course", "try", GAMES, 0)),
            self._rows(GAMES, lessons),
            self._command(),
            label=title,
        )

    def _rows(self, which: str, lessons: tuple[Lesson, ...]) -> h.Node:
        """A call names its lesson, so a second click on Remove cannot take the next."""
        rows, path = [], self._path(which)
        for place, lesson in enumerate(lessons):
            assert path
            key = mark(which, place, lesson.model_dump(mode="json"))
            self._listed[key] = Saved(path, place, lesson)
            calls: dict[str, tuple[object, ...]] = {"Try it": ("try", which, place)}
            if self._is_fixed(path):
                calls["Edit a copy"] = "edit", key
            else:
                calls |= {"Edit": ("edit", key), "Remove": ("remove", key)}
            buttons = [
                action(x, *call, aria_label=f"{x}: {lesson.title}") for x, call in calls.items()
            ]
            rows.append(h.li(data_key=key)[h.span[lesson.title], buttons])
        return rows and h.ol(".wb-lessons")[rows]

    def _command(self, *more: str) -> h.Node:
        source = source_of(self.session.game)
        game = _quoted(source) if isinstance(source, str | Path) else self.session.game.name
        command = " ".join(["workbench teach", game, *more])
        return h.p(".wb-soft")["Learners open it with ", h.code[command]]

    def _new_maker(self) -> LessonMaker:
        return LessonMaker(self.session, self._keep, self._leave)

    def _show(self, maker: LessonMaker | None) -> None:
        self.maker = maker
        self.paint()
        self.focus("h3")

    def _leave(self) -> None:
        """The designer's own game comes back, if a saved lesson's position had its place."""
        if self.maker and self.maker.visiting and self.session.home:
            self.session.go_home()
        self._show(None)

    def _keep(self, lesson: Lesson) -> None:
        session, old = self.session, self.maker.old if self.maker else None
        path = self._destination(old)
        if old and old.path == path:
            place = replace_lesson(session.game, path, old.place, old.lesson, lesson)
        else:
            place = add_lesson(session.game, lesson, path) - 1
        said, rules = f"Saved as lesson {place + 1} of {path.name}.", session.rules
        course = read_course(path, session.game)[1]
        if not old:
            closing = finale_rules(course.finale, course_rules(course, rules.baseline()))
            if self._draft.entries["keep"] and (changes := changed_since(rules, closing)):
                said += f" The course's closing game has other values than this lesson ({changes})."
            self._draft = self._new_maker()
        self._leave()
        session.tell(said, offer=("Try it", lambda: self.trial.open(course, place)))

    def _choose_file(self, typed: str) -> None:
        if not typed.strip(' "'):
            raise WorkbenchError("The lesson file needs a name.")
        as_path(typed.strip().strip('"'))
        self.typed = typed
        self.paint()

    def _file(self) -> Path:
        typed = as_path(self.typed.strip().strip('"'))
        return typed if os.path.isfile(typed) else with_ending(typed, ".toml")  # noqa: PTH113

    def _path(self, which: str) -> Path | None:
        return self._file() if which == YOURS else course_file(self.session.game)

    def _course(self, which: str) -> Course:
        path = self._path(which)
        there = path and os.path.exists(path)  # noqa: PTH110
        return read_course(path, self.session.game)[1] if path and there else Course()

    def _is_fixed(self, path: Path) -> bool:
        """A shipped course is part of the installed package, which an update replaces."""
        return is_shipped(self.session.game) and path == course_file(self.session.game)

    def _destination(self, old: Saved | None) -> Path:
        return old.path if old and not self._is_fixed(old.path) else self._file()


def _quoted(path: object) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
