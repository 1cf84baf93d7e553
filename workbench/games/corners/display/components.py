"""What the playtest kit prints of Corners: cards, pieces, the board and its two tracks."""

import json
from functools import partial

from workbench.draw import GREY, PLAYER_SHAPES, Component, Scene

from ..rules.parameters import Rules
from ..rules.state import FACINGS
from ..rules.words import card_text
from .art import PLAYER_COLORS, draw_corner, draw_regions, draw_target, paint_regions


def components(rules: Rules) -> list[Component]:
    parts = []
    for card in rules.card_counts:
        key, text = f"card_counts.{json.dumps(card.name)}", card_text(rules, card.effect)
        parts.append(Component("card", card.name, card.count, lines=[text], key=key))
    for target in rules.targets:
        title = f"Target, {target.front} with a {target.back} back"
        front = partial(draw_target, shown=target.front, back=target.back)
        back, key = partial(draw_target, shown=target.back), f"targets.{json.dumps(target.name)}"
        parts.append(Component("counter", title, target.count, art=front, back=back, key=key))
    for seat in range(rules.players):
        for kind in ("basic", "upgraded"):
            ip, copies = getattr(rules.strength, kind), getattr(rules.supply, kind)
            title, upgraded = f"Player {seat + 1}: {ip}-IP Corner", kind == "upgraded"
            art = partial(draw_corner, seat=seat, facing=FACINGS[1], ip=ip, upgraded=upgraded)
            parts.append(Component("tile", title, copies, art=art, key=f"strength.{kind}"))
        token = partial(draw_token, PLAYER_SHAPES[seat], PLAYER_COLORS[seat], "VP", 0.7)
        parts.append(Component("counter", f"Player {seat + 1}: Scoring Token", art=token))
    counter = partial(draw_token, "octagon", GREY, "Turn", 0.85)
    return [
        *parts,
        Component("counter", "Turn Counter", art=counter),
        Component("board", "Board", art=partial(draw_board, rules), key="board"),
        Component("board", "Turn Track", art=partial(draw_turn_track, rules.track_length)),
        Component("board", "Scoring Track", art=draw_scoring_track),
    ]


def draw_token(shape: str, color: str, text: str, size: float, scene: Scene) -> None:
    scene.token(scene.at(0), shape, color, text, size)


def draw_board(rules: Rules, scene: Scene) -> None:
    paint_regions(scene, rules, taken=[])
    # Off the middle, where the printed pages join.
    draw_regions(scene, rules, taken=[], nudge=0.6)


def draw_turn_track(length: int, scene: Scene) -> None:
    scene.track(length + 1)
    scene.write(scene.at(0, 0, 0.32), "Start", 0.14)
    scene.write(scene.at(length, 0, 0.32), "Score, then to 0", 0.11)


def draw_scoring_track(scene: Scene) -> None:
    scene.track(100)
    scene.write(scene.at(0, 0, 0.32), "or 100", 0.16)
