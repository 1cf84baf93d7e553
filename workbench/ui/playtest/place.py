"""The Playtest place: print or share a variant, and bring back what happened in its games."""

from ..core.session import Session
from ..widgets.boxes import Tabs
from .printer import Printer
from .results import ResultsPanel
from .returns import ReturnsPanel
from .sharer import Sharer

FEEDBACK = "Feedback"


class PlaytestPlace(Tabs):
    def __init__(self, session: Session) -> None:
        makers = {"Print a kit": Printer, "Share": Sharer, FEEDBACK: ReturnsPanel}
        super().__init__(session, {**makers, "Results": ResultsPanel})
        session.watch(self._take_returned, "returned")

    def _take_returned(self) -> None:
        while self.session.returned:
            self.select(FEEDBACK).receive_file(self.session.returned.pop(0))
