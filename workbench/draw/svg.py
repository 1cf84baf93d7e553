"""A scene as a still picture, for notebooks, rulebooks and reports."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping

import htpy as h
from markupsafe import Markup, escape

from .palette import EMPTY, GREY, INK, css
from .scene import Scene, Stroke, Text

Naming = Callable[[str], str]
NAMESPACE = "http://www.w3.org/2000/svg"
_TEXT = Markup(
    '<text x="%.1f" y="%.1f" dy=".35em" font-size="%.1f" fill="%s" pointer-events="none">%s</text>'
)


@dataclasses.dataclass(frozen=True)
class Canvas:
    """Turns a scene's parts into SVG elements, with the point (`left`, `top`) at pixel 0, 0."""

    left: float
    top: float
    scale: float
    named: Naming

    def points(self, stroke: Stroke) -> str:
        return " ".join(
            f"{(x - self.left) * self.scale:.1f},{(y - self.top) * self.scale:.1f}"
            for x, y in stroke.points
        )

    def path(self, stroke: Stroke) -> Markup:
        """A click redraws hundreds of these, and htpy would take several times as long."""
        tag, fill = ("polygon", _paint(stroke.fill)) if stroke.fill else ("polyline", "none")
        dashes = ' stroke-dasharray="3 3"' * bool(stroke.dashed)
        return Markup(
            f'<{tag} points="{self.points(stroke)}" fill="{escape(fill)}" '
            f'stroke="{escape(_paint(stroke.color))}" stroke-width="{escape(stroke.width)}"'
            f'{dashes} pointer-events="none"></{tag}>'
        )

    def text(self, text: Text) -> Markup:
        x, y = (text.at[0] - self.left) * self.scale, (text.at[1] - self.top) * self.scale
        return _TEXT % (x, y, text.size * self.scale, _paint(text.color), self.named(text.text))

    def marks(self, strokes: Iterable[Stroke], texts: Iterable[Text]) -> list[Markup]:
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
    return [Text((x, top - 0.2), name, 0.26) for x, name in scene.board.columns.items()] + [
        Text((left - 0.2, y), f"{y:g}", 0.26) for y in sorted({cell.y for cell in cells})
    ]


def svg(
    scene: Scene,
    width: int = 420,
    named: Naming = str,
    style: str = "",
    attributes: Callable[[int], Mapping[str, str]] = lambda cell: {},
    label: str = "",
) -> h.Element:
    """A picture that takes its text colour from the page. `attributes` adds to a cell's shape."""
    left, top, right, bottom = scene.board.bounds
    if scene.board.ruled:
        left, top = left - 0.5, top - 0.5
    scale = width / (right - left)
    canvas = Canvas(left, top, scale, named)
    cells = [
        h.polygon(
            attributes(cell.index), points=canvas.points(stroke), fill=_paint(stroke.fill or EMPTY),
            stroke=_paint(stroke.color), stroke_width=str(stroke.width),
        )[h.title[named("\n".join([cell.name, *scene.hover.get(cell.index, ())]))]]
        for cell, stroke in zip(scene.board.cells.values(), cell_strokes(scene))
    ]  # fmt: skip
    return h.svg(
        xmlns=NAMESPACE, role="img", aria_label=label or None, width=width,
        viewBox=f"0 0 {width} {(bottom - top) * scale:.0f}", style=f"{style}max-width:100%",
        font_family="sans-serif", text_anchor="middle",
    )[cells, canvas.marks(scene.strokes, [*scene.texts, *ruler_texts(scene)])]  # fmt: skip
