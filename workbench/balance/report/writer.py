"""Findings and sections as blocks of a document."""

import functools

import htpy as h

from workbench.documents import document
from workbench.documents.document import Block, Run
from workbench.documents.html import on_click
from workbench.kit import Game

from ..display import bots_named, games_named
from .contents import Finding, ReportChart, Section
from .html.charts import ChartDrawer

READING = (
    "Bots played these games: they show what the rules allow, not what people will do. Brackets "
    "and whiskers are 95% intervals, or wider for a change. A verdict (▲ ▼ ≈) allows for the many "
    "figures in the report. Click a bar or a cell for an example game."
)


def section_link(name: str, label: str) -> h.Element:
    return h.button(on_click("section", name))[label]


def finding_item(number: int, finding: Finding, drawer: ChartDrawer) -> Block:
    runs = [Run(finding.lead, bold=True), Run(f" {finding.detail} ")]
    if finding.recheck:
        runs.append(Run(finding.recheck.text, tone="doubtful" if finding.disputed else "soft"))
    example = bool(opens := drawer.opens(finding.example)) and [" ", h.button(opens)["Example"]]
    intervals = " ".join([finding.intervals, finding.recheck.intervals if finding.recheck else ""])
    sureness = bool(finding.intervals) and h.details[h.summary["How sure is this?"], intervals]
    links = Run("", screen=[" ", section_link(finding.section, "Figures"), example, sureness])
    return document.item(*runs, links, marker=f"{number}.")


def section_blocks(section: Section, drawer: ChartDrawer, game: Game) -> list[Block]:
    """Neighbouring charts that share a definition give it once."""
    later = [*(chart.definition for chart in section.charts[1:]), ""]
    charts = (
        _chart(it.worded, it.definition != x, drawer, game) for it, x in zip(section.charts, later)
    )
    return [document.box({"class": "wr-charts"}, *charts), *map(document.note, section.notes)]


def _chart(chart: ReportChart, defined: bool, drawer: ChartDrawer, game: Game) -> Block:
    """Where it cannot be drawn, it is a table."""
    rows = (
        [": ".join(filter(None, [it.group, it.label])), it.text, chart.verdict_on(it), it.remark]
        for it in chart.figures
    )
    table = document.table(["", "Figure (interval)", "Verdict", ""], rows)
    drawn = document.on_screen(functools.partial(drawer.draw, chart), *table)
    definition = document.small_print(chart.definition * defined)
    sides = (bots_named(game, side.split(", ")) for side in chart.bots.split(" against "))
    basis = Run(f"{' against '.join(sides)}, {games_named(chart.games)}", tone="soft")
    return document.box(
        {"class": f"wr-chart wr-{chart.kind}", "data-chart": chart.name},
        document.heading(f"{chart.title} ", 3, basis),
        *([*definition, drawn] if chart.kind == "ranking" else [drawn, *definition]),
    )
