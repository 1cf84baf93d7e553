"""The board with its pieces, the move under way, and heatmaps of ownership and room."""

import collections
from collections.abc import Sequence

from workbench.draw import (
    GREY,
    HEAT,
    INK,
    PLAYER_COLORS,
    Board,
    Card,
    Cell,
    Fact,
    Look,
    Scene,
    Tray,
    tint,
)
from workbench.kit import plural, who

from . import art
from .grid import HEADINGS, SQUARES, column_of, named, points_of, row_of
from .lines import fatal_rolls, fits, highest_roll, is_anchor, reach, room, survey
from .parameters import Rules
from .pieces import victims
from .rules import Convert, DrawExtra, EndLine, Extra, Roll
from .state import DECLINE, FREE, NORMAL, State

OWNERSHIP, ROOM, MOVERS_ROOM = "Ownership", "Room: who has most", "Room: player to move"
Rooms = Sequence[Sequence[int]]
"""By player and square: the longest line that the player could lay over it."""


def board(rules: Rules) -> Board:
    cells = (Cell(at, named(at), column_of(at), row_of(at)) for at in rules.squares)
    return Board(cells, ruled=True)


def layers(rules: Rules) -> list[str]:
    each = (f"Room: Player {player + 1}" for player in range(rules.players))
    return [OWNERSHIP, MOVERS_ROOM, ROOM, *each]


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = Scene(board(rules))
    rooms = [[0] * SQUARES for _ in range(state.players)]
    for player, longest in enumerate(rooms):
        survey(state, rules, player, longest)
    highest = [highest_roll(state, rules, player) for player in range(state.players)]

    own_layers = layers(rules)[-state.players :]
    if look.layer == ROOM:
        shade_most_room(scene, state, rules, rooms)
    elif look.layer == MOVERS_ROOM:
        shade_room(scene, state, rules, state.player, rooms, highest)
    elif look.layer in own_layers:
        shade_room(scene, state, rules, own_layers.index(look.layer), rooms, highest)
    else:
        shade_ownership(scene, state, rules)
    draw_squares(scene, state, rules, rooms)
    draw_move(scene, state, rules)
    scene.status = status(state, rules, highest)
    scene.facts += facts(state, rules, highest)
    scene.trays += trays(state, rules)
    return scene


def shade_ownership(scene: Scene, state: State, rules: Rules) -> None:
    for square in rules.squares:
        if (owner := state.owner[square]) != FREE:
            scene.fills[square] = tint(PLAYER_COLORS[owner], 0 if state.out[owner] else 0.45)
    scene.legend += [(tint(PLAYER_COLORS[p], 0.45), who(p)) for p in range(state.players)]


def shade(rules: Rules, length: int, color: str) -> str:
    """Long lines stand out, as they are the scarce ones, yet stay paler than the pieces."""
    return tint(color, 0.6 * (length / rules.die_sides) ** 2)


def shade_room(
    scene: Scene, state: State, rules: Rules, player: int, rooms: Rooms, highest: list[int]
) -> None:
    color, sides = PLAYER_COLORS[player], rules.die_sides
    for square in rules.squares:
        if longest := rooms[player][square]:
            scene.fills[square] = shade(rules, longest, color)
            if square not in state.hand.line:
                scene.write(scene.at(square), str(longest), 0.38)
    danger = "They are out." if state.out[player] else peril(rules, highest[player])
    meaning = f"The longest line that {who(player)} could lay there. {danger}"
    scene.legend.append((shade(rules, sides, color), meaning))


def shade_most_room(scene: Scene, state: State, rules: Rules, rooms: Rooms) -> None:
    for square in rules.squares:
        lines = [longest[square] for longest in rooms]
        if best := max(lines):
            leader, level = lines.index(best), lines.count(best) > 1
            scene.fills[square] = shade(rules, best, GREY if level else PLAYER_COLORS[leader])
            if square not in state.hand.line:
                scene.write(scene.at(square), "=" if level else f"P{leader + 1}", 0.3)
    full = rules.die_sides
    scene.legend += [(shade(rules, full, PLAYER_COLORS[p]), who(p)) for p in range(state.players)]
    scene.legend.append((shade(rules, full, GREY), "Level. Stronger colour: a longer line fits"))


def peril(rules: Rules, highest: int) -> str:
    if highest == rules.die_sides:
        return "Every roll fits."
    return f"Out on {fatal_rolls(rules, highest)}."


def draw_squares(scene: Scene, state: State, rules: Rules, rooms: Rooms) -> None:
    for square in rules.marked:
        art.special_square(scene, square, free=state.owner[square] == FREE)
        earned = plural(rules.extra_pieces, "extra piece")
        scene.hover[square].append(f"★ Ending a line here earns {earned}")
    if rules.marked:
        scene.legend.append((HEAT, "★ Special square"))
    for square in rules.squares:
        if state.owner[square] == FREE:
            scene.hover[square] += [
                f"{who(player)}: up to {longest[square]} fits over it"
                for player, longest in enumerate(rooms)
                if longest[square]
            ] or ["No line can cover it now"]
        else:
            draw_piece(scene, state, rules, square)


