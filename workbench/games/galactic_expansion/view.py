"""The galaxy as a person sees it."""

import math

from workbench.draw import GREY, HEAT, INK, PLAYER_COLORS, Card, Fact, Look, Scene, Tray, tint
from workbench.kit import NONE, plural, who

from .aftermath import clockwise
from .choices import card_key
from .heatmaps import (
    describe_cells,
    is_undecided,
    knows_moon,
    paint_bases,
    painters,
    progress,
    total_before_card,
)
from .layout import CENTRE_TITLES, STAR_SIZE, SYSTEM_RADIUS, Point, arc, board, toward
from .names import ALIEN_NAMES, MOON_NAMES, Side
from .parameters import Rules
from .places import CONE, FIRST_STAR, RING, WARP, code, each, is_moon, named, system_of
from .powers import power_of, power_text
from .state import State

GOLD = "#f0c419"
ATTACK, COMPROMISE, POWER = tint("#d55e00", 0.2), tint("#0072b2", 0.2), tint(HEAT, 0.2)
CLUSTERS = {1: (0, 0.58), 2: (0.23, 0.43), 3: (0.26, 0.4), 4: (0.28, 0.36), 5: (0.31, 0.33)}
CROWD = (0.33, 0.3)
"""For so many colours on a cell: how far out their pieces stand, and their size."""
DISCARDS_SHOWN = 2


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = Scene(board(rules), status=status(state, rules))
    describe_cells(scene, state, rules, look)
    painters(rules).get(look.layer, paint_bases)(scene, state, rules)
    for player in range(state.players):
        draw_star(scene, state, rules, player)
    for place in each(rules.galaxy):
        draw_place(scene, state, look, place)
    draw_centre(scene, state)
    draw_challenge(scene, state)
    if rules.expansion:
        scene.legend.append((GOLD, "Progress to establishment"))
    scene.facts += facts(state, rules)
    scene.trays += trays(state, rules, look)
    return scene


def draw_star(scene: Scene, state: State, rules: Rules, player: int) -> None:
    star = scene.at(FIRST_STAR + player)
    destined = state.colour == player
    scene.line(arc(star, SYSTEM_RADIUS), PLAYER_COLORS[player], 3.5 if destined else 1.2)
    if state.races[player].established:
        scene.token(star, "star", GOLD, size=STAR_SIZE * 1.18, level=1)
    elif share := progress(state, rules, player):
        scene.line(arc(star, STAR_SIZE / 2, share), GOLD, 4)
    scene.token(star, "circle", PLAYER_COLORS[player], f"P{player + 1}", 0.5)


def draw_place(scene: Scene, state: State, look: Look, place: int) -> None:
    counts = [state.races[player].tokens[place] for player in range(state.players)]
    star, at = scene.at(FIRST_STAR + system_of(place)), scene.at(place)
    inward = 1 - (scene.board[place].size / 2 + 0.12) / math.dist(star, at)
    label = star[0] + inward * (at[0] - star[0]), star[1] + inward * (at[1] - star[1])
    scene.write(label, code(place)[-1], 0.19)
    if is_moon(place) and knows_moon(state, look, place):
        name = MOON_NAMES[state.moons[place]]
        scene.write(scene.at(place, dy=0.3 * any(counts)), name, 0.17)
    elif is_moon(place):
        scene.write(at, "?", 0.3, GREY)
    draw_tokens(scene, at, counts, scene.board[place].size)


def draw_tokens(scene: Scene, centre: Point, counts: list[int], room: float) -> None:
    """One piece for each colour, showing its number of tokens."""
    present = [player for player, count in enumerate(counts) if count > 0]
    radius, size = CLUSTERS.get(len(present), CROWD)
    for order, player in enumerate(present):
        at = toward(centre, radius * room, 360 * (order - 0.5) / len(present))
        scene.piece(at, player, str(counts[player]), min(0.58, size * room))


def draw_centre(scene: Scene, state: State) -> None:
    races = list(state.races)[: state.players]
    scene.fills[WARP] = tint(GREY, 0.3)
    scene.write(scene.at(WARP), CENTRE_TITLES[WARP], 0.22)
    for player, race in enumerate(races):
        if race.warp > 0:
            bearing = 360 * player / state.players - 180 / state.players * (state.players % 2 == 0)
            scene.piece(toward(scene.at(WARP), 0.52, bearing), player, str(race.warp), 0.38)
    for cell, side in ((CONE, Side.OFFENCE), (RING, Side.DEFENCE)):
        counts = [len(race.cone) * (side == (race.side or Side.OFFENCE)) for race in races]
        draw_tokens(scene, scene.at(cell), counts, scene.board[cell].size)
        if not any(counts):
            scene.write(scene.at(cell), CENTRE_TITLES[cell], 0.22)


