"""What the printed kit holds besides the board."""

import json
from collections import Counter
from functools import partial

from workbench.draw import GREY, PLAYER_COLORS, Component, Scene

from ..rules.moons import moon_effect
from ..rules.names import ALIEN_NAMES, MOON_NAMES, Alien, Moon
from ..rules.parameters import Rules
from ..rules.powers import power_text
from ..rules.state import FIRST_STAR, WARP, code
from .layout import CENTRE_TITLES, GOLD, SYSTEM_RADIUS, arc

WHITE = "#ffffff"
LUCRE_EACH = 10  # Counters printed for each player. The rules set no limit.


def components(rules: Rules) -> list[Component]:
    made = [Component("board", "Board", art=partial(printed_board, rules=rules))]
    made += [*challenge_cards(rules), *alien_cards(rules), *moon_tiles(rules)]
    for player in range(rules.players):
        made += player_pieces(rules, player)
    coin = partial(disc, color=GOLD, text="L")
    made.append(Component("counter", "Lucre", LUCRE_EACH * rules.players, art=coin))
    return [component for component in made if component.copies > 0]


def printed_board(scene: Scene, rules: Rules) -> None:
    for player in range(rules.players):
        centre = scene.at(FIRST_STAR + player)
        scene.line(arc(centre, SYSTEM_RADIUS), PLAYER_COLORS[player], 2)
        scene.token(centre, "circle", PLAYER_COLORS[player], f"P{player + 1}", 0.5)
    for cell in sorted(scene.board.cells):
        if cell < WARP:
            scene.write(scene.at(cell), code(cell), 0.2)
    for cell, title in CENTRE_TITLES.items():
        scene.write(scene.at(cell), title, 0.22)


def challenge_cards(rules: Rules) -> list[Component]:
    made = []
    for card in rules.cards:
        if card.type == "compromise":
            corner = "C"
            lines = ["Loses to an attack, and earns consolation.", "Two lead to a bargain."]
        else:
            corner, lines = str(card.value), [f"Add {card.value} to your side's total."]
            if rules.expansion and card.value >= rules.range_card:
                lines.append("Long range: set it aside to aim at any planet or moon.")
        art = partial(numeral, text=corner)
        plain = card.name.replace(" ", "").isalnum()
        name = card.name if plain else json.dumps(card.name, ensure_ascii=False)
        made.append(
            Component("card", card.name, card.count, corner, lines, art, key=f"cards.{name}")
        )
    return made


def alien_cards(rules: Rules) -> list[Component]:
    needs = f"Needs {rules.power_bases} home bases" + ", once established" * rules.expansion + "."
    return [
        Component(
            "card",
            ALIEN_NAMES[alien],
            lines=[power_text(rules, alien), needs],
            art=partial(star, color=GOLD),
            key=f"aliens.{Alien(alien).name.lower()}",
        )
        for alien in rules.alien_supply
    ]


def moon_tiles(rules: Rules) -> list[Component]:
    return [
        Component(
            "counter",
            f"{MOON_NAMES[moon]} moon",
            copies if rules.moons_per_system else 0,
            lines=[moon_effect(rules, moon)],
            art=partial(disc, color=WHITE, text=MOON_NAMES[moon]),
            back=partial(disc, color=GREY, text="?"),
            key=f"moons.{Moon(moon).name.lower()}",
        )
        for moon, copies in Counter(rules.moon_supply).items()
    ]


def player_pieces(rules: Rules, player: int) -> list[Component]:
    number = str(player + 1)

    def token(scene: Scene) -> None:
        scene.piece(middle(scene), player, number)

    def destiny(scene: Scene) -> None:
        disc(scene, WHITE)
        scene.piece(middle(scene), player, number, 0.5)

    return [
        Component("counter", f"Token of player {number}", rules.tokens_each, art=token),
        Component(
            "tile",
            f"Destiny disc of player {number}",
            rules.destiny_copies,
            art=destiny,
            back=partial(disc, color=GREY, text="Destiny"),
            key="destiny_copies",
        ),
        Component(
            "counter",
            f"Star disc of player {number}",
            int(rules.expansion),
            lines=["White while expanding."],
            art=partial(star, color=WHITE, text=number),
            back=partial(star, color=PLAYER_COLORS[player], text=number),
        ),
    ]


def middle(scene: Scene) -> tuple[float, float]:
    return scene.at(next(iter(scene.board.cells)))


def disc(scene: Scene, color: str, text: str = "") -> None:
    scene.token(middle(scene), "circle", color, text, 0.9)


def star(scene: Scene, color: str, text: str = "") -> None:
    scene.token(middle(scene), "star", color, text, 0.9)


def numeral(scene: Scene, text: str) -> None:
    scene.write(middle(scene), text, 0.6)
