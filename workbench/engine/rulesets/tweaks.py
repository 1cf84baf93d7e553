"""Writes a tweak into nested values, and words whatever the parameters then refuse."""

import dataclasses
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

import pydantic

from workbench.errors import WorkbenchError, brief, suggestion
from workbench.kit import Group, listed

from .keys import Path, join_key
from .settings import Setting, describe, option_name
from .titles import path_title

_MOST_PROBLEMS = 12


def as_written(setting: Setting, value: Any) -> Any:
    """Dumped parameters as files hold them: a table is a mapping from each row's name."""
    if setting.kind == "table":
        return {row["name"]: as_written(row_of(setting), row) for row in value}
    if setting.kind == "group":
        return {name: as_written(part, value[name]) for name, part in setting.parts.items()}
    return value


def row_of(table: Setting) -> Setting:
    return dataclasses.replace(table, kind="group")


def inside(setting: Setting, value: Any, path: Path, name: str) -> tuple[Setting, Any]:
    """The setting one part further along a key, and where `value` holds it."""
    if setting.kind == "group":
        if name not in setting.parts:
            known = [join_key((*path, part)) for part in setting.parts]
            wrong = join_key((*path, name))
            raise WorkbenchError(f'No value has the key "{wrong}". {suggestion(wrong, known)}')
        return setting.parts[name], name
    if setting.kind == "table":
        if name not in value:
            raise WorkbenchError(no_row(setting, name, value))
        return row_of(setting), name
    if setting.item and isinstance(value, list):
        if not (re.fullmatch(r"[0-9]{1,9}", name) and 1 <= int(name) <= len(value)):
            raise WorkbenchError(f'{join_key(path)} has places 1 to {len(value)}, not "{name}".')
        return setting.item, int(name) - 1
    raise WorkbenchError(f'{join_key(path)} is a single value, and has no part "{name}".')


def no_row(table: Setting, name: str, known: Iterable[str]) -> str:
    noun = table.name.removesuffix("s").replace("_", " ")
    return f'No {noun} is named "{name}". {suggestion(name, known)}'


def assign(setting: Setting, values: Any, path: Path, new: Any) -> None:
    """Set one key. A mapping adds a row that is missing, and None removes a row."""
    for depth, name in enumerate(path):
        last = depth == len(path) - 1
        if last and setting.kind == "table" and isinstance(new, Mapping):
            values.setdefault(name, {})
        part, place = inside(setting, values, path[:depth], name)
        old = values.get(place) if setting.item is None else values[place]
        if not last:
            setting, values = part, values.setdefault(place, {}) if old is None else old
        elif setting.kind == "table" and new is None:
            del values[place]
        else:
            values[place] = merged(part, old, path, new)


def merged(setting: Setting, old: Any, path: Path, new: Any) -> Any:
    """A new value in the form that the parameters take. A group keeps what is not given."""
    if hasattr(new, "tolist"):  # From NumPy.
        new = new.tolist()
    if setting.kind in ("group", "table") and not isinstance(new, Mapping):
        raise WorkbenchError(
            f"{join_key(path)} holds several values. Name the one to change, as in "
            f"`{_example(setting, old, path)}`."
        )
    if setting.kind == "table":
        row = row_of(setting)
        return {name: merged(row, None, (*path, name), cells) for name, cells in new.items()}
    if setting.kind == "group":
        group = dict(old or {})
        for name, value in new.items():
            part, _ = inside(setting, group, path, name)
            group[name] = merged(part, group.get(name), (*path, name), value)
        return group
    if setting.item:
        return _listed(setting, setting.item, old, path, new)
    if setting.kind == "choice":
        spelled = {option_name(setting, option).casefold(): option for option in setting.options}
        spelled |= {str(option).casefold(): option for option in setting.options}
        exact = {option_name(setting, option): option for option in setting.options}
        exact |= {str(option): option for option in setting.options}
        typed = str(new).strip()
        return exact.get(typed, spelled.get(typed.casefold(), new))
    if isinstance(new, bool) and setting.kind in ("int", "float"):
        raise WorkbenchError(f"{join_key(path)} must be a number, not a switch.")
    return new


