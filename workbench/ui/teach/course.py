"""A game's lessons on the live board, ending in a game against gentle bots."""

import htpy as h

from workbench.documents.html import on_change
from workbench.engine.rulesets.registry import title_of
from workbench.screen.components import GAP, action, bar, box, entry, menu, remarks
from workbench.screen.live_html import LiveHtml

from ..play.log import LogPanel, NewsPanel
from ..play.table import TablePanel
from ..widgets.banner import Banner
from ..widgets.boxes import show_if
from .lesson_card import FINALE, LessonCard, Verdict
from .rulebook import RulebookPanel
from .tutor import Tutor


class CourseHeader(LiveHtml):
    """The title, how far the learner has come, and the way to any lesson."""

    def __init__(self, tutor: Tutor, before: h.Node, after: h.Node) -> None:
        self.tutor, self._before, self._after = tutor, before, after
        safely = tutor.session.safely
        super().__init__(begin=safely(tutor.begin), start_again=safely(tutor.start_again))
        tutor.session.watch(self.paint, "match")

    def paint(self) -> None:
        tutor, count = self.tutor, len(self.tutor.course.lessons)
        titles = [f"{n}. {lesson.title}" for n, lesson in enumerate(tutor.course.lessons, 1)]
        steps = [
            entry(
                [title, place in tutor.solved and h.span(".wb-solved")[" ✓ Done"]],
                "begin", place, chosen=place == tutor.place,
            )
            for place, title in enumerate([*titles, FINALE])
        ]  # fmt: skip
        again = entry("Start the course again", "start_again", about="Clears every tick")
        solved = len(tutor.solved - {count})
        progress = h.span(".wb-progress")[
            h.small(".wb-soft")[f"{solved} of {count} solved"],
            bar(solved / max(1, count), "var(--wb-good)"),
        ]
        title = tutor.course.title or f"Learn {title_of(tutor.variant.game)}"
        self.html = h.header(".wb-course-header")[
            self._before,
            h.div(".wb-course-title")[h.h1[title], bool(count) and progress],
            bool(count) and menu("Lessons", steps, bool(tutor.solved) and [h.hr, again]),
            self._after,
        ]


class ProgressCookie(LiveHtml):
    """Has the learner's browser keep their progress, by static/js/teach.js."""

    def __init__(self, tutor: Tutor, course: str) -> None:
        self.tutor, self._name, self._heard = tutor, f"wb-course-{course}", False
        super().__init__(recall=tutor.session.safely(self._recall))
        tutor.session.watch(self.paint, "match")

    def paint(self) -> None:
        """Nothing is written before the browser has said what it holds."""
        tutor = self.tutor
        self.html = h.span(
            on_change("recall"), hidden=True, data_progress=self._name,
            data_record=self._heard and tutor.progress.record(tutor.place),
            data_restarts=str(tutor.restarts),
        )  # fmt: skip

    def _recall(self, record: object) -> None:
        tutor, first = self.tutor, not self._heard
        place, self._heard = tutor.progress.recall(str(record)), True
        if first and place and not tutor.place:
            tutor.begin(place)
        tutor.session.changed("match")


class CoursePage(LiveHtml):
    """A learner's progress is `remembered_as` a name. A designer who tries it has a `way_back`."""

    def __init__(
        self,
        tutor: Tutor,
        first: int = 0,
        remembered_as: str = "",
        way_back: h.Node = None,
        warning: h.Node = None,
    ) -> None:
        self.tutor = tutor
        self.session = session = tutor.session
        tutor.begin(first)
        self.table, self.news = TablePanel(tutor, learning=True), NewsPanel(tutor)
        self.card = LessonCard(tutor)
        self.verdict = Verdict(tutor, lambda: self.table.choices.reveal(".wb-decision"))
        self.memory = ProgressCookie(tutor, remembered_as) if remembered_as else None
        self.rulebook: RulebookPanel | None = None
        self.log, self._quiet = LogPanel(tutor), LiveHtml(remarks("Nothing has been played yet."))
        self._reading, self._warning, self._banner = False, warning, Banner(session)
        self._over = False
        opener = LiveHtml(action("Rulebook", "read"), read=session.safely(self._read))
        self.header = CourseHeader(tutor, way_back, opener)
        super().__init__(read=session.safely(self._read))
        self.classes = "wb-bench wb-course"
        session.watch(self._turn_to_card, "game")
        session.watch(lambda: self._read(True) if session.wanted_rule else None, "rule")
        session.watch(self._follow, "match")

    def paint(self) -> None:
        close = action("Close", "read", False, aria_label="Close Rulebook")
        sheet = self._reading and box(
            h.div(".wb-head.wb-sheet-title")[h.h3["Rulebook"], GAP, close],
            h.div(".wb-fill")[self.rulebook],
            kind="wb-fill wb-column wb-tabbed wb-course-book", label="Rulebook",
        )  # fmt: skip
        foot = h.div(".wb-course-foot")[self.verdict, self._banner]
        log = box(h.h3["What happened"], self._quiet, self.log, kind="wb-fill wb-course-log")
        side = h.div(".wb-column.wb-course-side")[
            self._warning, self.card, foot, sheet or [self.news, log]
        ]
        body = h.div(class_=["wb-course-body", self._reading and "wb-reading"])[side, self.table]
        self.html = self.header, body, self.memory

    def close(self) -> None:
        self.session.close()

    def _read(self, reading: bool | None = None) -> None:
        self._reading = not self._reading if reading is None else reading
        if self._reading:
            self.rulebook = self.rulebook or RulebookPanel(self.session, for_designer=False)
            self.rulebook.on_show()
        elif self.rulebook:
            self.rulebook.on_hide()
            self.session.show_rule("")
        self.paint()

    def _turn_to_card(self) -> None:
        begun = bool(self.html)
        self._read(False)
        if begun:
            self.card.reveal("h2")

    def _follow(self) -> None:
        """The lesson card tells the end of the game."""
        over = self.tutor.finished
        show_if(self.news, self.tutor.in_finale and not over)
        show_if(self.log, played := self.session.match.now.decisions)
        show_if(self._quiet, not played)
        if over and not self._over:
            self._turn_to_card()
        self._over = over
