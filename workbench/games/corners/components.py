"""What the playtest kit prints besides the board: cards, Targets, Corners and markers."""

import functools
import json

from workbench.draw import GREY, Component, Scene

from . import art
from .grid import Facing
from .parameters import COLORS, Rules
from .words import card_text


def components(rules: Rules) -> list[Component]:
    made = [
        Component(
            "card",
            card.name,
            card.count,
            lines=[card_text(rules, card.effect)],
            key=_key("card_counts", card.name),
        )
        for card in rules.card_counts
    ]
    made += [
        Component(
            "counter",
            f"Target, {COLORS[front]} with a {COLORS[back]} back",
            target.count,
            art=functools.partial(_target, shown=front, back=back),
            back=functools.partial(_target, shown=back, back=None),
            key=_key("targets", target.name),
        )
        for target, (front, back) in zip(rules.targets, rules.faces)
    ]
    kinds = (
        ("basic", rules.strength.basic, rules.supply.basic),
        ("upgraded", rules.strength.upgraded, rules.supply.upgraded),
    )
    for player in range(rules.players):
        made += [
            Component(
                "tile",
                f"Player {player + 1}: {ip}-IP Corner",
                copies,
                art=functools.partial(_corner, player=player, ip=ip, upgraded=kind == "upgraded"),
                key=f"strength.{kind}",
            )
            for kind, ip, copies in kinds
        ]
        token = functools.partial(_scoring_token, player=player)
        made.append(Component("counter", f"Player {player + 1}: Scoring Token", art=token))
    made.append(Component("counter", "Turn Counter", art=_turn_counter))
    return [component for component in made if component.copies]


def _key(table: str, name: str) -> str:
    plain = name.replace(" ", "").isalnum()
    return f"{table}.{name if plain else json.dumps(name, ensure_ascii=False)}"


def _centre(scene: Scene) -> tuple[float, float]:
    return scene.at(next(iter(scene.board.cells)))


def _target(scene: Scene, shown: int, back: int | None) -> None:
    art.draw_target(scene, _centre(scene), shown, back)


def _corner(scene: Scene, player: int, ip: int, upgraded: bool) -> None:
    art.draw_corner(scene, _centre(scene), player, Facing.SE, ip, upgraded)


def _scoring_token(scene: Scene, player: int) -> None:
    scene.piece(_centre(scene), player, "VP")


def _turn_counter(scene: Scene) -> None:
    scene.token(_centre(scene), "octagon", GREY, "Turn", size=0.85)
