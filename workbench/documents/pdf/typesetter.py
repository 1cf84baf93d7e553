"""Blocks of text set in pages."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

import htpy as h
from reportlab.lib import colors
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    CondPageBreak,
    Flowable,
    KeepInFrame,
    Paragraph,
    SimpleDocTemplate,
    Table,
)

from workbench.draw import Scene

from ..document import Block, Run, grouped, unboxed
from ..html import render
from . import fonts, scenes
from .paper import Paper

EDGE = 18 * mm
_FRAME_PADDING = 6
_CELL_PADDING = 4
_HEADING_SCALES = {1: 2.1, 2: 1.45, 3: 1.15}
_DIAGRAM_CELL, _DIAGRAM_WIDTH, _DIAGRAM_HEIGHT = 15 * mm, 125 * mm, 100 * mm
_FONTS = {
    (False, False): fonts.REGULAR, (True, False): fonts.BOLD,
    (False, True): fonts.ITALIC, (True, True): fonts.BOLD_ITALIC,
}  # fmt: skip


class Diagram(Flowable):
    def __init__(self, scene: Scene, caption: str) -> None:
        super().__init__()
        self._scene, self._caption = scene, caption
        left, top, right, bottom = scenes.extent(scene)
        across, down = right - left, bottom - top
        self._scale = min(_DIAGRAM_CELL, _DIAGRAM_WIDTH / across, _DIAGRAM_HEIGHT / down)
        self.width, self.height = across * self._scale, down * self._scale + 14 * bool(caption)
        self.spaceBefore, self.spaceAfter, self.hAlign = 4, 8, "CENTER"

    def draw(self) -> None:
        left, _, _, bottom = scenes.extent(self._scene)
        scenes.paint(self.canv, self._scene, -left * self._scale, bottom * self._scale, self._scale)
        fonts.draw(self.canv, 0, self.height - 10, self._caption, 9, fonts.BOLD)


class OutlineHeading(Paragraph):
    """A heading that the PDF's outline lists."""

    def draw(self) -> None:
        self.canv.bookmarkHorizontal(key := str(id(self)), 0, self.height)
        self.canv.addOutlineEntry(self.getPlainText(), key)
        super().draw()


