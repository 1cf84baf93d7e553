"""Charts as plotly figure dictionaries, on clear backgrounds and in the page's own text colour."""

from collections.abc import Sequence
from typing import Any

from workbench.draw import GREY, HEAT, tint
from workbench.draw.figure import PlotlyDict, label_text, plain
from workbench.draw.palette import CLEAR, css

from ..stats.intervals import Estimate
from .model import (
    VARIANT_COLOR,
    Chart,
    Histogram,
    Matrix,
    Scatter,
    Series,
    drawable,
    shortened,
    whiskers,
)
from .pictures import round_ticks

PANEL_WIDTH, PANEL_HEIGHT = 430, 170
_GRID_LINE = css(GREY + "33")
_MOST_WRITTEN_CELLS = 120
_MOST_WRITTEN_BARS = _MOST_TICKS = 12
_FEWEST_CURVED_BINS = 6
_FONT = {"size": 12}


def figure(
    chart: Chart | Histogram | Matrix | Scatter,
    width: int = PANEL_WIDTH,
    height: int = PANEL_HEIGHT,
    *,
    intervals: bool = True,
) -> PlotlyDict:
    """A clicked bar, point or cell carries its place, counted row by row, as `customdata`.

    Without `intervals` it is for a glance: no title, whiskers or remarks.
    """
    if isinstance(chart, Histogram):
        data, across, up = _histogram(chart) if intervals else _outlines(chart)
    elif isinstance(chart, Matrix):
        data, across, up = _grid(chart, intervals)
    elif isinstance(chart, Scatter):
        data, across, up = _scatter(chart)
    else:
        data, across, up = _chart(chart, intervals)
    axis = {
        "fixedrange": True, "zeroline": False, "automargin": True, "gridcolor": _GRID_LINE,
        "tickfont": _FONT,
    }  # fmt: skip
    legend = sum(trace.get("showlegend", False) for trace in data) > 1
    top, left = 4 + 22 * intervals + 20 * legend, 44 if up.get("visible", True) else 8
    layout = {
        "width": width, "height": height, "margin": {"l": left, "r": 8, "t": top, "b": 22},
        "xaxis": {**axis, "showgrid": False, **across}, "yaxis": {**axis, **up},
        "paper_bgcolor": css(CLEAR), "plot_bgcolor": css(CLEAR), "showlegend": legend,
        "legend": {
            "orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom",
            "font": _FONT, "itemclick": False, "itemdoubleclick": False,
        },
        "barmode": "overlay" if isinstance(chart, Histogram) and intervals else "group",
        "hovermode": "closest", "dragmode": False, "shapes": _marks(chart, up.get("visible", True)),
        "hoverlabel": {"align": "left", "bgcolor": "#26282b", "font": {"color": "#ffffff"}},
    }  # fmt: skip
    if intervals:
        layout["title"] = {
            "text": plain(chart.title), "font": {"size": 14}, "x": 0.01, "xanchor": "left",
            "y": 1, "yanchor": "top", "pad": {"t": 5},
        }  # fmt: skip
    return {"data": data, "layout": layout}


def _marks(chart: Chart | Histogram | Matrix | Scatter, scaled: bool) -> list[PlotlyDict]:
    """The level to read a chart against, and the point or cell that is in force."""
    marks: list[PlotlyDict] = []
    if isinstance(chart, Chart) and chart.reference is not None and scaled:
        line = {"color": css(GREY), "width": 1, "dash": "dot"}
        ends = {"xref": "paper", "x0": 0, "x1": 1, "y0": chart.reference, "y1": chart.reference}
        marks.append({"type": "line", "line": line, "layer": "below", **ends})
    if isinstance(chart, Histogram | Scatter) or chart.marked is None:
        return marks
    line = {"color": css(VARIANT_COLOR), "width": 3}
    if isinstance(chart, Matrix):
        y, x = divmod(chart.marked, len(chart.columns))
        ends = {"x0": x - 0.5, "x1": x + 0.5, "y0": y - 0.5, "y1": y + 0.5}
        return [{"type": "rect", "line": line, **ends}]
    at = chart.places[chart.marked] if chart.places else chart.marked
    half = 14 if chart.places else 0.47
    band = {
        "type": "rect", "yref": "paper", "y0": 0, "y1": 1, "layer": "below",
        "fillcolor": css(tint(VARIANT_COLOR, 0)), "line": line | {"width": 1},
    }  # fmt: skip
    if chart.places:
        return [*marks, band | {"xsizemode": "pixel", "xanchor": at, "x0": -half, "x1": half}]
    return [*marks, band | {"x0": at - half, "x1": at + half}]


