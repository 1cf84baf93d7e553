"""The look of the pieces and the regions, on the screen and in print."""

import math
from functools import partial

from workbench.draw import GREY, PLAYER_SHAPES, Scene, Stroke, ink_on, outline, tint
from workbench.draw.board import Point
from workbench.kit import Compass

from ..rules.parameters import MAX_SIDE, Rules

# They differ in lightness as well as hue, and each has a pattern and a letter besides.
TARGET_COLORS = {"red": "#d12b2b", "green": "#a5d64c", "blue": "#27309c"}
STRIPE_ANGLES = {"red": [0], "green": [45], "blue": [0, 90]}
STRIPE_COLORS = {"red": "#ffffffcc", "green": "#1e3a00bb", "blue": "#ffffffbb"}
PLAYER_COLORS = ("#e69f00", "#a85fd8", "#f291c2", "#8a5a2b")
"""Orange, violet, pink and brown, since the text keeps red, green and blue for the Targets."""
REGION_COLORS = (
    "#8c6d31", "#17a2b8", "#9b59d0", "#b5a900", "#7f7f7f", "#d55e00", "#56b4e9", "#cc79a7",
)  # fmt: skip
DISC = 0.78


def draw_target(scene: Scene, shown: str, back: str = "", cell: int = 0) -> None:
    """A disc in its colour and pattern. Until the flip, a small mark tells of its back."""
    x, y = at = scene.at(cell)
    scene.token(at, "circle", TARGET_COLORS[shown], size=DISC)
    for angle in STRIPE_ANGLES[shown]:
        dx, dy = math.cos(math.radians(angle)), -math.sin(math.radians(angle))
        for off in (-0.27, -0.09, 0.09, 0.27):
            half = math.sqrt((DISC / 2 - 0.02) ** 2 - off**2)
            ends = [(x + dx * end - dy * off, y + dy * end + dx * off) for end in (-half, half)]
            scene.line(ends, STRIPE_COLORS[shown], 1, level=3)
    draw_letter(scene, at, shown, 0.4, rim=0, level=4)
    if back:
        draw_letter(scene, scene.at(cell, 0.29, 0.29), back, 0.36, rim=1.2, level=6)


def draw_letter(scene: Scene, at: Point, color: str, size: float, rim: float, level: int) -> None:
    paint = TARGET_COLORS[color]
    scene.strokes.append(Stroke(outline("circle", at, size), "#ffffff", rim, paint, level=level))
    scene.write(at, color[0].upper(), size * 0.8, ink_on(paint))


def draw_corner(
    scene: Scene, seat: int, facing: Compass, ip: int, upgraded: bool, cell: int = 0
) -> None:
    """The two outlined edges are the corner of the cone, which opens away from them."""
    down, right, color, shape = facing.down, facing.right, PLAYER_COLORS[seat], PLAYER_SHAPES[seat]
    far, near = 0.44, -0.24
    tile = outline("square", scene.at(cell), 2 * far)
    scene.strokes.append(Stroke(tile, "#00000055", 1, "#f7f5ef", level=2))
    edges = (-far, -far), (far, -far), (far, near), (near, near), (near, far), (-far, far)
    points = tuple(scene.at(cell, right * x, down * y) for x, y in edges)
    scene.strokes.append(Stroke(points, color, 1, color, level=3))
    centre, paint = scene.at(cell, right * 0.1, down * 0.1), color if upgraded else "#ffffff"
    size = {"square": 0.4, "diamond": 0.56}.get(shape, 0.45)
    scene.strokes.append(Stroke(outline(shape, centre, size), color, 1, paint, level=4))
    scene.write(centre, str(ip), 0.34, ink_on(paint))


def paint_regions(scene: Scene, rules: Rules, taken: list[int]) -> None:
    fills = {region: tint(color, 0.2) for region, color in zip(rules.regions, REGION_COLORS)}
    scene.legend += [(fill, region.title()) for region, fill in fills.items()]
    for cell in scene.board.cells:
        region, marked = rules.map[cell]
        scene.fills[cell] = fills[region]
        if marked and rules.target_squares == "marked" and cell not in taken:
            scene.token(scene.at(cell), "circle", GREY + "55", size=0.6)


def draw_regions(scene: Scene, rules: Rules, taken: list[int], nudge: float = 0) -> None:
    """Borders, and each region's letter on the crossing of lines that is nearest to its middle."""
    scene.borders(lambda cell: rules.map[cell][0], width=3)
    for region in rules.regions:
        cells = [cell for cell in scene.board.cells if rules.map[cell][0] == region]
        middle = [sum(axis) / len(cells) + nudge for axis in zip(*map(scene.at, cells))]
        inner = [x for x in cells if {x + 1, x + MAX_SIDE, x + MAX_SIDE + 1} <= set(cells)]
        crossings = [scene.at(cell, 0.5, 0.5) for cell in inner if cell not in taken]
        at = min(crossings or [scene.at(cells[0], -0.3, -0.3)], key=partial(math.dist, middle))
        scene.token(at, "diamond", "#4a4d52", size=0.5, level=5)
        scene.write(at, region[-1], 0.27, "#ffffff")
