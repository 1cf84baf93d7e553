"""Cards at poker size, nine to a page, with cut marks."""

import io
from collections.abc import Sequence

from reportlab.lib.colors import Color, Whiter, gray
from reportlab.lib.units import inch, mm
from reportlab.pdfgen.canvas import Canvas

from workbench.documents.pdf import fonts, scenes
from workbench.documents.pdf.paper import Paper, cut_marks
from workbench.draw import Scene
from workbench.draw.palette import channels

from .components import Printable

WIDTH, HEIGHT = 2.5 * inch, 3.5 * inch
ACROSS = DOWN = 3
_FRAME, _INSET = 3 * mm, 5.5 * mm
_ROOM = WIDTH - 2 * _INSET
_OUTLINE = _FRAME, _FRAME, WIDTH - 2 * _FRAME, HEIGHT - 2 * _FRAME, 2.5 * mm
_BAND, _TITLE_HEIGHT, _ART, _SMALL_ART = 11.5 * mm, 17 * mm, 34 * mm, 16 * mm
_PALE = 0.25


def cards_pdf(paper: Paper, cards: Sequence[Printable]) -> bytes:
    """A card's back, if it has one, is printed as the next card, to slip into the same sleeve."""
    file = io.BytesIO()
    canvas, faces = paper.canvas(file, "Cards"), []
    for card in cards:
        backs = [Printable("card", "", 1, art=card.back)] if card.back else []
        faces += [card, *backs] * card.copies
    left, top = (paper.width - ACROSS * WIDTH) / 2, (paper.height + DOWN * HEIGHT) / 2
    for first in range(0, len(faces), ACROSS * DOWN):
        page = faces[first : first + ACROSS * DOWN]
        for place, face in enumerate(page):
            row, column = divmod(place, ACROSS)
            canvas.saveState()
            canvas.translate(left + column * WIDTH, top - (row + 1) * HEIGHT)
            _draw(canvas, face, paper.label)
            canvas.restoreState()
        xs = [left + column * WIDTH for column in range(ACROSS + 1)]
        cut_marks(canvas, xs, [top - row * HEIGHT for row in range(DOWN + 1)])
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw(canvas: Canvas, card: Printable, label: str) -> None:
    canvas.setStrokeGray(0.75)
    canvas.setLineWidth(0.25)
    canvas.rect(0, 0, WIDTH, HEIGHT)
    top, floor = HEIGHT - _INSET, _INSET + 2.5 * mm
    if card.corner or card.caption or channels(card.color)[3]:
        _band(canvas, card)
        top -= _BAND
    canvas.setStrokeGray(0)
    canvas.setLineWidth(0.8)
    canvas.roundRect(*_OUTLINE)
    canvas.setFillGray(0)
    top = _write(canvas, card.title, top, _TITLE_HEIGHT, 15, fonts.BOLD) - 2 * mm

    drawn = card.art if card.art and (card.art.strokes or card.art.texts) else None
    room = top - floor - (_SMALL_ART + 2 * mm if drawn else 0)
    largest = 10.5 if drawn else 13
    lines, size = fonts.fitted(card.text, _ROOM, room, largest)
    spare = top - floor - len(lines) * size * fonts.LEADING
    art_height = min(_ART, spare - 2 * mm) if drawn else 0
    if drawn:
        gap = min(4 * mm, (spare - art_height) / 2)
        _picture(canvas, drawn, top - gap / 2, art_height)
        top -= art_height + 1.5 * gap
    _write(canvas, card.text, top, room, largest, fonts.REGULAR)

    canvas.setFillGray(0.3)
    size = fonts.squeezed(label, _ROOM, 5.5)
    fonts.draw(canvas, WIDTH / 2, _FRAME + 1.5 * mm, label, size, align=0.5)


def _band(canvas: Canvas, card: Printable) -> None:
    """Pale under black words, to save ink. The corner is at the left, where a fan shows it."""
    red, green, blue, opacity = channels(card.color)
    solid = Color(red / 255, green / 255, blue / 255) if opacity else gray
    foot = HEIGHT - _FRAME - _BAND
    canvas.saveState()
    frame = canvas.beginPath()
    frame.roundRect(*_OUTLINE)
    canvas.clipPath(frame, stroke=0)
    if opacity:
        canvas.setFillColor(Whiter(solid, _PALE))
        canvas.rect(0, foot, WIDTH, _BAND, stroke=0, fill=1)
    canvas.setStrokeColor(solid)
    canvas.setLineWidth(2.5 if opacity else 0.5)
    canvas.line(0, foot, WIDTH, foot)
    canvas.restoreState()

    canvas.setFillGray(0)
    middle, left = foot + _BAND / 2, _INSET
    if card.corner:
        size = fonts.squeezed(card.corner, _ROOM / (2 if card.caption else 1), 22, fonts.BOLD)
        fonts.draw(canvas, left, middle - 0.35 * size, card.corner, size, fonts.BOLD)
        left += fonts.width(card.corner, size, fonts.BOLD) + 2.5 * mm
    if card.caption:
        lines, size = fonts.fitted(card.caption, WIDTH - _INSET - left, _BAND - 2 * mm, 11)
        for place, line in enumerate(lines):
            above = ((len(lines) - 1) / 2 - place) * fonts.LEADING - 0.35
            fonts.draw(canvas, left, middle + above * size, line, size)


def _write(canvas: Canvas, text: str, top: float, height: float, size: float, font: str) -> float:
    lines, size = fonts.fitted(text, _ROOM, height, size, font)
    for line in lines:
        fonts.draw(canvas, _INSET, top - size * 0.9, line, size, font)
        top -= size * fonts.LEADING
    return top


def _picture(canvas: Canvas, art: Scene, top: float, height: float) -> None:
    _, upper, _, lower = art.board.bounds
    scenes.paint(canvas, art, WIDTH / 2, top - height / 2, height / (lower - upper), cells=False)
