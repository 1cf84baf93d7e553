"""A sheet of paper, and what every page of the kit carries."""

import dataclasses
import io
from collections.abc import Iterable
from typing import Any

from reportlab.lib import pagesizes
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from workbench.errors import WorkbenchError, suggestion

from . import fonts

SIZES = {"A4": pagesizes.A4, "Letter": pagesizes.LETTER}
MARGIN = 12 * mm
"""Clear of what printers cannot reach, with room for marks and the footer."""
_MARK, _MARK_GAP = 4 * mm, 0.8 * mm


@dataclasses.dataclass(frozen=True)
class Paper:
    """`label` names the game and the variant on every page, so that kits cannot be mixed up."""

    width: float
    height: float
    label: str

    @classmethod
    def named(cls, name: str, label: str) -> "Paper":
        sizes = {known.casefold(): size for known, size in SIZES.items()}
        if str(name).casefold() not in sizes:
            raise WorkbenchError(f'No paper is named "{name}". {suggestion(str(name), SIZES)}')
        return cls(*sizes[name.casefold()], label)

    def turned(self) -> "Paper":
        return Paper(self.height, self.width, self.label)

    def canvas(self, file: io.BytesIO, title: str) -> Canvas:
        font: Any = fonts.ready()  # The stubs take this name for a number.
        canvas = Canvas(file, (self.width, self.height), invariant=True, initialFontName=font)
        canvas.setTitle(f"{title}: {self.label}")
        canvas.setViewerPreference("PrintScaling", "None")
        return canvas

    def footer(self, canvas: Canvas, remark: str, edge: float = MARGIN) -> None:
        canvas.saveState()
        canvas.setFillGray(0.25)
        room = self.width - 2 * edge - fonts.width(remark, 7.5) - 4 * mm
        size = fonts.squeezed(self.label, room, 7.5)
        fonts.draw(canvas, edge, 5 * mm, self.label, size)
        fonts.draw(canvas, self.width - edge, 5 * mm, remark, 7.5, align=1)
        canvas.restoreState()


def cut_marks(canvas: Canvas, xs: Iterable[float], ys: Iterable[float]) -> None:
    """Short lines outside a grid, in line with each cut."""
    xs, ys = sorted(xs), sorted(ys)
    canvas.saveState()
    canvas.setStrokeGray(0)
    canvas.setLineWidth(0.4)
    for side, x_edge, y_edge in ((-1, xs[0], ys[0]), (1, xs[-1], ys[-1])):
        for x in xs:
            canvas.line(x, y_edge + side * _MARK_GAP, x, y_edge + side * _MARK)
        for y in ys:
            canvas.line(x_edge + side * _MARK_GAP, y, x_edge + side * _MARK, y)
    canvas.restoreState()
