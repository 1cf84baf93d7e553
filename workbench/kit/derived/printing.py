"""The parts to print: the sheet's cards, the board, each player's pieces and markers."""

import dataclasses
import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from workbench.draw import Card, Component, Point, Scene, centred

from ..lists import NONE
from ..narration import who
from ..parts.fields.declared import Declared, Where
from ..parts.grids import Square, sized
from ..parts.pieces import Pieces
from ..parts.players import Player
from .faces import face_of
from .view import count_colors

_MARKERS = {1: 2, 3: 1}
"""By how much a marker of a count stands for: how many are printed for each square."""
_MOST_MARKED = 40
"""A larger board gets markers for so many squares, since they would fill dozens of pages."""


def printed_cards(
    rows: Iterable[Any],
    face: Callable[[Any], Card] | None = None,
    art: Callable[[Scene, Point, Any], None] | None = None,
    table: str = "cards",
) -> list[Component]:
    """A card for each row, with the face that a tray shows. `art(scene, at, row)` draws on it."""
    parts, sheet = [], list(rows)
    for row in sheet:
        shown = face(row) if face else face_of(row, sheet)
        picture = centred(art, row) if art else None
        copies, lines = getattr(row, "count", 1), shown.help.splitlines()
        key = f"{table}.{json.dumps(row.name, ensure_ascii=False)}"
        parts.append(
            Component(
                "card", shown.title, copies, shown.corner, lines, picture,
                key=key, color=shown.color, caption=shown.kind,
            )
        )  # fmt: skip
    return parts


def table_components(opening: Any, rules: Any) -> list[Component]:
    """Of each card, as many as a set-up makes, or else as its `count` says."""
    parts = [
        dataclasses.replace(card, copies=opening._faces.count(number) or card.copies)
        for number, card in enumerate(printed_cards(getattr(rules, "cards", ())))
    ]
    for field in opening._fields:
        for seat in range(rules.players):
            art = centred(Scene.piece, seat, str(seat + 1), 0.8)
            copies = _pieces_each(field, opening, rules)
            parts.append(Component("counter", f"{field.title} of {who(seat)}", copies, art=art))
    return [part for part in (*parts, *_markers(opening)) if part.copies]


def _pieces_each(field: Declared, opening: Any, rules: Any) -> int:
    """Without a limit, enough for the players to fill the board between them."""
    if field.where == Where.SEAT:
        return int(field.link is Square)
    if field.where != Where.SQUARE or not (field.hint is Pieces or field.link is Player):
        return 0
    each = getattr(field.given, "each", NONE)
    return -(-len(opening.board) // rules.players) if each == NONE else sized(each, rules)


def _markers(opening: Any) -> Iterator[Component]:
    """For the numbers and switches of the squares, in the colours that the table gives them."""
    for field, color in count_colors(opening):
        letter, squares = field.title[:1], min(len(opening.board), _MOST_MARKED)
        if field.hint is bool:
            art = centred(Scene.token, "square", color, letter, 0.8)
            yield Component("counter", field.title, squares, art=art)
            continue
        for worth, each in _MARKERS.items():
            art = centred(Scene.token, "square", color, f"{letter}{worth}", 0.8)
            yield Component("counter", f"{field.title}: {worth}", each * squares, art=art)