Traces = tuple[list[PlotlyDict], PlotlyDict, PlotlyDict]
"""The traces, and what is particular to the x axis and to the y axis."""


def _titled(text: str) -> PlotlyDict:
    return {"title": {"text": plain(text), "font": _FONT, "standoff": 4}} if text else {}


def _ticks(places: Sequence[float], labels: Sequence[str]) -> PlotlyDict:
    return {"tickvals": list(places), "ticktext": list(labels)}


def _error_bars(points: Sequence[Estimate], color: str) -> PlotlyDict:
    return {
        "type": "data", "symmetric": False, "thickness": 1.5, "width": 3, "color": css(color),
        "array": [whiskers(point)[1] - point.value for point in points],
        "arrayminus": [point.value - whiskers(point)[0] for point in points],
    }  # fmt: skip


def _chart(chart: Chart, intervals: bool) -> Traces:
    across = _titled(chart.axis)
    if not chart.places:
        labels = [
            label_text("", label, *chart.remarks[at : at + intervals])
            for at, label in enumerate(chart.labels)
        ]
        across |= _ticks(range(len(labels)), labels) | {"range": [-0.5, len(labels) - 0.5]}
    elif len(chart.places) <= _MOST_TICKS:
        across |= _ticks(chart.places, [plain(label) for label in chart.labels])
    up: PlotlyDict = {"tickformat": ".1~%"} if chart.measure.rate else {}
    up |= {"rangemode": "tozero"} if chart.measure.own else {}
    data = [_series(chart, series, intervals) for series in chart.series]
    values = [value for trace in data for value in trace["y"]]
    if not (intervals or chart.places) and 0 < len(values) <= _MOST_WRITTEN_BARS:
        # Each bar says its own figure, so the axis has nothing to add.
        for trace in data:
            written = [f"{y:.0%}" if chart.measure.rate else f"{y:,.3g}" for y in trace["y"]]
            written = [f"{y:,.0f}" if abs(y) >= 100 else it for y, it in zip(trace["y"], written)]
            trace |= {"text": written, "textposition": "outside", "textfont": _FONT}
            trace |= {"constraintext": "none", "cliponaxis": False}
        low, high = min(0, *values), max(0, *values)
        room = (high - low) / 4 or 1
        up = {"visible": False, "range": [low - room * (low < 0), high + room]}
        if len(chart.labels) == 1:
            across["range"] = [-1, 1]
    return data, across, up


def _series(chart: Chart, series: Series, intervals: bool) -> PlotlyDict:
    shown = {at: point for at, point in enumerate(series.points) if point and drawable(point)}
    if chart.places:
        shown = dict(sorted(shown.items(), key=lambda entry: chart.places[entry[0]]))
    hover = []
    for at, point in shown.items():
        heading = ", ".join(filter(None, [f"{chart.axis} {chart.labels[at]}".strip(), series.name]))
        said = point.text(chart.measure) if intervals else point.brief(chart.measure)
        hover.append(label_text(heading, said, *chart.hover[at : at + intervals]))
    trace: PlotlyDict = {
        "name": plain(shortened(series.name)), "showlegend": True, "customdata": list(shown),
        "x": [chart.places[at] if chart.places else at for at in shown],
        "y": [point.value for point in shown.values()],
        "hovertext": hover, "hoverinfo": "text",
    }  # fmt: skip
    if intervals:
        trace["error_y"] = _error_bars(list(shown.values()), series.color)
    if chart.places:
        marker = {"color": css(series.color), "size": 9 if len(chart.places) <= _MOST_TICKS else 4}
        return trace | {"type": "scatter", "mode": "lines+markers", "marker": marker}
    fill = tint(series.color, 0.55 if intervals else 1)
    return trace | {"type": "bar", "marker": {"color": css(fill)}}


