"""A game's numbers and switches, each declared once."""

import contextlib
import contextvars
import dataclasses
import enum
import re
import typing
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import pydantic
from pydantic.fields import FieldInfo
from pydantic_core import PydanticUndefined

from .docstrings import field_docstrings
from .state import MAX_PLAYERS


class Origin(enum.StrEnum):
    """Where a value comes from."""

    PRINTED = "printed rule"
    RULING = "ruling"
    """Our reading of a point that the text leaves open."""
    STAND_IN = "stand-in"
    """Ours, where the text gives nothing."""


PRINTED, RULING, STAND_IN = Origin


@dataclasses.dataclass(frozen=True)
class About:
    """What the workbench needs to know of a parameter besides its type."""

    low: float | None = None
    high: float | None = None
    origin: Origin = PRINTED
    section: str = ""
    new_game: bool = False
    aliases: tuple[str, ...] = ()
    copies: tuple[int, int] | None = None
    names: tuple[tuple[Any, str], ...] = ()
    places: str | tuple[str, ...] = ()
    face: bool | str | None = None


_NOTHING_SAID = About()
_UNSAID: Any = object()
"""As an origin: that of the section, or else `PRINTED`."""
_shared: contextvars.ContextVar[About | None] = contextvars.ContextVar("shared", default=None)


@contextlib.contextmanager
def section(title: str, *, origin: Origin = PRINTED, new_game: bool = False) -> Iterator[None]:
    """Each `param` under `with section("Scoring"):` gets that heading, and these too."""
    token = _shared.set(About(origin=origin, section=title, new_game=new_game))
    try:
        yield
    finally:
        _shared.reset(token)


def param(
    title: str,
    low: float | None = None,
    high: float | None = None,
    *,
    default: Any = PydanticUndefined,
    help: str = "",
    origin: Origin = _UNSAID,
    section: str = "",
    new_game: bool = False,
    length: tuple[int, int] | None = None,
    aliases: tuple[str, ...] = (),
    copies: tuple[int, int] | None = None,
    names: Mapping[Any, str] | None = None,
    places: str | Sequence[str] = (),
    face: bool | str | None = None,
) -> Any:
    """Declare a parameter: `goal: int = param("Points to win", 10, 500, default=100)`.

    `low` and `high` bound a number, or each number in a list, and `length` bounds a list or a
    table, and `copies` the sum of a table's `count`.
    `new_game` marks a value that cannot change in a game under way. `section` is a heading
    in the rules panel, and `aliases` are other headings that a table's column may have in a
    spreadsheet. Without a `default`, the value comes from the game's `defaults.toml`. Without a
    `help`, a docstring under the declaration serves.
    `names` gives options their names in plain words, as in `{"every": "After every turn"}`.
    `places` labels the places of a list, one by one or as in `"Round {}"`.
    `face` says whether a column is on its card's face, or in which words: `"Draw {} card(s)."`.
    """
    shared = _shared.get() or _NOTHING_SAID
    origin = shared.origin if origin is _UNSAID else origin
    section, new_game = section or shared.section, new_game or shared.new_game
    shortest, longest = length or (None, None)
    field: Any = pydantic.Field(
        default, title=title, description=help, min_length=shortest, max_length=longest
    )
    words = tuple((names or {}).items()), places if isinstance(places, str) else tuple(places)
    field.metadata.append(
        About(low, high, origin, section, new_game, aliases, copies, *words, face)
    )
    return field


def about(field: FieldInfo) -> About:
    for note in field.metadata:
        if isinstance(note, About):
            return note
    return _NOTHING_SAID


def readable(token: str) -> str:
    """A token such as "rotate-rival" as "Rotate rival"."""
    words = re.sub(r"_|(?<=[^\W\d])-(?=[^\W\d])", " ", token).strip()
    return words[:1].upper() + words[1:]


def row_type(hint: Any) -> "type[Row] | None":
    """The class of a table's rows, or None if this type is no table."""
    item = typing.get_args(hint)[0] if typing.get_origin(hint) is tuple else None
    return item if isinstance(item, type) and issubclass(item, Row) else None


