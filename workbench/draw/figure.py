"""A scene as a plotly figure. Plain dictionaries keep a repaint to a few milliseconds."""

import html
from collections.abc import Callable
from typing import Any

from .palette import CLEAR, EMPTY, css
from .scene import Scene
from .svg import Canvas, Naming, cell_strokes

PlotlyDict = dict[str, Any]
_RULER = 22
"""Pixels for the row and column numbers."""


def plain(text: str) -> str:
    """Text that plotly will not read as markup or as a template."""
    return html.escape(text, quote=False).replace("%{", "%\u200b{").replace("$", "&#36;")


def label_text(heading: str, *lines: str) -> str:
    """In plotly's own markup, which is not HTML: it knows a few tags, and fewer entities."""
    return "<br>".join([*[f"<b>{plain(heading)}</b>"] * bool(heading), *map(plain, lines)])


def figure(scene: Scene, width: int = 560, height: int = 560, named: Naming = str) -> PlotlyDict:
    """The board, as large as fits.

    The pieces are SVG in the layout's `meta`, which the plot widget lays over the heatmap. As
    traces they took plotly several times as long to draw as the rest.
    """
    left, top, right, bottom = scene.board.bounds
    ruler = _RULER if scene.board.ruled else 0
    scale = min((width - ruler) / (right - left), (height - ruler) / (bottom - top))
    cells = _heatmap(scene, named) if scene.board.ruled else [_hover_targets(scene, scale, named)]
    canvas = Canvas(left - ruler / scale, top - ruler / scale, scale, named)
    shapes = [] if scene.board.ruled else map(canvas.path, cell_strokes(scene))
    axis = {
        "visible": scene.board.ruled, "dtick": 1, "showgrid": False, "zeroline": False,
        "fixedrange": True, "ticks": "", "tickfont": {"size": 11},
    }  # fmt: skip
    return {
        "data": cells,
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
            "meta": {
                "cells": [[x.index, x.x, x.y, x.size] for x in scene.board.cells.values()],
                "pieces": "".join([*shapes, *canvas.marks(scene.strokes, scene.texts)]),
            },
        },
    }


def _hover(scene: Scene, index: int, named: Naming) -> str:
    return label_text(*map(named, [scene.board[index].name, *scene.hover.get(index, ())]))


def _heatmap(scene: Scene, named: Naming) -> list[PlotlyDict]:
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


def _hover_targets(scene: Scene, scale: float, named: Naming) -> PlotlyDict:
    cells = scene.board.cells.values()
    return {
        "type": "scatter", "mode": "markers", "hoverinfo": "text",
        "x": [cell.x for cell in cells],
        "y": [cell.y for cell in cells],
        "marker": {"size": [cell.size * scale for cell in cells], "opacity": 0},
        "customdata": [cell.index for cell in cells],
        "text": [_hover(scene, cell.index, named) for cell in cells],
    }  # fmt: skip
