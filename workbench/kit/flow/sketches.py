"""The open decision as plain numbers, from which a bot that knows no game can learn it.

A sketch lists the parts of the decision's `about`. Then comes each option: a word that marks it,
its code, and its parts. A part is one word, which holds its sort and its number.
"""

import enum
from typing import Any

from ..lists import Pile
from ..parameters import Row
from ..parts.cards import PlayingCard
from ..parts.figures import Figure
from ..parts.grids import Square
from ..parts.players import Player
from ..parts.zones import Zone
from .options import code_of, word_code

SKETCH_WORDS = 8192
_ROOM_FOR_AN_OPTION = 64
_LARGEST = 2**56
SORTS = 16


class Ingredient(enum.IntEnum):
    """The sorts of part."""

    OPTION = 0
    NUMBER = 1
    WORD = 2
    ROW = 3
    CARD = 4
    PLAYER = 5
    SQUARE = 6
    FIGURE = 7
    ZONE = 8


def is_learnt(mind: Any) -> bool:
    """Only a table that seats one has minds with a `_net`. Test for that to compile no more."""
    return hasattr(mind, "_net") and mind._net != 0


def draw_up(sketch: Pile, me: Player, offered: list[Any], about: tuple[Any, ...]) -> None:
    """Options for which there is no room are left out."""
    _add_parts(sketch, about)
    for option in offered:
        if len(sketch) < SKETCH_WORDS - _ROOM_FOR_AN_OPTION:
            sketch.add(Ingredient.OPTION)
            sketch.add(code_of(me, option))
            _add_parts(sketch, option)


def short_code(word: str) -> int:
    return word_code(word) % _LARGEST


def _add_parts(sketch: Pile, thing: Any) -> None:
    """An `about` may be anything. What could be no option is passed over."""
    if thing is None:
        _add(sketch, Ingredient.WORD, 0)
    elif isinstance(thing, int):
        _add(sketch, Ingredient.NUMBER, max(-_LARGEST, min(thing, _LARGEST)))
    elif isinstance(thing, str):
        _add(sketch, Ingredient.WORD, short_code(thing))
    elif isinstance(thing, enum.Enum):
        _add(sketch, Ingredient.WORD, short_code(thing.name))
    elif isinstance(thing, Row):
        _add(sketch, Ingredient.ROW, short_code(thing.name))
    elif isinstance(thing, PlayingCard):
        _add(sketch, Ingredient.CARD, thing._index)
    elif isinstance(thing, Player):
        _add(sketch, Ingredient.PLAYER, thing._index)
    elif isinstance(thing, Square):
        _add(sketch, Ingredient.SQUARE, thing._index)
    elif isinstance(thing, Figure):
        _add(sketch, Ingredient.FIGURE, thing._index)
    elif isinstance(thing, Zone):
        _add(sketch, Ingredient.ZONE, thing._index)
    elif isinstance(thing, tuple):
        if hasattr(thing, "_fields"):
            _add(sketch, Ingredient.WORD, short_code(type(thing).__name__))
        for part in thing:
            _add_parts(sketch, part)


def _add(sketch: Pile, sort: Ingredient, number: int) -> None:
    if len(sketch) < SKETCH_WORDS:
        sketch.add(number * SORTS + sort)
