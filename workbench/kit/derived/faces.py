"""A card's face, from the columns of its row, and the colours of a square's counts."""

import enum
import typing
from typing import Any

from workbench.draw import GREY, Card
from workbench.draw.palette import CLEAR

from ..flow.options import member_label
from ..parameters import Row
from ..parts.fields.declared import Declared, Where
from ..records import Record

_CORNERS = ("corner", "value", "rank", "cost", "points", "vp")
"""The first of these columns that the sheet has goes in the corner."""
_TEXTS = ("text", "rules", "description")
KIND_COLORS = (
    "#4C78A8",
    "#E39A2D",
    "#54A24B",
    "#C9504D",
    "#8E6BB0",
    "#3AA6A0",
    "#9C755F",
    "#D671A5",
)
_COUNT_COLORS = KIND_COLORS[5:] + KIND_COLORS[:5]
"""Those that look like the first players' colours come last."""


def face_of(row: Row) -> Card:
    """Zeros, blanks and the number of copies are left out."""
    columns = {
        x: field for x, field in type(row).model_fields.items() if x not in ("name", "count")
    }
    values = {name: getattr(row, name) for name in columns}
    corner = next((name for name in _CORNERS if isinstance(values.get(name), int | str)), None)
    lines = [
        str(field.title or name) + f": {worded(values[name])}" * (values[name] is not True)
        for name, field in columns.items()
        if values[name] and name not in (*_TEXTS, "corner")
    ]
    lines += [str(values[name]) for name in _TEXTS if values.get(name)]
    in_corner = "" if corner is None else str(values[corner])
    return Card(row.name, in_corner, "\n".join(lines), _color(row, columns))


def _color(row: Row, columns: dict[str, Any]) -> str:
    """By the first column that has a fixed list of words, such as a suit or a type."""
    for name, field in columns.items():
        if typing.get_origin(field.annotation) is typing.Literal:
            place = typing.get_args(field.annotation).index(getattr(row, name))
            return KIND_COLORS[place % len(KIND_COLORS)]
    return CLEAR


def count_colors(state: Any) -> list[tuple[Declared, str]]:
    """Each number or switch of a square, with the colour of its markers."""
    fields = [x for x in state._fields if x.where == Where.SQUARE and x.hint in (int, bool)]
    return [
        (field, GREY if field.hint is bool else _COUNT_COLORS[place % len(_COUNT_COLORS)])
        for place, field in enumerate(fields)
    ]


def worded(value: Any) -> str:
    """A column's or a field's value, as a person reads it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, enum.Enum):
        return member_label(value)
    if isinstance(value, list | tuple):
        return ", ".join(map(worded, value))
    if isinstance(value, Record):
        return ", ".join(f"{name} {worded(part)}" for name, part in vars(value).items())
    return "–" if value is None else str(value)
