"""Boards at playable size, spread over as many pages as they need."""

import io
import itertools
import math
from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from workbench.draw import Scene

from . import painting
from .components import Printable
from .paper import MARGIN, Paper, cut_marks

SMALLEST_CELL, LARGEST_CELL, LARGEST_TILE = 22 * mm, 30 * mm, 60 * mm
_SPAN = 360 * mm
"""Fits on two pages across, on either paper."""


def cell_size(parts: Sequence[Printable]) -> float:
    """Points to a unit of the main board. Tiles carry counters, so they may be larger."""
    board = next((part.art for part in parts if part.kind == "board"), None)
    largest = LARGEST_TILE if any(part.kind == "tile" for part in parts) else LARGEST_CELL
    if board is None or not board.board.cells:
        return largest
    left, top, right, bottom = painting.extent(board)
    usual = sorted(cell.size for cell in board.board.cells.values())[len(board.board.cells) // 2]
    fitting = _SPAN / max(right - left, bottom - top)
    return math.floor(min(largest / usual, max(SMALLEST_CELL / usual, fitting)) / mm + 1e-9) * mm


def boards_pdf(paper: Paper, boards: Sequence[Printable], scale: float) -> bytes:
    """The first is the main board. The others are mats, which take one page if they can."""
    file = io.BytesIO()
    canvas = paper.canvas(file, "Board")
    for board in boards:
        assert board.art is not None
        size = scale if board is boards[0] else _mat_scale(paper, board.art)
        for _ in range(board.copies):
            _spread(canvas, paper, board.title, board.art, size)
    canvas.save()
    return file.getvalue()


def _mat_scale(paper: Paper, scene: Scene) -> float:
    left, top, right, bottom = painting.extent(scene)
    fitting = max(
        min((way.width - 2 * MARGIN) / (right - left), (way.height - 2 * MARGIN) / (bottom - top))
        for way in (paper, paper.turned())
    )
    return min(LARGEST_CELL, max(SMALLEST_CELL * 0.7, fitting * 0.999))


def _spread(canvas: Canvas, paper: Paper, title: str, scene: Scene, scale: float) -> None:
    left, top, right, bottom = painting.extent(scene)

    def cuts(way: Paper) -> tuple[list[float], list[float]]:
        return (
            _cuts(left, right, (way.width - 2 * MARGIN) / scale, scene.board.ruled),
            _cuts(top, bottom, (way.height - 2 * MARGIN) / scale, scene.board.ruled),
        )

    paper = min((paper, paper.turned()), key=lambda way: math.prod(len(x) - 1 for x in cuts(way)))
    xs, ys = cuts(paper)
    for row, column in itertools.product(range(len(ys) - 1), range(len(xs) - 1)):
        canvas.setPageSize((paper.width, paper.height))
        width, height = (xs[column + 1] - xs[column]) * scale, (ys[row + 1] - ys[row]) * scale
        x, y = (paper.width - width) / 2, (paper.height - height) / 2
        canvas.saveState()
        window = canvas.beginPath()
        window.rect(x, y, width, height)
        canvas.clipPath(window, stroke=0)
        painting.paint(canvas, scene, x - xs[column] * scale, y + height + ys[row] * scale, scale)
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
    pages = max(1, math.ceil((high - low) / room))
    while True:
        inner = [low + (high - low) * page / pages for page in range(1, pages)]
        if ruled and room >= 2:
            inner = [math.floor(cut) + 0.5 for cut in inner]
        cuts = [low, *inner, high]
        if all(end - start <= room for start, end in itertools.pairwise(cuts)):
            return cuts
        pages += 1
