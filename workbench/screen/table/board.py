"""A scene's board: a plotly heatmap, with the pieces over it. static/js/board.js makes it live."""

import json
from collections.abc import Callable, Collection, Sequence
from typing import Any

import htpy as h
from markupsafe import Markup

from workbench.draw import EMPTY, INK, Scene, Stroke, outline
from workbench.draw.palette import CLEAR, css
from workbench.draw.scene import Text
from workbench.draw.svg import Canvas, cell_strokes
from workbench.kit.narration import with_names

from ..components import compact

UNITS = 200
"""To a cell, in the pieces' SVG."""
INSPECTOR = h.div(".wb-inspector", data_own=True, data_key="inspector", aria_live="polite")
"""Where the page says what lies on the square or the card under the pointer or the keys."""
_MOST_RINGS = 30
_KEYS = "The arrow keys move between squares, and Enter chooses one."
_TEXT = Markup(
    '<text x="%.0f" y="%.0f" dy=".35em" fill="%s" data-size="%.0f" lengthAdjust="spacingAndGlyphs"'
    ' style="font-size:max(%.0fpx,var(--wb-least))">%s</text>'
)
_RULER = Markup('<text class="wb-ruler" x="%.0f" y="%.0f" dy=".35em">%s</text>')
_RING = Markup('<polygon class="wb-legal" points="%s"></polygon>')
_DOT = Markup('<circle class="wb-legal" cx="%.0f" cy="%.0f" r="%.0f"></circle>')


def board(
    scene: Scene,
    names: Sequence[str] = (),
    legal: Collection[int] = (),
    call: tuple[object, ...] = (),
) -> h.Node:
    """As large as fits its place. Choosing a square adds its index to the `call`."""

    def named(text: str) -> str:
        return with_names(text, names)

    cells = scene.board.cells
    left, top, right, bottom = scene.board.bounds
    ruler = max(right - left, bottom - top) / 30 * scene.board.ruled
    left, top = left - ruler, top - ruler
    canvas = Canvas(0, 0, UNITS, named)
    strokes = [*([] if scene.board.ruled else cell_strokes(scene)), *scene.strokes]
    marks = [
        *map(canvas.path, sorted(strokes, key=lambda stroke: stroke.level)),
        *_legal_marks(scene, canvas, legal),
        *(_text(text, named) for text in scene.texts),
        *(_ruler(scene, left + 0.6 * ruler, top + 0.6 * ruler) if ruler else ()),
    ]
    view = (left, top, right - left, bottom - top)
    pieces = h.svg(
        ".wb-pieces", viewBox=" ".join(f"{x * UNITS:.0f}" for x in view), aria_hidden="true"
    )[Markup("".join(marks)), h.rect(".wb-cursor", rx=20)]
    described = [
        [x.index, round(x.x, 3), round(x.y, 3), x.size, named(x.name)]
        + [named(line) for line in scene.hover.get(x.index, ())]
        + ["You can choose this."] * (x.index in legal)
        for x in cells.values()
    ]
    return h.div(".wb-board-place", style=f"--wb-ratio:{view[2] / view[3]:.4f}")[
        h.div(
            ".wb-board", role="application", tabindex="0", aria_label=f"Board. {_KEYS}",
            data_cells=compact(described), data_start=str(min(legal or cells)),
            data_square=json.dumps(call) if call else None,
        )[_heat(scene, view) if scene.board.ruled else None, pieces]
    ]  # fmt: skip


def _text(text: Text, named: Callable[[str], str]) -> Markup:
    fill, size = "currentColor" if text.color == INK else css(text.color), text.size * UNITS
    return _TEXT % (text.at[0] * UNITS, text.at[1] * UNITS, fill, size, size, named(text.text))


def _ruler(scene: Scene, left: float, top: float) -> list[Markup]:
    cells = scene.board.cells.values()
    columns = [_RULER % (x * UNITS, top * UNITS, name) for x, name in scene.board.columns.items()]
    rows = [
        _RULER % (left * UNITS, y * UNITS, f"{y:g}") for y in sorted({cell.y for cell in cells})
    ]
    return columns + rows


def _legal_marks(scene: Scene, canvas: Canvas, legal: Collection[int]) -> list[Markup]:
    """Many rings would bury the board's own lines, so then each square gets a dot."""
    cells = [scene.board[index] for index in sorted(legal)]
    if len(cells) > _MOST_RINGS:
        spots = ((x.x + 0.28 * x.size, x.y + 0.28 * x.size, 0.08 * x.size) for x in cells)
        return [_DOT % tuple(UNITS * number for number in spot) for spot in spots]
    rings = (Stroke(outline(x.shape, (x.x, x.y), 0.92 * x.size)) for x in cells)
    return [_RING % canvas.points(ring) for ring in rings]


def _heat(scene: Scene, view: tuple[float, ...]) -> h.Node:
    """Each distinct fill is one band of the colour scale, so any mix of hues is one trace."""
    cells = {(int(cell.x), int(cell.y)): cell.index for cell in scene.board.cells.values()}
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*cells))
    bands = {fill: n for n, fill in enumerate(dict.fromkeys([EMPTY, *scene.fills.values()]))}
    heatmap = {
        "type": "heatmap", "showscale": False, "zmin": -0.5, "zmax": len(bands) - 0.5,
        "z": [
            [bands[scene.fills.get(cells[x, y], EMPTY)] if (x, y) in cells else None for x in xs]
            for y in reversed(ys)
        ],
        "colorscale": [
            [(band + edge) / len(bands), css(fill)]
            for fill, band in bands.items()
            for edge in (0, 1)
        ],
    }  # fmt: skip
    layout: dict[str, Any] = {
        "margin": dict.fromkeys("ltrb", 0), "paper_bgcolor": css(CLEAR), "plot_bgcolor": css(CLEAR),
        "xaxis": {"visible": False, "range": [-0.5, len(xs) - 0.5]},
        "yaxis": {"visible": False, "range": [-0.5, len(ys) - 0.5]},
    }  # fmt: skip
    left, top, width, height = view
    place = (
        f"left:{(xs[0] - 0.5 - left) / width:.3%};top:{(ys[0] - 0.5 - top) / height:.3%};"
        f"width:{len(xs) / width:.3%};height:{len(ys) / height:.3%};"
        f"mask-size:{1 / len(xs):.4%} {1 / len(ys):.4%}"
    )
    figure = {"data": [heatmap], "layout": layout, "config": {"staticPlot": True}}
    return h.div(".wb-heat", style=place, data_figure=compact(figure))