def _scatter(chart: Scatter) -> Traces:
    places, colors = chart.places, chart.colors
    data: list[PlotlyDict] = [
        {
            "type": "scatter", "mode": "lines", "hoverinfo": "skip", "showlegend": False,
            "x": [x for x, _ in ends], "y": [y for _, y in ends],
            "line": {"color": css(colors[group]), "width": 1.5, "dash": "dash"},
        }
        for group, ends in chart.lines
    ]  # fmt: skip
    for group, color in colors.items():
        dots = {at: dot for at, dot in enumerate(chart.dots) if dot.group == group}
        trace = {
            "type": "scatter", "mode": "markers+text", "customdata": list(dots),
            "name": plain(shortened(group or "Other")), "showlegend": True, "cliponaxis": False,
            "x": [places[at] for at in dots], "y": [dot.y.value for dot in dots.values()],
            "text": [plain(shortened(dot.name)) * dot.named for dot in dots.values()],
            "textposition": "middle right", "textfont": _FONT, "hoverinfo": "text",
            "hovertext": [label_text(dot.name, chart.told(dot)) for dot in dots.values()],
            "marker": {"color": css(color), "size": [8 + 4 * dot.named for dot in dots.values()]},
            "error_y": _error_bars([dot.y for dot in dots.values()], color) | {"width": 0},
        }  # fmt: skip
        data += [trace] * bool(dots)
    room = (max(places) - min(places)) / 20 or 0.5
    ends = {
        "range": [min(places) - room, max(places) + 3 * room],
        "showticklabels": bool(chart.axis),
    }
    return (
        data,
        _titled(chart.axis) | ends,
        {"tickformat": "+.1~%", "zeroline": True, "zerolinecolor": css(GREY)},
    )


def _histogram(chart: Histogram) -> Traces:
    bins, data = chart.bins, list[PlotlyDict]()
    spans = [f"{at}" if bins.step == 1 else f"{at} to {at + bins.step - 1}" for at in bins]
    tallest = max(max(chart.shares(spread)) for spread in chart.spreads)
    for order, spread in enumerate(chart.spreads):
        shares, name = chart.shares(spread), plain(shortened(spread.name))
        lines = [f"{turns} turns: {share:.1%} of games" for turns, share in zip(spans, shares)]
        bars = {
            "type": "bar", "name": name, "showlegend": True, "width": bins.step,
            "x": [at + (bins.step - 1) / 2 for at in bins], "y": shares, "customdata": list(bins),
            "marker": {"color": css(tint(spread.color, 0.45))}, "hoverinfo": "text",
            "hovertext": [label_text(spread.name, line) for line in lines],
        }  # fmt: skip
        mean = {
            "type": "scatter", "mode": "markers", "showlegend": False,
            "x": [spread.mean.value], "y": [tallest * (1.12 + 0.16 * order)],
            "marker": {"color": css(spread.color), "size": 7, "symbol": "diamond"},
            "error_x": _error_bars([spread.mean], spread.color), "hoverinfo": "text",
            "hovertext": [label_text(spread.name, f"Mean {spread.mean.text(chart.measure)}")],
        }  # fmt: skip
        data += [bars, mean]
    up = {"tickformat": ".1~%", "range": [0, tallest * (1.1 + 0.16 * len(chart.spreads))]}
    return data, _titled(chart.remark) | {"range": list(chart.extent)}, up


