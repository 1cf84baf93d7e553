"""The board with its heatmaps and pieces, and what hovering over a square explains."""

from workbench.draw import GREY, HEAT, HIGHLIGHT, PLAYER_SIGNS, Look, Scene, heat, tint
from workbench.kit import asked_about, who

from ..rules.actions import cannot_face
from ..rules.parameters import Rules
from ..rules.scoring import influence, is_flipped, sets_to_come
from ..rules.state import FACINGS, Space, State
from ..rules.track import ROUND_NAMES
from ..rules.words import corner_name, coverage, target_name
from . import sidebar
from .art import PLAYER_COLORS, TARGET_COLORS, draw_corner, draw_regions, draw_target, paint_regions

LEADER, CONES, TOTAL, REGIONS = "Leader's influence", "Every cone", "Total influence", "Regions"
FULL_HEAT = 4
"""The IP that fills a square with colour, unless some square holds more."""


def layers(rules: Rules) -> list[str]:
    return [LEADER, *map(own_layer, range(rules.players)), CONES, TOTAL, REGIONS]


def own_layer(seat: int) -> str:
    return f"{who(seat)}'s influence"


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = Scene(state.board.drawn, sidebar.status(state, rules))
    scene.facts, scene.trays = sidebar.facts(state, rules), sidebar.trays(state, rules, look)
    picked = next((each for each in asked_about(state) if isinstance(each, Space)), None)
    ips = list(zip(*map(influence, state.seats)))
    if me := next((me for me in state.seats if look.layer == own_layer(me.seat)), None):
        paint_heat(scene, state, influence(me), PLAYER_COLORS[me.seat])
        draw_cones(scene, me.corners, 1.5)
    elif look.layer == TOTAL:
        paint_heat(scene, state, [sum(each) for each in ips], HEAT)
    elif look.layer == CONES:
        for player in state.seats:
            draw_cones(scene, player.corners, 1.5, 0.08 + 0.07 * player.seat)
            scene.legend.append((PLAYER_COLORS[player.seat], f"{player}'s cones"))
    elif look.layer == REGIONS:
        paint_regions(scene, rules, taken=[x.cell for x in state.targets + state.corners])
    else:
        paint_leader(scene, state, ips)
        draw_cones(scene, [] if picked or state.over else state.current.corners, 1)
    draw_regions(scene, rules, taken=[x.cell for x in state.targets])
    draw_pieces(scene, state, rules)
    if picked:
        draw_action_under_way(scene, state, picked)
    explain_squares(scene, state, rules)
    return scene


def paint(scene: Scene, square: Space, fill: str, text: str) -> None:
    scene.fills[square.cell] = fill
    if square.is_empty:
        scene.write(scene.at(square.cell), text, 0.25)


def paint_leader(scene: Scene, state: State, ips: list[tuple[int, ...]]) -> None:
    highest = max(FULL_HEAT, *map(max, ips))
    for square in state.board:
        most = max(ip := ips[square.cell])
        if most and ip.count(most) > 1:
            paint(scene, square, tint(GREY, 0.4), f"={most}")
        elif most:
            color, sign = PLAYER_COLORS[ip.index(most)], PLAYER_SIGNS[ip.index(most)]
            paint(scene, square, tint(color, 0.85 * most / highest), f"{sign}{most}")
    for me, color, sign in zip(state.seats, PLAYER_COLORS, PLAYER_SIGNS):
        scene.legend.append((tint(color, 0.7), f"{sign} {me} leads"))
    scene.legend.append((tint(GREY, 0.4), "= Tied"))


def paint_heat(scene: Scene, state: State, ips: list[int], color: str) -> None:
    highest = max(FULL_HEAT, *ips)
    for square in state.board:
        if ip := ips[square.cell]:
            paint(scene, square, heat(ip, highest, color), str(ip))
    scene.legend += [(heat(ip, highest, color), f"{ip} IP") for ip in (1, highest // 2, highest)]


def draw_cones(scene: Scene, corners: list[Space], width: float, inset: float = 0.1) -> None:
    for corner in corners:
        cone = [square.cell for square in corner.cone(corner.facing)]
        scene.surround(cone, PLAYER_COLORS[corner.owner.seat], width, inset)


def draw_pieces(scene: Scene, state: State, rules: Rules) -> None:
    for square in state.targets:
        front, back = square.target.front, square.target.back
        faces = (back, "") if is_flipped(rules, state.scoring_round) else (front, back)
        draw_target(scene, *faces, square.cell)
    for each in state.corners:
        draw_corner(scene, each.owner.seat, each.facing, each.ip, each.upgraded, each.cell)
    scene.legend += [(paint, f"{x[0].upper()} {x} Target") for x, paint in TARGET_COLORS.items()]


def draw_action_under_way(scene: Scene, state: State, square: Space) -> None:
    scene.ring(square.cell, HIGHLIGHT, 4, level=7)
    draw_cones(scene, [square] if square.has_corner else [], 3)
    for facing in FACINGS:
        if state.asked == "facing" and not cannot_face(square, facing):
            ends = [scene.at(square.cell, facing.right * x, facing.down * x) for x in (0.45, 1)]
            scene.arrow(ends[0], ends[1], HIGHLIGHT)
            ahead, covers = square.step(facing) or square, coverage(square, facing)
            scene.hover[ahead.cell].append(f"Facing {facing}, the Corner {covers}.")


def explain_squares(scene: Scene, state: State, rules: Rules) -> None:
    for square in state.board:
        lies = f": a {target_name(square)}" if square.has_target else ""
        scene.hover[square.cell].append(square.region.title() + lies)
    for x in state.corners:
        scene.hover[x.cell] += [corner_name(x), f"It faces {x.facing} and {coverage(x, x.facing)}."]
    for me in state.seats:
        cones = {corner: set(corner.cone(corner.facing)) for corner in me.corners}
        for square in set().union(*cones.values()):
            sources = [corner for corner, cone in cones.items() if square in cone]
            terms = " + ".join(f"{corner.ip} from {corner}" for corner in sources)
            scene.hover[square.cell].append(f"{me}: {sum(x.ip for x in sources)} IP = {terms}")
    for each in sets_to_come(state, rules):
        heading = f"{ROUND_NAMES[each.scoring_round]}, {each.name}:"
        shares = [f"{PLAYER_SIGNS[x]} {each.ip[x]} IP → {each.vp(x)} VP" for x in state.seats]
        for target in each.targets:
            scene.hover[target.cell] += [heading, "  " + " · ".join(shares)]
