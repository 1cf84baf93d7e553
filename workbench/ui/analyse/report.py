"""The Report tab. A click on a bar or a cell puts its example game on the table."""

import functools
from collections.abc import Callable
from typing import Any

import htpy as h

from workbench.balance.report import Report, schedule
from workbench.balance.report.html.page import STYLE
from workbench.balance.report.writer import READING
from workbench.documents.html import as_html
from workbench.engine.rulesets.wording import rules_title
from workbench.kit import plural
from workbench.playtest.results.report_pace import calibrated
from workbench.screen.components import GAP, action, checkbox, fold, remarks, soft, tab_bar
from workbench.screen.live_html import LiveHtml

from ..core.examples import show_example
from ..core.session import Session
from ..core.tasks import Task
from ..widgets.boxes import with_classes
from ..widgets.differences import changed_since, outdated
from ..widgets.transfer import Transfer
from .run_panel import DONE, RunPanel, counted

_GAMES = (200, 1000, 10_000, 50_000)
_USUAL = ""


class ReportPanel(RunPanel):
    """Its report stays while examples are opened."""

    pieces = "parts"
    question = "What most needs attention?"
    about = (
        "Bots play thousands of games to check who wins, the length, the lead, styles of play, "
        "cards, rulings, the board and luck."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session, _USUAL)
        self.report: Report | None = None
        self.thorough, self.section, self._typed_pace = False, "", ""
        self.intervals = self.removals = False
        self._estimated: object = None
        """The settings for which the time of a thorough report has been shown."""
        safely = session.safely
        self.status.handlers |= {"download": safely(self.download)}
        self.body = LiveHtml(
            example=safely(self.open_example), pace=safely(self.set_pace),
            section=safely(self.show_section), tab=safely(self._pick_tab),
            intervals=safely(self._show_intervals),
        )  # fmt: skip
        self.transfer = Transfer(session)
        self.children = [LiveHtml(STYLE), self.status, self.settings, self.body, self.transfer]
        with_classes(self, "wb-report")
        self.paint()
        session.watch(self._paint_status, "rules", "game")

    def start(self) -> None:
        """For a thorough report, the first press only works out how long it would take."""
        settings = self._settings()
        asked: dict[str, Any] = {**settings, "thorough": self.thorough, "removals": self.removals}

        def estimate(task: Task) -> Callable[[], None]:
            seconds = schedule.thorough_seconds(**settings, cancel=task.cancelled)
            return functools.partial(self._estimate, settings, schedule.about(seconds))

        def play(task: Task) -> Callable[[], None]:
            made = schedule.report(**asked, progress=self._progress(task), cancel=task.cancelled)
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
        self.body.reveal(".wb-figures")

    def open_example(self, place: int) -> None:
        assert self.report is not None
        show_example(self.session, self.report.examples[place].shown)

    def _show_intervals(self, shown: bool) -> None:
        self.intervals = shown
        self._paint_report()

    def _settings(self) -> dict[str, Any]:
        return {"rules": self.session.own_rules, **self._run_arguments()}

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
        thorough = h.label(".wb-tick")[
            checkbox(self.thorough, "set", "thorough"),
            " Thorough: also try stronger bots, and remove each card in turn",
        ]
        removals = (
            self.session.game.cards
            and h.label(".wb-tick")[
                checkbox(self.removals, "set", "removals"), " Remove each card in turn, in full"
            ]
        )
        counts = [("The usual number", _USUAL), *counted(_GAMES)]
        self._paint_settings("Games for each part", counts, removals, thorough)
        self._paint_status()

    def _paint_status(self) -> None:
        rules, report = self._settings()["rules"], self.report
        changes = changed_since(report.rules, rules) if report else ""
        advice = "Its figures, examples and download are of the earlier ones."
        verb = "Run it again" if report else "Run the report"
        self.status.html = [
            not report
            and [self._introduction(), remarks(f"The report will be of {rules_title(rules)}.")],
            outdated("this report", changes, advice),
            self._run_line(
                "Estimate the time" if self._needs_estimate() else verb,
                bool(changes or not report),
                bool(report) and action("Download", "download", aria_label="Download the report"),
            ),
        ]

    def _paint_report(self) -> None:
        if not (report := self.report):
            return
        shown = next(it for it in report.sections if it.name == self.section)
        count = plural(len(report.findings), "thing") if report.findings else ""
        intervals = h.label(".wb-tick")[checkbox(self.intervals, "intervals"), " Show intervals"]
        self.body.html = [
            h.section(".wb-part")[
                h.h2[f"{count} to look at" if count else "Nothing stands out"],
                remarks(report.heading),
                h.div(".wr")[as_html(report.opening())],
            ],
            h.section(".wb-part.wb-figures")[
                tab_bar((it.title for it in report.sections), shown.title, "Parts of the report"),
                h.div(".wb-line")[soft("Click a bar or a cell for an example."), GAP, intervals],
                h.div(class_=["wr", not self.intervals and "wb-glance"])[
                    as_html(report.written(shown))
                ],
                fold("How to read this", remarks(READING)),
            ],
        ]
