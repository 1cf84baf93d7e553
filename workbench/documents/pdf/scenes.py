"""A scene on a page, as lines and real text."""

from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

from workbench.draw import EMPTY, INK, Scene
from workbench.draw.palette import channels
from workbench.draw.scene import Stroke
from workbench.draw.svg import ruler_texts
from workbench.kit.narration import with_names

from . import fonts

Bounds = tuple[float, float, float, float]
_SCREEN_CELL = 40
"""About a cell's width in pixels, for which views choose the widths of their lines."""
_CELL_EDGE = "#8a8a8a"
_RULER = 0.5


def extent(scene: Scene) -> Bounds:
    """Left, top, right and bottom, with room for the numbers of rows and columns."""
    left, top, right, bottom = scene.board.bounds
    ruler = _RULER * scene.board.ruled
    return left - ruler, top - ruler, right, bottom


def paint(
    canvas: Canvas, scene: Scene, x: float, y: float, scale: float, cells: bool = True
) -> None:
    """Draw with the scene's origin at (x, y), and `scale` points to a unit."""
    canvas.saveState()
    canvas.setLineJoin(1)
    canvas.setLineCap(1)
    ground = [
        # Empty cells stay white, which saves ink.
        Stroke(cell.outline, _CELL_EDGE, 1, None if fill == EMPTY else fill)
        for index, cell in scene.board.cells.items()
        for fill in [scene.fills.get(index, EMPTY)]
    ]
    for stroke in ground if cells else ():
        _stroke(canvas, stroke, x, y, scale, closed=True)
    for stroke in sorted(scene.strokes, key=lambda stroke: stroke.level):
        _stroke(canvas, stroke, x, y, scale, closed=bool(stroke.fill))
    for text in [*scene.texts, *ruler_texts(scene)]:
        size = text.size * scale
        canvas.setFillColor(_color(text.color))
        across, up = x + text.at[0] * scale, y - text.at[1] * scale - 0.35 * size
        fonts.draw(canvas, across, up, with_names(text.text), size, align=0.5)
    canvas.restoreState()


def _stroke(canvas: Canvas, stroke: Stroke, x: float, y: float, scale: float, closed: bool) -> None:
    if not stroke.points:
        return
    path = canvas.beginPath()
    for place, (across, down) in enumerate(stroke.points):
        (path.lineTo if place else path.moveTo)(x + across * scale, y - down * scale)
    if closed:
        path.close()
    width = stroke.width * min(1.2, max(0.45, scale / _SCREEN_CELL * 0.75))
    canvas.setLineWidth(width)
    canvas.setDash([2 * width, 3 * width] if stroke.dashed else [])
    canvas.setStrokeColor(_color(stroke.color))
    if stroke.fill:
        canvas.setFillColor(_color(stroke.fill))
    canvas.drawPath(path, stroke=int(stroke.width > 0), fill=int(bool(stroke.fill)))


def _color(color: str) -> Color:
    red, green, blue, opacity = channels("#000000" if color == INK else color)
    return Color(red / 255, green / 255, blue / 255, opacity)
