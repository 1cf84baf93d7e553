"""The workbench for one game: the header, the table, and a place beside it."""

import htpy as h

from workbench.screen.live_html import LiveHtml

from .analyse.example import ExampleBar
from .core.session import Session
from .files.autosaver import Autosaver
from .guide import Guide
from .header import Header
from .learner import LearnerBar
from .places import PLAY, Places
from .play.controller import Play
from .play.place import LOG
from .play.table import TablePanel
from .widgets.banner import Banner
from .widgets.window import RESIZE


class Bench(LiveHtml):
    def __init__(self, session: Session, picker: LiveHtml) -> None:
        self.session, self.play = session, Play(session, undo_leaves_game=True)
        self.table, self.places = TablePanel(self.play), Places(self.play)
        self.banner, self.autosaver = Banner(session), Autosaver(session)
        self.example = ExampleBar(session, self._show_log)
        self.learner = LearnerBar(session)
        self.guide = Guide(session, self.places, self._ring)
        after = self.guide.button, RESIZE
        self.header = Header(self.play, self.places, picker, self.autosaver.state, after)
        super().__init__()
        self.classes = "wb-bench"
        session.watch(self.paint, "place")

    def _ring(self, target: str) -> None:
        self.classes = "wb-bench" + f" wb-ring-{target}" * bool(target)

    def _show_log(self) -> None:
        self.session.show_place(PLAY)
        self.places.play.tabs.select(LOG)

    def paint(self) -> None:
        beside = self.autosaver, self.guide, self.places, self.learner, self.example, self.banner
        side = h.div(".wb-column.wb-side")[beside]
        self.html = self.session.cover or [self.header, h.div(".wb-body")[self.table, side]]
