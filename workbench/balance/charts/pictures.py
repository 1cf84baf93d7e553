"""Charts as a notebook stores them: a few kilobytes of SVG and HTML, with no script."""

import math
from collections.abc import Iterable, Sequence

import htpy as h

from workbench.draw import GREY, HEAT, tint
from workbench.draw.palette import css
from workbench.draw.svg import NAMESPACE

from ..stats.intervals import Estimate
from .model import VARIANT_COLOR, Chart, Histogram, Matrix, Scatter, drawable, shortened, whiskers

_WIDTH, _HEIGHT = 360, 208
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, _WIDTH - 12, 42, _HEIGHT - 36
_MOST_NAMED = 4
_LETTER = 6.8
"""About the width of a letter, in pixels."""


def picture(chart: Chart | Histogram | Matrix | Scatter) -> h.Element:
    if isinstance(chart, Scatter):
        return _scatter(chart)
    if isinstance(chart, Matrix):
        return _grid(chart)
    return _histogram(chart) if isinstance(chart, Histogram) else _chart(chart)


def round_ticks(low: float, high: float) -> list[float]:
    """About four round numbers from `low` to `high`."""
    rough = (high - low) / 5
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [step * count for count in range(math.ceil(low / step), math.floor(high / step) + 1)]


class _Canvas:
    def __init__(self, across: tuple[float, float], up: tuple[float, float], rate: bool) -> None:
        self._across, self._up = across, up
        self._parts: list[h.Element] = []
        for tick in round_ticks(*up):
            self.line([(across[0], tick), (across[1], tick)], GREY + "33")
            label = f"{100 * tick:g}%" if rate else f"{tick:,g}"
            self.write(_LEFT - 5, self.y(tick) + 4, label, "end")

    def x(self, value: float) -> float:
        low, high = self._across
        return _LEFT + (_RIGHT - _LEFT) * (value - low) / (high - low)

    def y(self, value: float) -> float:
        low, high = self._up
        return _BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low)

    def write(self, x: float, y: float, text: str, anchor: str = "middle", **style: str) -> None:
        self._parts.append(h.text(x=f"{x:.0f}", y=f"{y:.0f}", text_anchor=anchor, **style)[text])

    def line(self, points: Iterable[tuple[float, float]], color: str, **style: str) -> None:
        path = " ".join(f"{self.x(x):.1f},{self.y(y):.1f}" for x, y in points)
        self._parts.append(h.polyline(points=path, fill="none", stroke=css(color), **style))

    def bar(self, left: float, right: float, value: float, color: str, tip: str) -> None:
        top, bottom = sorted([self.y(0), self.y(value)])
        corner = {"x": f"{self.x(left):.1f}", "y": f"{top:.1f}"}
        size = {"width": f"{self.x(right) - self.x(left):.1f}", "height": f"{bottom - top:.1f}"}
        self._parts.append(h.rect(corner, size, fill=css(color))[h.title[tip]])

    def dot(self, x: float, y: float, color: str, tip: str) -> None:
        dot = h.circle(cx=f"{self.x(x):.1f}", cy=f"{self.y(y):.1f}", r=3, fill=css(color))
        self._parts.append(dot[h.title[tip]])

    def finish(self, title: str, legend: Sequence[tuple[str, str]], caption: str = "") -> h.Element:
        self.write(0, 13, title, "start", font_size="14")
        self.write((_LEFT + _RIGHT) / 2, _HEIGHT - 4, caption)
        at = float(_LEFT)
        for name, color in legend if len(legend) > 1 else ():
            name = shortened(name) if len(legend) <= _MOST_NAMED else name.replace("Player ", "P")
            self.write(at, 31, "■", "start", fill=css(color))
            self.write(at + 13, 31, name, "start")
            at += 22 + _LETTER * len(name)
        return h.svg(
            xmlns=NAMESPACE, role="img", aria_label=title, width=_WIDTH, height=_HEIGHT,
            font_family="sans-serif", font_size=12, fill="currentColor", style="overflow:visible",
        )[self._parts]  # fmt: skip


_THICK = "1.5"


def _padded(values: Sequence[float], share: float) -> tuple[float, float]:
    low, high = min(values, default=0.0), max(values, default=0.0)
    room = (high - low) * share or 0.5
    return low - room, high + room