def draw_challenge(scene: Scene, state: State) -> None:
    """The cone's beam, and the planets that a deal would give."""
    if state.target != NONE:
        start, end = scene.at(CONE), scene.at(state.target)
        bearing = math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))
        tip = toward(end, scene.board[state.target].size / 2, bearing + 180)
        mouth = [toward(start, scene.board[CONE].size / 2, bearing + turn) for turn in (-40, 40)]
        scene.line([mouth[0], tip, mouth[1]], tint(PLAYER_COLORS[state.active], 0.8), 2)
        scene.fills[CONE] = tint(PLAYER_COLORS[state.active], 0.25)
        scene.line(arc(end, scene.board[state.target].size / 2), INK, 2.5)
    if state.defender != NONE:
        scene.fills[RING] = tint(PLAYER_COLORS[state.defender], 0.25)
    for player in range(state.players):
        if (place := state.races[player].granted) != NONE:
            ring = arc(scene.at(place), scene.board[place].size / 2 + 0.05)
            scene.line(ring, PLAYER_COLORS[player], 3, dashed=True)


def status(state: State, rules: Rules) -> str:
    offence = who(state.active)
    if state.over:
        return f"The game took {plural(state.challenges, 'challenge')}."
    if state.colour == NONE:
        stage = "established" if state.races[state.active].established else "expanding"
        return f"Turn {state.turns}: {offence}, {stage}."
    if state.target == NONE:
        return f"Turn {state.turns}: destiny sends {offence} to system {state.colour + 1}."
    if state.defender == NONE:
        return f"{offence} heads for {named(state.target)}."
    line = f"{offence} challenges {who(state.defender)} on {named(state.target)}"
    if not is_undecided(state):
        return f"{line}."
    totals = [total_before_card(state, rules, main) for main in (state.active, state.defender)]
    return f"{line}: {' against '.join(totals)}."


def knows_power(state: State, look: Look, player: int) -> bool:
    return look.shows(player) or state.races[player].established or not state.powers_are_hidden


def power_status(state: State, rules: Rules, player: int) -> str:
    if not state.races[player].established:
        return "It is off until you are established."
    if power_of(state, rules, player) == NONE:
        return f"It is off until you have {plural(rules.power_bases, 'home base')}."
    return "It is on."


def facts(state: State, rules: Rules) -> list[Fact]:
    players = range(state.players)

    reserve = Fact(
        "Reserve",
        [state.races[player].reserve for player in players],
        "Tokens still off the board. Wins as a main player bring them in.",
    )
    return [
        Fact(
            "Home bases",
            [state.home_bases(player) for player in players],
            f"Establishment takes all {rules.planets}, and a power needs {rules.power_bases}.",
        ),
        *[reserve] * rules.expansion,
        Fact(
            "Sent",
            [len(state.races[player].cone) for player in players],
            "Tokens in the cone or the ring.",
        ),
        Fact("Lucre", [state.races[player].lucre for player in players]),
        Fact(
            "Power",
            ["off" if power_of(state, rules, player) == NONE else "on" for player in players],
            "Each player's alien lies with their cards.",
        ),
    ]


def face(rules: Rules, card: int, copies: int = 1, key: str = "") -> Card:
    row = rules.cards[card]
    title = row.name if copies == 1 else f"{row.name} ×{copies}"
    # The corner says only what the name does not, as after a tweak.
    if row.type == "compromise":
        corner = "" if row.name == "Compromise" else "C"
        return Card(title, corner, "Loses to an attack. Two lead to a bargain.", COMPROMISE, key)
    corner = "" if row.name == f"Attack {row.value}" else str(row.value)
    far = rules.expansion and row.value >= rules.range_card
    text = f"Adds {row.value} to your total." + " Gives long range." * far
    return Card(title, corner, text, ATTACK, key)


def trays(state: State, rules: Rules, look: Look) -> list[Tray]:
    made = [tray for tray in [played_tray(state, rules, look)] if tray.cards or tray.face_down]
    for player in range(state.players):
        hand, cards = state.hands[player], []
        if knows_power(state, look, player):
            alien = state.aliens[player]
            text = f"{power_text(rules, alien)} {power_status(state, rules, player)}"
            cards.append(Card(ALIEN_NAMES[alien], "★", text, POWER))
        if look.shows(player):
            ordered = sorted(set(hand), key=lambda card: (rules.attacks[card], card))
            cards += [
                face(rules, card, hand.count(card), card_key(rules, player, card))
                for card in ordered
            ]
        made.append(Tray(who(player), cards, 0 if look.shows(player) else len(hand), player))
    if latest := list(state.discards)[-DISCARDS_SHOWN:]:
        made.append(Tray("Latest discards", [face(rules, card) for card in latest]))
    return made


def played_tray(state: State, rules: Rules, look: Look) -> Tray:
    cards, backs = [], 0
    for player in clockwise(state):
        chosen, shown = state.face_down[player], state.races[player].face_up
        if shown != NONE or (chosen != NONE and look.shows(player)):
            cards.append(face(rules, max(chosen, shown)))
        elif chosen != NONE:
            backs += 1
    return Tray("Played", cards, backs)
