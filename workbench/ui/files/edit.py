"""Setting up a position: clicks on the board place pieces, and a form sets the rest."""

import functools
import itertools

import htpy as h

from workbench.files.position_editor import Editor
from workbench.screen.components import GAP, action, chip, line, remarks, sign, soft, spaced
from workbench.screen.live_html import LiveHtml

from ..core.session import Overlay, Session
from .odds import Odds
from .open_form import OpenForm
from .position_form import PositionForm
from .save_form import POSITION, SaveForm


class EditPanel(LiveHtml):
    """Edits go straight into the match, so every other panel and the autosave see them."""

    def __init__(self, session: Session) -> None:
        self.session, self._editor = session, Editor(session.match)
        if session.game.position is None:
            super().__init__(remarks("To edit positions, give this game a Position class."))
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
        self.opening = OpenForm(session, "A position that was saved or typed")
        self.saving = SaveForm(session, only=POSITION)
        files = h.section(".wb-part")[h.h4["Save or open a position"], self.saving, self.opening]
        super().__init__([self.toolbar, self.form, files])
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
        odds = action("Who wins from here?", "odds")
        if not self.editing:
            hidden = self.session.look.viewers is not None
            self.toolbar.html = [
                line(action("Edit this position", "edit", main=True), not hidden and odds),
                remarks("Editing shows every hand, and who is likely to win with them." * hidden),
                self.odds,
            ]
            self.form.html = None
            return
        players = [
            self._chip("player", seat, spaced(sign(self.session.game, seat), name))
            for seat, name in enumerate(self.session.match.names)
        ]
        tools = self._tools()
        undo = action("Undo edit", "undo", disabled=not self.editor.can_undo)
        self.toolbar.html = [
            line(action("Play from here", "play", main=True), odds, GAP, undo),
            self.odds,
            tools and h.section(".wb-part")[
                h.h4["On the board"], remarks("Pick a player and a tool, then click the board."),
                _chips("Player", players), tools,
            ],
        ]  # fmt: skip
        self.form.paint()

    def _tools(self) -> list[h.Node]:
        """Tools such as "Tile: Hazard" stand together, after the words that they share."""
        tools = self.editor.tools()
        heads = [tool.rpartition(": ")[0] for tool in tools]

        def head(tool: str) -> str:
            found = tool.rpartition(": ")[0]
            return found if heads.count(found) > 1 else ""

        return [
            _chips(
                name or "Tool", [self._chip("tool", x, x.removeprefix(f"{name}: ")) for x in some]
            )
            for name, some in itertools.groupby(tools, head)
        ]

    def _chip(self, name: str, value: object, label: h.Node) -> h.Node:
        spoken = value if isinstance(value, str) else None
        return chip(label, getattr(self, name) == value, name, value, aria_label=spoken)

    def _pick(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.paint()


def _chips(title: str, chips: h.Node) -> h.Node:
    group = h.div(".wb-chips", role="group", aria_label=title, data_arrows=True)
    return h.div(".wb-titled")[soft(title), group[chips]]
