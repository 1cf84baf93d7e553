"""The galaxy as a person sees it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from workbench.draw import GREY, PLAYER_COLORS, Card, Fact, Look, Scene, Tray, tint, toward
from workbench.draw.palette import CLEAR
from workbench.kit import PlayingCard, plural, zone_tray

from ..rules.alliances import cell_of
from ..rules.names import MOON_NAMES
from ..rules.parameters import Rules
from ..rules.powers import has_power
from ..rules.state import CONE, FIRST_STAR, RING, WARP, Place, Race, State, code
from . import heatmaps
from .art import CENTRE_TITLES, GOLD, STAR_SIZE, alien_face, board, draw_system, face

DISCARDS_SHOWN = 2
MORE = "More"


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = Scene(board(rules), status(state), goal=rules.bases_to_win)
    scene.facts, scene.trays = facts(list(state.seats), rules), trays(state, rules, look)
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
    return scene


def draw_star(scene: Scene, me: Race) -> None:
    star = scene.at(FIRST_STAR + me.seat)
    draw_system(scene, me.seat, 3.5 if me.state.colour == me else 1.2)
    if me.established:
        scene.token(star, "star", GOLD, size=STAR_SIZE * 1.18, level=1)
    elif share := heatmaps.progress(me):
        scene.circle(star, STAR_SIZE / 2, GOLD, 4, share=share)


def draw_place(scene: Scene, look: Look, place: Place) -> None:
    at, size = scene.at(place.cell), scene.board[place.cell].size
    star = scene.at(FIRST_STAR + place.owner.seat)
    label = toward(at, size / 2 + 0.14, facing=star)
    scene.write(label, code(place.cell)[-1], scene.legible)
    if place.is_moon and heatmaps.knows_moon(look, place):
        name = MOON_NAMES[place.moon]
        scene.write(toward(at, -0.36 * bool(place.tokens), facing=star), name[0], 0.32)
        if (CLEAR, meaning := f"{name[0]}: {name} moon") not in scene.legend:
            scene.legend.append((CLEAR, meaning))
    elif place.is_moon:
        scene.write(at, "?", 0.3, GREY)
    scene.pieces(at, {me: place.tokens[me] for me in place.tokens.owners}, size)


def draw_centre(scene: Scene, state: State) -> None:
    scene.fills[WARP] = tint(GREY, 0.3)
    scene.write(scene.at(WARP), CENTRE_TITLES[WARP], scene.legible)
    for me in state.seats:
        if me.warp > 0:
            bearing = 360 * me.seat / state.players - 180 / state.players * (state.players % 2 == 0)
            scene.piece(toward(scene.at(WARP), 0.52, bearing), me.seat, str(me.warp), 0.38)
    for cell in (CONE, RING):
        if counts := {x: len(x.cone) for x in state.seats if x.cone and cell_of(x) == cell}:
            scene.pieces(scene.at(cell), counts, scene.board[cell].size)
        else:
            scene.write(scene.at(cell), CENTRE_TITLES[cell], scene.legible)


def draw_challenge(scene: Scene, state: State) -> None:
    """The cone's beam, and the planets that a deal would give."""
    if state.target:
        start, end = scene.at(CONE), scene.at(state.target.cell)
        radius, color = scene.board[state.target.cell].size / 2, PLAYER_COLORS[state.current]
        left, right = (toward(start, scene.board[CONE].size / 2, x, facing=end) for x in (-40, 40))
        scene.line([left, toward(end, radius, facing=start), right], tint(color, 0.8), 2)
        scene.fills[CONE] = tint(color, 0.25)
        scene.circle(end, radius, width=2.5)
    if state.defender:
        scene.fills[RING] = tint(PLAYER_COLORS[state.defender], 0.25)
    for me in state.seats:
        if me.granted:
            radius = scene.board[me.granted.cell].size / 2 + 0.05
            scene.circle(scene.at(me.granted.cell), radius, PLAYER_COLORS[me], 3, dashed=True)


def status(state: State) -> str:
    me = state.current
    if state.over:
        return f"The game took {plural(state.challenges, 'challenge')}"
    if state.colour is None:
        return f"{me} is {'established' if me.established else 'expanding'}"
    if state.target is None:
        return f"Destiny sends {me} to system {state.colour.seat + 1}"
    if state.defender is None:
        return f"{me} heads for {state.target}"
    if totals := [f"{x}: {heatmaps.total_before_card(x)}" for x in heatmaps.contenders(state)]:
        return " against ".join(totals) + " · Cone and ring show why"
    return f"{me} challenges {state.defender} on {state.target}"


def facts(races: list[Race], rules: Rules) -> list[Fact]:
    needs = f"Establishment takes all {rules.planets}, and a power needs {rules.power_bases}."
    off_board = "Tokens still off the board. Wins as a main player bring them in."
    powers = ["on" if has_power(race) else "off" for race in races]
    return [
        Fact("Home bases", [race.home_bases for race in races], needs, MORE),
        *[Fact("Reserve", [race.reserve for race in races], off_board)] * rules.expansion,
        Fact("Lucre", [race.lucre for race in races], "It buys cards and tokens.", MORE),
        Fact("Sent", [len(race.cone) for race in races], "Tokens in the cone or the ring.", MORE),
        Fact("In the warp", [race.warp for race in races], "Tokens lost, until freed.", MORE),
        Fact("Power", powers, "Each player's alien lies with their cards.", MORE),
    ]


def trays(state: State, rules: Rules, look: Look) -> list[Tray]:
    played = [card for player in state.main_players for card in player.face_down + player.face_up]
    seen = [x for x in played if x in x.holder.face_up or look.shows(x.holder.seat)]
    made = [Tray("Cards played", [on_table(rules, x) for x in seen], len(played) - len(seen))]
    made = made * bool(played) + [x for me in state.seats for x in own_trays(rules, look, me)]
    if latest := state.discards[-DISCARDS_SHOWN:]:
        made.append(Tray("Latest discards", [on_table(rules, card) for card in latest]))
    return made


def own_trays(rules: Rules, look: Look, me: Race) -> Iterator[Tray]:
    faces = partial(on_table, rules)
    yield zone_tray(me.hand, look, f"{me}'s hand", faces, lambda x: (x.value, x))
    if look.shows(me.seat) or me.established or not rules.hidden_powers:
        alien = replace(
            alien_face(rules, me.alien), kind=f"Power {'on' if has_power(me) else 'off'}"
        )
        yield Tray(f"{me}'s alien", [alien], player=me.seat, lay="hand")


def on_table(rules: Rules, card: PlayingCard) -> Card:
    """After a tweak, the log and the choices still know a card by its name in the sheet."""
    shown = face(rules, card)
    return (
        shown
        if shown.title == card.name
        else replace(shown, help=f"Was {card.name}.\n{shown.help}")
    )
