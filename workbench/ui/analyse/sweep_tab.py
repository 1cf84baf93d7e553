"""The Sweep tab: sweeps to a curve or a heatmap, and tuning to goals."""

import ipywidgets as w

from ..core.session import Session
from ..widgets.boxes import show_if, styled
from ..widgets.elements import tab_bar
from ..widgets.live_html import LiveHtml
from .sweep import SweepView
from .tune import TuneView


class SweepPanel(w.VBox):
    def __init__(self, session: Session) -> None:
        self.sweeper, self.tuner = SweepView(session), TuneView(session)
        self._views = {"Sweep values": self.sweeper, "Tune to goals": self.tuner}
        self.bar = LiveHtml(tab=session.safely(self.select))
        super().__init__([self.bar, *self._views.values()])
        styled(self, "wb-sweeps")
        self.select(next(iter(self._views)))

    def select(self, title: str) -> None:
        self.bar.html = tab_bar(self._views, title)
        for other, view in self._views.items():
            show_if(view, other == title)