def _listed(setting: Setting, item: Setting, old: Any, path: Path, new: Any) -> Any:
    if isinstance(new, Mapping):
        places = list(old or [])
        for name, value in new.items():
            _, place = inside(setting, places, path, str(name))
            places[place] = merged(item, places[place], (*path, str(name)), value)
        return places
    if isinstance(new, str):
        try:
            bracketed = re.match(r"\s*\[\s*[\[\]]" if item.item else r"\s*\[", new)
            new = json.loads(new if bracketed else f"[{new}]")
        except (ValueError, RecursionError):
            new = [part.strip() for part in new.split(",")]
    if isinstance(new, list | tuple | range):
        return [merged(item, None, path, part) for part in new]
    return [new] if isinstance(new, int | float) else new


def _example(setting: Setting, value: Any, path: Path) -> str:
    if setting.kind == "table":
        path = (*path, next(iter(value or ()), "NAME"))
    return join_key((*path, next(iter(setting.parts), "")))


def refusal(
    parameters: type[Group], values: Any, error: pydantic.ValidationError
) -> WorkbenchError:
    """One line for each value that was refused: with its key, and `in_words` with its title."""
    lines, root = [], describe(parameters)

    def title(path: Path) -> str:
        return path_title(parameters, lambda table: (), path)

    def titled(word: re.Match[str]) -> str:
        """A game's own reason may name other values by their keys."""
        return f'"{title((word[0],))}"' if word[0] in root.parts else word[0]

    for problem in error.errors():
        if problem["type"] == "too_short" and len(problem["input"]) >= problem["ctx"]["min_length"]:
            continue  # Pydantic does not count the items that it refused.
        reason = re.sub(r"^(Value error|Assertion failed), ", "", problem["msg"]).rstrip(".")
        reason = re.sub(r"^(Input|Tuple|String|Value) should", "it must", reason)
        reason = re.sub(r" after validation|, unable to .*|, got a .*", "", reason)
        reason = reason.replace("a valid integer", "a whole number")
        reason = reason.replace("a valid boolean", "true or false")
        reason = reason.replace("a valid number", "a number, with a point before any decimals")
        path = tuple(map(str, _located(root, values, problem["loc"])))
        plain = re.sub(r'(?<!["\w])\w+_\w+', titled, reason)
        if problem["type"] == "literal_error" and (choice := setting_at(root, path)).options:
            names = [f'"{option_name(choice, option)}"' for option in choice.options]
            plain = f"it must be {listed(names, 'or')}"
        lines.append((_line(problem, join_key(path), reason), _line(problem, title(path), plain)))
    if len(lines) > _MOST_PROBLEMS:
        lines[_MOST_PROBLEMS:] = [(f"There are {len(lines) - _MOST_PROBLEMS} more problems.",) * 2]
    keyed, worded = ("\n".join(line[side] for line in lines) for side in (0, 1))
    return WorkbenchError(keyed).worded(worded)


def _line(problem: Mapping[str, Any], subject: str, reason: str) -> str:
    if problem["type"] == "missing":
        return f"{subject} needs a value."
    if not subject or isinstance(problem["input"], dict):
        return f"{subject or 'These values do not fit together'}: {reason}."
    return f"{subject} cannot be {brief(problem['input'])}: {reason}."


def setting_at(setting: Setting, path: Path) -> Setting:
    """The setting that a path leads to, whether or not its row or its place exists."""
    for name in path:
        if setting.kind == "table":
            setting = row_of(setting)
        else:
            setting = setting.item or setting.parts.get(name, setting)
    return setting


def _located(setting: Setting, values: Any, location: tuple[int | str, ...]) -> list[str | int]:
    """Pydantic's path, with rows by name and places from 1."""
    if not location:
        return []
    head, rest = location[0], location[1:]
    if setting.kind == "table" and isinstance(head, int):
        name = list(values)[head]
        return [name, *_located(row_of(setting), values[name], rest)]
    if setting.kind == "group" and isinstance(head, str) and head in setting.parts:
        return [head, *_located(setting.parts[head], values.get(head), rest)]
    return [part + 1 if isinstance(part, int) else part for part in location]
