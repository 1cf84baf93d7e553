"""What a designer calls a parameter, a row, a cell or a place in a list."""

import collections
import functools
import re
from collections.abc import Callable, Collection

from workbench.kit.parameters import Group, readable

from .keys import Path, join_key, split_key
from .settings import Setting, controls, describe

Rows = Callable[[Path], Collection[str]]
"""The names of the rows of the table at a path."""


def path_title(parameters: type[Group], rows: Rows, path: Path) -> str:
    """The path may lead to a row that is gone. One that leads nowhere is only made readable."""
    titles, setting, depth = _titles(parameters), describe(parameters), 0
    while depth < len(path) and setting.kind == "group" and path[depth] in setting.parts:
        setting, depth = setting.parts[path[depth]], depth + 1
    title, rest = titles.get(path[:depth], ""), path[depth:]
    if setting.kind == "table" and rest:
        row, *within = rest
        tables = (split_key(key) for key, x in controls(describe(parameters)) if x.kind == "table")
        namesakes = row in titles.values() or any(
            row in rows(x) for x in tables if x != path[:depth]
        )
        where = f" ({title})" if namesakes else ""
        if not within:
            return row + where
        column = setting.parts.get(within[0])
        title = _cell_title(row, column.title if column else readable(within[0])) + where
        setting, rest = column or setting, tuple(within[1:])
    parts = [title]
    for name in rest:
        if setting.item and re.fullmatch("[1-9][0-9]{0,8}", name):
            place = item_title(setting, int(name))
            parts.append(f"{place} place" if place == ordinal(int(name)) else in_sentence(place))
            setting = setting.item
        else:
            setting = setting.parts.get(name) or Setting(
                name, readable(name), "", "text", setting.about
            )
            parts.append(in_sentence(setting.title))
    return ", ".join(filter(None, parts))


def _cell_title(row: str, column: str) -> str:
    if re.search("['’]s|[.!?]$", row):
        return f'{column} of "{row}"'
    return f"{row}'{'s' * (not row.endswith('s'))} {in_sentence(column)}"


def item_title(setting: Setting, place: int) -> str:
    """Of a list's place from 1. In a list of lists, the declared `places` are the inner ones."""
    places = () if setting.item and setting.item.item else setting.about.places
    if isinstance(places, str):
        return places.replace("{}", str(place))
    return places[place - 1] if place <= len(places) else ordinal(place)


def ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def in_sentence(title: str) -> str:
    """Without its capital, unless it begins with one such as VP."""
    return title[0].lower() + title[1:] if title[1:2].islower() else title


@functools.cache
def _titles(parameters: type[Group]) -> dict[Path, str]:
    """Of every group and parameter, and no two the same."""
    found: dict[Path, tuple[str, Setting, str]] = {}

    def visit(group: Setting, path: Path, heading: str) -> None:
        for name, part in group.parts.items():
            # "Hazard tiles" says that it is one of the "Tiles", and "Wood" is no price by itself.
            alone = not heading or _stems(group.title) & _stems(part.title)
            title = part.title if alone else f"{heading}, {part.title}"
            found[*path, name] = title, part, heading or part.about.section
            if part.kind == "group":
                visit(part, (*path, name), title)

    visit(describe(parameters), (), "")
    titles = {path: title for path, (title, _, _) in found.items()}
    for hint in (lambda path: found[path][2], lambda path: readable(" ".join(path)), join_key):
        counts = collections.Counter(titles.values())
        for path, (title, _, _) in found.items():
            if counts[titles[path]] > 1 and hint(path):
                titles[path] = f"{title} ({hint(path)})"
    return titles


def _stems(title: str) -> set[str]:
    return {word[:4].rstrip("s") for word in re.findall(r"\w{3,}", title.casefold())}
