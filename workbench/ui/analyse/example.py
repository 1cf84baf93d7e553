"""An example game on the table: what it shows, its log, and the way back."""

from collections.abc import Callable

import htpy as h

from workbench.screen.components import action, callout, line
from workbench.screen.live_html import LiveHtml

from ..core.examples import told
from ..core.session import Session


class ExampleBar(LiveHtml):
    """It stands under every place for as long as the example is on the table."""

    def __init__(self, session: Session, show_log: Callable[[], object]) -> None:
        self.session, safely = session, session.safely
        super().__init__(back=safely(session.go_home), log=safely(show_log))
        session.watch(self.paint, "rules")

    def paint(self) -> None:
        if self.session.home is None:
            self.html = None
            return
        caption, story = told.get(self.session.match, ("", ()))
        buttons = line(
            action("Back to your game", "back", main=True),
            caption and action("Read its log", "log"),
        )
        self.html = callout(
            caption or "Your own game is put aside.", h.p(".wb-small")[" ".join(story)], buttons,
            tone="task", role="status", data_key="example",
        )  # fmt: skip
