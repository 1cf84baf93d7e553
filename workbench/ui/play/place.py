"""The Play place: the news and the log, or a position being set up."""

from typing import Any

from ..core.session import Session
from ..widgets.boxes import Box, Tabs
from .controller import Play
from .log import LogPanel, NewsPanel

LOG, SET_UP = "What happened", "Set up a position"


class PlayPlace(Box):
    def __init__(self, play: Play, editor: Any) -> None:
        self.news, self.log = NewsPanel(play), LogPanel(play)
        self.tabs = Tabs(play.session, {LOG: self._log, SET_UP: editor})
        self.on_show, self.on_hide = self.tabs.on_show, self.tabs.on_hide
        super().__init__([self.news, self.tabs])

    def _log(self, session: Session) -> LogPanel:
        return self.log
