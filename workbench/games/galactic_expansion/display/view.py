"""The galaxy as a person sees it."""

import math

from workbench.draw import GREY, HEAT, INK, PLAYER_COLORS, Card, Fact, Look, Scene, Tray, tint
from workbench.kit import PlayingCard, plural

from ..rules.alliances import cell_of
from ..rules.names import ALIEN_NAMES, MOON_NAMES
from ..rules.parameters import Rules
from ..rules.powers import has_power, power_text
from ..rules.state import CONE, FIRST_STAR, RING, WARP, Place, Race, State, code, gives_long_range
from . import heatmaps
from .layout import CENTRE_TITLES, GOLD, STAR_SIZE, SYSTEM_RADIUS, arc, board, toward

ATTACK, COMPROMISE, POWER = tint("#d55e00", 0.2), tint("#0072b2", 0.2), tint(HEAT, 0.2)
CLUSTERS = {1: (0, 0.58), 2: (0.23, 0.43), 3: (0.26, 0.4), 4: (0.28, 0.36), 5: (0.31, 0.33)}
CROWD = (0.33, 0.3)
"""For so many colours on a cell: how far out their pieces stand, and their size."""
DISCARDS_SHOWN = 2


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = Scene(board(rules), status=status(state))
    heatmaps.describe_cells(scene, state, rules, look)
    heatmaps.painters(rules).get(look.layer, heatmaps.paint_bases)(scene, state, rules)
    for player in state.seats:
        draw_star(scene, player)
    for place in state.board:
        draw_place(scene, look, place)
    draw_centre(scene, state)
    draw_challenge(scene, state)
    if rules.expansion:
        scene.legend.append((GOLD, "Progress to establishment"))
    scene.facts += facts(list(state.seats), rules)
    scene.trays += trays(state, rules, look)
    return scene


def draw_star(scene: Scene, me: Race) -> None:
    star, color = scene.at(FIRST_STAR + me.seat), PLAYER_COLORS[me]
    scene.line(arc(star, SYSTEM_RADIUS), color, 3.5 if me.state.colour == me else 1.2)
    if me.established:
        scene.token(star, "star", GOLD, size=STAR_SIZE * 1.18, level=1)
    elif share := heatmaps.progress(me):
        scene.line(arc(star, STAR_SIZE / 2, share), GOLD, 4)
    scene.token(star, "circle", color, f"P{me.seat + 1}", 0.5)


def draw_place(scene: Scene, look: Look, place: Place) -> None:
    star, at = scene.at(FIRST_STAR + place.owner.seat), scene.at(place.cell)
    inward = 1 - (scene.board[place.cell].size / 2 + 0.12) / math.dist(star, at)
    label = star[0] + inward * (at[0] - star[0]), star[1] + inward * (at[1] - star[1])
    scene.write(label, code(place.cell)[-1], 0.19)
    if place.is_moon and heatmaps.knows_moon(look, place):
        scene.write(scene.at(place.cell, dy=0.3 * bool(place.tokens)), MOON_NAMES[place.moon], 0.17)
    elif place.is_moon:
        scene.write(at, "?", 0.3, GREY)
    draw_tokens(scene, place.cell, {x: place.tokens[x] for x in place.tokens.owners})


def draw_tokens(scene: Scene, cell: int, counts: dict[Race, int]) -> None:
    """One piece for each colour, showing its number of tokens."""
    (radius, size), room = CLUSTERS.get(len(counts), CROWD), scene.board[cell].size
    for order, (player, count) in enumerate(counts.items()):
        at = toward(scene.at(cell), radius * room, 360 * (order - 0.5) / len(counts))
        scene.piece(at, player.seat, str(count), min(0.58, size * room))


def draw_centre(scene: Scene, state: State) -> None:
    scene.fills[WARP] = tint(GREY, 0.3)
    scene.write(scene.at(WARP), CENTRE_TITLES[WARP], 0.22)
    for me in state.seats:
        if me.warp > 0:
            bearing = 360 * me.seat / state.players - 180 / state.players * (state.players % 2 == 0)
            scene.piece(toward(scene.at(WARP), 0.52, bearing), me.seat, str(me.warp), 0.38)
    for cell in (CONE, RING):
        if counts := {x: len(x.cone) for x in state.seats if x.cone and cell_of(x) == cell}:
            draw_tokens(scene, cell, counts)
        else:
            scene.write(scene.at(cell), CENTRE_TITLES[cell], 0.22)


