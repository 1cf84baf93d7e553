"""A game's parameters described as data, for controls, files and the rulebook."""

import dataclasses
import enum
import functools
import typing
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from pydantic.fields import FieldInfo

from workbench.kit.parameters import About, Group, about, readable, row_type

from .keys import Path, join_key

SettingKind = Literal["int", "float", "bool", "choice", "text", "list", "group", "table"]


@dataclasses.dataclass(frozen=True)
class Setting:
    """One parameter. A group's `parts` are its members and a table's are its columns."""

    name: str
    title: str
    help: str
    kind: SettingKind
    about: About
    options: tuple[Any, ...] = ()
    parts: Mapping[str, "Setting"] = dataclasses.field(default_factory=dict)
    item: "Setting | None" = None
    """What a list holds."""
    required: bool = False
    """Whether its declaration gives no default."""


@functools.cache
def describe(group: type[Group]) -> Setting:
    """A class of parameters, as a group."""
    parts = {name: _setting(name, field) for name, field in group.model_fields.items()}
    return Setting("", "", "", "group", About(), parts=parts)


def controls(group: Setting, path: Path = ()) -> Iterator[tuple[str, Setting]]:
    """Every setting that is not itself a group, with its key."""
    for name, part in group.parts.items():
        if part.kind == "group":
            yield from controls(part, (*path, name))
        else:
            yield join_key((*path, name)), part


def option_name(setting: Setting, option: Any) -> str:
    """As declared with `names`, or else the option itself, made readable."""
    return dict(setting.about.names).get(option) or readable(str(option)) or "None"


def _setting(name: str, field: FieldInfo) -> Setting:
    title = field.title or name.replace("_", " ").capitalize()
    blank = Setting(name, title, field.description or "", "text", about(field))
    return dataclasses.replace(_typed(blank, field.annotation), required=field.is_required())


def _typed(blank: Setting, hint: Any) -> Setting:
    like = functools.partial(dataclasses.replace, blank)
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Annotated:
        return _typed(blank, arguments[0])
    if row := row_type(hint):
        columns = {name: part for name, part in describe(row).parts.items() if name != "name"}
        return like(kind="table", parts=columns)
    if origin is tuple:
        return like(kind="list", item=_typed(blank, arguments[0]))
    if origin is Literal:
        return like(kind="choice", options=arguments)
    if isinstance(hint, type) and issubclass(hint, enum.Enum):
        return like(kind="choice", options=tuple(member.value for member in hint))
    if isinstance(hint, type) and issubclass(hint, Group):
        return like(kind="group", parts=describe(hint).parts)
    kinds: dict[Any, SettingKind] = {int: "int", float: "float", bool: "bool"}
    return like(kind=kinds.get(hint, "text"))
