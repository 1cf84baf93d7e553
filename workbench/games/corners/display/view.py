"""The board with its heatmaps, pieces and hover text, and the standings and cards beside it."""

from collections import Counter
from functools import partial

from workbench.draw import HIGHLIGHT, PLAYER_SIGNS, Fact, Look, Scene, Tray
from workbench.draw.palette import CLEAR
from workbench.kit import asked_about, who, zone_tray

from ..rules.actions import cannot_face
from ..rules.parameters import SCORING_ROUNDS, Rules
from ..rules.scoring import influence, is_flipped, round_sets, sets_to_come
from ..rules.state import FACINGS, Space, State
from ..rules.turn import ROUND_NAMES, turns_to_scoring
from ..rules.words import corner_name, coverage, table_text, target_name
from . import art
from .art import PLAYER_COLORS

LEADER, CONES, TOTAL, REGIONS = "Leader's influence", "Every cone", "Total influence", "Regions"
SCALE = "Influence, up to {} IP"
DETAILS = "Details"
FULL_HEAT = 4
"""The IP that fills a square with colour, unless some square holds more."""


def layers(rules: Rules) -> list[str]:
    return [LEADER, *map(own_layer, range(rules.players)), CONES, TOTAL, REGIONS]


def own_layer(seat: int) -> str:
    return f"{who(seat)}'s influence"


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = Scene(state.board.drawn, status(state, rules))
    scene.facts, scene.trays = facts(state, rules), trays(state, rules, look)
    picked = next((each for each in asked_about(state) if isinstance(each, Space)), None)
    draw_pieces(scene, state, rules)
    paint(scene, state, rules, look.layer, at_rest=not picked and not state.over)
    if not is_flipped(rules, state.scoring_round):
        scene.legend.append((CLEAR, "A Target's small mark is its back"))
    art.draw_regions(scene, rules, taken=[x.cell for x in state.targets])
    if picked:
        draw_action_under_way(scene, state, picked)
    explain_squares(scene, state, rules)
    return scene


def paint(scene: Scene, state: State, rules: Rules, layer: str, at_rest: bool) -> None:
    ips = {me: {cell: ip for cell, ip in enumerate(influence(me)) if ip} for me in state.seats}
    if me := next((me for me in state.seats if layer == own_layer(me.seat)), None):
        scene.heatmap(ips[me], SCALE, PLAYER_COLORS[me], full=FULL_HEAT)
        draw_cones(scene, me.corners, 1.5)
    elif layer == TOTAL:
        scene.heatmap(sum(map(Counter, ips.values()), Counter[int]()), SCALE, full=FULL_HEAT)
    elif layer == CONES:
        for player in state.seats:
            draw_cones(scene, player.corners, 1.5, 0.08 + 0.07 * player.seat)
    elif layer == REGIONS:
        art.paint_regions(scene, rules, taken=[x.cell for x in state.targets + state.corners])
    else:
        scene.leader_map(ips, SCALE, PLAYER_COLORS, full=FULL_HEAT)
        scene.legend = [
            (CLEAR, "Who has most influence (IP). = is a tie")
        ]  # The seats show the signs.
        draw_cones(scene, state.current.corners if at_rest else [], 1)


def draw_cones(scene: Scene, corners: list[Space], width: float, inset: float = 0.1) -> None:
    for corner in corners:
        cone = [square.cell for square in corner.cone(corner.facing)]
        scene.surround(cone, PLAYER_COLORS[corner.owner.seat], width, inset)


def draw_pieces(scene: Scene, state: State, rules: Rules) -> None:
    for square in state.targets:
        front, back = square.target.front, square.target.back
        faces = (back, "") if is_flipped(rules, state.scoring_round) else (front, back)
        art.draw_target(scene, scene.at(square.cell), *faces)
    for x in state.corners:
        art.draw_corner(scene, scene.at(x.cell), x.owner.seat, x.facing, x.ip, x.upgraded)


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


def status(state: State, rules: Rules) -> str:
    if state.over:
        return "The last Scoring Round is done"
    now, track = state.scoring_round, f"Turn Counter {state.counter} of {rules.track_length}"
    turns, kind = turns_to_scoring(state, rules, now), round_sets(state, rules, now)[0].kind
    when = f"in {turns + 1} turns" if turns else "after this turn"
    return f"{track} · {kind.capitalize()} score {when}"


def facts(state: State, rules: Rules) -> list[Fact]:
    """The supply, the coming Scoring Round set by set, and each later one in total."""
    made = []
    for title, upgraded in (("Corners left", False), ("Upgrades left", True)):
        ip = rules.strength.upgraded if upgraded else rules.strength.basic
        left = [me.supply(upgraded) for me in state.seats]
        made.append(Fact(title, left, f"{ip}-IP Corners in the supply.", DETAILS))
    for each in round_sets(state, rules, state.scoring_round):
        shares = [f"{each.vp(me)} VP for {each.ip[me.seat]} IP" for me in state.seats]
        help = "What this set would pay now, for the IP on its Targets."
        made.append(Fact(each.name.title(), shares, help, DETAILS))
    for later in range(state.scoring_round + 1, SCORING_ROUNDS):
        sets = round_sets(state, rules, later)
        totals = [sum(each.vp(me) for each in sets) for me in state.seats]
        kind, table = sets[0].kind, table_text(sets[0].prizes)
        help = f"The VP that the {kind} will pay then, at {table}, if no piece moves."
        made.append(Fact(f"Round {later + 1} would pay", totals, help, DETAILS))
    return made


def trays(state: State, rules: Rules, look: Look) -> list[Tray]:
    face = partial(art.face, rules)
    made = [Tray("Being played", [face(card)]) for card in state.being_played]
    made += [zone_tray(me.hand, look, f"{me}'s hand", face) for me in state.seats]
    if state.discards:
        title = f"Last of {len(state.discards)} discarded, {len(state.deck)} to draw"
        made.append(Tray(title, [face(state.discards.top)]))
    return made