def _chart(chart: Chart) -> h.Element:
    points = [p for series in chart.series for p in series.points if p and drawable(p)]
    levels = [end for point in points for end in whiskers(point)]
    levels += [] if chart.reference is None else [chart.reference]
    if chart.places:
        places, across, up = chart.places, _padded(chart.places, 0.05), _padded(levels, 0.08)
    else:
        places, across = range(len(chart.labels)), (-0.5, len(chart.labels) - 0.5)
        up = 1.05 * min([0, *levels]), 1.05 * max([0, *levels]) or 1
    canvas = _Canvas(across, up, chart.measure.rate)
    width = 0.8 / len(chart.series)
    for order, series in enumerate(chart.series):
        shown = sorted((x, p) for x, p in zip(places, series.points) if p and drawable(p))
        if chart.places:
            canvas.line([(x, point.value) for x, point in shown], series.color, stroke_width=_THICK)
        for x, point in shown:
            tip = point.text(chart.measure)
            if chart.places:
                canvas.dot(x, point.value, series.color, tip)
            else:
                x += width * (order + 0.5) - 0.4
                canvas.bar(x - width / 2, x + width / 2, point.value, tint(series.color, 0.55), tip)
            canvas.line([(x, end) for end in whiskers(point)], series.color, stroke_width=_THICK)
    if chart.reference is not None:
        canvas.line([(x, chart.reference) for x in across], GREY, stroke_dasharray="2 3")
    if chart.marked is not None:
        canvas.line([(places[chart.marked], y) for y in up], VARIANT_COLOR, stroke_dasharray="4 3")
    free_from = -math.inf
    for at in sorted(range(len(places)), key=places.__getitem__):
        x, half = canvas.x(places[at]), _LETTER * len(chart.labels[at]) / 2
        if x - half >= free_from:
            free_from = x + half + 2
            canvas.write(x, _BOTTOM + 14, chart.labels[at])
            canvas.write(x, _BOTTOM + 28, "".join(chart.remarks[at : at + 1]))
    return canvas.finish(chart.title, [(s.name, s.color) for s in chart.series], chart.axis)


def _histogram(chart: Histogram) -> h.Element:
    tallest, bins = max(max(chart.shares(spread)) for spread in chart.spreads), chart.bins
    canvas = _Canvas(chart.extent, (0, tallest * (1.06 + 0.1 * len(chart.spreads))), rate=True)
    left, right = chart.extent
    for order, spread in enumerate(chart.spreads):
        for at, share in zip(bins, chart.shares(spread)):
            if share:
                color = tint(spread.color, 0.45)
                canvas.bar(at - 0.5, at + bins.step - 0.5, share, color, f"{share:.1%}")
        level = tallest * (1.1 + 0.1 * order)
        ends = [(min(right, max(left, end)), level) for end in whiskers(spread.mean)]
        canvas.line(ends, spread.color, stroke_width=_THICK)
        canvas.dot(spread.mean.value, level, spread.color, spread.mean.text(chart.measure))
    for tick in round_ticks(left, right):
        canvas.write(canvas.x(tick), _BOTTOM + 14, f"{tick:,g}")
    return canvas.finish(chart.title, [(s.name, s.color) for s in chart.spreads], chart.remark)


def _scatter(chart: Scatter) -> h.Element:
    places, colors = chart.places, chart.colors
    across = _padded(places, 0.06)
    canvas = _Canvas(across, _padded([end for x in chart.dots for end in x.y], 0.08), rate=True)
    for group, ends in chart.lines:
        canvas.line(ends, colors[group], stroke_dasharray="4 3")
    for x, dot in zip(places, chart.dots):
        canvas.line([(x, end) for end in whiskers(dot.y)], colors[dot.group])
        canvas.dot(x, dot.y.value, colors[dot.group], f"{dot.name}: {chart.told(dot)}")
        if dot.named:
            side, anchor = (-6, "end") if 2 * x > sum(across) else (6, "start")
            canvas.write(canvas.x(x) + side, canvas.y(dot.y.value) + 4, shortened(dot.name), anchor)
    for tick in round_ticks(*across) if chart.axis else ():
        canvas.write(canvas.x(tick), _BOTTOM + 14, f"{tick:,g}")
    legend = [(group, color) for group, color in colors.items() if group]
    return canvas.finish(chart.title, legend * (len(legend) <= _MOST_NAMED), chart.axis)


def _grid(chart: Matrix) -> h.Element:
    low, high = chart.extent

    def cell(place: int, found: Estimate | None) -> h.Element:
        if not (found and drawable(found)):
            return h.td
        color = css(tint(HEAT, (found.value - low) / (high - low)))
        mark = ";outline:2px solid" * (place == chart.marked)
        filled = h.td(style=f"background-color:{color}{mark}", title=found.text(chart.measure))
        return filled[chart.measure.show(found.value)]

    heads = [h.th[head] for head in [f"{chart.row_axis} ↓  {chart.column_axis} →", *chart.columns]]
    rows = [
        h.tr[h.th[label], [cell(*each) for each in enumerate(row, at * len(row))]]
        for at, (label, row) in enumerate(zip(chart.rows, chart.cells))
    ]
    return h.table(style="margin-left:0;font-size:14px")[h.caption[chart.title], h.tr[heads], rows]
