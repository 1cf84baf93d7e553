"""`learn`: a game's lessons on the live board, ending in a game against gentle bots."""

import htpy as h

from workbench.engine.rulesets.registry import GameSource
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.atomic import FilePath
from workbench.screen.live_html import LiveHtml
from workbench.teach.lessons.course import Course, course_of, load_course

from ..play.log import LogPanel
from ..play.table import TablePanel
from ..widgets.banner import Banner
from ..widgets.boxes import Tabs
from ..widgets.window import Window
from .lesson_card import FINALE, LessonCard, Steps
from .rulebook import RulebookPanel
from .tutor import Tutor

LOG, RULEBOOK = "What happened", "Rulebook"


def learn(game: GameSource | RuleSet, lessons: FilePath | None = None) -> "CourseWidget":
    """A game's course, under its default rules or a variant. `lessons` is a course of your own."""
    rules = game if isinstance(game, RuleSet) else RuleSet.default(game)
    course = course_of(rules.game) if lessons is None else load_course(lessons, rules.game)[1]
    widget = CourseWidget(rules, course)
    if notice := widget.session.notice:
        raise WorkbenchError(notice.text)
    return widget


class CoursePage(LiveHtml):
    def __init__(self, rules: RuleSet, course: Course, first: int = 0) -> None:
        self.tutor = tutor = Tutor(rules, course)
        self.session = session = tutor.session
        tutor.begin(first)
        self.card, self.table = LessonCard(tutor), TablePanel(tutor, learning=True)
        self.tabs = Tabs(session, {LOG: lambda _: LogPanel(tutor), RULEBOOK: RulebookPanel})
        side = h.div(".wb-column")[h.div(".wb-box")[self.card], self.tabs, Banner(session)]
        super().__init__([Steps(tutor), h.div(".wb-body")[self.table, side]])
        self.classes = "wb-bench wb-course"
        session.watch(lambda: self.tabs.select(LOG), "game")
        session.watch(lambda: session.wanted_rule and self.tabs.select(RULEBOOK), "rule")

    def close(self) -> None:
        self.session.close()


class CourseWidget(Window):
    """Public: `contents`."""

    def __init__(self, rules: RuleSet, course: Course) -> None:
        self.page = CoursePage(rules, course)
        self.tutor, self.session = self.page.tutor, self.page.session
        super().__init__(self.page)

    def contents(self) -> str:
        """Each lesson's title, with the reason if these rules do not let it be solved."""
        lines = []
        for place, lesson in enumerate(self.tutor.course.lessons):
            obstacle = self.tutor.prepared(place).obstacle
            lines.append(f"{place + 1}. {lesson.title}" + f": {obstacle}" * bool(obstacle))
        return "\n".join([*lines, f"Then: {FINALE.lower()} against gentle bots."])

    def close(self) -> None:
        self.page.close()
        super().close()

    def __repr__(self) -> str:
        tutor = self.tutor
        return f"<Course: {tutor.variant.game.name}, {len(tutor.course.lessons)} lessons>"
