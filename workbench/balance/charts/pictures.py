"""Results as a notebook stores them: a few kilobytes of SVG and HTML, with no script."""

import dataclasses
import math
from collections.abc import Iterable, Sequence
from html import escape

from workbench.draw import GREY, HEAT, tint
from workbench.draw.palette import css

from .model import Chart, Grid, Histogram, drawable, whiskers

_WIDTH, _HEIGHT = 340, 200
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, _WIDTH - 12, 38, _HEIGHT - 34
_LETTER = 6.2
"""About the width of a letter, in pixels."""


@dataclasses.dataclass(frozen=True, repr=False)
class Shown:
    """Something for a notebook to display."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def page(heading: str, pictures: Iterable[str], *below: str, notes: Iterable[str] = ()) -> str:
    """A heading, pictures side by side, HTML below them, and notes in plain text."""
    row = f'<div style="display:flex;flex-wrap:wrap;gap:8px">{"".join(pictures)}</div>'
    said = "".join(f"<p>{escape(note)}</p>" for note in notes)
    body = f"<p><b>{escape(heading)}</b></p>{row}{''.join(below)}{said}"
    return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def table(rows: Sequence[Sequence[str]], tips: Sequence[str] = ()) -> str:
    """The first row is the heading, and `tips` explain the others on hover."""
    lines = [f"<tr>{''.join(f'<th>{escape(cell)}</th>' for cell in rows[0])}</tr>"]
    for place, row in enumerate(rows[1:]):
        tip = f' title="{escape(tips[place])}"' if tips else ""
        lines.append(f"<tr{tip}>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>")
    return f'<table style="margin-left:0">{"".join(lines)}</table>'


def text_table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = ("  ".join(cell.ljust(width) for cell, width in zip(row, widths)) for row in rows)
    return "\n".join(line.rstrip() for line in lines)


def picture(chart: Chart | Histogram | Grid) -> str:
    if isinstance(chart, Grid):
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
        self._parts: list[str] = []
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

    def write(self, x: float, y: float, text: str, anchor: str = "middle", style: str = "") -> None:
        self._parts.append(
            f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"{style}>{escape(text)}</text>'
        )

    def line(self, points: Iterable[tuple[float, float]], color: str, style: str = "") -> None:
        path = " ".join(f"{self.x(x):.1f},{self.y(y):.1f}" for x, y in points)
        self._parts.append(f'<polyline points="{path}" fill="none" stroke="{css(color)}"{style}/>')

    def bar(self, left: float, right: float, value: float, color: str, tip: str) -> None:
        top, bottom = sorted([self.y(0), self.y(value)])
        self._parts.append(
            f'<rect x="{self.x(left):.1f}" y="{top:.1f}" width="{self.x(right) - self.x(left):.1f}"'
            f' height="{bottom - top:.1f}" fill="{css(color)}"><title>{escape(tip)}</title></rect>'
        )

    def dot(self, x: float, y: float, color: str, tip: str) -> None:
        self._parts.append(
            f'<circle cx="{self.x(x):.1f}" cy="{self.y(y):.1f}" r="3" fill="{css(color)}">'
            f"<title>{escape(tip)}</title></circle>"
        )

    def finish(self, title: str, legend: Sequence[tuple[str, str]], caption: str = "") -> str:
        self.write(0, 13, title, "start", ' font-size="13"')
        self.write((_LEFT + _RIGHT) / 2, _HEIGHT - 4, caption)
        at = float(_LEFT)
        for name, color in legend if len(legend) > 1 else ():
            self.write(at, 29, "■", "start", f' fill="{css(color)}"')
            self.write(at + 12, 29, name, "start")
            at += 22 + _LETTER * len(name)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(title)}" '
            f'width="{_WIDTH}" height="{_HEIGHT}" font-family="sans-serif" font-size="11" '
            f'fill="currentColor" style="overflow:visible">{"".join(self._parts)}</svg>'
        )


_THICK = ' stroke-width="1.5"'


def _padded(values: Sequence[float], share: float) -> tuple[float, float]:
    low, high = min(values, default=0.0), max(values, default=0.0)
    room = (high - low) * share or 0.5
    return low - room, high + room


def _chart(chart: Chart) -> str:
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
            canvas.line([(x, point.value) for x, point in shown], series.color, _THICK)
        for x, point in shown:
            tip = point.text(chart.measure)
            if chart.places:
                canvas.dot(x, point.value, series.color, tip)
            else:
                x += width * (order + 0.5) - 0.4
                canvas.bar(x - width / 2, x + width / 2, point.value, tint(series.color, 0.55), tip)
            canvas.line([(x, end) for end in whiskers(point)], series.color, _THICK)
    if chart.reference is not None:
        canvas.line([(x, chart.reference) for x in across], GREY, ' stroke-dasharray="2 3"')
    free_from = -math.inf
    for at in sorted(range(len(places)), key=places.__getitem__):
        x, half = canvas.x(places[at]), _LETTER * len(chart.labels[at]) / 2
        if x - half >= free_from:
            free_from = x + half + 2
            canvas.write(x, _BOTTOM + 14, chart.labels[at])
            canvas.write(x, _BOTTOM + 28, "".join(chart.remarks[at : at + 1]))
    return canvas.finish(chart.title, [(s.name, s.color) for s in chart.series], chart.axis)


def _histogram(chart: Histogram) -> str:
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
        canvas.line(ends, spread.color, _THICK)
        canvas.dot(spread.mean.value, level, spread.color, spread.mean.text(chart.measure))
    for tick in round_ticks(left, right):
        canvas.write(canvas.x(tick), _BOTTOM + 14, f"{tick:,g}")
    return canvas.finish(chart.title, [(s.name, s.color) for s in chart.spreads], chart.remark)


def _grid(chart: Grid) -> str:
    low, high = chart.extent
    heads = [f"{chart.row_axis} ↓  {chart.column_axis} →", *chart.columns]
    lines = ["".join(f"<th>{escape(head)}</th>" for head in heads)]
    for label, cells in zip(chart.rows, chart.cells):
        line = f"<th>{escape(label)}</th>"
        for cell in cells:
            if cell and drawable(cell):
                color = css(tint(HEAT, (cell.value - low) / (high - low)))
                line += (
                    f'<td style="background-color:{color}" title="{cell.text(chart.measure)}">'
                    f"{chart.measure.show(cell.value)}</td>"
                )
            else:
                line += "<td></td>"
        lines.append(line)
    rows = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<table style="margin-left:0"><caption>{escape(chart.title)}</caption>{rows}</table>'
