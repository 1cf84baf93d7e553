"""A shared page's Play tab: the table with its log, or else the form for a new game."""

import htpy as h

from workbench.engine.play import history
from workbench.screen.components import GAP, action, box, line, link, remarks
from workbench.screen.live_html import LiveHtml

from ..play.log import NewsPanel
from ..play.table import TablePanel
from ..widgets.banner import Banner
from .comments import CommentBox, CommentedLog, move_words
from .guest import FEEDBACK
from .new_game import NewGameForm
from .sitting import Sitting


class PlayTab(LiveHtml):
    """It is laid out as a course is, and so fits a phone."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.session = sitting, sitting.session
        session, safely = self.session, self.session.safely
        self.form, self.banner = NewGameForm(sitting), Banner(session)
        self.buttons = LiveHtml(
            undo=safely(sitting.undo), comment=safely(lambda: self.comment.open()),
            again=safely(sitting.play_again), feedback=lambda: sitting.guest.go_to(FEEDBACK),
            log=lambda: self.reveal(".wb-course-log > h3"),
        )  # fmt: skip
        self.comment = CommentBox(sitting)
        self._table: h.Node = None
        super().__init__()
        self.classes = "wb-bench wb-course"
        session.watch(self.paint, "place")
        session.watch(self._paint_buttons, "match")

    def paint(self) -> None:
        if self.sitting.choosing:
            self.form.paint()
            self.html = h.div(".wb-fill")[h.div(".wb-leaf")[box(self.form), self.banner]]
        else:
            self.html = self._table = self._table or self._laid_table()

    def _laid_table(self) -> h.Node:
        """The hidden match of a page that has just opened is never drawn."""
        sitting = self.sitting
        log = CommentedLog(sitting, self.comment.open)
        table, news = TablePanel(sitting, learning=True), NewsPanel(sitting)
        told = box(
            h.h3["What happened"], remarks("Choose a move here to comment on it."), log,
            kind="wb-fill wb-course-log",
        )  # fmt: skip
        foot = h.div(".wb-course-foot")[self.comment, self.buttons, self.banner]
        return h.div(".wb-course-body")[h.div(".wb-column.wb-course-side")[foot, news, told], table]

    def _paint_buttons(self) -> None:
        sitting = self.sitting
        if self.comment.moment:
            self.buttons.html = None
            return
        onward = action("New game", "again")
        if self.session.match.over:
            onward = action("Send feedback", "feedback", main=True)
        undo = action("Undo", "undo", disabled=not sitting.undo_target)
        self.buttons.html = h.div(data_once=True)[
            self._lately(), line(undo, action("Comment", "comment"), GAP, onward)
        ]

    def _lately(self) -> h.Node:
        moves, alone = history.moves(self.session.match.now.past())[1:], self.sitting.seated
        others = (x for x in reversed(moves) if [x.player] != alone and x.moments[-1].ends_move)
        latest = next(others, None)
        said = move_words(self.session, latest) if latest else ""
        return h.div(".wb-lately.wb-soft")[h.span[said], link("What happened ↓", "log")]
