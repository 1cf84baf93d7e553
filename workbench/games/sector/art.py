"""How special squares and special pieces look, on the screen and in print."""

from workbench.draw import HEAT, Scene

from .grid import AROUND, offset, shows, square_at

PIECE = 0.72
DARK, LIGHT = "#111111", "#ffffff"
_ARROWS = "↑↗→↘↓↙←↖"


def arrows(drawing: int) -> str:
    return "".join(arrow for point, arrow in enumerate(_ARROWS) if shows(drawing, point))


def dot(scene: Scene, at: tuple[float, float], color: str, size: float) -> None:
    scene.token(at, "circle", color, size=size, level=4)


def special_square(scene: Scene, square: int, free: bool) -> None:
    """A star, which moves to the corner once a piece covers it."""
    if free:
        scene.token(scene.at(square), "star", HEAT + "aa", size=0.8, level=1)
    else:
        scene.token(scene.at(square, 0.3, -0.3), "star", HEAT, size=0.38, level=3)


def special_piece(scene: Scene, at: tuple[float, float], color: str, drawing: int) -> None:
    """A dark circle for the piece itself, and a light one for each neighbour that it converts."""
    scene.token(at, "square", color, size=0.9, level=3)
    dot(scene, at, DARK, 0.22)
    middle = square_at(2, 2)
    for point, way in enumerate(AROUND):
        if shows(drawing, point):
            down, right = offset(middle, middle + way)
            dot(scene, (at[0] + 0.28 * right, at[1] + 0.28 * down), LIGHT, 0.2)
