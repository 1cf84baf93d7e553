"""Baseline against variant over many bot games, streaming in."""

import functools
from typing import TYPE_CHECKING

import htpy as h

from workbench.draw.figure import PlotlyDict, figure
from workbench.engine.batch.job import Job
from workbench.engine.bots.seats import bot_names
from workbench.engine.rulesets.ruleset import RuleSet

from ..widgets.boxes import Box
from ..core.session import Session
from ..core.tasks import Task
from ..widgets.boxes import column
from workbench.screen.components import legend, link, picker, remarks, soft, spaced, tab_bar
from workbench.screen.live_html import LiveHtml
from ..widgets.plot import Plot

if TYPE_CHECKING:
    from workbench.balance.comparison import Comparison

GAMES = (1_000, 4_000, 20_000, 100_000)
USUAL_GAMES = 4_000
SEED = 1
_DEBOUNCE = 0.12
_WIDTH, _HEIGHT, _MAP_SIZE = 410, 160, 200
_CHARTS = {"Wins": "wins", "Length": "length", "Scores": "scores"}
_SIGNS = "▲ higher, ▼ lower, ≈ about the same, ? can't tell yet. Whiskers: 95% intervals."


class EstimatePanel(Box):
    def __init__(self, session: Session) -> None:
        self.session = session
        self.comparison: Comparison | None = None
        self.games, self.bots, self.tab, self.player = USUAL_GAMES, "heuristic", "Wins", 0
        self._task: Task | None = None
        self._pair: tuple[RuleSet, RuleSet] | None = None
        self._stopped = False
        safely = session.safely
        self.header = LiveHtml(
            tab=safely(functools.partial(self._view, "tab")),
            games=safely(lambda games: self._rerun("games", int(games))),
            bots=safely(functools.partial(self._rerun, "bots")),
            cancel=safely(self.cancel),
            again=safely(self.start),
        )
        self.plot = Plot()
        self.footer = LiveHtml(player=safely(lambda player: self._view("player", int(player))))
        super().__init__([self.header, column([self.plot], "wb-board"), self.footer])
        session.watch(self._follow, "rules")

    def _follow(self) -> None:
        if self._pair != (self.session.baseline, self.session.rules):
            self.start()

    def start(self) -> None:
        """Compare anew, in place of any run under way. With no tweak yet, only warm up."""
        if self._task:
            self._task.cancel()
        baseline, rules, self.comparison = self.session.baseline, self.session.rules, None
        games, bots = self.games, self.bots
        self._pair, self._stopped = (baseline, rules), False

        def work(task: Task) -> None:
            from workbench.balance.comparison import comparing

            if rules == baseline:
                job = Job(rules)
                job.prepare()
                task.post(functools.partial(self._show_note, job.note))
                return
            try:
                for result in comparing(baseline, rules, games, bots, SEED, cancel=task.cancelled):
                    result.effects, result.note  # noqa: B018  Worked out off the loop that paints.
                    task.post(functools.partial(self._arrived, result), replace=True)
            except Exception:
                task.post(self._stop)
                raise

        self._task = self.session.background(work, _DEBOUNCE)
        self.paint()

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._stop()

    def _stop(self) -> None:
        self._stopped = True
        self.paint()

    def _arrived(self, comparison: "Comparison") -> None:
        self.comparison = comparison
        self.paint()

    def _show_note(self, note: str) -> None:
        self.footer.html = note and h.p[note]

    def _view(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.paint()

    def _rerun(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.start()

    def paint(self) -> None:
        result = self.comparison
        counts, names = ((f"{n:,}", n) for n in GAMES), bot_names(self.session.game)
        games = picker("Games", counts, self.games, "games")
        bots = picker("Bots", zip(names, names), self.bots, "bots")
        head = h.p[
            spaced(h.b["Over"], games, h.b["games of"], bots, h.b["bots."], self._progress())
        ]
        if result is None:
            self.header.html, self.footer.html = head, ""
            self.plot.show(None)
            return
        figures = result.figures(_WIDTH, _HEIGHT)
        tabs = [title for title, key in _CHARTS.items() if key in figures]
        tabs += ["Map"] * bool(self.session.game.presence and result.pair.mapped) + ["Verdicts"]
        tab = self.tab if self.tab in tabs else tabs[0]
        self.header.html = head, h.p(".wb-verdict")[result.summary], tab_bar(tabs, tab)
        drawn, below = (
            self._map(result) if tab == "Map" else (figures.get(_CHARTS.get(tab, "")), None)
        )
        if tab in _CHARTS:
            below = h.p(".wb-soft.wb-small")[_SIGNS]
        if tab == "Verdicts":
            below = [h.p(title=x.measure.definition)[x.sentence] for x in result.effects.values()]
        self.plot.show(drawn)
        self.footer.html = below, remarks(*result.warnings, result.note)

    def _progress(self) -> h.Node:
        result = self.comparison
        if self.session.rules == self.session.baseline:
            return soft("Runs after a tweak.")
        if result and result.finished:
            return h.span(".wb-soft.wb-finished")["Done."]
        if self._stopped:
            return spaced(soft("Stopped."), link("Run again", "again"))
        played = f"{result.games:,} so far." if result else "Starting…"
        return spaced(soft(played), link("Cancel", "cancel"))

    def _map(self, result: "Comparison") -> tuple[PlotlyDict | None, h.Node]:
        players = result.pair.players
        player = self.player if self.player <= players else 0
        scene = result.heatmap(player or None)
        if scene is None:
            return None, None
        whose = [("All players", 0), *((f"Player {n}", n) for n in range(1, players + 1))]
        said = h.p[picker("Whose map", whose, player, "player"), " ", scene.status]
        return figure(scene, _WIDTH, _MAP_SIZE), [said, legend(scene.legend)]
