"""The workbench for one game: board, play and tabs, side by side."""

from typing import Any

import htpy as h
import ipywidgets as w

from workbench.errors import WorkbenchError

from .core.session import Session
from .play.board import SIZE, BoardPanel
from .play.choices import ChoicesPanel
from .play.controller import Play
from .play.log import LogPanel
from .play.players import CardsPanel, PlayersPanel
from .play.timeline import StepButtons, Timeline
from .tabs import Tabs
from .tweak.effect import EffectPanel
from .tweak.panel import RulesPanel
from .widgets.banner import Banner
from .widgets.boxes import button, column, on_value, row, set_quietly, show_if, styled
from .widgets.elements import field
from .widgets.live_html import LiveHtml


class GameBar(w.HBox):
    """The deal, the earlier games and what the board shows."""

    def __init__(self, play: Play, picker: Any) -> None:
        self.play, self.session, safely = play, play.session, play.session.safely
        self.seed = styled(LiveHtml(seed=safely(self._type_seed)), "wb-seed")
        self.games = w.Dropdown(tooltip="Games that were put aside", layout={"width": "74px"})
        self.layers = w.Dropdown(description="Heatmap", layout={"width": "215px"})
        self.hands = w.Checkbox(description="Open hands", indent=False, layout={"width": "auto"})
        on_value(self.games, safely(lambda place: self.session.open(self.session.earlier[place])))
        on_value(self.layers, safely(self._show_layer))
        on_value(self.hands, safely(self.session.show_hands))
        self.new_game = button("New game", safely(self._deal), "Deal again. This game is kept.")
        super().__init__([picker, self.new_game, self.seed, self.games, self.layers, self.hands])
        styled(self, "wb-row")
        self.session.watch(self.paint, "game", "rules")
        self.session.watch(lambda: set_quietly(self.hands, value=self.session.open_hands), "match")

    def paint(self) -> None:
        session, layers = self.session, tuple(self.session.layers())
        self.seed.html = h.label["Seed ", field(session.match.seed, "seed")]
        layer = session.layer if session.layer in layers else next(iter(layers), None)
        set_quietly(self.layers, options=layers, value=layer)
        show_if(self.layers, len(layers) > 1)
        earlier = (
            (f"Seed {match.seed}, {match.rules.players} players, turn {match.turns}", place)
            for place, match in enumerate(session.earlier)
        )
        set_quietly(self.games, options=(("Games", -1), *earlier), value=-1)
        show_if(self.games, session.earlier)

    def _deal(self, seed: int | None = None) -> None:
        self.session.new_game(seed)
        self.play.let_bots_reply()

    def _type_seed(self, typed: str) -> None:
        try:
            seed = int(typed)
        except ValueError:
            raise WorkbenchError(f'A seed is a whole number, not "{typed[:60]}".') from None
        self._deal(seed)

    def _show_layer(self, layer: str) -> None:
        self.session.layer = layer
        self.play.hide_hint()


class Bench(w.VBox):
    def __init__(self, session: Session, picker: Any) -> None:
        from .files.autosaver import Autosaver

        self.session, self.play = session, Play(session, undo_leaves_game=True)
        self.banner = Banner(session)
        self.board, self.choices = BoardPanel(self.play), ChoicesPanel(self.play)
        self.players, self.cards = PlayersPanel(self.play), CardsPanel(self.play)
        self.bar, self.steps = GameBar(self.play, picker), StepButtons(self.play)
        self.timeline, self.moves = Timeline(self.play), LogPanel(self.play)
        self.rules, self.effect = RulesPanel(session), EffectPanel(session)

        parts = {"wb-asking": self.choices, "wb-holding": self.cards, "wb-telling": self.moves}
        # Without a board, the cards take its place.
        spread = []
        if not session.scene.board.cells:
            spread = [column([parts.pop("wb-holding")], "wb-scroll", height=f"{SIZE}px")]
        left = column([self.board, *spread, self.timeline], width=f"{SIZE + 6}px", flex="none")
        scrolling = [column([panel], "wb-scroll", name) for name, panel in parts.items()]
        middle = column([self.players, *scrolling], "wb-column", flex="1 1 320px")
        outcome = column([self.rules.changed, self.effect], "wb-outcome")
        tweak = column([self.rules, outcome], flex="1", min_height="0")
        self.tabs = Tabs(session, tweak, lambda wide: show_if(middle, not wide))
        styled(self.tabs, "wb-column").layout.flex = "1 1 420px"
        self.autosaver = Autosaver(session)
        top = row([self.bar, self.steps], justify_content="space-between")
        columns = row([left, middle, self.tabs], "wb-columns")
        super().__init__([top, self.autosaver, self.banner, columns])
        styled(self, "wb-bench")
