"""How cards, pieces and regions look, on the screen and on paper, and the parts to print."""

import json
import math
from functools import partial

from workbench.draw import GREY, PLAYER_SHAPES, Card, Component, Point, Scene, centred, tint
from workbench.kit import Compass, PlayingCard, printed_cards

from ..rules.parameters import MAX_SIDE, SCORING_ROUNDS, ActionCard, Rules
from ..rules.state import FACINGS
from ..rules.turn import is_deal
from ..rules.words import card_text, card_title

# They differ in lightness as well as hue, and each has a pattern and a letter besides.
TARGET_COLORS = {"red": "#d12b2b", "green": "#a5d64c", "blue": "#27309c"}
STRIPE_ANGLES = {"red": [0], "green": [-45], "blue": [0, 90]}
STRIPE_COLORS = {"red": "#ffffffcc", "green": "#1e3a00bb", "blue": "#ffffffbb"}
PLAYER_COLORS = ("#e69f00", "#a85fd8", "#f291c2", "#8a5a2b")
"""Orange, violet, pink and brown, since the text keeps red, green and blue for the Targets."""
REGION_COLORS = (
    "#8c6d31", "#17a2b8", "#9b59d0", "#b5a900", "#7f7f7f", "#d55e00", "#56b4e9", "#cc79a7",
)  # fmt: skip
WHITE = "#ffffff"
BANDS = {
    "rotate-rival": ("↻", "Rival Corner", "#7a4a4a"),
    "move-rival": ("→", "Rival Corner", "#7a4a4a"),
    "move-own": ("→", "Own Corner", "#14756f"),
    "swap-any": ("↔", "Any Corners", "#555079"),
    "more-actions": ("+{}", "Actions", "#4a5563"),
    "private-score": ("VP", "For you", "#756a3f"),
    "general-score": ("VP", "For everyone", "#756a3f"),
}
"""The mark, the kind and the colour of a card with each effect."""


def face(rules: Rules, card: ActionCard | PlayingCard) -> Card:
    mark, kind, color = BANDS[card.effect]
    title, text = card_title(rules, card.name, card.effect), card_text(rules, card.effect)
    return Card(title, mark.format(rules.extra_actions), text, color, kind=kind)


def draw_target(scene: Scene, at: Point, shown: str, back: str = "") -> None:
    """A disc in its colour and pattern. Until the flip, a small mark tells of its back."""
    scene.token(at, "circle", TARGET_COLORS[shown], size=0.78)
    for angle in STRIPE_ANGLES[shown]:
        scene.hatch(at, 0.74, STRIPE_COLORS[shown], angle, level=3)
    paint = TARGET_COLORS[shown]
    scene.token(at, "circle", paint, shown[0].upper(), 0.4, level=4, rim=paint, text_size=0.32)
    if back:
        at, paint = (at[0] + 0.29, at[1] + 0.29), TARGET_COLORS[back]
        scene.token(at, "circle", paint, back[0].upper(), 0.36, level=6, rim=WHITE, text_size=0.29)


def draw_corner(scene: Scene, at: Point, seat: int, way: Compass, ip: int, upgraded: bool) -> None:
    """The two outlined edges are the corner of the cone, which opens away from them."""
    color, shape, far, near = PLAYER_COLORS[seat], PLAYER_SHAPES[seat], 0.44, -0.24
    scene.token(at, "square", "#f7f5ef", size=2 * far, rim="#00000055")
    edges = (-far, -far), (far, -far), (far, near), (near, near), (near, far), (-far, far)
    scene.polygon([(at[0] + way.right * x, at[1] + way.down * y) for x, y in edges], color, level=3)
    centre, paint = (at[0] + way.right * 0.1, at[1] + way.down * 0.1), color if upgraded else WHITE
    size = {"square": 0.4, "diamond": 0.56}.get(shape, 0.45)
    scene.token(centre, shape, paint, str(ip), size, level=4, rim=color, text_size=0.34)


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
        scene.token(at, "diamond", "#4a4d52", region[-1], 0.5, level=5, text_size=0.27)


def components(rules: Rules) -> list[Component]:
    parts = printed_cards(rules.card_counts, partial(face, rules), table="card_counts")
    for target in rules.targets:
        title = f"Target, {target.front} with a {target.back} back"
        front = centred(draw_target, target.front, target.back)
        back, key = centred(draw_target, target.back), f"targets.{json.dumps(target.name)}"
        parts.append(Component("counter", title, target.count, art=front, back=back, key=key))
    for seat in range(rules.players):
        for kind in ("basic", "upgraded"):
            ip, copies = getattr(rules.strength, kind), getattr(rules.supply, kind)
            title = f"Player {seat + 1}: {ip}-IP Corner"
            art = centred(draw_corner, seat, FACINGS[1], ip, kind == "upgraded")
            parts.append(Component("tile", title, copies, art=art, key=f"strength.{kind}"))
        token = centred(Scene.token, PLAYER_SHAPES[seat], PLAYER_COLORS[seat], "VP")
        parts.append(Component("counter", f"Player {seat + 1}: Scoring Token", art=token))
    counter = centred(Scene.token, "octagon", GREY, "Turn", 0.85)
    turns = partial(Scene.track, spaces=rules.track_length + 1, notes=track_notes(rules))
    points = partial(Scene.track, spaces=100, notes={0: "or 100"})
    return [
        *parts,
        Component("counter", "Turn Counter", art=counter),
        Component("board", "Board", art=partial(draw_board, rules), key="board"),
        Component("board", "Turn Track", art=turns),
        Component("board", "Scoring Track", art=points),
    ]


def track_notes(rules: Rules) -> dict[int, str]:
    """Where the Turn Counter starts and scores, and where and in which laps it deals cards."""
    notes = {0: "Start", rules.track_length: "Score, then to 0"}
    is_dealt = rules.cards_per_deal and any(card.count for card in rules.card_counts)
    for space in range(rules.track_length if is_dealt else 0):
        if laps := [str(x + 1) for x in range(SCORING_ROUNDS) if is_deal(rules, x, space)]:
            notes[space] = f"Deal in lap{'s' * (len(laps) > 1)} {', '.join(laps)}"
    return notes


def draw_board(rules: Rules, scene: Scene) -> None:
    paint_regions(scene, rules, taken=[])
    # Off the middle, where the printed pages join.
    draw_regions(scene, rules, taken=[], nudge=0.6)
