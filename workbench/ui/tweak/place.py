"""The Tweak place: the verdict over the values."""

import htpy as h

from workbench.screen.live_html import LiveHtml

from ..links.following import Links
from ..links.notices import SaveStrip
from .changes import BaselineMenu
from .effect import PositionPanel
from .estimate import EstimatePanel
from .panel import RulesPanel
from .replays import ReplayPanel


class TweakPlace(LiveHtml):
    """All three effects compare the session's baseline with its variant, and nothing else."""

    def __init__(self, links: Links) -> None:
        session, self.saved = links.session, SaveStrip(links)
        self.pair, self.estimate = BaselineMenu(session), EstimatePanel(session, links.note_failure)
        self.position, self.moves = PositionPanel(session), ReplayPanel(links)
        self.rules = RulesPanel(session)
        self.on_show, self.on_hide = self.estimate.on_show, self.estimate.on_hide
        effects = h.section(".wb-box.wb-column.wb-effect.wb-scrolls", aria_label="Verdict")[
            self.saved,
            h.div(".wb-line.wb-pair")[self.pair, self.estimate.settings],
            self.estimate,
            h.div(".wb-outcome")[h.span["On the table"], h.div(".wb-rescored")[self.position]],
            h.div(".wb-outcome")[h.span["This game"], h.div(".wb-replayed")[self.moves]],
            h.div(".wb-outcome")[h.span["Bots"], h.div(".wb-tried")[self.estimate.tried]],
        ]
        super().__init__([effects, self.rules])

    def take_over(self, old: "TweakPlace") -> None:
        self.estimate.take_over(old.estimate)
        if old.rules.section in self.rules.sections:
            self.rules.open_section(old.rules.section)
        if old.rules.query:
            self.rules.find(old.rules.query)
