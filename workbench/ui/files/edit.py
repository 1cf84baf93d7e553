"""Edit mode: clicks on the board place pieces, and a form sets the rest."""

import functools

import htpy as h

from workbench.files.position_editor import Editor
from workbench.screen.components import action, remarks, sign, spaced
from workbench.screen.live_html import LiveHtml

from ..core.session import Overlay, Session
from ..widgets.boxes import Box
from .odds import Odds
from .open_form import OpenForm
from .position_form import PositionForm
from .save_form import POSITION, SaveForm


class EditPanel(Box):
    """Edits go straight into the match, so every other panel and the autosave see them."""

    def __init__(self, session: Session) -> None:
        self.session, self._editor = session, Editor(session.match)
        if session.game.position is None:
            super().__init__([LiveHtml(h.p["To edit positions, give this game a Position class."])])
            return
        self.tool, self.player = next(iter(self.editor.tools()), ""), 0
        safely = session.safely
        self.odds, self.form = Odds(session), PositionForm(session, lambda: self.editor)
        self.toolbar = LiveHtml(
            tool=safely(functools.partial(self._pick, "tool")),
            player=safely(functools.partial(self._pick, "player")),
            undo=safely(self.undo), play=safely(self.on_hide), edit=safely(self.edit),
            odds=safely(self.odds.ask),
        )  # fmt: skip
        self.opening = OpenForm(session, "Upload or drop a position")
        self.saving = SaveForm(session, only=POSITION)
        super().__init__([self.toolbar, self.odds, self.form, self.opening, self.saving])
        session.watch(self.paint, "match")

    @property
    def editing(self) -> bool:
        return self.session.overlay is not None

    @property
    def editor(self) -> Editor:
        if self._editor.match is not self.session.match:
            self._editor = Editor(self.session.match)
        return self._editor

    def on_show(self) -> None:
        """Editing shows every hand, so with hands hidden it waits to be asked."""
        if self.session.look.viewers is None:
            self.edit()

    def edit(self) -> None:
        session = self.session
        if session.game.position:
            session.overlay = Overlay(self.click)
            session.changed("game", "match")  # "game" stops any bots that are playing.

    def on_hide(self) -> None:
        if self.editing:
            self.session.overlay = None
            self.session.changed("match")

    def click(self, cell: int) -> None:
        self.editor.click(self.tool, min(self.player, self.session.match.rules.players - 1), cell)
        self.session.changed("match")

    def undo(self) -> None:
        self.editor.undo()
        self.session.changed("match")

    def paint(self) -> None:
        line, odds = h.div(".wb-line"), action("Who wins from here?", "odds")
        if not self.editing:
            if self.session.look.viewers is not None:
                odds = "Editing shows every hand, and who is likely to win with them."
            self.toolbar.html = line[action("Edit this position", "edit", main=True), odds]
            self.form.html = None
            return
        players = [
            self._toggle("player", seat, spaced(sign(self.session.game, seat), name))
            for seat, name in enumerate(self.session.match.names)
        ]
        tools = [self._toggle("tool", tool, tool) for tool in self.editor.tools()]
        undo = action("Undo edit", "undo", disabled=not self.editor.can_undo)
        advice = remarks("Pick a player and a tool, then click the board.")
        self.toolbar.html = [
            line[action("Play from here", "play", main=True), odds, undo],
            tools and [advice, line[players], line[tools]],
        ]
        self.form.paint()

    def _toggle(self, name: str, value: object, label: h.Node) -> h.Node:
        return action(label, name, value, aria_pressed=str(getattr(self, name) == value).lower())

    def _pick(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.paint()
