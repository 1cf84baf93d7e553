"""A report as HTML, for the file and the panel alike. Every text is escaped on its way in.

A figure with an example game carries `data-click='["example", N]'`, with N a place in `examples`.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from html import escape
from pathlib import Path

from workbench.balance.charts.model import drawable, whiskers
from workbench.balance.report.contents import Figure, Finding, ReportChart, Section
from workbench.balance.report.result import LONGEST_MOVE, Report
from workbench.balance.report.study.examples import ExampleGame
from workbench.balance.simulation import games_named
from workbench.draw import EMPTY, HEAT, Scene, heat, tint
from workbench.draw.palette import GAIN, LOSS, css
from workbench.draw.svg import svg

STYLE = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
READING = (
    "Bots played these games: they show what the rules allow, not what people will do. Brackets "
    "and whiskers are 95% intervals, or wider for a change. A verdict (▲ ▼ ≈) allows for the many "
    "figures in the report. Click a bar or a cell for an example game."
)
_OPEN_ROWS = 14
"""A longer list folds the rest away."""
_MAP_WIDTH = 330
_MAP_TICKS = 5


class Writer:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.examples: list[ExampleGame] = []
        self._places: dict[int, int] = {}

    def summary(self) -> str:
        report = self.report
        items = "".join(map(self._finding, report.findings))
        found = f"<ol>{items}</ol>" if items else f"<p>{escape(report.all_clear)}</p>"
        pace = (
            f'<input type="number" min="1" max="{LONGEST_MOVE}" step="any" '
            f'aria-label="Seconds a move" value="{report.seconds_per_move:g}" '
            'data-change="[&quot;pace&quot;]">'
        )
        length = escape(report.length)
        if report.minutes is not None:
            length += f": about {self._minutes(report.minutes)} minutes at {pace} seconds a move"
        small = _soft(report.pace_basis, report.basis, report.note)
        return f'<div class="wr-summary">{found}<p>{length}.</p></div>{small}'

    def section(self, section: Section) -> str:
        """Neighbouring charts that share a definition give it once."""
        blocks = []
        for place, block in enumerate(section.blocks):
            later = section.blocks[place + 1 : place + 2]
            blocks.append(self._block(block, not later or later[0].definition != block.definition))
        notes = "".join(f'<p class="wr-note">{escape(note)}</p>' for note in section.notes)
        return f'<div class="wr-blocks">{"".join(blocks)}</div>{notes}'

    def _finding(self, finding: Finding) -> str:
        recheck = ""
        if finding.recheck:
            kind = "wr-disputed" if finding.disputed else "wr-soft"
            recheck = f' <span class="{kind}">{escape(finding.recheck.text)}</span>'
        links = section_link(finding.section, "Figures")
        if finding.example:
            links += f" <button{self._click(finding.example)}>Example</button>"
        return f"<li><b>{escape(finding.lead)}</b> {escape(finding.detail)}{recheck} {links}</li>"

    def _block(self, block: ReportChart, defined: bool) -> str:
        drawn: dict[str, Callable[[ReportChart], str]] = {
            "histogram": self._histogram, "grid": self._grid, "map": self._map,
            "ranking": self._ranking,
        }  # fmt: skip
        basis = f"{block.bots} bots, {games_named(block.games)}"
        parts = [drawn.get(block.kind, self._bars)(block), _soft(block.definition * defined)]
        if block.kind == "ranking":
            parts.reverse()
        return (
            f'<div class="wr-block wr-{block.kind}" data-chart="{escape(block.name)}">'
            f"<h3>{escape(block.title)} <small>{escape(basis)}</small></h3>"
            f"{''.join(parts)}</div>"
        )

    def _click(self, example: ExampleGame | None) -> str:
        if example is None:
            return ""
        place = self._places.setdefault(id(example), len(self.examples))
        if place == len(self.examples):
            self.examples.append(example)
        return f' data-click="[&quot;example&quot;, {place}]"'

    def _minutes(self, minutes: float) -> str:
        """The page's script works it out again from the moves when the pace is edited."""
        if not math.isfinite(minutes):
            return "?"
        moves = minutes * 60 / self.report.seconds_per_move
        return f'<span data-moves="{moves:.4f}">{minutes:,.0f}</span>'

    def _row(self, block: ReportChart, figure: Figure, track: str) -> str:
        label, value, interval = map(escape, (figure.label, figure.value, figure.interval))
        if block.kind == "minutes" and drawable(figure.estimate):
            value, low, high = map(self._minutes, figure.estimate)
            interval = f"({low} to {high})"
        if figure.example:
            label = f"<button>{label}</button>"
        return (
            f'<div class="wr-row"{self._click(figure.example)}><span>{label}</span>{track}'
            f"<span>{value} <small>{interval}</small></span>"
            f"<span>{_verdict(block, figure)} <small>{escape(figure.remark)}</small></span></div>"
        )

    def _bars(self, block: ReportChart) -> str:
        place = _scale(block.figures, block.reference)
        rows = [self._row(block, it, _track(it, place, block.reference)) for it in block.figures]
        return _folded(rows)

    def _ranking(self, block: ReportChart) -> str:
        """Rates share one scale and lengths another."""
        changes = [figure for figure in block.figures if figure.change]
        scales = {
            rate: _scale([it for it in changes if it.measure.rate == rate], 0, centred=True)
            for rate in (True, False)
        }
        groups = []
        for rank, (group, figures) in enumerate(_grouped(block.figures), 1):
            rows = (
                self._row(
                    block, it, _track(it, scales[it.measure.rate], 0) if it.change else "<i></i>"
                )
                for it in figures
            )
            groups.append(f"<h4>{rank}. {escape(group)}</h4>{''.join(rows)}")
        return _folded(groups)

    def _histogram(self, block: ReportChart) -> str:
        place, figures, bars = _scale(block.figures, block.reference), block.figures, []
        for figure in figures:
            low, high = map(place, whiskers(figure.estimate))
            tip = escape(f"{figure.label}: {figure.text}")
            bars.append(
                f'<button title="{tip}"{self._click(figure.example)}>'
                f'<i class="wr-bar" style="height:{place(figure.estimate.value):.1f}%"></i>'
                f'<i class="wr-whisker" style="bottom:{low:.1f}%;height:{high - low:.1f}%"></i>'
                "</button>"
            )
        if block.reference is not None:
            bars.append(f'<i class="wr-level" style="bottom:{place(block.reference):.1f}%"></i>')
        top = figures[0].measure.show(max(whiskers(it.estimate)[1] for it in figures))
        marked = sorted({0, len(figures) // 2, len(figures) - 1})
        labels = "".join(f"<span>{escape(figures[at].label)}</span>" for at in marked)
        return (
            f'<div class="wr-upright"><small>{top}</small>{"".join(bars)}</div>'
            f'<div class="wr-axis">{labels}</div>'
        )

    def _grid(self, block: ReportChart) -> str:
        rows = {
            group: {it.label: it for it in figures} for group, figures in _grouped(block.figures)
        }
        middle = block.reference or 0
        reach = max(middle / 2, *(abs(it.estimate.value - middle) for it in block.figures))
        lines = ["<td></td>" + "".join(f"<th>against {escape(name)}</th>" for name in rows)]
        for name, figures in rows.items():
            line = f"<th>{escape(name)}</th>"
            for figure in map(figures.get, rows):
                if figure is None:
                    line += "<td></td>"
                    continue
                sure = figure.verdict in ("higher", "lower")
                fill = _diverging(figure.estimate.value - middle, reach) if sure else EMPTY
                line += (
                    f'<td style="background:{css(fill)}"{self._click(figure.example)}>'
                    f"<button>{figure.value}</button> <small>{figure.interval}</small><br>"
                    f"{_verdict(block, figure)}</td>"
                )
            lines.append(line)
        return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"

    def _map(self, block: ReportChart) -> str:
        assert block.board is not None
        known = [figure for figure in block.figures if drawable(figure.estimate)]
        values, middle = [figure.estimate.value for figure in known], block.reference
        low, high = (0, max(values)) if middle is None else (min(values), max(values))

        def fill(value: float) -> str:
            if middle is None:
                return heat(value, high, HEAT)
            return _diverging(value - middle, max(middle - low, high - middle, middle / 2))

        scene, by_cell = Scene(block.board), {figure.cell: figure for figure in block.figures}
        for figure in block.figures:
            assert figure.cell is not None
            scene.hover[figure.cell] = [figure.text]
            vague = middle is not None and figure.estimate.low <= middle <= figure.estimate.high
            if drawable(figure.estimate) and not vague:
                scene.fills[figure.cell] = fill(figure.estimate.value)
        # The picture has one polygon for each cell, in the board's order.
        picture, *polygons = svg(scene, _MAP_WIDTH).split("<polygon")
        for cell, polygon in zip(block.board.cells, polygons, strict=True):
            click = self._click(by_cell[cell].example) if cell in by_cell else ""
            picture += f"<polygon{click}{polygon}"
        ticks = dict.fromkeys(
            low + (high - low) * at / (_MAP_TICKS - 1) for at in range(_MAP_TICKS)
        )
        legend = "".join(
            f'<span><i style="background:{css(fill(it))}"></i>{known[0].measure.show(it)}</span>'
            for it in ticks
        )
        return f'{picture}<div class="wr-legend">{legend}</div>'


def section_link(name: str, label: str) -> str:
    return f'<button data-click="[&quot;section&quot;, &quot;{name}&quot;]">{label}</button>'


def _soft(*lines: str) -> str:
    return "".join(f'<p class="wr-soft">{escape(line)}</p>' for line in lines if line)


def _grouped(figures: Iterable[Figure]) -> list[tuple[str, list[Figure]]]:
    return [(group, [*alike]) for group, alike in itertools.groupby(figures, lambda it: it.group)]


def _folded(rows: Sequence[str]) -> str:
    if len(rows) <= _OPEN_ROWS + _OPEN_ROWS // 2:
        return "".join(rows)
    shown, rest = rows[:_OPEN_ROWS], rows[_OPEN_ROWS:]
    return f"{''.join(shown)}<details><summary>{len(rest)} more</summary>{''.join(rest)}</details>"


def _diverging(excess: float, reach: float) -> str:
    return tint(GAIN if excess > 0 else LOSS, abs(excess) / reach if reach else 0)


def _verdict(block: ReportChart, figure: Figure) -> str:
    higher, lower = block.words
    words = {
        "higher": f"▲ {higher}", "lower": f"▼ {lower}", "undecided": "can't tell",
        "same": "≈ none" if figure.change else "≈ even",
    }  # fmt: skip
    return f'<b class="wr-{figure.verdict}">{words[figure.verdict]}</b>' if figure.verdict else ""


def _scale(
    figures: Sequence[Figure], reference: float | None, centred: bool = False
) -> Callable[[float], float]:
    """From a value to its place in percent. Rates span at least five points: 0.1% looks small."""
    levels = [0.0, reference or 0.0]
    for figure in figures:
        levels += whiskers(figure.estimate) if drawable(figure.estimate) else ()
        levels += [0.05] * figure.measure.rate
    low, high = min(levels), max(levels)
    if centred:
        low, high = min(low, -high), max(high, -low)
    return lambda value: 100 * (value - low) / ((high - low) or 1)


def _track(figure: Figure, place: Callable[[float], float], reference: float | None) -> str:
    def span(kind: str, *ends: float) -> str:
        left, right = sorted(map(place, ends))
        return f'<i class="{kind}" style="left:{left:.1f}%;width:{right - left:.1f}%"></i>'

    parts = []
    if drawable(figure.estimate):
        parts += [span(f"wr-bar wr-is-{figure.verdict}", 0, figure.estimate.value)]
        parts += [span("wr-whisker", *whiskers(figure.estimate))]
    if reference is not None:
        parts.append(span("wr-level", reference, reference))
    return f'<span class="wr-track">{"".join(parts)}</span>'