def draw_piece(scene: Scene, state: State, rules: Rules, square: int) -> None:
    owner, piece = state.owner[square], state.piece[square]
    kind = "piece" if piece == NORMAL else f"{rules.patterns[piece].name}, already used"
    lines = scene.hover[square]
    lines.append(f"{who(owner)}'s {kind}")
    size = 0.42 if state.out[owner] else art.PIECE
    scene.piece(scene.at(square), owner, size=size)
    if piece != NORMAL and not state.out[owner]:
        art.dot(scene, scene.at(square), art.LIGHT, 0.2)
    if state.out[owner]:
        lines.append("Out: it blocks, and can be converted")
        return
    if square == state.line_end[owner] and rules.anchor == "latest":
        scene.ring(square, INK)
        lines.append("The end of the latest line: the only anchor")
    if is_anchor(state, rules, owner, square):
        runs = {way: reach(state, rules, owner, square + way, way) for way in rules.directions}
        told = ", ".join(f"{run} {HEADINGS[way]}" for way, run in runs.items() if run)
        lines.append(f"Straight on from here: {told}" if told else "Hemmed in")


def draw_move(scene: Scene, state: State, rules: Rules) -> None:
    """The pieces that the player has settled but not yet laid, and the lines still open."""
    hand, color = state.hand, PLAYER_COLORS[state.player]
    if state.over:
        return
    if state.step is EndLine:
        first = hand.line[0]
        for way in rules.directions:
            if fits(state, rules, first, way):
                last = first + (state.roll - 1) * way
                scene.line([scene.at(first), scene.at(last)], color, 3, dashed=True)
    if len(hand.line) > 1:
        scene.line([scene.at(hand.line[0]), scene.at(hand.line.top)], color, 3)
    for square in hand.line:
        scene.piece(scene.at(square), state.player, size=0.55)
        scene.hover[square].insert(0, f"{who(state.player)} is laying a piece here")
    for place, square in enumerate(hand.places):
        settled = place < len(hand.drawings)
        drawing = hand.drawings[place] if settled else DECLINE
        art.special_piece(
            scene, scene.at(square), color, drawing or rules.drawings[hand.specials[place]][0]
        )
        for victim in victims(state, square, drawing):
            scene.ring(victim, color, 3, level=3)


def status(state: State, rules: Rules, highest: list[int]) -> str:
    bag = f"Bag: {state.bag.normals} normal, {len(state.bag.specials)} special."
    if state.over:
        return f"{who(state.winners.index(True))} is the last player left."
    if state.step is Roll:
        return f"{who(state.player)} to roll. {peril(rules, highest[state.player])} {bag}"
    doing = f"rolled {state.roll}" if state.roll else "has earned an extra piece"
    return f"{who(state.player)} {doing}. {bag}"


def facts(state: State, rules: Rules, highest: list[int]) -> list[Fact]:
    pieces, sides = collections.Counter(state.owner), rules.die_sides
    covered = [room(state, rules, player) for player in range(state.players)]
    out = [state.out[player] for player in range(state.players)]
    return [
        Fact("Room", covered, "The free squares that a line from the player's pieces could cover."),
        Fact("Highest roll", highest, "The longest line that the player could lay now."),
        Fact(
            "Out on",
            ["out" if gone else fatal_rolls(rules, roll) for gone, roll in zip(out, highest)],
            "The rolls that would put the player out, with the board as it stands.",
        ),
        Fact(
            "Risk",
            ["–" if gone else f"{1 - roll / sides:.0%}" for gone, roll in zip(out, highest)],
            "The chance of such a roll.",
        ),
        Fact("Pieces", [pieces[player] for player in range(state.players)], "On the board."),
    ]


def trays(state: State, rules: Rules) -> list[Tray]:
    if state.over:
        return []
    hand, player = state.hand, state.player
    if state.step is Roll:
        die = Card("Roll", f"d{rules.die_sides}", "Roll, and draw that many pieces.", key="Roll")
        return [Tray("Die", [die], player=player)]
    if state.step is DrawExtra:
        labels = [DrawExtra().label(state, rules, choice) for choice in Extra]
        return [Tray("Special square", [Card(text, key=text) for text in labels], player=player)]
    normals = hand.size - len(hand.specials)
    cards = [Card("Normal", f"×{normals}", plural(normals, "normal piece"))] if normals else []
    for pattern in hand.specials:
        drawing = rules.drawings[pattern][0]
        remark = f"Converts {' '.join(points_of(drawing))}, and may be turned."
        cards.append(Card(rules.patterns[pattern].name, art.arrows(drawing), remark, HEAT))
    shown = [Tray("Drawn", cards, player=player)]
    if state.step is Convert:
        step = Convert()
        turns = [
            Card(label, art.arrows(drawing), step.detail(state, rules, drawing), key=label)
            for drawing in step.options(state, rules)
            for label in [step.label(state, rules, drawing)]
        ]
        shown.append(Tray("Turn it", turns, player=player))
    return shown
