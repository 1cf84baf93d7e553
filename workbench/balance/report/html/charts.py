"""A report's charts as HTML, in which a click on a figure asks for its example game."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence

import htpy as h

from workbench.balance.charts.model import drawable, whiskers
from workbench.balance.stats.measures import TABLE_WINS
from workbench.documents.html import on_click
from workbench.draw import EMPTY, HEAT, Scene, heat, tint
from workbench.draw.palette import GAIN, LOSS, css
from workbench.draw.svg import svg

from ..contents import ReportChart, Statistic
from ..study.examples import ExampleGame

_OPEN_ROWS = 14
"""A longer list folds the rest away."""
_MAP_WIDTH = 330
_MAP_TICKS = 5


class ChartDrawer:
    def __init__(self, examples: Sequence[ExampleGame], seconds_per_move: float) -> None:
        self._places = {id(example): place for place, example in enumerate(examples)}
        self._seconds_per_move = seconds_per_move

    def draw(self, chart: ReportChart) -> h.Node:
        kinds: dict[str, Callable[[ReportChart], h.Node]] = {
            "histogram": self._histogram, "grid": self._grid, "map": self._map,
            "ranking": self._ranking,
        }  # fmt: skip
        return kinds.get(chart.kind, self._bars)(chart)

    def opens(self, example: ExampleGame | None) -> dict[str, str]:
        """A click calls the handler `example` with a place in the report's examples."""
        return on_click("example", self._places[id(example)]) if example else {}

    def minutes(self, minutes: float) -> h.Node:
        """The page's script works it out again from the moves when the pace is edited."""
        if not math.isfinite(minutes):
            return "?"
        return h.span(data_moves=f"{minutes * 60 / self._seconds_per_move:.4f}")[f"{minutes:,.0f}"]

    def _row(self, chart: ReportChart, figure: Statistic, track: h.Node) -> h.Node:
        value: h.Node = figure.value
        interval: h.Node = figure.interval
        if chart.kind == "minutes" and drawable(figure.estimate):
            value, low, high = map(self.minutes, figure.estimate)
            interval = ["(", low, " to ", high, ")"]
        return h.div(".wr-row", self.opens(figure.example))[
            h.span[h.button[figure.label] if figure.example else figure.label],
            track,
            h.span[value, " ", h.small[interval]],
            h.span[_verdict(chart, figure), " ", h.small[figure.remark]],
        ]

    def _bars(self, chart: ReportChart) -> h.Node:
        place = _scale(chart.figures, chart.reference)
        rows = [self._row(chart, it, _track(it, place, chart.reference)) for it in chart.figures]
        return _folded(rows)

    def _ranking(self, chart: ReportChart) -> h.Node:
        """Rates share one scale and lengths another."""
        changes = [figure for figure in chart.figures if figure.change]
        scales = {
            rate: _scale([it for it in changes if it.measure.rate == rate], 0, centred=True)
            for rate in (True, False)
        }

        def row(it: Statistic) -> h.Node:
            track = _track(it, scales[it.measure.rate], 0) if it.change else h.i
            return self._row(chart, it, track)

        ranked = enumerate(_grouped(chart.figures), 1)
        return _folded(
            [[h.h4[f"{at}. {group}"], *map(row, alike)] for at, (group, alike) in ranked]
        )

    def _histogram(self, chart: ReportChart) -> h.Node:
        place, figures = _scale(chart.figures, chart.reference), chart.figures

        def bar(figure: Statistic) -> h.Node:
            low, high = map(place, whiskers(figure.estimate))
            return h.button(self.opens(figure.example), title=f"{figure.label}: {figure.text}")[
                h.i(".wr-bar", style=f"height:{place(figure.estimate.value):.1f}%"),
                h.i(".wr-whisker", style=f"bottom:{low:.1f}%;height:{high - low:.1f}%"),
            ]

        bars = [*map(bar, figures)]
        if chart.reference is not None:
            bars.append(h.i(".wr-level", style=f"bottom:{place(chart.reference):.1f}%"))
        top = figures[0].measure.show(max(whiskers(it.estimate)[1] for it in figures))
        labels = [
            h.span[figures[at].label] for at in sorted({0, len(figures) // 2, len(figures) - 1})
        ]
        return h.div(".wr-upright")[h.small[top], bars], h.div(".wr-axis")[labels]

    def _grid(self, chart: ReportChart) -> h.Node:
        rows = {group: {it.label: it for it in alike} for group, alike in _grouped(chart.figures)}
        middle = chart.reference or 0
        reach = max(middle / 2, *(abs(it.estimate.value - middle) for it in chart.figures))

        def cell(figure: Statistic | None) -> h.Node:
            if figure is None:
                return h.td
            sure = figure.verdict in ("higher", "lower")
            fill = _diverging(figure.estimate.value - middle, reach) if sure else EMPTY
            return h.td(self.opens(figure.example), style=f"background:{css(fill)}")[
                h.button[figure.value], " ", h.small[figure.interval], h.br, _verdict(chart, figure)
            ]

        return h.table[
            h.tr[h.td, [h.th[f"against {name}"] for name in rows]],
            [h.tr[h.th[name], [cell(row.get(it)) for it in rows]] for name, row in rows.items()],
        ]

    def _map(self, chart: ReportChart) -> h.Node:
        assert chart.board is not None
        known = [figure for figure in chart.figures if drawable(figure.estimate)]
        values, middle = [figure.estimate.value for figure in known], chart.reference
        low, high = (0, max(values)) if middle is None else (min(values), max(values))

        def fill(value: float) -> str:
            if middle is None:
                return heat(value, high, HEAT)
            return _diverging(value - middle, max(middle - low, high - middle, middle / 2))

        scene, examples = Scene(chart.board), {it.cell: it.example for it in chart.figures}
        for figure in chart.figures:
            assert figure.cell is not None
            scene.hover[figure.cell] = [figure.text]
            vague = middle is not None and figure.estimate.low <= middle <= figure.estimate.high
            if drawable(figure.estimate) and not vague:
                scene.fills[figure.cell] = fill(figure.estimate.value)
        picture = svg(
            scene,
            _MAP_WIDTH,
            attributes=lambda cell: self.opens(examples.get(cell)),
            label=chart.title,
        )
        ticks = [low + (high - low) * at / (_MAP_TICKS - 1) for at in range(_MAP_TICKS)]
        legend = [
            h.span[h.i(style=f"background:{css(fill(it))}"), known[0].measure.show(it)]
            for it in dict.fromkeys(ticks)
        ]
        return picture, h.div(".wr-legend")[legend]


def _grouped(figures: Iterable[Statistic]) -> list[tuple[str, list[Statistic]]]:
    return [(group, [*alike]) for group, alike in itertools.groupby(figures, lambda it: it.group)]


def _folded(rows: Sequence[h.Node]) -> h.Node:
    if len(rows) <= _OPEN_ROWS + _OPEN_ROWS // 2:
        return rows
    rest = rows[_OPEN_ROWS:]
    return rows[:_OPEN_ROWS], h.details[h.summary[f"{len(rest)} more"], rest]


def _diverging(excess: float, reach: float) -> str:
    return tint(GAIN if excess > 0 else LOSS, abs(excess) / reach if reach else 0)


def _verdict(chart: ReportChart, figure: Statistic) -> h.Node:
    return figure.verdict and h.b(class_=f"wr-{figure.verdict}")[chart.verdict_on(figure)]


def _scale(
    figures: Sequence[Statistic], reference: float | None, centred: bool = False
) -> Callable[[float], float]:
    """From a value to its place in percent. Rates span at least five points: 0.1% looks small."""
    levels = [0.0, reference or 0.0]
    for figure in figures:
        levels += whiskers(figure.estimate) if drawable(figure.estimate) else ()
        levels += [0.05] * figure.measure.rate
        # A table's wins have no even share to be read against, so they get the whole scale.
        levels += [1.0] * (figure.measure is TABLE_WINS and not figure.change)
    low, high = min(levels), max(levels)
    if centred:
        low, high = min(low, -high), max(high, -low)
    return lambda value: 100 * (value - low) / ((high - low) or 1)


def _track(figure: Statistic, place: Callable[[float], float], reference: float | None) -> h.Node:
    def span(kind: str, *ends: float) -> h.Node:
        left, right = sorted(map(place, ends))
        return h.i(class_=kind, style=f"left:{left:.1f}%;width:{right - left:.1f}%")

    parts = []
    if drawable(figure.estimate):
        parts += [span(f"wr-bar wr-is-{figure.verdict}", 0, figure.estimate.value)]
        parts += [span("wr-whisker", *whiskers(figure.estimate))]
    if reference is not None:
        parts.append(span("wr-level", reference, reference))
    return h.span(".wr-track")[parts]
