"""Goals, the search for values that reach them, and what the confirmation found."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any

import htpy as h

from workbench.balance.charts.figures import figure
from workbench.balance.display import changes_named
from workbench.balance.simulation import Simulation
from workbench.balance.tune.tuning import Tuning, most_games, tune
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.screen.components import action, fold, line, remarks, soft
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..widgets.differences import changed_since, outdated
from ..widgets.plot import Plot
from .goals import GoalRows, measurable
from .vary_form import WIDTH, VaryForm

_MOST_KEYS = 8
_HEIGHT = 180


class TuneView(VaryForm):
    verb = "Find the values"
    question = "Which values give the game you want?"
    about = "Bots look for the smallest change that reaches your goals, and check it on new deals."
    result: Tuning | None
    _lead: Simulation | None

    def __init__(self, session: Session) -> None:
        super().__init__(session, _MOST_KEYS, points=False)
        self.goals = GoalRows(session)
        self._searched, self._lead = session.rules, None
        self.verdict = LiveHtml(apply=session.safely(self.apply))
        self.plots = {"wins": Plot(), "length": Plot()}
        self.children = [
            self.intro,
            self.goals,
            self.vary,
            self.status,
            self.settings,
            self.verdict,
        ]
        self.vary.after_change = self._paint_status
        session.watch(self.follow_rules, "rules")

    def offer(self, rules: RuleSet) -> None:
        self.goals.offer(measurable(rules))
        super().offer(rules)

    def paint(self) -> None:
        if self._shown:
            self.goals.measure(self.bots, int(self.seed))
        super().paint()

    def prefill(self, measure: str, goal: float, keys: Sequence[str]) -> None:
        self.cancel()
        self.result = None
        self.goals.take([measure])
        self.vary.take(keys)
        if row := self.goals.entries.get(measure):
            row.enter("first", f"{round(goal * (100 if row.measure.rate else 1), 1):g}")
        self.paint()

    def asked(self) -> dict[str, Any]:
        return super().asked() | {"goals": {x: row.given for x, row in self.goals.entries.items()}}

    def start(self) -> None:
        self._searched, self._lead = self.session.rules, None
        super().start()

    def work(self, rules: RuleSet, **settings: Any) -> Iterator[Tuning]:
        yield tune(rules, **settings, on_lead=functools.partial(setattr, self, "_lead"))

    def apply(self) -> None:
        if self.result:
            self.session.tweak(self.result.values)

    def _paint_status(self) -> None:
        most = most_games(int(self.games), len(self.vary.entries))
        cost = None if self.running or self.result else soft(f"It plays up to {most:,} bot games.")
        self.status.html = self._run_line(self.verb, not self.result, cost), self._best_so_far()

    def _best_so_far(self) -> h.Node:
        if not (self.running and self._lead):
            return None
        rules, offered = self._lead.rules, self._lead.offered
        changes = changes_named(rules, rules.changes(self._searched)) or "no change"
        figures = [
            f" {row.measure.title}: {row.measure.show(offered[name].value)}."
            for name, row in self.goals.entries.items()
            if name in offered
        ]
        return h.p[h.b["Best so far, unconfirmed: "], f"{changes}.", figures]

    def paint_result(self) -> None:
        result = self.result
        charts = result.charts() if result else {}
        for key, plot in self.plots.items():
            drawn = figure(charts[key], WIDTH, _HEIGHT) if charts else None
            plot.show(drawn, f"Before and after tuning: {key}")
        if result is None:
            self.verdict.html = ""
            return
        apply = action("Apply these values", "apply", main=True)
        changes = changed_since(result.before.rules, self.session.rules)
        if result.result.rules == self.session.rules:
            changes = ""
            apply = soft("These values are in force. Name and keep them beside the game's title.")
        lead, stop, rest = result.summary.partition(". ")
        runs = result.before, result.result
        rows = [
            h.tr[
                h.td[goal.measure.title], h.td[goal.wanted],
                [h.td[goal.measure.show(goal.found(x).value)] for x in runs],
            ]
            for goal in result.goals
        ]  # fmt: skip
        heads = h.tr[[h.th[x] for x in ("Goal", "Wanted", "Before", "Tuned")]]
        answer = h.div(".wb-answer.wb-tuned")[
            outdated("this search", changes, "What it found may not hold."),
            h.h2[lead + stop.strip()], " ", h.p[rest], h.table[heads, rows], line(apply),
        ]  # fmt: skip
        self.verdict.html = h.section(".wb-part")[
            answer,
            remarks(*result.result.warnings),
            fold("How sure is this?", remarks(*result.lines, result.heading, result.note)),
            list(self.plots.values()),
        ]
