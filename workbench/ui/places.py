"""The places beside the table. Each is imported and built when it is first opened."""

import importlib
from collections.abc import Callable
from typing import Any

import htpy as h

from workbench.screen.components import GAP, action
from workbench.screen.live_html import LiveHtml

from .core.hub import PLAYTEST
from .core.session import Session
from .links.following import Links
from .play.controller import Play
from .play.place import PlayPlace
from .tweak.place import TweakPlace
from .widgets.boxes import Pages

PLAY, TWEAK, JOURNAL, FILES, RULEBOOK = "Play", "Tweak", "Journal", "Files", "Rulebook"
PLACES = (PLAY, TWEAK, "Analyse", "Teach", PLAYTEST)
SHEETS = (JOURNAL, FILES, RULEBOOK)
"""These open over a place, and closing one returns to it."""


def _later(module: str, panel: str, *more: object) -> Callable[[Session], Any]:
    return lambda x: getattr(importlib.import_module(module, __package__), panel)(x, *more)


class Places(Pages):
    """`Session.show_place` asks for one."""

    def __init__(self, play: Play, links: Links) -> None:
        session = play.session
        self.play = PlayPlace(play, _later(".files.edit", "EditPanel"))
        self.tweak = TweakPlace(links)
        makers: dict[str, Callable[[Session], Any]] = {
            PLAY: lambda _: self.play,
            TWEAK: lambda _: self.tweak,
            "Analyse": _later(".analyse.place", "AnalysePlace"),
            "Teach": _later(".teach.place", "TeachPlace"),
            PLAYTEST: _later(".playtest.place", "PlaytestPlace"),
            JOURNAL: _later(".files.journal", "JournalPanel"),
            FILES: _later(".files.panel", "FilesPanel", links),
            RULEBOOK: _later(".teach.rulebook", "RulebookPanel"),
        }
        super().__init__(session, makers)
        self.place = PLAY
        """The one that is open, or lies under a sheet."""
        self.handlers["close"] = session.safely(lambda: session.show_place(self.place))
        session.wanted_place = PLAY if session.rules == session.baseline else TWEAK
        session.watch(lambda: session.wanted_place and self.select(session.wanted_place), "place")
        session.watch(lambda: session.show_place(RULEBOOK) if session.wanted_rule else None, "rule")

    def paint(self) -> None:
        panel: LiveHtml = self.panels[self.title]
        if self.title in PLACES:
            self.place, self.html = self.title, panel
            return
        close = action("Close", "close", aria_label=f"Close {self.title}")
        self.html = h.section(".wb-box.wb-fill.wb-column.wb-tabbed", aria_label=self.title)[
            h.div(".wb-head.wb-sheet-title")[h.h3[self.title], GAP, close],
            h.div(".wb-fill")[panel],
        ]
