"""Tiles and counters, in labelled rows to cut out."""

import dataclasses
import io
from collections.abc import Iterator, Sequence

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from workbench.documents.pdf import fonts, scenes
from workbench.documents.pdf.paper import MARGIN, Paper
from workbench.draw import Scene

from .components import Printable

LARGEST_COUNTER = 22 * mm
_LABEL, _LABEL_SIZE, _WIDEST_LABEL = 4.5 * mm, 7, 45 * mm


@dataclasses.dataclass(frozen=True)
class _Piece:
    part: Printable
    size: float

    @property
    def shaped(self) -> Scene | None:
        """A tile is cut to the shape of a cell, and a counter is square."""
        return self.part.art if self.part.kind == "tile" else None

    @property
    def box(self) -> tuple[float, float]:
        left, top, right, bottom = self.shaped.board.bounds if self.shaped else (0, 0, 1, 1)
        return (right - left) * self.size * (2 if self.part.back else 1), (bottom - top) * self.size

    @property
    def label(self) -> str:
        return "; ".join([f"{self.part.title} ×{self.part.copies}", *self.part.text.splitlines()])


@dataclasses.dataclass(frozen=True)
class _Strip:
    """Copies side by side. The first run of each piece is labelled."""

    piece: _Piece
    x: float
    span: float
    count: int
    labelled: bool


def counters_pdf(paper: Paper, parts: Sequence[Printable], cell: float) -> bytes:
    """A tile is one cell wide. A back lies beside its front, to fold along the dotted line."""
    file = io.BytesIO()
    canvas, top = paper.canvas(file, "Tiles and counters"), paper.height - MARGIN
    pieces = [
        _Piece(part, cell if part.kind == "tile" else min(LARGEST_COUNTER, 0.9 * cell))
        for part in sorted(parts, key=lambda part: part.kind != "tile")
    ]

    def end_page() -> None:
        paper.footer(canvas, f"Tiles and counters, page {canvas.getPageNumber()}")
        canvas.showPage()

    for row in _rows(pieces, paper.width - 2 * MARGIN):
        band = _LABEL * any(run.labelled for run in row)
        height = max(run.piece.box[1] for run in row)
        if top - band - height < MARGIN:
            end_page()
            top = paper.height - MARGIN
        top -= band
        for run in row:
            piece, left = run.piece, MARGIN + run.x
            if run.labelled:
                size = fonts.squeezed(piece.label, run.span - mm, _LABEL_SIZE)
                fonts.draw(canvas, left, top + 1.2 * mm, piece.label, size)
            for place in range(run.count):
                canvas.saveState()
                canvas.translate(left + (place + 0.5) * piece.box[0], top - piece.box[1] / 2)
                _draw(canvas, piece)
                canvas.restoreState()
        top -= height
    end_page()
    canvas.save()
    return file.getvalue()


def _rows(pieces: Sequence[_Piece], room: float) -> Iterator[list[_Strip]]:
    row: list[_Strip] = []
    for piece in pieces:
        left, (width, _) = piece.part.copies, piece.box
        while left:
            first, x = left == piece.part.copies, row[-1].x + row[-1].span if row else 0
            label = min(_WIDEST_LABEL, fonts.width(piece.label, _LABEL_SIZE) + 2 * mm) * first
            if row and (x + max(width, label) > room or row[-1].piece.size != piece.size):
                yield row
                row, x = [], 0
            count = max(1, min(left, int((room - x) / width)))
            row.append(_Strip(piece, x, max(count * width, label), count, first))
            left -= count
    yield row


def _draw(canvas: Canvas, piece: _Piece) -> None:
    """Centred on the origin."""
    part, shaped, (width, height) = piece.part, piece.shaped, piece.box
    faces = {-width / 4: part.art, width / 4: part.back} if part.back else {0.0: part.art}
    for x, face in faces.items():
        _face(canvas, part, face, x, piece.size, bool(shaped))
    canvas.setStrokeGray(0.35)
    canvas.setLineWidth(0.4)
    if not shaped or shaped.board[0].shape == "square" or part.back:
        canvas.rect(-width / 2, -height / 2, width, height)
    if part.back:
        canvas.setDash([1, 2])
        canvas.line(0, -height / 2, 0, height / 2)


def _face(
    canvas: Canvas, part: Printable, art: Scene | None, x: float, size: float, outlined: bool
) -> None:
    if art:
        _, top, _, bottom = art.board.bounds
        scenes.paint(canvas, art, x, 0, size if outlined else size / (bottom - top), outlined)
        return
    text = "\n".join(filter(None, [part.corner, part.title]))
    lines, height = fonts.fitted(text, size * 0.88, size * 0.88, size / 4, fonts.BOLD)
    for place, line in enumerate(lines):
        y = ((len(lines) - 1) / 2 - place) * height * fonts.LEADING - 0.35 * height
        fonts.draw(canvas, x, y, line, height, fonts.BOLD, align=0.5)
