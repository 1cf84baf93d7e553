"""`learn`: a game's lessons on the live board, ending in a game against gentle bots."""


from workbench.engine.rulesets.registry import GameSource
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.atomic import FilePath
from workbench.teach.lessons.course import Course, course_of, load_course

from ..widgets.boxes import Box
from ..play.board import BoardPanel
from ..play.choices import ChoicesPanel
from ..play.log import LogPanel
from ..play.players import CardsPanel, PlayersPanel
from ..widgets.banner import Banner
from ..widgets.boxes import column, row, show_if, styled
from ..widgets.cleanup import close_parts
from workbench.screen.components import tab_bar
from workbench.screen.live_html import LiveHtml
from .lesson_card import FINALE, LessonCard, Steps
from .rulebook import RulebookPanel
from .tutor import Tutor

TABLE, RULEBOOK = "Table", "Rulebook"
_BOARD, _COMPACT_BOARD = 540, 380


def learn(game: GameSource | RuleSet, lessons: FilePath | None = None) -> "CourseWidget":
    """A game's course, under its default rules or a variant. `lessons` is a course of your own."""
    rules = game if isinstance(game, RuleSet) else RuleSet.default(game)
    course = course_of(rules.game) if lessons is None else load_course(lessons, rules.game)[1]
    widget = CourseWidget(rules, course)
    if notice := widget.session.notice:
        raise WorkbenchError(notice.text)
    return widget


class CourseWidget(Box):
    """Public: `contents`. `compact` stacks it in one narrow column."""

    def __init__(
        self, rules: RuleSet, course: Course, first: int = 0, compact: bool = False
    ) -> None:
        self.tutor = tutor = Tutor(rules, course)
        self.session = session = tutor.session
        tutor.begin(first)
        self.card, self.choices = LessonCard(tutor), ChoicesPanel(tutor)
        self.board = BoardPanel(tutor, _COMPACT_BOARD if compact else _BOARD)
        self.rulebook: RulebookPanel | None = None
        self._bar = LiveHtml(tab=session.safely(self._turn_to))
        self._table = column([PlayersPanel(tutor, seating=False), LogPanel(tutor)])
        self._side = column([], "wb-scroll", flex="1", min_height="0")

        asking = column([self.choices], "wb-scroll", "wb-asking")
        playing = [self.card, asking, CardsPanel(tutor)]
        if compact:
            body = column([*playing, self.board, self._bar, self._side])
        else:
            spread = [] if session.scene.board.cells else [playing.pop()]
            left = column([self.board, *spread], width=f"{_BOARD + 6}px", flex="none")
            middle = column(playing, "wb-column", "wb-scroll", flex="1.2 1 360px")
            side = column([self._bar, self._side], "wb-column", flex="1 1 300px")
            body = row([left, middle, side], "wb-columns")
        super().__init__([Steps(tutor), Banner(session), body])
        styled(self, "wb-shell", "wb-course", *["wb-compact"] * compact)
        session.watch(lambda: self._turn_to(TABLE), "game")
        session.watch(lambda: self._turn_to(RULEBOOK) if session.wanted_rule else None, "rule")
        session.watch(self._hide_what_is_idle, "match")

    def contents(self) -> str:
        """Each lesson's title, with the reason if these rules do not let it be solved."""
        lines = []
        for place, lesson in enumerate(self.tutor.course.lessons):
            obstacle = self.tutor.prepared(place).obstacle
            lines.append(f"{place + 1}. {lesson.title}" + f": {obstacle}" * bool(obstacle))
        return "\n".join([*lines, f"Then: {FINALE.lower()} against gentle bots."])

    def close(self) -> None:
        if self.comm is not None:
            close_parts(self)
        super().close()

    def _hide_what_is_idle(self) -> None:
        show_if(self.choices, self.tutor.can_play)
        show_if(self.board, self.tutor.in_finale or self.tutor.attempt)

    def _turn_to(self, title: str) -> None:
        if title == RULEBOOK:
            self.rulebook = self.rulebook or RulebookPanel(self.session)
            self.rulebook.on_show()
        elif self.rulebook:
            self.rulebook.on_hide()
        self._side.children = [self.rulebook if title == RULEBOOK else self._table]
        self._bar.html = tab_bar([TABLE, RULEBOOK], title)

    def __repr__(self) -> str:
        tutor = self.tutor
        return f"<Course: {tutor.variant.game.name}, {len(tutor.course.lessons)} lessons>"
