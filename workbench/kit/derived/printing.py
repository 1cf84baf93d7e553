"""The parts to print: the sheet's cards, the board and each player's pieces."""

import functools
import json
from typing import Any

from workbench.draw import Component, Scene

from ..lists import NONE
from ..narration import who
from ..parts.fields.declared import Declared, Where
from ..parts.grids import Square, sized
from ..parts.pieces import Pieces
from ..parts.players import Player
from .faces import face_of

_CELL = 0


def table_components(opening: Any, rules: Any) -> list[Component]:
    """Of each card, as many as a set-up makes, or else as its `count` says."""
    parts = []
    for number, row in enumerate(getattr(rules, "cards", ())):
        face, made = face_of(row), opening._faces.count(number)
        key = f"cards.{json.dumps(row.name, ensure_ascii=False)}"
        copies = made or getattr(row, "count", 1)
        parts.append(Component("card", face.title, copies, face.corner, face.lines, key=key))
    for field in opening._fields:
        for seat in range(rules.players):
            art = functools.partial(_counter, seat)
            copies = _pieces_each(field, opening, rules)
            parts.append(Component("counter", f"{field.title} of {who(seat)}", copies, art=art))
    return [part for part in parts if part.copies]


def _pieces_each(field: Declared, opening: Any, rules: Any) -> int:
    """Without a limit, enough for the players to fill the board between them."""
    if field.where == Where.SEAT:
        return int(field.link is Square)
    if field.where != Where.SQUARE or not (field.hint is Pieces or field.link is Player):
        return 0
    each = getattr(field.given, "each", NONE)
    return -(-len(opening.board) // rules.players) if each == NONE else sized(each, rules)


def _counter(seat: int, scene: Scene) -> None:
    scene.piece(scene.at(_CELL), seat, str(seat + 1), 0.8)
