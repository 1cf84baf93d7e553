"""How records, lists and tuples lie in memory."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

from workbench.kit.lists import Fixed, Pile

from .scalars import INT, Scalar


@dataclasses.dataclass(frozen=True)
class Parts:
    """A tuple, named tuple, frozen dataclass or range, passed by value."""

    members: tuple[Any, ...]
    cls: Any = tuple


RANGE = Parts((INT, INT, INT), range)


@dataclasses.dataclass(frozen=True, eq=False)
class Struct:
    """A record or a group of parameters. `fields` gives each name's offset and shape."""

    cls: Any
    fields: dict[str, tuple[int, Shape]]
    words: int
    frozen: bool


@dataclasses.dataclass(frozen=True)
class Array:
    """`cls` is what Python holds it in: one class, or else `Sequence` or `Collection`."""

    item: Shape
    length: int
    cls: Any = Fixed

    @property
    def frozen(self) -> bool:
        return self.cls is not Fixed


@dataclasses.dataclass(frozen=True)
class Vector:
    """A pile or a list: its length, its capacity, then its items."""

    item: Shape
    capacity: int = 0
    cls: Any = Pile
    frozen = False


@dataclasses.dataclass(frozen=True)
class Listed:
    """A read-only list of any length: a distance in words to its length, then its items."""

    item: Shape
    cls: Any = Sequence
    frozen = True


Shape = Scalar | Parts | Struct | Array | Vector | Listed
VECTOR_HEADER = 2


def words(shape: Shape) -> int:
    """The room that a shape takes where it lies."""
    match shape:
        case Struct():
            return shape.words
        case Array():
            return shape.length * words(shape.item)
        case Vector():
            return VECTOR_HEADER + shape.capacity * words(shape.item)
        case Parts():
            return sum(map(words, shape.members))
    return 1
