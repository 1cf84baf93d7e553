"""The workbench for one game: the header, the table, and a place beside it."""

from collections.abc import Callable
from typing import Any

import htpy as h

from workbench.files.atomic import FilePath
from workbench.files.sheets.reader.reading import SheetSource
from workbench.screen.live_html import LiveHtml

from .analyse.example import ExampleBar
from .files.autosaver import Autosaver
from .guide import Guide
from .header import Header
from .learner import LearnerBar
from .links.following import Links
from .links.notices import LinkAlerts
from .places import FILES, PLAY, Places
from .play.controller import Play
from .play.place import LOG, SET_UP
from .play.table import TablePanel
from .widgets.banner import Banner
from .widgets.transfer import Transfer
from .widgets.window import RESIZE


class Bench(LiveHtml):
    def __init__(self, links: Links, picker: LiveHtml) -> None:
        self.links, session = links, links.session
        self.session, self.play = session, Play(session, undo_leaves_game=True)
        self.table, self.places = TablePanel(self.play), Places(self.play, links)
        self.banner, self.autosaver = Banner(session), Autosaver(session)
        self.example = ExampleBar(session, self._show_log)
        self.learner, self.alerts = LearnerBar(session), LinkAlerts(links, self._ask)
        self.guide = Guide(session, self.places, self._ring)
        self.catchers = [
            Transfer(session, opened=self._open_file, catches="one"),
            Transfer(session, opened=session.take_returned, catches="many"),
        ]
        after = self.guide.button, RESIZE
        self.header = Header(self.play, self.places, picker, self.autosaver.state, after)
        super().__init__()
        self.classes = "wb-bench"
        session.watch(self.paint, "place")

    def begin(self) -> None:
        """Start the work that is worth doing only once someone is looking."""
        self.places.tweak.estimate.begin()
        self.learner.begin()

    def take_over(self, old: "Bench") -> None:
        """Stand in for the bench of the game's earlier code."""
        self.autosaver.take_over(old.autosaver)
        self.guide.take_over(old.guide)
        self.learner.take_over(old.learner)
        self.places.tweak.take_over(old.places.tweak)
        self.session.show_place(old.places.place)
        if old.session.overlay:
            self.places.play.tabs.select(SET_UP).edit()

    def _ask(self, sheet: SheetSource[Any], go_on: Callable[[], object]) -> None:
        self.session.show_place(FILES)
        self.places.panel(FILES).opening.ask(sheet, go_on)

    def _open_file(self, path: FilePath) -> None:
        self.session.show_place(FILES)
        self.places.panel(FILES).opening.read(path)

    def _ring(self, target: str) -> None:
        self.classes = "wb-bench" + f" wb-ring-{target}" * bool(target)

    def _show_log(self) -> None:
        self.session.show_place(PLAY)
        self.places.play.tabs.select(LOG)

    def paint(self) -> None:
        beside = self.autosaver, self.guide, self.places, self.learner, self.example
        side = h.div(".wb-column.wb-side")[beside, self.alerts, self.banner]
        body = h.div(".wb-body")[self.table, side]
        self.html = self.session.cover or [self.header, body, self.catchers]