def _outlines(chart: Histogram) -> Traces:
    """Each spread as a filled curve, or as bars side by side if there are few lengths."""
    data, step = _histogram(chart)[0][::2], chart.bins.step
    for trace, spread in zip(data, chart.spreads):
        del trace["width"]
        if len(chart.bins) < _FEWEST_CURVED_BINS:
            trace["marker"] = {"color": css(tint(spread.color, 1))}
            continue
        del trace["marker"], trace["customdata"]
        # Games tend to end with a round, which makes neighbouring bins jagged.
        y = [0, *trace["y"], 0]
        eased = [(left + 2 * own + right) / 4 for left, own, right in zip(y, y[1:], y[2:])]
        trace |= {
            "type": "scatter", "mode": "lines", "fill": "tozeroy",
            "x": [trace["x"][0] - step, *trace["x"], trace["x"][-1] + step],
            "y": [0, *eased, 0], "hovertext": ["", *trace["hovertext"], ""],
            "line": {"color": css(spread.color), "width": 2, "shape": "spline", "smoothing": 0.8},
            "fillcolor": css(tint(spread.color, 0.3)),
        }  # fmt: skip
    low, high = chart.extent
    if len(chart.bins) >= _FEWEST_CURVED_BINS:
        high = min(high, chart.usual_end + 2 * step)
    ticks = [it for it in round_ticks(max(low, 0), high - (high - low) / 16) if it == int(it)]
    if len(chart.bins) < _FEWEST_CURVED_BINS:
        ticks = sorted({chart.bins[0], chart.bins[-1]})
    labels = [f"{it:,.0f}{' turns' * (it == ticks[-1])}" for it in ticks]
    across = _ticks(ticks, labels) | {"range": [low - step / 2, high + step / 2]}
    return data, across, {"visible": False, "rangemode": "tozero"}


def _grid(chart: Matrix, intervals: bool) -> Traces:
    def each(value: Any) -> list[list[Any]]:
        return [
            [value(row, at, cell) if drawable(cell) else None for at, cell in enumerate(cells)]
            for row, cells in enumerate(chart.cells)
        ]

    def hover(row: int, at: int, cell: Estimate) -> str:
        where = f"{chart.column_axis} {chart.columns[at]}, {chart.row_axis} {chart.rows[row]}"
        return label_text(where, (cell.text if intervals else cell.brief)(chart.measure))

    low, high = chart.extent
    rows, columns = range(len(chart.rows)), range(len(chart.columns))
    heatmap = {
        "type": "heatmap", "x": list(columns), "y": list(rows), "xgap": 2, "ygap": 2,
        "z": each(lambda row, at, cell: cell.value), "zmin": low, "zmax": high,
        "colorscale": [[0, css(tint(HEAT, 0))], [1, css(tint(HEAT, 1))]],
        "colorbar": {
            "thickness": 10, "outlinewidth": 0, "tickformat": ".1~%" if chart.measure.rate else "",
        },
        "customdata": each(lambda row, at, cell: row * len(columns) + at),
        "hovertext": each(hover), "hoverinfo": "text", "hoverongaps": False,
    }  # fmt: skip
    written = [
        (at, row, chart.measure.show(cell.value))
        for row, cells in enumerate(chart.cells)
        for at, cell in enumerate(cells)
        if cell and drawable(cell) and len(rows) * len(columns) <= _MOST_WRITTEN_CELLS
    ]
    values: PlotlyDict = {"type": "scatter", "mode": "text", "hoverinfo": "skip"}
    values |= dict(zip(("x", "y", "text"), map(list, zip(*written))), textfont=_FONT)

    def axis(title: str, labels: Sequence[str]) -> PlotlyDict:
        ticks = _ticks(range(len(labels)), [plain(label) for label in labels])
        return _titled(title) | ticks | {"showgrid": False, "range": [-0.5, len(labels) - 0.5]}

    across, up = axis(chart.column_axis, chart.columns), axis(chart.row_axis, chart.rows)
    return [heatmap, values], across, up
