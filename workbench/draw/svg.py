"""A scene as a still picture, for notebooks, rulebooks and reports."""

from html import escape

from .figure import Naming, cell_strokes
from .palette import INK, css
from .scene import Scene, Stroke, Text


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

    def paint(color: str) -> str:
        return "currentColor" if color == INK else css(color)

    def path(stroke: Stroke, tip: str = "") -> str:
        points = " ".join(
            f"{(x - left) * scale:.1f},{(y - top) * scale:.1f}" for x, y in stroke.points
        )
        tag = "polygon" if stroke.fill else "polyline"
        fill = paint(stroke.fill) if stroke.fill else "none"
        extra = ' stroke-dasharray="3 3"' * stroke.dashed + ' pointer-events="none"' * (not tip)
        title = f"<title>{escape(named(tip))}</title>" if tip else ""
        return (
            f'<{tag} points="{points}" fill="{fill}" stroke="{paint(stroke.color)}" '
            f'stroke-width="{stroke.width}"{extra}>{title}</{tag}>'
        )

    parts = [
        path(stroke, "\n".join([cell.name, *scene.hover.get(cell.index, ())]))
        for cell, stroke in zip(scene.board.cells.values(), cell_strokes(scene))
    ]
    parts += [path(stroke) for stroke in sorted(scene.strokes, key=lambda stroke: stroke.level)]
    parts += [
        f'<text x="{(text.at[0] - left) * scale:.1f}" y="{(text.at[1] - top) * scale:.1f}" '
        f'dy=".35em" font-size="{text.size * scale:.1f}" fill="{paint(text.color)}" '
        f'pointer-events="none">{escape(named(text.text))}</text>'
        for text in [*scene.texts, *ruler_texts(scene)]
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" '
        f'viewBox="0 0 {width} {(bottom - top) * scale:.0f}" style="max-width:100%" '
        f'font-family="sans-serif" text-anchor="middle">{"".join(parts)}</svg>'
    )
