"""A scene as a plotly figure. Plain dictionaries keep a repaint to a few milliseconds."""

import html
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .board import Point
from .palette import CLEAR, EMPTY, GREY, INK, css
from .scene import Scene, Stroke, Text

Figure = dict[str, Any]
Naming = Callable[[str], str]
_RULER = 22
"""Pixels for the row and column numbers."""


def plain(text: str) -> str:
    """Text that plotly will not read as markup or as a template."""
    return html.escape(text, quote=False).replace("%{", "%\u200b{").replace("$", "&#36;")


def figure(scene: Scene, width: int = 560, height: int = 560, named: Naming = str) -> Figure:
    """The board, as large as fits. A clicked point carries its cell's index as `customdata`."""
    left, top, right, bottom = scene.board.bounds
    ruler = _RULER if scene.board.ruled else 0
    scale = min((width - ruler) / (right - left), (height - ruler) / (bottom - top))
    cells = _heatmap(scene, named) if scene.board.ruled else _cell_shapes(scene, scale, named)
    axis = {
        "visible": scene.board.ruled, "dtick": 1, "showgrid": False, "zeroline": False,
        "fixedrange": True, "ticks": "", "tickfont": {"size": 11},
    }  # fmt: skip
    return {
        "data": [*cells, *_strokes(scene.strokes), *_texts(scene.texts, scale, named)],
        "layout": {
            "width": max(10, round((right - left) * scale) + ruler),
            "height": max(10, round((bottom - top) * scale) + ruler),
            "margin": {"l": ruler, "t": ruler, "r": 0, "b": 0},
            "xaxis": {**axis, "range": [left, right], "side": "top"},
            "yaxis": {**axis, "range": [bottom, top]},
            "paper_bgcolor": css(CLEAR),
            "plot_bgcolor": css(CLEAR),
            "showlegend": False,
            "hovermode": "closest",
            "hoverlabel": {"align": "left", "bgcolor": "#26282b", "font": {"color": "#ffffff"}},
            "dragmode": False,
            "meta": {"cells": [[x.index, x.x, x.y, x.size] for x in scene.board.cells.values()]},
        },
    }


def _hover(scene: Scene, index: int, named: Naming) -> str:
    lines = [plain(named(line)) for line in scene.hover.get(index, ())]
    return "<br>".join([f"<b>{plain(named(scene.board[index].name))}</b>", *lines])


def _heatmap(scene: Scene, named: Naming) -> list[Figure]:
    """Each distinct fill is one band of the colour scale, so any mix of hues is one trace."""
    cells = {(int(cell.x), int(cell.y)): cell.index for cell in scene.board.cells.values()}
    xs, ys = (list(range(min(axis), max(axis) + 1)) for axis in zip(*cells))
    bands = list(dict.fromkeys([EMPTY, *scene.fills.values()]))

    def each(value: Callable[[int], Any]) -> list[list[Any]]:
        return [[value(cells[x, y]) if (x, y) in cells else None for x in xs] for y in ys]

    return [
        {
            "type": "heatmap", "x": xs, "y": ys, "xgap": 2, "ygap": 2,
            "z": each(lambda index: bands.index(scene.fills.get(index, EMPTY))),
            "zmin": -0.5, "zmax": len(bands) - 0.5, "showscale": False,
            "colorscale": [
                [(band + edge) / len(bands), css(color)]
                for band, color in enumerate(bands)
                for edge in (0, 1)
            ],
            "customdata": each(lambda index: index),
            "text": each(lambda index: _hover(scene, index, named)),
            "hoverinfo": "text", "hoverongaps": False,
        }
    ]  # fmt: skip


def cell_strokes(scene: Scene) -> list[Stroke]:
    """The cells as filled shapes."""
    return [
        Stroke(cell.outline, GREY + "77", 1, scene.fills.get(index, EMPTY), level=0)
        for index, cell in scene.board.cells.items()
    ]


def _cell_shapes(scene: Scene, scale: float, named: Naming) -> list[Figure]:
    cells = scene.board.cells.values()
    targets = {
        "type": "scatter", "mode": "markers", "hoverinfo": "text",
        "x": [cell.x for cell in cells],
        "y": [cell.y for cell in cells],
        "marker": {"size": [cell.size * scale for cell in cells], "opacity": 0},
        "customdata": [cell.index for cell in cells],
        "text": [_hover(scene, cell.index, named) for cell in cells],
    }  # fmt: skip
    return [*_strokes(cell_strokes(scene)), targets]


def _strokes(strokes: Iterable[Stroke]) -> Iterator[Figure]:
    """One trace for each style: plotly is slow with many shapes and quick with long traces."""
    styles: dict[tuple[int, str, float, str | None, bool], list[Point | None]] = defaultdict(list)
    for stroke in strokes:
        closing = stroke.points[:1] if stroke.fill else ()
        style = stroke.level, stroke.color, stroke.width, stroke.fill, stroke.dashed
        styles[style] += [*stroke.points, *closing, None]
    for style in sorted(styles, key=lambda style: style[0]):
        _, color, width, fill, dashed = style
        yield {
            "type": "scatter", "mode": "lines", "hoverinfo": "skip",
            "x": [point and round(point[0], 3) for point in styles[style]],
            "y": [point and round(point[1], 3) for point in styles[style]],
            "line": {
                "color": css(color), "width": width, "simplify": False,
                "dash": "dot" if dashed else "solid",
            },
            **({"fill": "toself", "fillcolor": css(fill)} if fill else {}),
        }  # fmt: skip


def _texts(texts: Iterable[Text], scale: float, named: Naming) -> Iterator[Figure]:
    colors: dict[str, list[Text]] = defaultdict(list)
    for text in texts:
        colors[text.color].append(text)
    for color, group in colors.items():
        font: dict[str, Any] = {"size": [max(1, round(text.size * scale, 1)) for text in group]}
        yield {
            "type": "scatter", "mode": "text", "hoverinfo": "skip",
            "x": [round(text.at[0], 3) for text in group],
            "y": [round(text.at[1], 3) for text in group],
            "text": [plain(named(text.text)) for text in group],
            "textfont": font if color == INK else {**font, "color": css(color)},
        }  # fmt: skip
