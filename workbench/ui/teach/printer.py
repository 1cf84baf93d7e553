"""The button that writes the playtest kit."""

import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

import ipywidgets as w

from ..files.transfer import Transfer
from ..session import Session
from ..tasks import Task
from ..widgets import text
from .parts import Form, action, fields

if TYPE_CHECKING:
    from workbench.teach.printing.kit import Kit


class Printer(w.VBox):
    def __init__(self, session: Session) -> None:
        self.session = session
        self.kit: Kit | None = None
        self._printing: Task | None = None
        entries = {"paper": "A4", "changed": False, "folder": f"{session.game.name}-kit"}
        self.form = Form(
            session, self.paint, entries, write=self.write, cancel=self.cancel, get=self.download
        )
        self.transfer = Transfer(session)
        super().__init__([self.form, self.transfer])
        self.paint()

    def write(self) -> None:
        session, entries = self.session, dict(self.form.entries)
        rules, baseline = session.rules, session.baseline

        def work(task: Task) -> None:
            from workbench.teach.printing.kit import print_kit

            kit = None
            try:
                kit = print_kit(
                    rules, entries["folder"], paper=entries["paper"], baseline=baseline,
                    changed_only=entries["changed"], progress=False, cancel=task.cancelled,
                )  # fmt: skip
            finally:
                task.post(lambda: self._ended(kit))

        self.cancel()
        self._printing = session.background(work)
        self.paint()

    def cancel(self) -> None:
        if self._printing:
            self._printing.cancel()
        self._ended(None)

    def download(self) -> None:
        def pack(path: Path) -> None:
            with zipfile.ZipFile(path, "w") as archive:
                for file in self.kit.files if self.kit else ():
                    archive.write(file, file.name)

        self.transfer.download(f"{self.session.game.name}-kit.zip", pack)

    def _ended(self, kit: "Kit | None") -> None:
        self.kit, self._printing = kit, None
        self.paint()

    def paint(self) -> None:
        form, outcome = self.form, ""
        if self._printing:
            outcome = f"<p>Simulating and typesetting… {action('Cancel', 'cancel')}</p>"
        elif self.kit:
            names = ", ".join(file.name for file in self.kit.files)
            notes = "".join(f"<p>{text(note)}</p>" for note in self.kit.notes)
            outcome = (
                f"<p>Wrote {text(names)} in {text(self.kit.files[0].parent)}. Print them at actual "
                f"size. {action('Download as ZIP', 'get')}</p>{notes}"
            )
        form.html = (
            "<h4>Take this variant to the table</h4>"
            + fields(
                form.line("folder", "Folder", grow=3),
                form.choice("paper", "Paper", ("A4", "Letter")),
                form.tick("changed", "Only changed cards"),
                action("Print the kit", "write", main=True),
            )
            + f'<div role="status">{outcome}</div>'
        )
