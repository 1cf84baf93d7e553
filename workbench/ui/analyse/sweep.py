"""A sweep as it fills in. A click on a point puts its values on the table."""

from collections.abc import Iterator
from typing import Any

import htpy as h

from workbench.balance.charts.figures import figure
from workbench.balance.tune.sweeps import Sweep, sweeping
from workbench.balance.tune.trend import surely_changes, trend
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.screen.components import fold, line, link, picker, remarks, soft
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..widgets.boxes import with_classes
from ..widgets.differences import changed_since, outdated
from ..widgets.plot import Plot
from .vary_form import WIDTH, VaryForm

_HEIGHT = 270
_MOST_WARNINGS = 4
_LENGTH = "mean_turns"


class SweepView(VaryForm):
    verb = "Run the sweep"
    question = "What does one value do to the game?"
    about = "Bots play at each point of a range, to show how who wins and the length change."
    result: Sweep | None

    def __init__(self, session: Session) -> None:
        super().__init__(session, most_keys=2, points=True)
        self.measure = ""
        self.heading = LiveHtml(set=session.safely(self.choose))
        self.plot = with_classes(Plot(), "wb-sweep-plot")
        self.plot.on_click(session.safely(lambda point: self.apply(point["customdata"])))
        self.footer = LiveHtml(apply=session.safely(self.apply))
        self.answer = LiveHtml()
        self.children = [self.intro, self.vary, self.status, self.settings, self.answer]
        session.watch(self.follow_rules, "rules")

    def work(self, rules: RuleSet, **settings: Any) -> Iterator[Sweep]:
        return sweeping(rules, details=True, **settings)

    def apply(self, place: int | None) -> None:
        if self.result and place is not None and (point := self.result.by_place.get(place)):
            self.session.tweak(point.values)

    def paint_result(self) -> None:
        result = self.result
        if result is None:
            self.answer.html = None
            self.plot.show(None)
            return
        measures = result.chartable
        usual = [result.headline[0], _LENGTH]
        if not self.running and [x for x in usual if surely_changes(result, x)] == [_LENGTH]:
            usual.reverse()
        name = self.measure if self.measure in measures else usual[0]
        told = usual if name == usual[0] else dict.fromkeys([name, _LENGTH])
        options = ((measure.title, measure.name) for measure in measures.values())
        varied = [axis.key for axis in result.axes]
        changes = changed_since(result.rules, self.session.rules, ignoring=varied)
        said = [] if self.running else [trend(result, x) for x in told]
        shown = picker("Measure", options, name, "set", "measure")
        self.heading.html = [
            outdated("this sweep", changes, "Run it again to see them."),
            h.h3[said[0] if said else "The sweep so far"],
            [h.p[sentence] for sentence in said[1:]],
            line("Show", shown, soft("Click a point to try it.")),
        ]
        chart = result.chart(name, self.session.rules)
        self.plot.show(figure(chart, WIDTH, _HEIGHT), " ".join([chart.title, *said[:1]]))
        warnings = result.warnings
        if (more := len(warnings) - _MOST_WARNINGS) > 0:
            warnings[_MOST_WARNINGS:] = [f"There are {more} more such points."]
        basis = remarks(
            measures[name].definition,
            "Bars and hover give 95% intervals.",
            result.heading,
            result.note,
        )
        table = None if self.running else self._table(result, name)
        self.footer.html = remarks(*warnings), table, fold("What this rests on", basis)
        self.answer.html = h.section(".wb-part")[
            h.div(".wb-answer")[self.heading, self.plot], self.footer
        ]

    def _table(self, result: Sweep, measure: str) -> h.Node:
        """The same points for the keyboard."""
        heading, *rows = result.table(*[measure] * (measure in result.measures))
        lines = [h.tr[[h.th[cell] for cell in heading], h.td]]
        for (place, point), cells in zip(result.by_place.items(), rows):
            chosen = point.rules == self.session.rules
            spoken = f"Try {' and '.join(cells[: len(result.axes)])}"
            tried = link(
                "In force" if chosen else "Try",
                "apply",
                place,
                aria_label=None if chosen else spoken,
            )
            lines.append(h.tr(class_={"wb-changed": chosen})[[h.td[x] for x in cells], h.td[tried]])
        return fold("As a table", h.table(".wb-points")[lines])
