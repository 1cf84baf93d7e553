"""How pieces look and what cards say, on the screen and in the printed kit alike."""

from workbench.draw import GREY, HEAT, INK, PLAYER_COLORS, Scene
from workbench.draw.board import Point
from workbench.kit import plural

from ..rules.parameters import EventCard, Rules, UnitType

THIRD_FORCE, SIDE_COLORS = 2, PLAYER_COLORS[:3]  # The Third Force takes a third player's colour.
VERMILION, GOLD, BLACK, WHITE = "#d55e00", "#f0e442", "#111111", "#ffffff"
CARD_COLORS = {"neutral": GREY, "meteors": VERMILION, "black-hole": HEAT, "vessel": SIDE_COLORS[2]}
SMALLEST, LARGEST = 0.5, 0.8
BAR_WIDTH, BAR_DROP = 0.5, 0.42


def draw_unit(
    scene: Scene, at: Point, rules: Rules, side: int, values: UnitType, hull: int
) -> None:
    """The initial and the hull left, on a piece that grows with the type's full hull."""
    size = SMALLEST + (LARGEST - SMALLEST) * values.hull / max(unit.hull for unit in rules.units)
    text = f"{values.name[0].upper()}{hull}"
    if side == THIRD_FORCE:
        scene.token(at, "pentagon", SIDE_COLORS[side], text, size * 1.18)
    else:
        scene.piece(at, side, text, size)
    if hull < values.hull:
        left, y = at[0] - BAR_WIDTH / 2, at[1] + BAR_DROP
        end = left + BAR_WIDTH * hull / values.hull
        scene.line([(left, y), (end, y)], INK, 3, level=3)
        scene.line([(end, y), (left + BAR_WIDTH, y)], VERMILION, 3, level=3)


def draw_black_hole(scene: Scene, at: Point) -> None:
    scene.token(at, "circle", HEAT, size=0.84)
    scene.token(at, "circle", BLACK, size=0.66, level=3)


def draw_dot(scene: Scene, at: Point) -> None:
    scene.token(at, "circle", WHITE, size=0.18, level=4)


def draw_meteors(scene: Scene, at: Point) -> None:
    for dx, dy, size in ((-0.22, 0, 0.14), (0.02, 0.22, 0.22), (0.14, -0.14, 0.12)):
        x, y = at[0] + dx, at[1] + dy
        scene.line([(x, y), (x + 0.24, y - 0.24)], VERMILION, 2)
        scene.token((x, y), "circle", VERMILION, size=size)


def unit_text(values: UnitType) -> str:
    dice = "/".join(str(n or "–") for n in (values.dice_1, values.dice_2, values.dice_3))
    return f"Move {values.move}. Dice at range 1/2/3: {dice}"


def card_text(rules: Rules, card: EventCard) -> list[str]:
    if card.kind == "neutral":
        return ["Neutral.", "Nothing happens."]
    if card.kind == "black-hole":
        return ["Natural.", "Destroys any occupant of the hex, which then blocks moves and sight."]
    if card.kind == "meteors":
        area = f"within {plural(card.radius, 'hex', 'hexes')} of" if card.radius else "on"
        dice = plural(card.dice, "die", "dice")
        return ["Natural.", f"Roll {dice} against each unit {area} the hex, dotted hexes aside."]
    values = rules.unit_named(card.unit)
    return [
        "Third Force.",
        f"Hull {values.hull}. {unit_text(values)}.",
        "Goes for the nearest unit in sight.",
        f"Its killer gains {plural(card.stars, 'star')}.",
    ]