def draw_challenge(scene: Scene, state: State) -> None:
    """The cone's beam, and the planets that a deal would give."""
    if state.target:
        start, end = scene.at(CONE), scene.at(state.target.cell)
        radius, color = scene.board[state.target.cell].size / 2, PLAYER_COLORS[state.current]
        bearing = math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))
        mouth = [toward(start, scene.board[CONE].size / 2, bearing + turn) for turn in (-40, 40)]
        scene.line([mouth[0], toward(end, radius, bearing + 180), mouth[1]], tint(color, 0.8), 2)
        scene.fills[CONE] = tint(color, 0.25)
        scene.line(arc(end, radius), INK, 2.5)
    if state.defender:
        scene.fills[RING] = tint(PLAYER_COLORS[state.defender], 0.25)
    for me in state.seats:
        if me.granted:
            ring = arc(scene.at(me.granted.cell), scene.board[me.granted.cell].size / 2 + 0.05)
            scene.line(ring, PLAYER_COLORS[me], 3, dashed=True)


def status(state: State) -> str:
    me = state.current
    if state.over:
        return f"The game took {plural(state.challenges, 'challenge')}."
    if state.colour is None:
        return f"Turn {state.turns}: {me}, {'established' if me.established else 'expanding'}."
    if state.target is None:
        return f"Turn {state.turns}: destiny sends {me} to system {state.colour.seat + 1}."
    if state.defender is None:
        return f"{me} heads for {state.target}."
    line = f"{me} challenges {state.defender} on {state.target}"
    totals = " against ".join(map(heatmaps.total_before_card, heatmaps.contenders(state)))
    return f"{line}: {totals}." if totals else f"{line}."


def facts(races: list[Race], rules: Rules) -> list[Fact]:
    needs = f"Establishment takes all {rules.planets}, and a power needs {rules.power_bases}."
    off_board = "Tokens still off the board. Wins as a main player bring them in."
    powers = ["on" if has_power(race) else "off" for race in races]
    return [
        Fact("Home bases", [race.home_bases for race in races], needs),
        *[Fact("Reserve", [race.reserve for race in races], off_board)] * rules.expansion,
        Fact("Sent", [len(race.cone) for race in races], "Tokens in the cone or the ring."),
        Fact("Lucre", [race.lucre for race in races]),
        Fact("Power", powers, "Each player's alien lies with their cards."),
    ]


def trays(state: State, rules: Rules, look: Look) -> list[Tray]:
    played = [card for player in state.main_players for card in player.face_down + player.face_up]
    seen = [x for x in played if x in x.holder.face_up or look.shows(x.holder.seat)]
    made = [Tray("Played", [face(rules, card) for card in seen], len(played) - len(seen))]
    made = made * bool(played) + [own_tray(rules, look, player) for player in state.seats]
    if latest := state.discards[-DISCARDS_SHOWN:]:
        made.append(Tray("Latest discards", [face(rules, card) for card in latest]))
    return made


def own_tray(rules: Rules, look: Look, me: Race) -> Tray:
    cards = []
    if look.shows(me.seat) or me.established or not rules.hidden_powers:
        until = f"have {plural(rules.power_bases, 'home base')}"
        off = f"off until you {until if me.established else 'are established'}"
        text = f"{power_text(rules, me.alien)} It is {'on' if has_power(me) else off}."
        cards.append(Card(ALIEN_NAMES[me.alien], "★", text, POWER))
    if not look.shows(me.seat):
        return Tray(str(me), cards, len(me.hand), me.seat)
    ordered = sorted(sorted(me.hand), key=lambda card: card.value if card.is_attack else -1)
    for card in {card.name: card for card in ordered}.values():
        key = card.name if me.seat == me.state.player else ""
        cards.append(face(rules, card, me.hand.count(card.name), key))
    return Tray(str(me), cards, 0, me.seat)


def face(rules: Rules, card: PlayingCard, copies: int = 1, key: str = "") -> Card:
    title = card.name if copies == 1 else f"{card.name} ×{copies}"
    # The corner says only what the name does not, as after a tweak.
    if not card.is_attack:
        corner = "" if card.name == "Compromise" else "C"
        return Card(title, corner, "Loses to an attack. Two lead to a bargain.", COMPROMISE, key)
    corner = "" if card.name == f"Attack {card.value}" else str(card.value)
    far = rules.expansion and gives_long_range(rules, card)
    text = f"Adds {card.value} to your total." + " Gives long range." * far
    return Card(title, corner, text, ATTACK, key)
