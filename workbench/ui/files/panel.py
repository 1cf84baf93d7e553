"""The Files tab."""

from pathlib import Path

import htpy as h

from workbench.documents.html import on_change
from workbench.screen.components import bullets, field
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..widgets.boxes import Box
from .open_form import OpenForm
from .save_form import SaveForm
from .shelf import Shelf


class FilesPanel(Box):
    def __init__(self, session: Session) -> None:
        self.session, self._shown = session, True
        self.shelf = Shelf(session)
        label = "Upload or drop a card sheet, a variant, a position or a saved game"
        self.opening = OpenForm(session, label, self.shelf.keep)
        self.saving = SaveForm(session, saved=self.on_show)
        self.about = LiveHtml(name=session.safely(self.rename), notes=session.safely(self.annotate))
        compare = LiveHtml(h.h4["Compare variants"])
        super().__init__(
            [LiveHtml(h.h4["Open"]), self.opening, self.about, self.saving, compare, self.shelf]
        )
        session.watch(self.paint, "rules")
        session.watch(self._paint_about, "match")

    def on_show(self) -> None:
        self._shown = True
        self.shelf.look_in(Path.cwd())
        self.paint()

    def on_hide(self) -> None:
        self._shown = False

    def rename(self, name: str) -> None:
        self.session.retitle(name.strip(), self.session.rules.notes)

    def annotate(self, notes: str) -> None:
        self.session.retitle(self.session.rules.name, notes.strip())

    def paint(self) -> None:
        self._paint_about()
        if self._shown:  # A slider in another tab should not wait for this one.
            self.shelf.paint()

    def _paint_about(self) -> None:
        rules = self.session.rules
        lines = self.session.discreet(getattr(self.session.match, "differences", ()))
        differ = h.b["Where today's rules differ from this saved game"]
        name, hint = "Name of the variant", "Notes: what it is for, and what you found"
        notes = h.textarea(
            on_change("notes"), aria_label="Notes on the variant", rows=2, placeholder=hint
        )
        self.about.html = [
            bool(lines) and h.div(".wb-preview")[differ, bullets(lines)],
            h.h4["Save"],
            h.p[field(rules.name, "name", aria_label=name, placeholder=name)],
            notes[rules.notes],
        ]
