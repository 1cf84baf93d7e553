"""Where the systems lie and how they and the cards look, and the parts to print."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from workbench.draw import (
    GREY,
    PLAYER_COLORS,
    Board,
    Card,
    Cell,
    Component,
    Point,
    Scene,
    centred,
    toward,
)
from workbench.kit import PlayingCard, plural, printed_cards, who

from ..rules.names import ALIEN_NAMES, MOON_NAMES, Alien, Moon
from ..rules.parameters import MAX_PLANETS, SYSTEM_SIZE, ChallengeCard, Rules
from ..rules.powers import moon_effect, power_text
from ..rules.state import CONE, FIRST_STAR, RING, WARP, code, place_name

GOLD, WHITE = "#f0c419", "#ffffff"
ATTACK, COMPROMISE = "#8f4a2b", "#2d5f86"
ALIEN = "#5d4a86"
CENTRE_TITLES = {WARP: "Warp", CONE: "Cone", RING: "Ring"}
LUCRE_EACH = 10  # Counters printed for each player. The rules set no limit.
ORBIT = 1.17
PLANET_SIZE, MOON_SIZE, STAR_SIZE = 1.0, 0.64, 0.78
CENTRE = (
    Cell(WARP, "The warp", 0, -0.62, "circle", 1.5),
    Cell(CONE, "The cone: the offence and its allies", -0.58, 0.62, "circle", 1.08),
    Cell(RING, "The ring: allies of the defence", 0.58, 0.62, "circle", 1.08),
)
RINGS = {3: (3.2, 0), 4: (3.24, -45), 5: (3.24, 0), 6: (3.48, -30)}
"""For each player count: how far out the systems lie, and the first one's bearing."""


def board(rules: Rules) -> Board:
    distance, first = RINGS[rules.players]
    cells = list(CENTRE)
    for system in range(rules.players):
        star = toward((0, 0), distance, first + 360 * system / rules.players)
        title = f"The star of {who(system)}"
        cells.append(Cell(FIRST_STAR + system, title, *star, "circle", STAR_SIZE))
        cells += _orbit(system * SYSTEM_SIZE, star, rules.planets, rules.moons_per_system)
    return Board(cells, margin=0.3)


def _orbit(first: int, star: Point, planets: int, moons: int) -> list[Cell]:
    """The planets run clockwise over the star, and the moons hang below it."""
    sizes = {first + number: PLANET_SIZE for number in range(planets)}
    sizes |= {first + MAX_PLANETS + number: MOON_SIZE for number in reversed(range(moons))}
    degrees_a_unit = 360 / sum(sizes.values())
    shrink = min(1, 0.9 * 2 * math.pi * ORBIT / sum(sizes.values()))
    bearing, cells = -degrees_a_unit * planets * PLANET_SIZE / 2, []
    for place, size in sizes.items():
        at = toward(star, ORBIT, bearing + degrees_a_unit * size / 2)
        cells.append(Cell(place, place_name(place).capitalize(), *at, "circle", size * shrink))
        bearing += degrees_a_unit * size
    return cells


def face(rules: Rules, card: ChallengeCard | PlayingCard) -> Card:
    """A name such as "Attack 10" follows the card's type and value."""
    usual = f"Attack {card.value}" if card.is_attack else "Compromise"
    title = usual if re.fullmatch(r"Attack \d+|Compromise", card.name) else card.name
    if not card.is_attack:
        text = "Loses to an attack, and earns consolation.\nTwo lead to a bargain."
        return Card(title, "C", text, COMPROMISE, kind="Challenge")
    kind, text = "Challenge", "Adds to your side's total."
    if rules.expansion and card.value >= rules.range_card:
        kind, text = "Long range", f"{text}\nSet it aside to aim at any planet or moon."
    return Card(title, str(card.value), text, ATTACK, kind=kind)


def alien_face(rules: Rules, alien: int) -> Card:
    needs = (
        f"Needs {plural(rules.power_bases, 'home base')}" + ", once established" * rules.expansion
    )
    return Card(
        ALIEN_NAMES[alien], "★", f"{power_text(rules, alien)}\n{needs}.", ALIEN, kind="Alien"
    )


def draw_system(scene: Scene, seat: int, width: float) -> None:
    star = scene.at(FIRST_STAR + seat)
    scene.circle(star, 1.71, PLAYER_COLORS[seat], width)
    scene.token(star, "circle", PLAYER_COLORS[seat], f"P{seat + 1}", 0.54)


def components(rules: Rules) -> list[Component]:
    parts = [Component("board", "Board", art=partial(board_art, rules))]
    parts += printed_cards(rules.cards, partial(face, rules), card_art)
    for alien in rules.alien_supply:
        card, key = alien_face(rules, alien), f"aliens.{Alien(alien).name.lower()}"
        parts.append(
            Component(
                "card", card.title, 1, card.corner, card.help.splitlines(), marker("star", GOLD),
                key=key, color=card.color, caption=card.kind,
            )
        )  # fmt: skip
    for moon, copies in Counter(rules.moon_supply if rules.moons_per_system else ()).items():
        name, key = MOON_NAMES[moon], f"moons.{Moon(moon).name.lower()}"
        art, back = marker("circle", WHITE, name), marker("circle", GREY, "?")
        lines = [moon_effect(rules, moon)]
        parts.append(Component("counter", f"{name} moon", copies, "", lines, art, back, key))
    for seat in range(rules.players):
        parts += own_pieces(rules, seat)
    coin = marker("circle", GOLD, "L")
    return [*parts, Component("counter", "Lucre", LUCRE_EACH * rules.players, art=coin)]


def own_pieces(rules: Rules, seat: int) -> Iterator[Component]:
    number = str(seat + 1)
    art = centred(Scene.piece, seat, number)
    yield Component("counter", f"Token of player {number}", rules.tokens_each, art=art)
    title, back = f"Destiny disc of player {number}", marker("circle", GREY, "Destiny")
    art = centred(destiny_disc, seat)
    yield Component("tile", title, rules.destiny_copies, art=art, back=back, key="destiny_copies")
    if rules.expansion:
        title, lines = f"Star disc of player {number}", ["White while expanding."]
        art, back = marker("star", WHITE, number), marker("star", PLAYER_COLORS[seat], number)
        yield Component("counter", title, lines=lines, art=art, back=back)


def board_art(rules: Rules, scene: Scene) -> None:
    for seat in range(rules.players):
        draw_system(scene, seat, 2)
    for cell in (cell for cell in scene.board.cells if cell < FIRST_STAR):
        scene.write(scene.at(cell), CENTRE_TITLES.get(cell) or code(cell), 0.2)


def card_art(scene: Scene, at: Point, card: ChallengeCard) -> None:
    scene.write(at, str(card.value) if card.is_attack else "C", 0.6)


def marker(shape: str, color: str, text: str = "") -> Callable[[Scene], None]:
    return centred(Scene.token, shape, color, text, 0.9)


def destiny_disc(scene: Scene, at: Point, seat: int) -> None:
    scene.token(at, "circle", WHITE, size=0.9)
    scene.piece(at, seat, str(seat + 1), 0.5)
