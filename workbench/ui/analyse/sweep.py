"""A sweep as it fills in. A click on a point puts its values on the table."""

from collections.abc import Iterator
from typing import Any

import htpy as h

from workbench.balance.charts.figures import figure
from workbench.balance.tune.sweeps import Sweep, sweeping
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.screen.components import link, picker, remarks, soft, spaced
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..widgets.boxes import styled
from ..widgets.differences import changed_since, outdated
from ..widgets.plot import Plot
from .vary_form import WIDTH, VaryForm

_HEIGHT = 340
_MOST_WARNINGS = 4


class SweepView(VaryForm):
    verb = "Run the sweep"
    about = "One parameter gives a curve, and two a heatmap. Write A,B,C or LOW..HIGH:STEP."
    result: Sweep | None

    def __init__(self, session: Session) -> None:
        super().__init__(session, most_keys=2)
        self.measure = ""
        self.heading = LiveHtml(set=session.safely(self.choose))
        self.plot = styled(Plot(), "wb-sweep-plot")
        self.plot.on_click(session.safely(lambda point: self.apply(point["customdata"])))
        self.footer = LiveHtml(apply=session.safely(self.apply))
        self.children = [self.form, self.status, self.heading, self.plot, self.footer]
        session.watch(self.follow_rules, "rules")

    def work(self, rules: RuleSet, **settings: Any) -> Iterator[Sweep]:
        return sweeping(rules, details=True, **settings)

    def apply(self, place: int | None) -> None:
        if self.result and place is not None and (point := self.result.by_place.get(place)):
            self.session.tweak(point.values)

    def paint_result(self) -> None:
        result = self.result
        if result is None:
            self.heading.html = self.footer.html = ""
            self.plot.show(None)
            return
        measures = result.chartable
        name = self.measure if self.measure in measures else result.headline[0]
        options = ((measure.title, measure.name) for measure in measures.values())
        varied = [axis.key for axis in result.axes]
        changes = changed_since(result.rules, self.session.rules, ignoring=varied)
        shown = h.b["Show"], picker("Measure", options, name, "set", "measure")
        self.heading.html = [
            outdated("this sweep", changes, "Run it again to see them."),
            h.p[spaced(*shown, soft(measures[name].definition))],
        ]
        self.plot.show(figure(result.chart(name), WIDTH, _HEIGHT))
        warnings = result.warnings
        if (more := len(warnings) - _MOST_WARNINGS) > 0:
            warnings[_MOST_WARNINGS:] = [f"There are {more} more such points."]
        help = "Click a point to play with its values. Bars and hover give 95% intervals."
        table = None if self.running else self._table(result, name)
        self.footer.html = remarks(help, result.heading, result.note, *warnings), table

    @staticmethod
    def _table(result: Sweep, measure: str) -> h.Node:
        """The same points for the keyboard."""
        heading, *rows = result.table(*[measure] * (measure in result.measures))
        lines = [h.tr[[h.th[cell] for cell in heading], h.th]]
        for place, cells in zip(result.by_place, rows):
            lines.append(h.tr[[h.td[cell] for cell in cells], h.td[link("Apply", "apply", place)]])
        return h.details[h.summary["As a table"], h.table[lines]]
