"""The Analyse place: the balance report, sweeps, and tuning to goals."""

from ..core.session import Session
from ..widgets.boxes import Tabs
from .report import ReportPanel
from .sweep import SweepView
from .tune import TuneView


class AnalysePlace(Tabs):
    def __init__(self, session: Session) -> None:
        super().__init__(session, {"Report": ReportPanel, "Sweep": SweepView, "Tune": TuneView})
