"""A card's face, from the columns of its row."""

import dataclasses
import enum
import typing
from typing import Any

from workbench.draw.palette import CLEAR

from ..flow.options import member_label
from ..parameters import Row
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


@dataclasses.dataclass(frozen=True)
class Face:
    title: str
    corner: str
    lines: list[str]
    color: str


def face_of(row: Row) -> Face:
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
    return Face(
        row.name, "" if corner is None else str(values[corner]), lines, _color(row, columns)
    )


def _color(row: Row, columns: dict[str, Any]) -> str:
    """By the first column that has a fixed list of words, such as a suit or a type."""
    for name, field in columns.items():
        if typing.get_origin(field.annotation) is typing.Literal:
            place = typing.get_args(field.annotation).index(getattr(row, name))
            return KIND_COLORS[place % len(KIND_COLORS)]
    return CLEAR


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
