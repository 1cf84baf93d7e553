"""The Play place: the news and the log, or a position being set up."""

from typing import Any

import htpy as h

from workbench.kit import plural
from workbench.screen.components import link
from workbench.screen.live_html import LiveHtml

from ..widgets.boxes import Box, Tabs
from .controller import Play
from .log import LogPanel, NewsPanel

LOG, SET_UP = "What happened", "Set up a position"


class Preface(LiveHtml):
    """What the log leaves out, or gives away."""

    def __init__(self, play: Play) -> None:
        self.play, session = play, play.session
        super().__init__(
            end=session.safely(lambda: play.go_to(session.match.now.line()[-1])),
            hide=session.safely(lambda: session.show_hands(False)),
        )
        session.watch(self.paint, "match")

    def paint(self) -> None:
        session, now = self.play.session, self.play.session.match.now
        later = now.line()[-1].state.turns - now.state.turns
        secrets = (event.insiders for moment in now.past() for event in moment.events)
        said = h.p(".wb-small.wb-soft")
        self.html = [
            later > 0
            and said[
                f"The game goes on for {plural(later, 'more turn')}. ", link("Go to its end", "end")
            ],
            bool(session.open_hands and self.play.seated and any(secrets))
            and said["You can see everyone's secrets. ", link("Hide them", "hide")],
        ]


class PlayPlace(Box):
    def __init__(self, play: Play, editor: Any) -> None:
        self.news, self.preface, self.log = NewsPanel(play), Preface(play), LogPanel(play)
        self.tabs = Tabs(
            play.session, {LOG: lambda _: Box([self.preface, self.log]), SET_UP: editor}
        )
        self.on_show, self.on_hide = self.tabs.on_show, self.tabs.on_hide
        super().__init__([self.news, self.tabs])
