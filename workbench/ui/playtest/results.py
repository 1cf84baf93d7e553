"""Real games of the variant in force: entered, imported, and set against the simulation."""

import htpy as h

from workbench.documents.html import as_html, prose
from workbench.files.atomic import FilePath
from workbench.playtest.results.doubts import doubt
from workbench.playtest.results.records import Playtests
from workbench.playtest.results.sheets import typed_result
from workbench.screen.components import action, remarks
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..core.tasks import Task
from ..widgets.boxes import Box
from ..widgets.forms import Form, fields
from ..widgets.transfer import Transfer
from .game_list import GameList

_TYPED = ("players", "winners", "scores", "turns", "minutes", "date", "notes")
_WINNERS = {
    "seat": ("Winner's seat", "2, 1+3 or draw"),
    "team": ("Winner", "team 1, draw or loss"),
    "table": ("Result", "win or loss"),
}


class ResultsPanel(Box):
    def __init__(self, session: Session) -> None:
        self.session, self._shown = session, False
        self._reviewing: Task | None = None
        self.form = Form(
            session, self.paint, dict.fromkeys((*_TYPED, "path"), ""),
            add=self.add, export=self.export, read=lambda: self.read(self.form.entries["path"]),
        )  # fmt: skip
        self.transfer = Transfer(session, "Upload or drop a sheet of results", self.read)
        self.games = GameList(session, self.refresh)
        self.review = LiveHtml()
        super().__init__([self.form, self.transfer, self.games, self.review])
        session.watch(self.refresh, "rules")

    @property
    def record(self) -> Playtests:
        return Playtests(self.session.rules)

    def on_show(self) -> None:
        self._shown = True
        self.refresh()

    def on_hide(self) -> None:
        self._shown = False
        self.refresh()

    def add(self) -> None:
        entries, record = self.form.entries, self.record
        typed = {name: entries[name] for name in _TYPED if entries[name].strip()}
        result = typed_result(record.rules, typed)

        def keep() -> None:
            record.keep(result)
            entries.update({name: "" for name in _TYPED if name not in ("players", "date")})
            self.refresh()

        if why := doubt(record.rules, result):
            self.session.tell(f"{why} Is that right?", offer=("Add it as it is", keep))
        else:
            keep()

    def read(self, path: FilePath) -> None:
        self.session.tell(self.record.import_sheet(path))
        self.refresh()

    def export(self) -> None:
        self.transfer.download(f"{self.session.game.name}-results.xlsx", self.record.export_sheet)

    def refresh(self) -> None:
        if self._reviewing:
            self._reviewing.cancel()
        if not self._shown:
            return
        self.paint()
        self.games.html = self.review.html = ""
        self.games.show(record := self.record)
        if not record.results:
            return

        def work(task: Task) -> h.Node:
            return prose(as_html(record.review(progress=False, cancel=task.cancelled).blocks()))

        self.review.html = remarks("Simulating games to set them against…")
        self._reviewing = self.session.work_out(work, lambda it: setattr(self.review, "html", it))

    def paint(self) -> None:
        form, rules = self.form, self.session.rules
        form.html = [
            h.h4["Back from the table"],
            fields(
                form.line("players", "Players", str(rules.players)),
                form.line("winners", *_WINNERS[rules.sides.kind], 2),
                form.line("scores", "Scores, in turn order", "", 3),
                form.line("turns", "Turns"),
                form.line("minutes", "Minutes"),
            ),
            fields(
                form.line("date", "Date"),
                form.line("notes", "Notes", grow=4),
                action("Add the game", "add", main=True),
            ),
            fields(
                form.line("path", "Or import a sheet by its path", "results.csv"),
                action("Import", "read"),
                action("Download as a sheet", "export"),
            ),
        ]
