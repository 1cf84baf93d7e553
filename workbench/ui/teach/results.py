"""Real games of the variant in force: entered, imported, and set against the simulation."""

import ipywidgets as w

from workbench.files.atomic import FilePath
from workbench.teach import prose
from workbench.teach.playtests import Playtests, variant_label
from workbench.teach.result_sheets import typed_result
from workbench.teach.results import Result

from ..files.transfer import Transfer
from ..session import Session
from ..tasks import Task
from ..widgets import text
from .parts import Form, Page, action, fields

_TYPED = ("players", "winners", "scores", "turns", "minutes", "date", "notes")
_LISTED = 200


class Results(w.VBox):
    def __init__(self, session: Session) -> None:
        self.session, self._shown = session, False
        self._reviewing: Task | None = None
        self._listed: Playtests | None = None
        self.form = Form(
            session, self.paint, dict.fromkeys((*_TYPED, "path"), ""),
            add=self.add, export=self.export, read=lambda: self.read(self.form.entries["path"]),
        )  # fmt: skip
        self.transfer = Transfer(session, "Upload or drop a sheet of results", self.read)
        self.games = Page(remove=session.safely(self.remove), turn_to=session.safely(self.turn_to))
        self.review = Page()
        super().__init__([self.form, self.transfer, self.games, self.review])
        session.watch(self.refresh, "rules")

    @property
    def record(self) -> Playtests:
        return Playtests(self.session.rules)

    def show(self, shown: bool) -> None:
        self._shown = shown
        self.refresh()

    def add(self) -> None:
        entries = self.form.entries
        typed = {name: entries[name] for name in _TYPED if entries[name].strip()}
        self._keep(self.record, typed_result(self.session.rules, typed))
        entries.update({name: "" for name in _TYPED if name not in ("players", "date")})
        self.paint()

    def remove(self, number: int) -> None:
        if record := self._listed:
            removed = record.results[number - 1]
            record.remove(number)
            self.refresh()
            undo = ("Undo", lambda: self._keep(record, removed))
            self.session.tell(f"Removed game {number}.", offer=undo)

    def turn_to(self, place: int) -> None:
        """Put in force another variant that has results. The present one can be had back."""
        if self._listed:
            before, wanted = self.session.rules, list(self._listed.others.values())[place].rules
            self.session.tweak(wanted.tweak({"players": before.players}))
            if not self.session.notice:
                undo = ("Undo", lambda: self.session.tweak(before))
                self.session.tell(f"Now trying {variant_label(wanted)}.", offer=undo)

    def read(self, path: FilePath) -> None:
        self.session.tell(self.record.import_sheet(path))
        self.refresh()

    def export(self) -> None:
        self.transfer.download(f"{self.session.game.name}-results.xlsx", self.record.export_sheet)

    def _keep(self, record: Playtests, result: Result) -> None:
        record.keep(result)
        self.refresh()

    def refresh(self) -> None:
        if self._reviewing:
            self._reviewing.cancel()
        if not self._shown:
            return
        self.paint()
        self.games.html = self.review.html = ""
        self._listed = record = self.record
        self.games.html = self._list(record)
        if not record.results:
            return

        def work(task: Task) -> None:
            page = ""
            try:
                page = record.review(progress=False, cancel=task.cancelled)._repr_html_()
            finally:
                task.post(lambda: setattr(self.review, "html", page))

        self.review.html = '<p class="wb-soft">Simulating games to set them against…</p>'
        self._reviewing = self.session.background(work)

    def paint(self) -> None:
        form, rules = self.form, self.session.rules
        form.html = (
            "<h4>Back from the table</h4>"
            + fields(
                form.line("players", "Players", str(rules.players)),
                form.line("winners", "Winner's seat", "2, 1+3 or draw", 2),
                form.line("scores", "Scores, in turn order", "", 3),
                form.line("turns", "Turns"),
                form.line("minutes", "Minutes"),
            )
            + fields(
                form.line("date", "Date"),
                form.line("notes", "Notes", grow=4),
                action("Add the game", "add", main=True),
            )
            + fields(
                form.line("path", "Or import a sheet by its path", "results.csv"),
                action("Import", "read"),
                action("Download as a sheet", "export"),
            )
        )

    @staticmethod
    def _list(record: Playtests) -> str:
        blocks = record.listing()
        said = [f"<p>{text(block.text)}</p>" for block in blocks if block.kind == "paragraph"]
        others = [
            action(f"{variant_label(other.rules)} ({len(other.results)})", "turn_to", place)
            for place, other in enumerate(record.others.values())
            if other.results
        ]
        said += [fields("Other variants with results:", *others)] * bool(others)
        table = [block for block in blocks if block.kind != "paragraph"]
        rows = []
        for number, block in enumerate(table):
            if number and number < len(table) - _LISTED:
                continue
            tag, button = ("td", action("Remove", "remove", number)) if number else ("th", "")
            cells = [*(text(prose.text_of(cell)) for cell in block.cells), button]
            rows.append(f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr>")
        return f'{"".join(said)}<table class="wb-games">{"".join(rows)}</table><br>'
