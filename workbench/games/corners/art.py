"""The look of the pieces, on the screen and in print."""

import math
from collections.abc import Collection

from workbench.draw import Scene
from workbench.draw.board import Point, outline
from workbench.draw.palette import PLAYER_SHAPES, ink_on
from workbench.draw.scene import Stroke

from .grid import DIAGONALS, ORTHOGONALS, SIDE
from .parameters import COLORS

# They differ in lightness as well as hue, and each has a pattern and a letter besides.
TARGET_COLORS = ("#d12b2b", "#a5d64c", "#27309c")
PLAYER_COLORS = ("#e69f00", "#a85fd8", "#f291c2", "#8a5a2b")
"""Orange, violet, pink and brown, since the text keeps red, green and blue for the Targets."""
PATTERNS = ("level stripes", "slanting stripes", "a grid")
_STRIPE_ANGLES = ((0,), (45,), (0, 90))
_STRIPE_COLORS = ("#ffffffcc", "#1e3a00bb", "#ffffffbb")
_DISC = 0.78


def draw_target(scene: Scene, at: Point, shown: int, back: int | None) -> None:
    """A disc in its colour and pattern. Until the flip, a small mark tells of its back."""
    x, y = at
    scene.token(at, "circle", TARGET_COLORS[shown], size=_DISC)
    for angle in _STRIPE_ANGLES[shown]:
        dx, dy = math.cos(math.radians(angle)), -math.sin(math.radians(angle))
        for offset in (-0.27, -0.09, 0.09, 0.27):
            half = math.sqrt((_DISC / 2 - 0.02) ** 2 - offset**2)
            ends = [
                (x + dx * end - dy * offset, y + dy * end + dx * offset) for end in (-half, half)
            ]
            scene.line(ends, _STRIPE_COLORS[shown], 1, level=3)
    _lettered(scene, at, shown, 0.4, level=4, rim=False)
    if back is not None:
        _lettered(scene, (x + 0.29, y + 0.29), back, 0.36, level=6, rim=True)


def _lettered(scene: Scene, at: Point, color: int, size: float, level: int, rim: bool) -> None:
    paint = TARGET_COLORS[color]
    if rim:
        scene.strokes.append(
            Stroke(outline("circle", at, size), "#ffffff", 1.2, paint, level=level)
        )
    else:
        scene.strokes.append(Stroke(outline("circle", at, size), paint, 0, paint, level=level))
    scene.write(at, COLORS[color][0].upper(), size * 0.8, ink_on(paint))


def draw_corner(scene: Scene, at: Point, player: int, facing: int, ip: int, upgraded: bool) -> None:
    """The two outlined edges are the corner of the cone, which opens away from them."""
    x, y = at
    down, right = DIAGONALS[facing]
    color = PLAYER_COLORS[player]

    def point(across: float, along: float) -> Point:
        return x + right * across, y + down * along

    tile = [point(-0.44, -0.44), point(0.44, -0.44), point(0.44, 0.44), point(-0.44, 0.44)]
    scene.strokes.append(Stroke(tuple(tile), "#00000055", 1, "#f7f5ef", level=2))
    far, near = 0.44, -0.24
    edges = (-far, -far), (far, -far), (far, near), (near, near), (near, far), (-far, far)
    scene.strokes.append(Stroke(tuple(point(*each) for each in edges), color, 1, color, level=3))
    centre, shape = point(0.1, 0.1), PLAYER_SHAPES[player]
    size = {"square": 0.4, "diamond": 0.56}.get(shape, 0.45)
    paint = color if upgraded else "#ffffff"
    scene.strokes.append(Stroke(outline(shape, centre, size), color, 1, paint, level=4))
    scene.write(centre, str(ip), 0.34, ink_on(paint))


def draw_arrow(scene: Scene, start: Point, facing: int, color: str) -> None:
    """An arrow from the middle of a square towards the square diagonally ahead."""
    (x, y), (down, right) = start, DIAGONALS[facing]
    scene.line(
        [(x + right * 0.45, y + down * 0.45), (x + right * 0.85, y + down * 0.85)],
        color,
        4,
        level=7,
    )
    head = (1.0, 1.0), (0.6, 0.94), (0.94, 0.6)
    points = tuple((x + right * across, y + down * along) for across, along in head)
    scene.strokes.append(Stroke(points, "#ffffff", 1, color, level=8))


def draw_outline(
    scene: Scene, squares: Collection[int], color: str, width: float, inset: float
) -> None:
    """A line just inside the edge of some squares."""
    inside = {divmod(square, SIDE) for square in squares}
    for row, column in sorted(inside):
        x, y = scene.at(row * SIDE + column)
        for down, right in ORTHOGONALS:
            if (row + down, column + right) in inside:
                continue
            ends = []
            for side_down, side_right in ((right, down), (-right, -down)):
                goes_on = (row + side_down, column + side_right) in inside
                turns_out = (row + side_down + down, column + side_right + right) in inside
                length = 0.5 + inset * turns_out if goes_on else 0.5 - inset
                out = 0.5 - inset
                ends.append(
                    (x + right * out + side_right * length, y + down * out + side_down * length)
                )
            scene.line(ends, color, width)
