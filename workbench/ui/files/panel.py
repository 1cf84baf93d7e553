"""The Files tab."""

from pathlib import Path

import ipywidgets as w

from workbench.ui.core.session import Session
from workbench.ui.widgets.parts import LiveHtml, on_change, text

from .open_form import OpenForm
from .save_form import SaveForm
from .shelf import Shelf


class FilesPanel(w.VBox):
    def __init__(self, session: Session) -> None:
        self.session, self._shown = session, True
        self.shelf = Shelf(session)
        label = "Upload or drop a card sheet, a variant, a position or a saved game"
        self.opening = OpenForm(session, label, self.shelf.keep)
        self.saving = SaveForm(session, saved=self.on_show)
        self.about = LiveHtml(name=session.safely(self.rename), notes=session.safely(self.annotate))
        compare = LiveHtml("<h4>Compare variants</h4>")
        super().__init__(
            [LiveHtml("<h4>Open</h4>"), self.opening, self.about, self.saving, compare, self.shelf]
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
        differences = "".join(f"<li>{text(line)}</li>" for line in lines)
        self.about.html = (
            f'<div class="wb-preview"><b>Where today\'s rules differ from this saved game</b>'
            f"<ul>{differences}</ul></div>" * bool(differences)
        ) + (
            '<h4>Save</h4><p><input aria-label="Name of the variant" placeholder="Name of the '
            f'variant" value="{text(rules.name)}" {on_change("name")}></p>'
            '<textarea aria-label="Notes on the variant" rows="2" placeholder="Notes: what it is '
            f'for, and what you found" {on_change("notes")}>{text(rules.notes)}</textarea>'
        )
