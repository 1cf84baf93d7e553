"""The Report tab. A click on a bar or a cell puts its example game on the table."""

import functools
from collections.abc import Callable
from typing import Any

import htpy as h

from workbench.balance.report import Report, schedule
from workbench.balance.report.html.page import STYLE
from workbench.balance.report.study.examples import ExampleGame
from workbench.balance.report.writer import READING
from workbench.balance.run.progress import progress_html
from workbench.documents.html import as_html
from workbench.engine.play.match import Match
from workbench.engine.rulesets.wording import rules_title
from workbench.playtest.results.report_pace import calibrated
from workbench.screen.components import action, checkbox, link, picker, remarks, spaced, tab_bar
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..core.tasks import Task
from ..widgets.boxes import styled
from ..widgets.differences import changed_since, outdated
from ..widgets.transfer import Transfer
from .run_panel import DONE, RunPanel

_GAMES = (200, 1000, 10_000, 50_000)
_USUAL = ""


class ReportPanel(RunPanel):
    """Its report stays while examples are opened."""

    pieces = "parts"

    def __init__(self, session: Session) -> None:
        super().__init__(session, _USUAL)
        self.report: Report | None = None
        self.thorough, self.section, self._typed_pace = False, "", ""
        self._opening: Task | None = None
        self._estimated: object = None
        """The settings for which the time of a thorough report has been shown."""
        safely = session.safely
        self.status.handlers |= {"back": safely(self.go_back), "download": safely(self.download)}
        self.body = LiveHtml(
            example=safely(self.open_example), pace=safely(self.set_pace),
            section=safely(self.show_section), tab=safely(self._pick_tab),
        )  # fmt: skip
        self.transfer = Transfer(session)
        self.children = [self.form, self.status, self.body, self.transfer]
        styled(self, "wb-report")
        self.paint()
        session.watch(self._paint_status, "rules", "game")

    def start(self) -> None:
        """For a thorough report, the first press only works out how long it would take."""
        settings, thorough = self._settings(), self.thorough

        def estimate(task: Task) -> Callable[[], None]:
            seconds = schedule.thorough_seconds(**settings, cancel=task.cancelled)
            return functools.partial(self._estimate, settings, schedule.about(seconds))

        def play(task: Task) -> Callable[[], None]:
            def progress(done: int, total: int) -> None:
                task.post(lambda: self._say(progress_html(done, total, even=False)), replace=True)

            made = schedule.report(
                **settings, thorough=thorough, progress=progress, cancel=task.cancelled
            )
            return functools.partial(self._finish, calibrated(made))

        work = estimate if self._needs_estimate() else play
        self.cancel()
        self._task = self.session.work_out(work, lambda it: it() if it else self._end("Stopped."))
        self._say("Timing a few games…" if work is estimate else "Starting…")

    def download(self) -> None:
        if self.report:
            self.transfer.download(f"{self.report.rules.game.name}-report.html", self.report.save)

    def set_pace(self, seconds: str) -> None:
        if self.report:
            self.report, self._typed_pace = self.report.at_pace(seconds), seconds
            self._paint_report()

    def show_section(self, name: str) -> None:
        self.section = name
        self._paint_report()
        self.body.reveal(".wr-chart, blockquote")

    def open_example(self, place: int) -> None:
        assert self.report is not None
        example = self.report.examples[place]

        def replay(task: Task) -> None:
            task.post(functools.partial(self._open, example, example.match(task.cancelled)))

        if self._opening:
            self._opening.cancel(force=True)
        self.session.tell("Playing the example game…")
        self._opening = self.session.background(replay)

    def go_back(self) -> None:
        self.session.go_home()

    def _open(self, example: ExampleGame, match: Match) -> None:
        self.session.visit(match)
        told = " ".join([example.caption, *example.story])
        self.session.tell(told, offer=("Back to your game", self.go_back))

    def _settings(self) -> dict[str, Any]:
        """An example's flipped ruling or player count is not what the designer is trying."""
        session = self.session
        visiting = session.home and session.rules == session.match.root.rules
        return {
            "rules": session.own().rules if visiting else session.rules,
            **self._run_arguments(),
        }

    def _needs_estimate(self) -> bool:
        return self.thorough and self._estimated != self._settings()

    def _estimate(self, settings: dict[str, Any], told: str) -> None:
        self._estimated = settings
        self._end(told)

    def _finish(self, report: Report) -> None:
        self.report = report.at_pace(self._typed_pace) if self._typed_pace else report
        self.section = next((it.section for it in report.findings), report.sections[0].name)
        self._paint_report()
        self._end(DONE)

    def _pick_tab(self, title: str) -> None:
        if self.report:
            self.show_section(next(it.name for it in self.report.sections if it.title == title))

    def paint(self) -> None:
        counts = [("the usual number of", _USUAL), *((f"{n:,}", str(n)) for n in _GAMES)]
        games = picker("Games a part", counts, self.games, "set", "games")
        bots = self._bots_picker("Bots for the report")
        scheduler = self._scheduler_field("Scheduler for the report")
        tip = "Adds a ladder of search budgets, and removes each card in turn"
        thorough = h.label(title=tip)[checkbox(self.thorough, "set", "thorough"), " Thorough"]
        said = spaced("Each part:", games, "games of", bots, "bots on", scheduler, thorough)
        self.form.html = STYLE, h.p[said]
        self._paint_status()

    def _paint_status(self) -> None:
        verb = "Estimate the time" if self._needs_estimate() else "Run the report"
        parts = spaced(
            self._run_button(verb),
            bool(self.report) and action("Download HTML", "download"),
            h.span(".wb-soft")[self._state],
            self.session.home
            and ["An example is on the table. ", link("Back to your game", "back")],
        )
        rules = self._settings()["rules"]
        changes = changed_since(self.report.rules, rules) if self.report else ""
        advice = "Its figures, examples and download are of the earlier ones."
        pair = h.p(".wb-soft")[f"A report is of {rules_title(rules)}."]
        about = "" if self.report else (
            "The report checks who wins, length, the lead, styles of play, actions, rules, cards, "
            "rulings, the board and luck, and says what most needs attention."
        )  # fmt: skip
        values = outdated("this report", changes, advice) or pair
        self.status.html = h.p[parts], values, remarks(about)

    def _paint_report(self) -> None:
        if report := self.report:
            shown = next(it for it in report.sections if it.name == self.section)
            self.body.html = h.div(".wr")[
                h.h3[report.heading],
                as_html(report.opening()),
                tab_bar((it.title for it in report.sections), shown.title),
                as_html(report.written(shown)),
                remarks(READING),
            ]
