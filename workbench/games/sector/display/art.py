"""How special squares and special pieces look, on the screen and in print."""

from workbench.draw import HEAT, Scene

from ..rules.parameters import Drawing

DARK, LIGHT = "#111111", "#ffffff"


def arrows(drawing: Drawing) -> str:
    return "".join("↑↗→↘↓↙←↖"[way] for way in drawing)


def dot(scene: Scene, at: tuple[float, float], color: str, size: float) -> None:
    scene.token(at, "circle", color, size=size, level=4)


def special_square(scene: Scene, cell: int, free: bool) -> None:
    """A star, which moves to the corner once a piece covers it."""
    if free:
        scene.token(scene.at(cell), "star", HEAT + "aa", size=0.8, level=1)
    else:
        scene.token(scene.at(cell, 0.3, -0.3), "star", HEAT, size=0.38, level=3)


def special_piece(scene: Scene, cell: int, color: str, drawing: Drawing) -> None:
    """A dark circle for the piece itself, and a light one for each neighbour that it converts."""
    scene.token(scene.at(cell), "square", color, size=0.9, level=3)
    dot(scene, scene.at(cell), DARK, 0.22)
    for way in drawing:
        dot(scene, scene.at(cell, 0.28 * way.right, 0.28 * way.down), LIGHT, 0.2)
