"""The table: the board or the zones, beside the seats, over the decision."""

import htpy as h

from workbench.screen.live_html import LiveHtml
from workbench.screen.table.board import INSPECTOR

from .board import BoardPanel
from .choices import ChoicesPanel
from .controller import Play
from .players import PlayersPanel
from .timeline import StepButtons, Timeline


class TablePanel(LiveHtml):
    """A learner's table has no hint, timeline or step buttons, and its seats cannot be changed."""

    def __init__(self, play: Play, learning: bool = False) -> None:
        self.board, self.choices = BoardPanel(play, hints=not learning), ChoicesPanel(play)
        self.players = PlayersPanel(play, seating=not learning)
        self.timeline = None if learning else Timeline(play)
        self.steps = None if learning else StepButtons(play)
        beside = h.div(".wb-column")[
            self.players, self.board.key, INSPECTOR, self.timeline, self.steps
        ]
        stage = h.section(".wb-box.wb-stage", aria_label="Table")[self.board, beside]
        super().__init__([stage, self.choices])
        self.classes = "wb-column wb-table"