class Typesetter:
    def __init__(self, paper: Paper, size: float = 10) -> None:
        self.paper, self.size = paper, size
        self.width = paper.width - 2 * EDGE - 2 * _FRAME_PADDING
        self.height = paper.height - 2 * EDGE - 2 * _FRAME_PADDING

    def pdf(self, title: str, story: list[Flowable], one_page: bool = False) -> bytes:
        """`one_page` shrinks the text as far as it must."""

        def footer(canvas: Canvas, document: Any) -> None:
            self.paper.footer(canvas, title if one_page else f"{title}, page {document.page}", EDGE)

        if one_page:
            kept = [part for part in story if not isinstance(part, CondPageBreak)]
            story = [KeepInFrame(self.width, self.height, kept, mode="shrink")]
        file = io.BytesIO()
        SimpleDocTemplate(
            file, pagesize=(self.paper.width, self.paper.height), invariant=True,
            leftMargin=EDGE, rightMargin=EDGE, topMargin=EDGE, bottomMargin=EDGE,
            title=f"{title}: {self.paper.label}", author="", initialFontName=fonts.ready(),
        ).build(story, onFirstPage=footer, onLaterPages=footer)  # fmt: skip
        return file.getvalue()

    def story(self, blocks: Iterable[Block]) -> list[Flowable]:
        story: list[Flowable] = []
        for group in grouped(unboxed(blocks)):
            first = group[0]
            if first.kind in ("head", "row"):
                story.append(self.table(group))
            elif first.scene:
                if story and type(story[-1]) is Paragraph:
                    story[-1].keepWithNext = True
                story += [Diagram(first.scene, first.text)] if first.scene.board.cells else []
            elif first.kind == "heading":
                story += [CondPageBreak(8 * self.size), self._heading(first)]
            else:
                story += [self._paragraph(block, block is group[-1]) for block in group]
        return story

    def table(
        self, rows: Sequence[Block], widths: Sequence[float] = (), heights: Any = None
    ) -> Table:
        """Given `widths`, it is a form to fill in, with every line ruled."""
        size = self.size * 0.88
        style = self._style(size)
        cells = [
            [Paragraph(_markup(cell, row.kind == "head"), style) for cell in row.cells]
            for row in rows
        ]
        lines: list[Any] = [
            ("GRID" if widths else "LINEBELOW", (0, 0), (-1, -1), 0.4, colors.gray),
            ("LINEBELOW", (0, 0), (-1, 0), 0.9, colors.black),
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            ("FONTNAME", (0, 0), (-1, -1), fonts.REGULAR),
            ("LEFTPADDING", (0, 0), (-1, -1), _CELL_PADDING),
            ("RIGHTPADDING", (0, 0), (-1, -1), _CELL_PADDING),
            ("TOPPADDING", (0, 0), (-1, -1), 2),
        ]
        return Table(
            cells, list(widths) or self._column_widths(rows, size), heights, lines, repeatRows=1,
            hAlign="LEFT", spaceBefore=2, spaceAfter=self.size, splitInRow=int(not widths),
        )  # fmt: skip

    def _column_widths(self, rows: Sequence[Block], size: float) -> list[float]:
        """As a browser shares them: each column's longest word first, and the rest by need."""
        least, most = [], []
        for column in zip(*(row.cells for row in rows)):
            texts = {"".join(run.text for run in cell) for cell in column}
            words = {word for text in texts for word in text.split()}
            word, line = (
                max((fonts.width(x, size, fonts.BOLD) for x in each), default=0)
                + 2 * _CELL_PADDING + 2
                for each in (words, texts)
            )  # fmt: skip
            fair = self.width / len(rows[0].cells)
            least.append(min(fair, max(word, min(line, fair * 0.6))))
            most.append(max(least[-1], min(line, 2 * self.width)))
        spare, wanted = self.width - sum(least), sum(most) - sum(least)
        share = min(1, spare / wanted) if wanted else 0
        return [low + (high - low) * share for low, high in zip(least, most)]

    def _style(self, size: float, **more: Any) -> ParagraphStyle:
        font = fonts.ready()
        return ParagraphStyle(
            "", fontName=font, fontSize=size, leading=size * 1.32, bulletFontName=font,
            bulletFontSize=size, allowWidows=False, **more,
        )  # fmt: skip

    def _heading(self, block: Block) -> Flowable:
        size = self.size * _HEADING_SCALES.get(block.level, 1)
        style = self._style(size, spaceBefore=size * 0.7, spaceAfter=size * 0.25)
        return (OutlineHeading if block.level == 2 else Paragraph)(_markup(block.runs, True), style)

    def _paragraph(self, block: Block, last: bool) -> Flowable:
        step = 1.5 * self.size
        indent = {"item": step * (block.level + 1), "note": step}.get(block.kind, 0)
        style = self._style(
            self.size * (0.92 if block.level or block.kind == "note" else 1),
            leftIndent=indent,
            bulletIndent=indent - step,
            spaceAfter=self.size * (0.6 if last else 0.15),
        )
        return Paragraph(_markup(block.runs), style, block.marker or None)


def _markup(runs: Iterable[Run], bold: bool = False) -> str:
    """Changes are underlined and struck out as well as shaded, so they show in black and white."""
    parts: list[h.Node] = []
    for run in runs:
        font = _FONTS[bold or run.bold or run.change == "new", run.italic]
        paint = {"color": "#555555"} if run.code or run.tone or run.change == "old" else {}
        paint |= {"backColor": "#fff0b3"} if run.change == "new" else {}
        shown = f"{run.text} ({run.link})" if run.link.startswith("http") else run.text
        text = [
            h.font(paint, name=name)[part]
            for name, part in fonts.stretches(run.text if run.link in run.text else shown, font)
        ]
        marked: dict[str, h.Node] = {"new": h.u[text], "old": [h.strike[text], " "]}
        parts.append(marked.get(run.change, text))
    return render(parts)
