"""The Playtest tab: print a variant's kit, and bring back what happened at the table."""

import ipywidgets as w

from ..core.session import Session
from .printer import Printer
from .results import ResultsPanel


class PlaytestPanel(w.VBox):
    def __init__(self, session: Session) -> None:
        self.printer, self.results = Printer(session), ResultsPanel(session)
        super().__init__([self.printer, self.results])

    def on_show(self) -> None:
        self.results.show(True)

    def on_hide(self) -> None:
        self.results.show(False)
