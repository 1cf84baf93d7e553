"""The Files sheet: open or link a file, save one, and set variants side by side."""

from pathlib import Path

import htpy as h

from workbench.documents.html import on_change
from workbench.screen.components import bullets, callout, field, labelled
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..links.following import Links
from ..links.panel import LinkedFiles
from .open_form import OpenForm
from .save_form import SaveForm
from .shelf import Shelf


class FilesPanel(LiveHtml):
    def __init__(self, session: Session, links: Links | None = None) -> None:
        self.session, self._shown = session, True
        self.shelf = Shelf(session)
        what = "A card sheet, a variant, a position or a saved game"
        self.opening = OpenForm(session, what, self.shelf.keep)
        self.saving = SaveForm(session, saved=self.on_show)
        self.about = LiveHtml(name=session.safely(self.rename), notes=session.safely(self.annotate))
        self.differences = LiveHtml()
        self.linked = LinkedFiles(links, self.opening.ask) if links else None
        super().__init__([
            self.differences, self.opening,
            self.linked and h.section(".wb-part")[h.h3["Linked files"], self.linked],
            h.section(".wb-part")[h.h3["Save this variant"], self.about, self.saving],
            h.section(".wb-part")[h.h3["Compare variants"], self.shelf],
        ])  # fmt: skip
        session.watch(self.paint, "rules")
        session.watch(self._paint_about, "match")

    def on_show(self) -> None:
        self._shown = True
        self.shelf.look_in(Path.cwd())
        if self.linked:
            self.linked.look_in(Path.cwd())
        self.paint()

    def on_hide(self) -> None:
        self._shown = False

    def rename(self, name: str) -> None:
        self.session.retitle(name.strip(), self.session.rules.notes)

    def annotate(self, notes: str) -> None:
        self.session.retitle(self.session.rules.name, notes.strip())

    def paint(self) -> None:
        self._paint_about()
        if self._shown:  # A slider in another place should not wait for this one.
            self.shelf.paint()

    def _paint_about(self) -> None:
        rules = self.session.rules
        lines = self.session.discreet(getattr(self.session.match, "differences", ()))
        differ = "Where today's rules differ from this saved game"
        self.differences.html = bool(lines) and callout(differ, bullets(lines), tone="news")
        name = field(rules.name, "name", aria_label="Name of the variant", placeholder="Unnamed")
        notes = h.textarea(
            on_change("notes"), aria_label="Notes on the variant", rows=2,
            placeholder="What it is for, and what you found",
        )  # fmt: skip
        self.about.html = h.div(".wb-stack")[
            labelled("Name", name), labelled("Notes", notes[rules.notes])
        ]
