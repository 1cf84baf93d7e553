"""Lays TOML out as a person would type it: one value a line, and a piece or a card on each."""

from collections.abc import Iterable, Mapping
from typing import Any

_WIDTH = 100


def dumps(data: Mapping[str, Any]) -> str:
    """Plain values first, then each mapping as a section. A key that holds None is left out."""
    sections = {name: part for name, part in data.items() if isinstance(part, Mapping)}
    lines = [line([name], part) for name, part in _given(data) if name not in sections]
    for name, section in sections.items():
        lines += ["", f"[{_key([name])}]", *(line([key], part) for key, part in _given(section))]
    return "\n".join(lines) + "\n"


def line(path: Iterable[str], value: Any) -> str:
    """`key = value`, with a long list spread over several lines."""
    key = _key(path)
    whole = f"{key} = {inline(value)}"
    if isinstance(value, list | tuple) and len(whole) > _WIDTH:
        return f"{key} = [\n" + "".join(f"  {inline(item)},\n" for item in value) + "]"
    return whole


def _given(table: Mapping[str, Any]) -> list[tuple[str, Any]]:
    return [(name, value) for name, value in table.items() if value is not None]


def _key(path: Iterable[str]) -> str:
    bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
    return ".".join(part if part and not part.strip(bare) else inline(part) for part in path)


def inline(value: Any) -> str:
    import tomlkit

    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_key([str(key)])} = {inline(part)}" for key, part in _given(value))
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, str):
        # tomlkit writes the escape character as \e, which TOML 1.0 readers refuse.
        pieces = (tomlkit.string(piece).as_string()[1:-1] for piece in value.split("\x1b"))
        return '"' + "\\u001b".join(pieces) + '"'
    return str(tomlkit.item(value).as_string())
