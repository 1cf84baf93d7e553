"""Boards at playable size, spread over as many pages as they need."""

import io
import itertools
import math
import statistics
from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from workbench.documents.pdf import scenes
from workbench.documents.pdf.paper import MARGIN, Paper, cut_marks
from workbench.draw import Scene

from .components import Printable

SMALLEST_CELL, LARGEST_CELL, LARGEST_TILE = 22 * mm, 30 * mm, 60 * mm
_PAGES = 4
"""A board is as large as this many pages allow, unless its cells would be too small."""


def cell_size(paper: Paper, parts: Sequence[Printable]) -> float:
    """The width of the main board's usual cell. Tiles carry counters, so they may be larger."""
    board = next((part.art for part in parts if part.kind == "board"), None)
    largest = LARGEST_TILE if any(part.kind == "tile" for part in parts) else LARGEST_CELL
    if board is None or not board.board.cells:
        return largest
    sizes = (size * mm for size in range(round(largest / mm), round(SMALLEST_CELL / mm), -1))
    fitting = (x for x in sizes if _pages(_tiling(paper, board, _scale(board, x))) <= _PAGES)
    return next(fitting, SMALLEST_CELL)


def _scale(scene: Scene, cell: float) -> float:
    """Points to a unit, if the usual cell is to be this wide."""
    return cell / statistics.median([x.size for x in scene.board.cells.values()] or [1])


def boards_pdf(paper: Paper, boards: Sequence[Printable], cell: float) -> bytes:
    """The first is the main board. The others are mats, which take one page if they can."""
    file = io.BytesIO()
    canvas = paper.canvas(file, "Board")
    for board in boards:
        assert board.art is not None
        size = _scale(board.art, cell) if board is boards[0] else _mat_scale(paper, board.art)
        for _ in range(board.copies):
            _spread(canvas, paper, board.title, board.art, size)
    canvas.save()
    return file.getvalue()


def _mat_scale(paper: Paper, scene: Scene) -> float:
    left, top, right, bottom = scenes.extent(scene)
    fitting = max(
        min((way.width - 2 * MARGIN) / (right - left), (way.height - 2 * MARGIN) / (bottom - top))
        for way in (paper, paper.turned())
    )
    return min(LARGEST_CELL, max(SMALLEST_CELL * 0.7, fitting * 0.999))


Tiling = tuple[Paper, list[float], list[float]]


def _tiling(paper: Paper, scene: Scene, scale: float) -> Tiling:
    """The paper, upright or turned to take fewer pages, and where pages meet across and down."""
    left, top, right, bottom = scenes.extent(scene)
    ways = [
        (
            way,
            _cuts(left, right, (way.width - 2 * MARGIN) / scale, scene.board.ruled),
            _cuts(top, bottom, (way.height - 2 * MARGIN) / scale, scene.board.ruled),
        )
        for way in (paper, paper.turned())
    ]
    return min(ways, key=_pages)


def _pages(tiling: Tiling) -> int:
    return (len(tiling[1]) - 1) * (len(tiling[2]) - 1)


def _spread(canvas: Canvas, paper: Paper, title: str, scene: Scene, scale: float) -> None:
    paper, xs, ys = _tiling(paper, scene, scale)
    for row, column in itertools.product(range(len(ys) - 1), range(len(xs) - 1)):
        canvas.setPageSize((paper.width, paper.height))
        width, height = (xs[column + 1] - xs[column]) * scale, (ys[row + 1] - ys[row]) * scale
        x, y = (paper.width - width) / 2, (paper.height - height) / 2
        canvas.saveState()
        window = canvas.beginPath()
        window.rect(x, y, width, height)
        canvas.clipPath(window, stroke=0)
        scenes.paint(canvas, scene, x - xs[column] * scale, y + height + ys[row] * scale, scale)
        canvas.restoreState()
        cut_marks(canvas, (x, x + width), (y, y + height))
        if len(xs) + len(ys) > 4:
            place = f"row {row + 1} of {len(ys) - 1}, column {column + 1} of {len(xs) - 1}"
            paper.footer(canvas, f"{title}: {place}. Trim at the marks and join.")
        else:
            paper.footer(canvas, title)
        canvas.showPage()


def _cuts(low: float, high: float, room: float, ruled: bool) -> list[float]:
    """Where pages meet along one side. On a ruled board, that is between cells."""
    cuts = [low]
    while high - cuts[-1] > room:
        even = (high - cuts[-1]) / math.ceil((high - cuts[-1]) / room)
        cut = cuts[-1] + even
        if ruled and room >= 2:
            after = math.ceil(cut - 0.5) + 0.5
            cut = after if after - cuts[-1] <= room else after - 1
        cuts.append(cut)
    return [*cuts, high]
