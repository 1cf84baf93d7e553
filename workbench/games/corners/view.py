"""The board with its heatmaps and pieces, and what hovering over a square explains."""

import functools
import math

from workbench.draw import GREY, HEAT, Board, Look, Scene, heat, tint
from workbench.draw.palette import HIGHLIGHT, PLAYER_SIGNS
from workbench.kit import NONE, who

from . import art, sidebar
from .actions import ChooseFacing
from .art import PLAYER_COLORS
from .grid import FACING_NAMES, FACINGS, SIDE, name_of
from .parameters import COLORS, SCORING_ROUNDS, Rules
from .scoring import set_name, set_of
from .sidebar import Standings
from .state import State
from .track import ROUND_NAMES
from .words import corner_name, coverage, is_flipped, target_name

LEADER, CONES, CONTESTED, REGIONS = "Leader's influence", "Every cone", "Total influence", "Regions"
REGION_COLORS = (
    "#8c6d31", "#17a2b8", "#9b59d0", "#b5a900", "#7f7f7f", "#d55e00", "#56b4e9", "#cc79a7",
)  # fmt: skip
FULL_HEAT = 4
"""The IP that fills a square with colour, unless some square holds more."""


def board(rules: Rules) -> Board:
    return _board(rules.grid.squares)


@functools.lru_cache(maxsize=16)
def _board(squares: tuple[int, ...]) -> Board:
    return Board.grid(SIDE, SIDE, set(squares).__contains__)


def layers(rules: Rules) -> list[str]:
    return [LEADER, *map(own_layer, range(rules.players)), CONES, CONTESTED, REGIONS]


def own_layer(player: int) -> str:
    return f"{who(player)}'s influence"


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = Scene(board(rules), status=sidebar.status(state, rules))
    standings = sidebar.standings(state, rules)
    players = {own_layer(player): player for player in range(state.players)}
    if look.layer in players:
        paint_player(scene, state, rules, players[look.layer])
    else:
        painters = {CONES: paint_cones, CONTESTED: paint_total, REGIONS: paint_regions}
        painters.get(look.layer, paint_leader)(scene, state, rules)
    draw_regions(scene, state, rules)
    draw_pieces(scene, state, rules)
    draw_action_under_way(scene, state, rules)
    explain_squares(scene, state, rules, standings)
    scene.facts += sidebar.facts(state, rules, standings)
    scene.trays += sidebar.trays(state, rules, look)
    return scene


def everyones(state: State, square: int) -> list[int]:
    return [state.influence[player][square] for player in range(state.players)]


def paint_leader(scene: Scene, state: State, rules: Rules) -> None:
    influence = {square: everyones(state, square) for square in rules.grid.squares}
    highest = max(FULL_HEAT, *map(max, influence.values()))
    for square, ips in influence.items():
        if most := max(ips):
            leader, tied = ips.index(most), ips.count(most) > 1
            color = GREY if tied else PLAYER_COLORS[leader]
            scene.fills[square] = tint(color, 0.4 if tied else 0.85 * most / highest)
            mark(scene, state, square, f"{'=' if tied else PLAYER_SIGNS[leader]}{most}")
    scene.legend += [
        (tint(PLAYER_COLORS[player], 0.7), f"{PLAYER_SIGNS[player]} {who(player)} leads")
        for player in range(state.players)
    ]
    scene.legend.append((tint(GREY, 0.4), "= Tied"))
    if state.picked == NONE and not state.over:
        draw_cones(scene, state, rules, state.player, 1, 0.1)


def paint_player(scene: Scene, state: State, rules: Rules, player: int) -> None:
    values = {square: state.influence[player][square] for square in rules.grid.squares}
    paint_values(scene, state, values, PLAYER_COLORS[player])
    draw_cones(scene, state, rules, player, 1.5, 0.1)


def paint_total(scene: Scene, state: State, rules: Rules) -> None:
    values = {square: sum(everyones(state, square)) for square in rules.grid.squares}
    paint_values(scene, state, values, HEAT)


