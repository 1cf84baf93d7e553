"""A scene as a still picture, for notebooks, rulebooks and reports."""

import dataclasses
from collections.abc import Callable, Iterable
from html import escape

from .palette import EMPTY, GREY, INK, css
from .scene import Scene, Stroke, Text

Naming = Callable[[str], str]


@dataclasses.dataclass(frozen=True)
class Canvas:
    """Turns a scene's parts into SVG elements, with the point (`left`, `top`) at pixel 0, 0."""

    left: float
    top: float
    scale: float
    named: Naming

    def path(self, stroke: Stroke, tip: str = "") -> str:
        points = " ".join(
            f"{(x - self.left) * self.scale:.1f},{(y - self.top) * self.scale:.1f}"
            for x, y in stroke.points
        )
        tag = "polygon" if stroke.fill else "polyline"
        fill = _paint(stroke.fill) if stroke.fill else "none"
        extra = ' stroke-dasharray="3 3"' * stroke.dashed + ' pointer-events="none"' * (not tip)
        title = f"<title>{escape(self.named(tip))}</title>" if tip else ""
        return (
            f'<{tag} points="{points}" fill="{fill}" stroke="{_paint(stroke.color)}" '
            f'stroke-width="{stroke.width}"{extra}>{title}</{tag}>'
        )

    def text(self, text: Text) -> str:
        x, y = (text.at[0] - self.left) * self.scale, (text.at[1] - self.top) * self.scale
        return (
            f'<text x="{x:.1f}" y="{y:.1f}" dy=".35em" font-size="{text.size * self.scale:.1f}" '
            f'fill="{_paint(text.color)}" pointer-events="none">'
            f"{escape(self.named(text.text))}</text>"
        )

    def marks(self, strokes: Iterable[Stroke], texts: Iterable[Text]) -> list[str]:
        by_level = sorted(strokes, key=lambda stroke: stroke.level)
        return [*map(self.path, by_level), *map(self.text, texts)]


def _paint(color: str) -> str:
    return "currentColor" if color == INK else css(color)


def cell_strokes(scene: Scene) -> list[Stroke]:
    """The cells as filled shapes."""
    return [
        Stroke(cell.outline, GREY + "77", 1, scene.fills.get(index, EMPTY), level=0)
        for index, cell in scene.board.cells.items()
    ]


def ruler_texts(scene: Scene) -> list[Text]:
    """The row and column numbers of a ruled board, in a margin of 0.5 above and to the left."""
    if not scene.board.ruled:
        return []
    left, top, _, _ = scene.board.bounds
    cells = scene.board.cells.values()
    return [Text((x, top - 0.2), f"{x:g}", 0.26) for x in sorted({cell.x for cell in cells})] + [
        Text((left - 0.2, y), f"{y:g}", 0.26) for y in sorted({cell.y for cell in cells})
    ]


def svg(scene: Scene, width: int = 420, named: Naming = str) -> str:
    """An `<svg>` element that takes its text colour from the page."""
    left, top, right, bottom = scene.board.bounds
    if scene.board.ruled:
        left, top = left - 0.5, top - 0.5
    scale = width / (right - left)
    canvas = Canvas(left, top, scale, named)
    parts = [
        canvas.path(stroke, "\n".join([cell.name, *scene.hover.get(cell.index, ())]))
        for cell, stroke in zip(scene.board.cells.values(), cell_strokes(scene))
    ]
    parts += canvas.marks(scene.strokes, [*scene.texts, *ruler_texts(scene)])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" '
        f'viewBox="0 0 {width} {(bottom - top) * scale:.0f}" style="max-width:100%" '
        f'font-family="sans-serif" text-anchor="middle">{"".join(parts)}</svg>'
    )
