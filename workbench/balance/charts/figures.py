"""Charts as plotly figure dictionaries, on clear backgrounds and in the page's own text colour."""

from collections.abc import Sequence
from typing import Any

from workbench.draw import GREY, HEAT, tint
from workbench.draw.figure import PlotlyDict, label_text, plain
from workbench.draw.palette import CLEAR, css

from ..stats.intervals import Estimate
from .model import Chart, Histogram, Matrix, Series, drawable, whiskers

PANEL_WIDTH, PANEL_HEIGHT = 430, 170
_GRID_LINE = css(GREY + "33")
_MOST_WRITTEN_CELLS = 120


def figure(
    chart: Chart | Histogram | Matrix, width: int = PANEL_WIDTH, height: int = PANEL_HEIGHT
) -> PlotlyDict:
    """A clicked bar, point or cell carries its place, counted row by row, as `customdata`."""
    if isinstance(chart, Histogram):
        data, across, up = _histogram(chart)
    elif isinstance(chart, Matrix):
        data, across, up = _grid(chart)
    else:
        data, across, up = _chart(chart)
    axis = {
        "fixedrange": True, "zeroline": False, "automargin": True, "gridcolor": _GRID_LINE,
        "tickfont": {"size": 11},
    }  # fmt: skip
    layout = {
        "width": width, "height": height, "margin": {"l": 44, "r": 8, "t": 26, "b": 24},
        "title": {"text": plain(chart.title), "font": {"size": 13}, "x": 0.01, "xanchor": "left"},
        "xaxis": {**axis, "showgrid": False, **across}, "yaxis": {**axis, **up},
        "paper_bgcolor": css(CLEAR), "plot_bgcolor": css(CLEAR),
        "showlegend": sum(trace.get("showlegend", False) for trace in data) > 1,
        "legend": {
            "orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom",
            "font": {"size": 11}, "itemclick": False, "itemdoubleclick": False,
        },
        "barmode": "overlay" if isinstance(chart, Histogram) else "group",
        "hovermode": "closest", "dragmode": False,
        "hoverlabel": {"align": "left", "bgcolor": "#26282b", "font": {"color": "#ffffff"}},
    }  # fmt: skip
    if isinstance(chart, Chart) and chart.reference is not None:
        layout["shapes"] = [
            {
                "type": "line", "xref": "paper", "x0": 0, "x1": 1,
                "y0": chart.reference, "y1": chart.reference,
                "line": {"color": css(GREY), "width": 1, "dash": "dot"},
            }
        ]  # fmt: skip
    return {"data": data, "layout": layout}


Traces = tuple[list[PlotlyDict], PlotlyDict, PlotlyDict]
"""The traces, and what is particular to the x axis and to the y axis."""


def _titled(text: str) -> PlotlyDict:
    return {"title": {"text": plain(text), "font": {"size": 11}, "standoff": 4}} if text else {}


def _ticks(places: Sequence[float], labels: Sequence[str]) -> PlotlyDict:
    return {"tickvals": list(places), "ticktext": list(labels)}


def _error_bars(points: Sequence[Estimate], color: str) -> PlotlyDict:
    return {
        "type": "data", "symmetric": False, "thickness": 1.5, "width": 3, "color": css(color),
        "array": [whiskers(point)[1] - point.value for point in points],
        "arrayminus": [point.value - whiskers(point)[0] for point in points],
    }  # fmt: skip


def _chart(chart: Chart) -> Traces:
    across = _titled(chart.axis)
    if not chart.places:
        labels = [
            label_text("", label, *chart.remarks[at : at + 1])
            for at, label in enumerate(chart.labels)
        ]
        across |= _ticks(range(len(labels)), labels) | {"range": [-0.5, len(labels) - 0.5]}
    elif len(chart.places) <= 12:
        across |= _ticks(chart.places, [plain(label) for label in chart.labels])
    up = {"tickformat": ".1~%"} if chart.measure.rate else {}
    return [_series(chart, series) for series in chart.series], across, up


def _series(chart: Chart, series: Series) -> PlotlyDict:
    shown = {at: point for at, point in enumerate(series.points) if point and drawable(point)}
    if chart.places:
        shown = dict(sorted(shown.items(), key=lambda entry: chart.places[entry[0]]))
    hover = []
    for at, point in shown.items():
        heading = ", ".join(filter(None, [f"{chart.axis} {chart.labels[at]}".strip(), series.name]))
        hover.append(label_text(heading, point.text(chart.measure), *chart.hover[at : at + 1]))
    trace: PlotlyDict = {
        "name": plain(series.name), "showlegend": True, "customdata": list(shown),
        "x": [chart.places[at] if chart.places else at for at in shown],
        "y": [point.value for point in shown.values()],
        "error_y": _error_bars(list(shown.values()), series.color),
        "hovertext": hover, "hoverinfo": "text",
    }  # fmt: skip
    if chart.places:
        marker = {"color": css(series.color), "size": 9}
        return trace | {"type": "scatter", "mode": "lines+markers", "marker": marker}
    return trace | {"type": "bar", "marker": {"color": css(tint(series.color, 0.55))}}


def _histogram(chart: Histogram) -> Traces:
    bins, data = chart.bins, list[PlotlyDict]()
    spans = [f"{at}" if bins.step == 1 else f"{at} to {at + bins.step - 1}" for at in bins]
    tallest = max(max(chart.shares(spread)) for spread in chart.spreads)
    for order, spread in enumerate(chart.spreads):
        shares, name = chart.shares(spread), plain(spread.name)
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


def _grid(chart: Matrix) -> Traces:
    def each(value: Any) -> list[list[Any]]:
        return [
            [value(row, at, cell) if drawable(cell) else None for at, cell in enumerate(cells)]
            for row, cells in enumerate(chart.cells)
        ]

    def hover(row: int, at: int, cell: Estimate) -> str:
        where = f"{chart.column_axis} {chart.columns[at]}, {chart.row_axis} {chart.rows[row]}"
        return label_text(where, cell.text(chart.measure))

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
    values |= dict(zip(("x", "y", "text"), map(list, zip(*written))), textfont={"size": 11})

    def axis(title: str, labels: Sequence[str]) -> PlotlyDict:
        ticks = _ticks(range(len(labels)), [plain(label) for label in labels])
        return _titled(title) | ticks | {"showgrid": False, "range": [-0.5, len(labels) - 0.5]}

    across, up = axis(chart.column_axis, chart.columns), axis(chart.row_axis, chart.rows)
    return [heatmap, values], across, up
