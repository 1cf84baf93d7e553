"""The tabs beside the board. Each panel is imported and built when it is first opened."""

import dataclasses
import importlib
from collections.abc import Callable
from typing import Any

import ipywidgets as w

from .core.session import Session
from .widgets.boxes import column, show_if, styled
from .widgets.elements import tab_bar
from .widgets.live_html import LiveHtml

TWEAK, RULEBOOK = "Tweak", "Rulebook"


@dataclasses.dataclass(frozen=True)
class TabEntry:
    module: str
    panel: str
    wide: bool = True
    """Whether it also takes the room of the players, choices and log."""


TABS = {
    "Edit": TabEntry("files.edit", "EditPanel", wide=False),
    RULEBOOK: TabEntry("teach.rulebook", "RulebookPanel", wide=False),
    "Report": TabEntry("analyse.report", "ReportPanel"),
    "Sweep": TabEntry("analyse.sweep_tab", "SweepPanel"),
    "Files": TabEntry("files.panel", "FilesPanel"),
    "Playtest": TabEntry("playtest.panel", "PlaytestPanel"),
    "Lesson": TabEntry("teach.lesson_maker", "LessonMakerPanel", wide=False),
}


class Tabs(w.VBox):
    def __init__(self, session: Session, tweak: Any, widen: Callable[[bool], None]) -> None:
        self.session, self._widen = session, widen
        self.title = TWEAK
        self.panels: dict[str, Any] = {TWEAK: tweak}
        self._pages: dict[str, Any] = {TWEAK: tweak}
        self.bar = LiveHtml(tab_bar([TWEAK, *TABS], TWEAK), tab=session.safely(self.select))
        super().__init__([styled(self.bar, "wb-main-tabs"), tweak])
        session.watch(lambda: session.wanted_rule and self.select(RULEBOOK), "rule")

    def select(self, title: str) -> Any:
        """Show a tab, and return its panel."""
        if title not in self.panels:
            tab = TABS[title]
            module = importlib.import_module(f"{__package__}.{tab.module}")
            self.panels[title] = getattr(module, tab.panel)(self.session)
            self._pages[title] = column([self.panels[title]], "wb-scroll", flex="1", min_height="0")
            self.children = [self.bar, *self._pages.values()]
        if title != self.title:
            self._tell(self.title, "on_hide")
            self.title = title
            for other, page in self._pages.items():
                show_if(page, other == title)
            self._widen(title != TWEAK and TABS[title].wide)
            self.bar.html = tab_bar([TWEAK, *TABS], title)
            self._tell(title, "on_show")
        return self.panels[title]

    def _tell(self, title: str, event: str) -> None:
        if callback := getattr(self.panels[title], event, None):
            callback()
