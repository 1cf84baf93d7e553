"""`learn`: a game's course as a widget."""

from pathlib import Path

from workbench.engine.rulesets.registry import GameSource
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.atomic import FilePath, as_path
from workbench.teach.lessons.course import Course, course_file, course_of, load_course
from workbench.teach.lessons.progress import mark

from ..widgets.window import Window
from .course import CoursePage
from .lesson_card import FINALE
from .tutor import Tutor


def learn(game: GameSource | RuleSet, lessons: FilePath | None = None) -> "CourseWidget":
    """A game's course, under its default rules or a variant. `lessons` is a course of your own."""
    rules = game if isinstance(game, RuleSet) else RuleSet.default(game)
    course = course_of(rules.game) if lessons is None else load_course(lessons, rules.game)[1]
    path = None if lessons is None else as_path(lessons).resolve()
    widget = CourseWidget(rules, course, None if path == course_file(rules.game) else path)
    if notice := widget.session.notice:
        raise WorkbenchError(notice.text)
    return widget


class CourseWidget(Window):
    """Public: `contents`."""

    def __init__(self, rules: RuleSet, course: Course, path: Path | None = None) -> None:
        self.page = CoursePage(Tutor(rules, course), remembered_as=mark(rules.game.name, str(path)))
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
