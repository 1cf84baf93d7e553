"""Real games of the variant in force: entered, imported, and set against the simulation."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import htpy as h

from workbench.documents.html import as_html, prose
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.atomic import FilePath
from workbench.files.sheets.reader.reading import SheetSource, split_tab
from workbench.kit import plural
from workbench.playtest.results.doubts import doubt
from workbench.playtest.results.logs.games import typed_result
from workbench.playtest.results.logs.sheets import PlayLog
from workbench.playtest.results.records import Playtests
from workbench.playtest.results.result import Result
from workbench.playtest.results.returned import is_returned
from workbench.screen.components import action, bullets, callout, fold, line, remarks
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..core.tasks import Task
from ..widgets.forms import Form, fields
from ..widgets.sheet_preview import SheetPreview, Taking
from ..widgets.transfer import Transfer, invitation
from .game_list import GameList, variant_name

if TYPE_CHECKING:
    from workbench.playtest.results.review import CountReview, Review

_TYPED = ("players", "winners", "scores", "turns", "minutes", "date", "notes")
_WINNERS = {
    "seat": ("Winner's seat", "such as 2, or draw"),
    "team": ("Winner", "team 1, draw or loss"),
    "table": ("Result", "win or loss"),
}
_JUDGED = {"higher": "Higher", "lower": "Lower", "undecided": "Can't tell yet"}


class ResultsPanel(LiveHtml):
    def __init__(self, session: Session) -> None:
        self.session, self._shown = session, False
        self._reviewing: Task | None = None
        self._doubted: tuple[str, dict[str, str]] | None = None
        self.form = Form(
            session, self.paint, dict.fromkeys((*_TYPED, "path"), ""),
            add=self.add, export=self.export, read=lambda: self.read(self.form.entries["path"]),
        )  # fmt: skip
        self.transfer = Transfer(
            session, invitation("A play log, or an export from BoardGameGeek"), self.read
        )
        self.sheet = SheetPreview(session)
        self.games = GameList(session, self.refresh)
        self.review = LiveHtml()
        self._reviewed: Path | None = None
        super().__init__([self.review, self.games, self.form])
        session.watch(self.refresh, "rules", "results")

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
        """A doubtful game takes a second press. An edit withdraws the question."""
        entries, record, typed = self.form.entries, self.record, self._typed()
        result = typed_result(record.rules, typed)

        why = doubt(record.rules, result)
        if why and self._doubted != (why, typed):
            self._doubted = why, typed
            self.paint()
            self.form.reveal("[role=alert]")
            return
        record.keep(result)
        entries.update({name: "" for name in _TYPED if name not in ("players", "date")})
        self.refresh()

    def _typed(self) -> dict[str, str]:
        return {name: self.form.entries[name] for name in _TYPED if self.form.entries[name].strip()}

    def read(self, path: FilePath) -> None:
        if is_returned(path):
            self.session.take_returned(path)
            return
        source = SheetSource(PlayLog(self.session.rules), *split_tab(path))
        self.sheet.show(source, functools.partial(self._taking, source.path))

    def _taking(self, path: FilePath, games: Sequence[Result]) -> Taking:
        def add() -> None:
            self.session.tell(self.record.take(games, path))
            self.refresh()

        rules = self.session.rules
        new, known = self.record.new_among(games, path)
        said = [
            h.b[f"{plural(len(new), 'new game')} for “{variant_name(rules)}”"],
            new and h.div(".wb-scrolls", tabindex="0")[bullets(_told(rules, x) for x in new)],
            [h.p[x] for x in known],
        ]
        return Taking(said, {f"Add {plural(len(new), 'game')}": add} if new else {})

    def export(self) -> None:
        self.transfer.download(f"{self.session.game.name}-results.xlsx", self.record.export_sheet)

    def refresh(self) -> None:
        if self._reviewing:
            self._reviewing.cancel()
        if not self._shown:
            return
        self.paint()
        try:
            record = self.record
        except WorkbenchError:
            self.games.html = self.review.html = None
            raise
        self.games.show(record)
        self.review.classes = "wb-review"
        of = h.p(".wb-soft")["Real games of ", h.b[variant_name(record.rules)]]
        if not record.results:
            advice = "Add some, to see whether people play it as the bots do."
            self.review.html, self._reviewed = (of, h.h2["No games yet."], h.p[advice]), None
            return

        def work(task: Task) -> h.Node:
            return _verdict(record.review(progress=False, cancel=task.cancelled))

        def show(verdict: h.Node) -> None:
            self.review.classes, self.review.html = "wb-review", (of, verdict)
            self._reviewed = record.file

        if self._reviewed == record.file:  # It keeps its room, so that no button moves.
            self.review.classes = "wb-review wb-stale"
            self.review.wake()
        else:
            self.review.html = of, h.h2(".wb-soft")["Simulating games to set them against…"]
            self._reviewed = None
        self._reviewing = self.session.work_out(work, show)

    def paint(self) -> None:
        form, rules = self.form, self.session.rules
        shared = " If seats 1 and 3 share the win, type 1+3." * (rules.sides.kind == "seat")
        if self._doubted and self._doubted[1] != self._typed():
            self._doubted = None
        add = action("Add it as it is" if self._doubted else "Add the game", "add", main=True)
        adding: h.Node = [
            h.h3["Add a game"],
            remarks(f"Fill in what you know, and leave the rest.{shared}"),
            fields(
                form.line("players", "Players", str(rules.players)),
                form.line("winners", *_WINNERS[rules.sides.kind], 2),
                form.line("scores", "Scores, in turn order", "", 2),
            ),
            fields(
                form.line("turns", "Turns, of all players"),
                form.line("minutes", "Minutes"),
                form.line("date", "Date"),
            ),
            h.div(data_once=True)[fields(form.line("notes", "Notes"), add)],
            self._doubted
            and callout("", h.p[f"{self._doubted[0]} Is that right?"], tone="news", role="alert"),
        ]
        by_path = fields(
            form.line("path", "Path of a sheet", "results.csv"), action("Import", "read")
        )
        sheets: h.Node = [
            h.h3["Many games at once"],
            self.transfer,
            self.sheet,
            line(action("Download as a sheet", "export")),
            fold("Import a sheet by its path", by_path),
        ]
        form.html = [h.section(".wb-part")[part] for part in (adding, sheets)]


def _told(rules: RuleSet, game: Result) -> str:
    """As in "4 May: 2 players, won by seat 2, 61 to 104, 20 minutes"."""
    outcome = game.outcome_under(rules)
    facts = (
        plural(game.players, "player"),
        f"won by seat {outcome}" if outcome[:1].isdigit() else outcome,
        " to ".join(map(str, game.scores or ())),
        game.turns and plural(game.turns, "turn"),
        game.minutes and f"{game.minutes:g} minutes",
    )
    return f"{game.date}: " * bool(game.date) + ", ".join(x for x in facts if x)


def _verdict(review: "Review") -> h.Node:
    found = {x.verdict for table in review.tables for x in table.seats}
    found |= {x.verdict for table in review.tables for x in table.measures}
    said = "Can't tell yet whether the table differs from the simulation."
    if found - {"undecided"}:
        said = "The table differs from the simulation."
    return [
        h.h2[said],
        [_beside(table) for table in review.tables],
        fold("Why, with charts and intervals", prose(as_html(review.blocks()))),
    ]


def _beside(table: "CountReview") -> h.Node:
    rows = [
        *(
            (
                f"{x.name} wins",
                f"{round(x.wins, 2):g} of {x.games}",
                f"{x.simulated:.0%}",
                x.verdict,
            )
            for x in table.seats
        ),
        *(
            (x.name, f"{sum(x.real) / len(x.real):,.1f}", f"{x.spread.mean:,.1f}", x.verdict)
            for x in table.measures
        ),
    ]
    heads = plural(table.forecast.rules.players, "player"), "At the table", "Bots", "Difference"
    lines = [
        h.tr(class_={"wb-changed": verdict != "undecided"})[
            [h.td[x] for x in (*cells, _JUDGED[verdict])]
        ]
        for *cells, verdict in rows
    ]
    simulation = table.forecast.simulation
    basis = remarks(f"The bots' figures are from {simulation.games:,} simulated games.")
    figures = h.table[h.tr[[h.th[x] for x in heads]], lines], basis
    return figures if lines else None, remarks(*simulation.warnings)
