"""The heatmaps: who owns each square, and the longest line that could be laid over it."""

from workbench.draw import GREY, PLAYER_COLORS, Scene, tint

from ..rules.parameters import Rules
from ..rules.room import fatal_rolls, longest_lines
from ..rules.state import Colour, Space, State

OWNERSHIP, ROOM, MOVERS_ROOM = "Ownership", "Room: who has most", "Room: player to move"
Room = dict[Space, int]
"""For each square, the longest line that one player could lay over it."""


def layers(rules: Rules) -> list[str]:
    each = (f"Room: Player {seat + 1}" for seat in range(rules.players))
    return [OWNERSHIP, MOVERS_ROOM, ROOM, *each]


def room_of(me: Colour) -> Room:
    shortest_first = sorted((line for line, _ in longest_lines(me, me.state.board)), key=len)
    return {square: len(line) for line in shortest_first for square in line}


def shade(scene: Scene, state: State, rules: Rules, layer: str, rooms: list[Room]) -> None:
    seats = dict(zip(layers(rules)[-state.players :], state.seats)) | {MOVERS_ROOM: state.current}
    if layer == ROOM:
        shade_most_room(scene, state, rules, rooms)
    elif layer in seats:
        shade_room(scene, rules, seats[layer], rooms[seats[layer].seat])
    else:
        for square in state.board:
            if owner := square.owner:
                scene.fills[square.cell] = tint(PLAYER_COLORS[owner.seat], 0 if owner.out else 0.45)
        scene.legend += [(tint(PLAYER_COLORS[me.seat], 0.45), str(me)) for me in state.seats]


def paled(rules: Rules, length: int, color: str) -> str:
    """Long lines stand out, as they are the scarce ones, yet stay paler than the pieces."""
    return tint(color, 0.6 * (length / rules.die_sides) ** 2)


def shade_room(scene: Scene, rules: Rules, me: Colour, room: Room) -> None:
    color = PLAYER_COLORS[me.seat]
    for square, longest in sorted(room.items()):
        scene.fills[square.cell] = paled(rules, longest, color)
        if not square.chosen:
            scene.write(scene.at(square.cell), str(longest), 0.38)
    danger = "They are out." if me.out else peril(rules, room)
    meaning = f"The longest line that {me} could lay there. {danger}"
    scene.legend.append((paled(rules, rules.die_sides, color), meaning))


def shade_most_room(scene: Scene, state: State, rules: Rules, rooms: list[Room]) -> None:
    for square in state.board:
        lines = [room.get(square, 0) for room in rooms]
        if best := max(lines):
            leader, level = lines.index(best), lines.count(best) > 1
            scene.fills[square.cell] = paled(rules, best, GREY if level else PLAYER_COLORS[leader])
            if not square.chosen:
                scene.write(scene.at(square.cell), "=" if level else f"P{leader + 1}", 0.3)
    full = rules.die_sides
    scene.legend += [(paled(rules, full, PLAYER_COLORS[me.seat]), str(me)) for me in state.seats]
    scene.legend.append((paled(rules, full, GREY), "Level. Stronger colour: a longer line fits"))


def peril(rules: Rules, room: Room) -> str:
    highest = max(room.values(), default=0)
    fatal = fatal_rolls(rules, highest)
    return "Every roll fits." if highest == rules.die_sides else f"Out on {fatal}."