class Group(pydantic.BaseModel):
    """Parameters that share the first part of their key, such as `vp_tables.first`.

    A field is an int, a float, a bool, a str, a Literal of words, a tuple of those, another
    group, or a table: `tuple[SomeRow, ...]`. A `functools.cached_property` with a return type is
    worked out once in any Python, and compiled code reads the result.
    """

    model_config = pydantic.ConfigDict(
        frozen=True, extra="forbid", validate_default=True, allow_inf_nan=False
    )

    @classmethod
    def __pydantic_init_subclass__(cls, **more: Any) -> None:
        for name, text in field_docstrings(cls).items():
            if (field := cls.model_fields.get(name)) and not field.description:
                field.description = text

    @pydantic.field_validator("*", mode="before")
    @classmethod
    def _as_written(cls, value: Any, info: pydantic.ValidationInfo) -> Any:
        if isinstance(value, dict) and row_type(cls.model_fields[str(info.field_name)].annotation):
            return [
                {**row, "name": name} if isinstance(row, dict) else row
                for name, row in value.items()
            ]
        return value

    @pydantic.field_validator("*")
    @classmethod
    def _in_range(cls, value: Any, info: pydantic.ValidationInfo) -> Any:
        if isinstance(value, str | bool):
            return value
        field = cls.model_fields[str(info.field_name)]
        limits = about(field)
        low = -(2**31) if limits.low is None else limits.low
        high = 2**31 if limits.high is None else limits.high
        for number in _numbers(value):
            if not low <= number <= high:
                subject = "each number" if isinstance(value, tuple) else "it"
                raise ValueError(f"{subject} must be from {low} to {high}")
        if isinstance(value, tuple) and row_type(field.annotation):
            names = [row.name for row in value]
            if twice := [name for name in dict.fromkeys(names) if names.count(name) > 1]:
                raise ValueError(f'two rows are named "{twice[0]}"')
        if limits.copies:
            (fewest, most), total = limits.copies, sum(row.count for row in value)
            if not fewest <= total <= most:
                raise ValueError(f"its copies must come to {fewest} to {most:,}, and not {total:,}")
        return value

    def misfits(self) -> Iterator[str]:
        """Override it to `yield` a reason where values do not fit together. The first is shown."""
        yield from ()

    @pydantic.model_validator(mode="after")
    def _fit_together(self) -> typing.Self:
        for reason in type(self).misfits(self):  # A parameter may have that name too.
            raise ValueError(reason)
        return self


def _numbers(value: Any) -> list[float]:
    if isinstance(value, tuple):
        return [number for item in value for number in _numbers(item)]
    return [value] if isinstance(value, int | float) and not isinstance(value, bool) else []


def for_each(members: enum.EnumType, kind: type, declare: Callable[[Any], Any]) -> Any:
    """A base for a group with a parameter for each member of an enum, by its name in lower case.

    `class Prices(for_each(Good, int, lambda good: param(f"Price of {good}", 0, 9))): ...`
    """
    declared: dict[str, Any] = {x.name.lower(): (kind, declare(x)) for x in list[Any](members)}
    return pydantic.create_model(f"Each{members.__name__}", __base__=Group, **declared)


class Row(Group):
    """One named row of a table: a card, a unit, a pattern. Name its copies `count`."""

    name: str = param("Name", length=(1, 120))

    def __format__(self, spec: str) -> str:
        """In a text, a row is its name."""
        return format(self.name, spec)


class Parameters(Group):
    """Subclass this for a game's rules. Declare `players` again to change its range."""

    players: int = param("Players", 2, 2, default=2, new_game=True, help="How many play.")

    @pydantic.model_validator(mode="after")
    def _seats_exist(self) -> typing.Self:
        if not 1 <= self.players <= MAX_PLAYERS:
            raise ValueError(f"the workbench seats 1 to {MAX_PLAYERS} players")
        return self
