"""The Playtest place: print a variant's kit, and bring back what happened at the table."""

from ..core.session import Session
from ..widgets.boxes import Tabs
from .printer import Printer
from .results import ResultsPanel


class PlaytestPlace(Tabs):
    def __init__(self, session: Session) -> None:
        super().__init__(session, {"Print a kit": Printer, "Results": ResultsPanel})