def paint_values(scene: Scene, state: State, values: dict[int, int], color: str) -> None:
    highest = max(FULL_HEAT, *values.values())
    for square, ip in values.items():
        if ip:
            scene.fills[square] = heat(ip, highest, color)
            mark(scene, state, square, str(ip))
    scene.legend += [(heat(ip, highest, color), f"{ip} IP") for ip in (1, highest // 2, highest)]


def paint_cones(scene: Scene, state: State, rules: Rules) -> None:
    for player in range(state.players):
        draw_cones(scene, state, rules, player, 1.5, 0.08 + 0.07 * player)
        scene.legend.append((PLAYER_COLORS[player], f"{who(player)}'s cones"))


def paint_regions(scene: Scene, state: State, rules: Rules) -> None:
    for square in rules.grid.squares:
        scene.fills[square] = tint(REGION_COLORS[rules.grid.region[square]], 0.2)
    for region, name in enumerate(rules.grid.region_names):
        scene.legend.append((tint(REGION_COLORS[region], 0.2), f"Region {name}"))
    for square in rules.grid.marked if rules.target_squares == "marked" else ():
        if state.is_empty(square):
            scene.token(scene.at(square), "circle", GREY + "55", size=0.6)


def mark(scene: Scene, state: State, square: int, text: str) -> None:
    if state.is_empty(square):
        scene.write(scene.at(square), text, 0.25)


def draw_cones(
    scene: Scene, state: State, rules: Rules, player: int, width: float, inset: float
) -> None:
    for square in state.corners[player]:
        cone = rules.grid.cones[square][state.facing[square]]
        art.draw_outline(scene, cone, PLAYER_COLORS[player], width, inset)


def draw_regions(scene: Scene, state: State, rules: Rules, nudge: float = 0) -> None:
    """Borders, and each region's letter on the crossing of lines that is nearest to its middle."""
    region = rules.grid.region
    scene.borders(region.__getitem__, width=3)
    for number, name in enumerate(rules.grid.region_names):
        squares = {square for square in rules.grid.squares if region[square] == number}
        middle = [sum(axis) / len(squares) + nudge for axis in zip(*map(scene.at, squares))]
        crossings = [
            scene.at(square, 0.5, 0.5)
            for square in sorted(squares)
            if {square + 1, square + SIDE, square + SIDE + 1} <= squares
            and not state.has_target(square)
        ] or [scene.at(min(squares), -0.3, -0.3)]
        at = min(crossings, key=functools.partial(math.dist, middle))
        scene.token(at, "diamond", "#4a4d52", size=0.5, level=5)
        scene.write(at, name, 0.27, "#ffffff")


def draw_pieces(scene: Scene, state: State, rules: Rules) -> None:
    for square in state.targets:
        front, back = rules.faces[state.target[square]]
        faces = (back, None) if is_flipped(state, rules) else (front, back)
        art.draw_target(scene, scene.at(square), *faces)
    for player in range(state.players):
        for square in state.corners[player]:
            facing, ip = state.facing[square], state.ip(rules, square)
            art.draw_corner(scene, scene.at(square), player, facing, ip, state.upgraded[square])
    scene.legend += [
        (paint, f"{color[0].upper()} {color} Target")
        for color, paint in zip(COLORS, art.TARGET_COLORS)
    ]


def draw_action_under_way(scene: Scene, state: State, rules: Rules) -> None:
    square = state.picked
    if square == NONE:
        return
    scene.ring(square, HIGHLIGHT, 4, level=7)
    standing = state.facing[square] if state.has_corner(square) else NONE
    if standing != NONE:
        cone = rules.grid.cones[square][standing]
        art.draw_outline(scene, cone, PLAYER_COLORS[state.owner_of[square]], 3, 0.1)
    for facing in range(FACINGS) if issubclass(state.step, ChooseFacing) else ():
        if facing != standing:
            art.draw_arrow(scene, scene.at(square), facing, HIGHLIGHT)
            covers = coverage(state, rules, square, facing)
            scene.hover[rules.grid.ahead[square][facing]].append(
                f"Facing {FACING_NAMES[facing]}, the Corner {covers}."
            )


def explain_squares(scene: Scene, state: State, rules: Rules, standings: Standings) -> None:
    for square in rules.grid.squares:
        lines = scene.hover[square]
        lines.append(f"Region {rules.grid.region_names[rules.grid.region[square]]}")
        if state.has_target(square):
            lines[-1] += f": a {target_name(state, rules, square)}"
        if state.has_corner(square):
            facing = state.facing[square]
            lines.append(corner_name(state, rules, square))
            lines.append(
                f"It faces {FACING_NAMES[facing]} and {coverage(state, rules, square, facing)}."
            )
    for player in range(state.players):
        sources: dict[int, list[str]] = {}
        for corner in state.corners[player]:
            for square in rules.grid.cones[corner][state.facing[corner]]:
                source = f"{state.ip(rules, corner)} from {name_of(corner)}"
                sources.setdefault(square, []).append(source)
        for square, terms in sources.items():
            total = state.influence[player][square]
            scene.hover[square].append(f"{who(player)}: {total} IP = {' + '.join(terms)}")
    for square in state.targets:
        for scoring_round in range(state.scoring_round, SCORING_ROUNDS):
            scoring = rules.scorings[scoring_round]
            which = set_of(state, rules, scoring, square)
            scene.hover[square] += [
                f"{ROUND_NAMES[scoring_round]} Scoring Round, {set_name(rules, scoring, which)}:",
                "  " + " · ".join(
                    f"{PLAYER_SIGNS[player]} {share.ip} IP → {share.vp} VP"
                    for player, share in enumerate(standings[scoring_round][which])
                ),
            ]  # fmt: skip
