"""The Tweak place: the verdict over the values."""

import htpy as h

from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from .changes import BaselineMenu
from .effect import PositionPanel
from .estimate import EstimatePanel
from .panel import RulesPanel
from .replays import ReplayPanel


class TweakPlace(LiveHtml):
    """All three effects compare the session's baseline with its variant, and nothing else."""

    def __init__(self, session: Session) -> None:
        self.pair, self.estimate = BaselineMenu(session), EstimatePanel(session)
        self.position, self.moves = PositionPanel(session), ReplayPanel(session)
        self.rules = RulesPanel(session)
        self.on_show, self.on_hide = self.estimate.on_show, self.estimate.on_hide
        effects = h.section(".wb-box.wb-column.wb-effect.wb-scrolls", aria_label="Verdict")[
            h.div(".wb-line.wb-pair")[self.pair, self.estimate.settings],
            self.estimate,
            h.div(".wb-outcome")[h.span["On the table"], h.div(".wb-rescored")[self.position]],
            h.div(".wb-outcome")[h.span["This game"], h.div(".wb-replayed")[self.moves]],
            h.div(".wb-outcome")[h.span["Bots"], h.div(".wb-tried")[self.estimate.tried]],
        ]
        super().__init__([effects, self.rules])
