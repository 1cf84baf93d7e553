"""The heatmaps: who owns each square, and the longest line that could be laid over it."""

from workbench.draw import PLAYER_COLORS, Scene, tint

from ..rules.parameters import Rules
from ..rules.room import fatal_rolls, longest_lines
from ..rules.state import Colour, State

OWNERSHIP, ROOM, MOVERS_ROOM = "Ownership", "Room: who has most", "Room: player to move"
CURVE = 2  # Long lines stand out, as they are the scarce ones.
Room = dict[int, int]
"""For each cell, the longest line that one player could lay over it."""


def layers(rules: Rules) -> list[str]:
    each = (f"Room: Player {seat + 1}" for seat in range(rules.players))
    return [OWNERSHIP, MOVERS_ROOM, ROOM, *each]


def room_of(me: Colour) -> Room:
    shortest_first = sorted((line for line, _ in longest_lines(me, me.state.board)), key=len)
    return {square.cell: len(line) for line in shortest_first for square in line}


def paint(scene: Scene, state: State, rules: Rules, layer: str, rooms: dict[Colour, Room]) -> None:
    seats = dict(zip(layers(rules)[-state.players :], state.seats)) | {MOVERS_ROOM: state.current}
    if layer == ROOM:
        meaning = "Stronger colour: a longer line fits"
        scene.leader_map(rooms, meaning, full=rules.die_sides, curve=CURVE)
    elif me := seats.get(layer):
        danger = "They are out." if me.out else peril(rules, rooms[me])
        meaning = f"The longest line that {me} could lay there. {danger}"
        scene.heatmap(rooms[me], meaning, PLAYER_COLORS[me], full=rules.die_sides, curve=CURVE)
    else:
        for owner in state.seats:
            held = [square.cell for square in state.board if square.owner == owner]
            scene.shade(held, tint(PLAYER_COLORS[owner], 0 if owner.out else 0.45), str(owner))


def peril(rules: Rules, room: Room) -> str:
    highest = max(room.values(), default=0)
    fatal = fatal_rolls(rules, highest)
    return "Every roll fits." if highest == rules.die_sides else f"Out on {fatal}."
