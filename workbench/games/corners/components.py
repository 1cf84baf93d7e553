"""What the playtest kit prints of Corners: cards, pieces, the board and its two tracks."""

import functools
import json
import math

from workbench.draw import GREY, PLAYER_SHAPES, Board, Cell, Component, Scene

from . import art
from .grid import Facing
from .parameters import COLORS, Rules
from .state import State
from .view import draw_regions, paint_regions
from .words import card_text

TRACK_WIDTH = 5
SCORE_SIDE = 10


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
    made += [
        Component("board", "Board", art=functools.partial(_board, rules=rules), key="board"),
        Component("board", "Turn Track", art=functools.partial(_turn_track, rules=rules)),
        Component("board", "Scoring Track", art=_scoring_track),
    ]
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
    scene.token(_centre(scene), PLAYER_SHAPES[player], art.PLAYER_COLORS[player], "VP")


def _turn_counter(scene: Scene) -> None:
    scene.token(_centre(scene), "octagon", GREY, "Turn", size=0.85)


def _board(scene: Scene, rules: Rules) -> None:
    bare = State()
    paint_regions(scene, bare, rules)
    # Off the middle, where the printed pages join.
    draw_regions(scene, bare, rules, nudge=0.6)


def _turn_track(scene: Scene, rules: Rules) -> None:
    spaces = rules.track_length + 1
    width = max(TRACK_WIDTH, math.isqrt(spaces))
    scene.board = _track(spaces, width)
    for step in range(spaces):
        scene.write(scene.at(step), str(step), 0.35)
    scene.write(scene.at(0, 0, 0.32), "Start", 0.14)
    scene.write(scene.at(rules.track_length, 0, 0.32), "Score, then to 0", 0.11)


def _scoring_track(scene: Scene) -> None:
    scene.board = _track(SCORE_SIDE**2, SCORE_SIDE)
    for vp in scene.board.cells:
        scene.write(scene.at(vp), str(vp), 0.35)
    scene.write(scene.at(0, 0, 0.32), f"or {SCORE_SIDE**2}", 0.16)


def _track(spaces: int, width: int) -> Board:
    return Board(Cell(step, str(step), step % width, step // width) for step in range(spaces))
