"""Keys such as `cards."Dr. No".value`, and the paths through nested values that they name."""

import functools
import json
import operator
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from workbench.errors import WorkbenchError

Path = tuple[str, ...]

_PART = re.compile(r"""\s*("(?:[^"\\]|\\.)*"|'[^']*'|[^."'\s][^.]*?)\s*(?:\.(?!\s*$)|$)""", re.S)
_KEY = re.compile(r"""(?:(?:^|(?<=\.))\s*(?:"(?:[^"\\]|\\.)*"|'[^']*')|[^=])*""", re.S)


def split_key(key: str) -> Path:
    """The parts of a key. Quoting is TOML's, but only a dot or an equals sign calls for it."""
    if not isinstance(key, str):
        raise WorkbenchError(f'A key is a text such as "players", not {key!r}.')
    unreadable = WorkbenchError(
        f'Cannot read the key `{key}`. Write it as in `players` or `cards."Dr. No".value`.'
    )
    parts: list[str] = []
    at = 0
    while at < len(key) or not parts:
        found = _PART.match(key, at)
        if not found:
            raise unreadable
        part, at = found[1], found.end()
        if part[0] == '"':
            try:
                part = json.loads(part, strict=False)
            except ValueError:
                raise unreadable from None
        elif part[0] == "'":
            part = part[1:-1]
        parts.append(part)
    return tuple(parts)


def join_key(path: Iterable[str | int]) -> str:
    return ".".join(
        part if re.fullmatch(r"[\w-]+( [\w-]+)*", part) else json.dumps(part, ensure_ascii=False)
        for part in map(str, path)
    )


def split_assignment(text: str) -> tuple[str, str]:
    """The two sides of `KEY=VALUE`, where a quoted name in the key may hold an equals sign."""
    key = _KEY.match(text)
    if not key or key.end() == len(text):
        raise WorkbenchError(f"`{text}` needs the form KEY=VALUE, as in `players=3`.")
    return key[0].strip(), text[key.end() + 1 :].strip()


def differences(old: Any, new: Any, path: Path = ()) -> Iterator[tuple[Path, Any, Any]]:
    """Each path whose value differs, with both values. An added or removed row has one None."""
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        for name in {**old, **new}:
            yield from differences(old.get(name), new.get(name), (*path, name))
    elif old != new:
        yield path, old, new


def value_at(values: Any, key: str) -> Any:
    return functools.reduce(operator.getitem, split_key(key), values)
