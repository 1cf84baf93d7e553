"""The board with its heatmaps and pieces, the move under way, and the facts and cards beside it."""

from workbench.draw import HEAT, INK, PLAYER_COLORS, Card, Fact, Look, Scene, Tray, tint
from workbench.draw.palette import CLEAR
from workbench.kit import Compass, asked_about, listed, plural, who

from ..rules.lines import (
    HEADINGS,
    fatal_rolls,
    highest_roll,
    is_anchor,
    lines_from,
    longest_lines,
    room,
)
from ..rules.parameters import Rules
from ..rules.specials import convert_label, to_convert, victims
from ..rules.state import NORMAL, Colour, Space, State, is_free
from . import art

OWNERSHIP, ROOM, MOVERS_ROOM = "Ownership", "Room: who has most", "Room: player to move"
CURVE = 2  # Long lines stand out, as they are the scarce ones.
Lines = list[tuple[list[Space], Compass]]
Room = dict[int, int]
"""For each cell, the longest line that one player could lay over it."""


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = Scene(state.board.drawn, facts=facts(state, rules))
    lines = {me: longest_lines(me, state.board) for me in state.seats}
    rooms = {me: room_of(lines[me]) for me in state.seats}
    draw_squares(scene, state, rules, rooms)
    for me in state.seats:
        draw_pieces(scene, state, rules, me, lines[me])
    if state.over:
        scene.status = f"{state.seats[state.winners.index(True)]} is the last player left"
    else:
        draw_move(scene, state, rules, state.current)
        scene.status = status(state, rules, rooms[state.current])
        scene.trays = trays(state, rules, state.current)
    paint(scene, state, rules, look.layer, rooms)
    return scene


def draw_squares(scene: Scene, state: State, rules: Rules, rooms: dict[Colour, Room]) -> None:
    for square in state.board:
        cell, hover = square.cell, scene.hover[square.cell]
        if square.is_special:
            art.special_square(scene, cell, is_free(square))
            hover.append(f"★ Ending a line here earns {plural(rules.extra_pieces, 'extra piece')}")
        if is_free(square):
            fits = [f"{me}: up to {x[cell]} fits over it" for me, x in rooms.items() if cell in x]
            hover += fits or ["No line can cover it now"]
    if rules.special_squares:
        scene.legend.append((HEAT, "★ Special square"))


def draw_pieces(scene: Scene, state: State, rules: Rules, me: Colour, lines: Lines) -> None:
    lines = sorted(lines, key=lambda each: each[1])
    for square in (square for square in state.board if square.owner == me):
        at, hover = scene.at(square.cell), scene.hover[square.cell]
        special = square.piece != NORMAL
        kind = f"{rules.patterns[square.piece]}, already used" if special else "piece"
        hover.append(f"{me}'s {kind}")
        scene.piece(at, me.seat, size=0.42 if me.out else 0.72)
        if me.out:
            hover.append("Out: it blocks, and can be converted")
            continue
        if special:
            art.dot(scene, at, art.LIGHT, 0.2)
        if square == me.line_end and rules.anchor == "latest":
            scene.ring(square.cell, INK)
            hover.append("The end of the latest line: the only anchor")
        if is_anchor(me, square):
            told = ", ".join(
                f"{len(line)} {HEADINGS[way]}" for line, way in lines if line[0] == square.step(way)
            )
            hover.append(f"Straight on from here: {told}" if told else "Hemmed in")


def draw_move(scene: Scene, state: State, rules: Rules, me: Colour) -> None:
    """The pieces that the player has settled but not yet laid, and the lines still open."""
    color, chosen = PLAYER_COLORS[me.seat], [square for square in state.board if square.chosen]
    if state.asked == "end":
        for line in lines_from(me, chosen[0]):
            scene.line([scene.at(line[0].cell), scene.at(line[-1].cell)], color, 3, dashed=True)
    if len(chosen) > 1:
        scene.line([scene.at(chosen[0].cell), scene.at(chosen[-1].cell)], color, 3)
    for square in chosen:
        scene.piece(scene.at(square.cell), me.seat, size=0.55)
        scene.hover[square.cell].insert(0, f"{me} is laying a piece here")
        if square.piece != NORMAL:
            drawing = rules.patterns[square.piece].drawings[max(0, square.turns)]
            art.special_piece(scene, scene.at(square.cell), color, drawing)
        for victim in to_convert(me, square):
            scene.ring(victim.cell, color, 3, level=3)


