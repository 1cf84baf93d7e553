"""The Analyse place: the balance report, sweeps, and tuning to goals."""

from collections.abc import Callable
from typing import Any

from ..core.session import Session
from ..widgets.boxes import Tabs
from .questions.cards import CardsPanel
from .questions.exploits import ExploitsPanel
from .questions.levers import LeversPanel
from .report import ReportPanel
from .sweep import SweepView
from .tune import TuneView


class AnalysePlace(Tabs):
    def __init__(self, session: Session) -> None:
        makers: dict[str, Callable[[Session], Any]] = {
            "Report": ReportPanel,
            "Cards": CardsPanel,
            "Levers": lambda session: LeversPanel(session, self.select),
            "Exploits": ExploitsPanel,
            "Sweep": SweepView,
            "Tune": TuneView,
        }
        super().__init__(session, makers)
