"""Changes one lesson of a course file. The rest stays as it was typed, comments included."""

import dataclasses
import re
from collections.abc import Callable, Iterator
from typing import Any

from workbench.errors import WorkbenchError
from workbench.files import toml
from workbench.files.atomic import FilePath
from workbench.files.formats import QUOTED, parse, write_text
from workbench.files.text import read_text
from workbench.kit import Game

from .course import COURSE, Lesson, add_lesson, read_course


@dataclasses.dataclass(frozen=True)
class _Statement:
    """A table's header, a key with its value, or a line with neither."""

    text: str
    lesson: int | None = None
    key: str = ""
    """The lesson's key that it gives, or is a part of."""
    nested: bool = False
    """Whether it belongs to a table under the lesson, such as [lessons.position]."""


def replace_lesson(game: Game, path: FilePath, place: int, old: Lesson, new: Lesson) -> int:
    """Write the keys that differ, and return the lesson's place, from 0."""
    place, text = _found(game, path, place, old)
    was, now = (x.model_dump(mode="json", exclude_defaults=True) for x in (old, new))
    changed = [key for key in {**was, **now} if was.get(key) != now.get(key)]
    unwritten = {key: toml.line([key], now[key]) + "\n" for key in changed if key in now}
    statements, pieces = list(_statements(text)), []
    own = [x for x in statements if x.lesson == place and not x.nested]
    for statement in statements:
        if statement.lesson == place and statement.key in changed:
            comments = (x for x in QUOTED.findall(statement.text) if x.startswith("#"))
            pieces += [f"{x}\n" for x in comments] + [unwritten.pop(statement.key, "")]
        else:
            pieces.append(statement.text)
        if own and statement is own[-1]:
            pieces += [unwritten.pop(key) for key in list(unwritten)]
    expected = parse(text)
    kept = {key: x for key, x in expected["lessons"][place].items() if key not in changed}
    given = "".join(toml.line([key], now[key]) + "\n" for key in changed if key in now)
    expected["lessons"][place] = kept | (parse(given) if given else {})
    _write(path, "".join(pieces), expected)
    return place


def remove_lesson(game: Game, path: FilePath, place: int, lesson: Lesson) -> Callable[[], None]:
    """Returns what puts it back: where it was or, if the file has changed since, at the end."""
    place, text = _found(game, path, place, lesson)
    expected, rest = parse(text), "".join(x.text for x in _statements(text) if x.lesson != place)
    del expected["lessons"][place]
    if not expected["lessons"]:
        del expected["lessons"]
    if not expected:
        expected = {**COURSE.header, "game": game.name}
        rest = toml.dumps(expected) + rest
    _write(path, rest, expected)

    def put_back() -> None:
        try:
            untouched = read_text(path, COURSE.limit) == rest
        except WorkbenchError:
            untouched = False
        if untouched:
            write_text(path, COURSE, text)
        else:
            add_lesson(game, lesson, path)

    return put_back


def _found(game: Game, path: FilePath, place: int, lesson: Lesson) -> tuple[int, str]:
    """Where the lesson stands now, as the file may have been edited meanwhile, and its text."""
    lessons = read_course(path, game)[1].lessons
    if lesson not in lessons:
        raise WorkbenchError(f"“{lesson.title}” has been changed or removed in {path} meanwhile.")
    place = place if lesson in lessons[place : place + 1] else lessons.index(lesson)
    return place, read_text(path, COURSE.limit)


def _write(path: FilePath, text: str, expected: dict[str, Any]) -> None:
    if parse(text) != expected:
        raise WorkbenchError(
            f"Cannot change {path}, whose lessons are not [[lessons]] tables. Edit it as text."
        )
    write_text(path, COURSE, text)


def _statements(text: str) -> Iterator[_Statement]:
    table: list[str] = []
    place = -1
    for typed, bare in _split(text.removesuffix("\n") + "\n"):
        if not bare.strip() or bare.lstrip().startswith(("{", "`")):
            yield _Statement(typed)
            continue
        keys, data = [], parse(typed)
        while isinstance(data, dict) and data:
            key, data = next(iter(data.items()))
            keys.append(key)
        if bare.lstrip().startswith("["):
            table, keys = keys, []
            place += table == ["lessons"]
        if table[:1] == ["lessons"]:
            yield _Statement(typed, place, [*table[1:], *keys, ""][0], len(table) > 1)
        else:
            yield _Statement(typed)


def _split(text: str) -> Iterator[tuple[str, str]]:
    """Each statement as typed, and with its texts and comments blanked out."""
    bare = QUOTED.sub(lambda x: (" " if x[0][0] == "#" else "x") * len(x[0]), text)
    start = depth = 0
    for sign in re.finditer(r"[\[\]{}\n]", bare):
        depth += (sign[0] in "[{") - (sign[0] in "]}")
        if sign[0] == "\n" and not depth:
            yield text[start : sign.end()], bare[start : sign.end()]
            start = sign.end()
