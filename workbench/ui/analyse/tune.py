"""Goals, the search for values that reach them, and what the confirmation found."""

from collections.abc import Iterator
from typing import Any

import htpy as h

from workbench.balance.charts.figures import figure
from workbench.balance.stats.measures import Layout
from workbench.balance.tune.goals import usual_goals
from workbench.balance.tune.tuning import Tuning, tune
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.screen.components import action, remarks, soft
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..widgets.boxes import row
from ..widgets.differences import changed_since, outdated
from ..widgets.plot import Plot
from .vary_form import WIDTH, PickedRows, VaryForm

_MOST_KEYS, _MOST_GOALS = 8, 4
_HEIGHT = 220


class TuneView(VaryForm):
    verb = "Search"
    about = (
        "Finds the smallest change that reaches the goals, and confirms it on fresh seeds. "
        "A goal is a number, such as 25% or 40, or a range LOW..HIGH."
    )
    result: Tuning | None

    def __init__(self, session: Session) -> None:
        self.goals = PickedRows(
            "goal", ("Aim for", "near"), _MOST_GOALS,
            lambda name: usual_goals(session.rules).get(name, ""), lambda name: "",
        )  # fmt: skip
        super().__init__(session, _MOST_KEYS, self.goals)
        self.verdict = LiveHtml(apply=session.safely(self.apply))
        self.plots = {"wins": Plot(), "length": Plot()}
        self.children = [self.form, self.status, self.verdict, row(list(self.plots.values()))]
        session.watch(self.follow_rules, "rules")

    def follow_rules(self) -> None:
        rules = self.session.rules
        measures = Layout.of(rules, details=True).measures
        names = [*usual_goals(rules), *measures]
        self.goals.offer({name: measures[name].title for name in names})
        super().follow_rules()

    def work(self, rules: RuleSet, **settings: Any) -> Iterator[Tuning]:
        yield tune(rules, goals=dict(self.goals.entries), **settings)

    def apply(self) -> None:
        if self.result:
            self.session.tweak(self.result.values)

    def paint_result(self) -> None:
        result = self.result
        charts = result.charts() if result else {}
        for key, plot in self.plots.items():
            plot.show(figure(charts[key], WIDTH // 2, _HEIGHT) if charts else None)
        if result is None:
            self.verdict.html = ""
            return
        apply = action("Apply these values", "apply")
        changes = changed_since(result.before.rules, self.session.rules)
        if result.result.rules == self.session.rules:
            changes, apply = "", soft("In play. The Files tab saves them as a variant.")
        self.verdict.html = [
            outdated("this search", changes, "What it found may not hold."),
            h.p(".wb-tuned")[h.b[result.summary], " ", apply],
            [h.p[line] for line in result.lines],
            remarks(result.heading, result.note, *result.result.warnings),
        ]