def status(state: State, rules: Rules, room: Room) -> str:
    normals = state.bag.count(NORMAL)
    bag = f"Bag: {normals} normal, {len(state.bag) - normals} special"
    if state.asked == "roll":
        return f"{peril(rules, room)} · {bag}"
    return f"Rolled {state.roll} · {bag}" if state.roll else f"An extra piece · {bag}"


def facts(state: State, rules: Rules) -> list[Fact]:
    covered = [room(state, rules, me) for me in state.seats]
    highest = {me: highest_roll(state, rules, me) for me in state.seats}
    fatal = ["out" if me.out else fatal_rolls(rules, roll) for me, roll in highest.items()]
    risk = ["–" if me.out else f"{1 - roll / rules.die_sides:.0%}" for me, roll in highest.items()]
    pieces = [sum(square.owner == me for square in state.board) for me in state.seats]
    return [
        Fact("Room", covered, "The free squares that a line from the player's pieces could cover."),
        Fact("Highest roll", list(highest.values()), "The longest line that the player could lay."),
        Fact("Out on", fatal, "The rolls that would now put the player out.", "Danger"),
        Fact("Risk", risk, "The chance of such a roll.", "Danger"),
        Fact("Pieces", pieces, "On the board."),
    ]


def trays(state: State, rules: Rules, me: Colour) -> list[Tray]:
    """A card whose key is the label of a choice plays that choice."""
    if state.asked == "convert":
        (_, place), turns = asked_about(state), []
        pattern = rules.patterns[place.piece]
        for drawing in dict.fromkeys(pattern.drawings):
            label, covered = convert_label(drawing), victims(me, place, drawing)
            text = f"{art.arrows(drawing)}\nTakes {listed(covered)}."
            turns.append(Card(label, str(len(covered)), text, HEAT, label, "To convert"))
        return [Tray(f"Ways to turn the {pattern}", turns, player=me.seat)]
    cards = []
    for pattern in (rules.patterns[piece] for piece in state.specials_drawn):
        text = f"{art.arrows(pattern.drawings[0])}\nConverts {pattern.converts}, and may be turned."
        cards.append(Card(pattern.name, "●", text, HEAT, kind="Special piece"))
    return [Tray(f"Special pieces that {me} drew", cards, player=me.seat)] if cards else []


def layers(rules: Rules) -> list[str]:
    each = (f"Room: {who(seat)}" for seat in range(rules.players))
    return [OWNERSHIP, MOVERS_ROOM, ROOM, *each]


def room_of(lines: Lines) -> Room:
    shortest_first = sorted((line for line, _ in lines), key=len)
    return {square.cell: len(line) for line in shortest_first for square in line}


def paint(scene: Scene, state: State, rules: Rules, layer: str, rooms: dict[Colour, Room]) -> None:
    seats = dict(zip(layers(rules)[-state.players :], state.seats)) | {MOVERS_ROOM: state.current}
    if layer == ROOM:
        meaning = "Stronger colour: a longer line fits"
        scene.leader_map(rooms, meaning, full=rules.die_sides, curve=CURVE)
    elif me := seats.get(layer):
        danger = "They are out" if me.out else peril(rules, rooms[me])
        meaning = f"The longest line that {me} could lay there. {danger}."
        scene.heatmap(rooms[me], meaning, PLAYER_COLORS[me], full=rules.die_sides, curve=CURVE)
    else:
        for owner in state.seats:
            held = [square.cell for square in state.board if square.owner == owner]
            scene.fills |= dict.fromkeys(held, tint(PLAYER_COLORS[owner], 0 if owner.out else 0.45))
        scene.legend.append((CLEAR, "A white dot: a special piece, used"))


def peril(rules: Rules, room: Room) -> str:
    highest = max(room.values(), default=0)
    fatal = fatal_rolls(rules, highest)
    return "Every roll fits" if highest == rules.die_sides else f"Out on {fatal}"
