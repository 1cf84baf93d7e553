"""Tiles and counters, in labelled rows to cut out."""

import io
import math
from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from workbench.draw import Scene

from . import lettering, painting
from .components import Printable
from .paper import MARGIN, Paper

LARGEST_COUNTER = 22 * mm
_LABEL, _GAP = 4.5 * mm, 3 * mm


def counters_pdf(paper: Paper, parts: Sequence[Printable], cell: float) -> bytes:
    """A tile is one cell wide. A back lies beside its front, to fold along the dotted line."""
    file = io.BytesIO()
    canvas, room = paper.canvas(file, "Tiles and counters"), paper.width - 2 * MARGIN
    x, top, row_height = 0.0, paper.height - MARGIN, 0.0

    def end_page() -> None:
        paper.footer(canvas, f"Tiles and counters, page {canvas.getPageNumber()}")
        canvas.showPage()

    for number, part in enumerate(sorted(parts, key=lambda part: part.kind != "tile")):
        size = cell if part.kind == "tile" else min(LARGEST_COUNTER, 0.9 * cell)
        width, height = _define(canvas, f"part{number}", part, size)
        label = "; ".join([f"{part.title} ×{part.copies}", *part.text.splitlines()])
        left = part.copies
        while left:
            if x + width * min(left, room // width) > room and x:
                x, top, row_height = 0, top - row_height, 0
            labelled = left == part.copies or top - height < MARGIN
            needed = height + _LABEL * labelled
            if top - needed < MARGIN:
                end_page()
                x, top, row_height = 0, paper.height - MARGIN, 0
            count = max(1, min(left, math.floor((room - x) / width)))
            span = max(count * width, min(lettering.width(label, 7), room - x) * labelled)
            if labelled:
                size = lettering.squeezed(label, span, 7)
                lettering.draw(canvas, MARGIN + x, top - _LABEL + 1.2 * mm, label, size)
            for place in range(count):
                canvas.saveState()
                canvas.translate(MARGIN + x + place * width + width / 2, top - needed + height / 2)
                canvas.doForm(f"part{number}")
                canvas.restoreState()
            left -= count
            x, row_height = x + span + _GAP, max(row_height, needed)
            # A row that goes on below, or has no label above it, takes no neighbour.
            if left or not labelled or room - x < 25 * mm:
                x, top, row_height = 0, top - row_height, 0
    end_page()
    canvas.save()
    return file.getvalue()


def _define(canvas: Canvas, name: str, part: Printable, size: float) -> tuple[float, float]:
    """Draw a piece once, centred on the origin, and return its width and height."""
    faces = [part.art, part.back] if part.back else [part.art]
    shaped = part.art if part.kind == "tile" else None
    left, top, right, bottom = shaped.board.bounds if shaped else (-0.5, -0.5, 0.5, 0.5)
    face_width, height = (right - left) * size, (bottom - top) * size
    width = face_width * len(faces)
    canvas.beginForm(name, -width, -height, width, height)
    for place, face in enumerate(faces):
        _face(canvas, part, face, (place + 0.5) * face_width - width / 2, size, bool(shaped))
    canvas.setStrokeGray(0.35)
    canvas.setLineWidth(0.4)
    if not shaped or shaped.board[0].shape == "square" or part.back:
        canvas.rect(-width / 2, -height / 2, width, height)
    if part.back:
        canvas.setDash([1, 2])
        canvas.line(0, -height / 2, 0, height / 2)
    canvas.endForm()
    return width, height


def _face(
    canvas: Canvas, part: Printable, art: Scene | None, x: float, size: float, outlined: bool
) -> None:
    if art:
        _, top, _, bottom = art.board.bounds
        painting.paint(canvas, art, x, 0, size if outlined else size / (bottom - top), outlined)
        return
    text = "\n".join(filter(None, [part.corner, part.title]))
    lines, height = lettering.fitted(text, size * 0.88, size * 0.88, size / 4, lettering.BOLD)
    for place, line in enumerate(lines):
        y = ((len(lines) - 1) / 2 - place) * height * lettering.LEADING - 0.35 * height
        lettering.draw(canvas, x, y, line, height, lettering.BOLD, align=0.5)
