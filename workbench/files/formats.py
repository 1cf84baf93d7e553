"""Versioned TOML and JSON documents, read within limits and refused in plain words.

LESSON = Format("lesson")

with reading(path):
    data = read_document(path, LESSON)
    game = game_of(data, game)
    lesson = validated(Lesson, data)
"""

import contextlib
import dataclasses
import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from workbench.engine.rulesets.registry import GameSource, load_game, named_game
from workbench.errors import WorkbenchError, brief
from workbench.kit import Game

from .atomic import FilePath, write_atomic
from .text import MEGABYTE, read_text
from .toml import dumps

MAX_DEPTH = 32


# Each closing quote is optional, so a match never has to go back.
QUOTED = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*(?:"{3,5})?'
    r"|'''(?:[^']++|'(?!''))*(?:'{3,5})?"
    r"""|"(?:[^"\\\n]++|\\.)*"?|'[^'\n]*+'?|#[^\n]*+""",
    re.S,
)
_LONG_KEY = re.compile(rf"(?:\.[\w\- \t]++){{{MAX_DEPTH}}}")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_MOST_BRACKETS = 2_000_000
_TOO_DEEP = f"It is nested more than {MAX_DEPTH} levels deep."


class OtherGameError(WorkbenchError):
    """A file belongs to another game than the one that was asked for."""


class FileWarning(UserWarning):
    """A file opened, and the designer should know something about it."""


@dataclasses.dataclass(frozen=True)
class Format:
    """A kind of document. Files state it as `format`, and its version as `format_version`."""

    name: str
    version: int = 1
    syntax: Literal["toml", "json"] = "toml"
    limit: int = MEGABYTE

    @property
    def header(self) -> dict[str, Any]:
        return {"format": self.name, "format_version": self.version}


@contextlib.contextmanager
def reading(path: FilePath) -> Iterator[None]:
    """Put the file's name, once, before any refusal from inside the block."""
    try:
        yield
    except WorkbenchError as error:
        message = str(error)
        if not message.startswith(str(path)):
            gap = "\n" if "\n" in message else " "
            error.args = (f"{path}:{gap}{message}",)
        raise


def read_document(path: FilePath, kind: Format) -> dict[str, Any]:
    """A document's contents, without its format and version, which a typed file may omit."""
    with reading(path):
        text = read_text(path, kind.limit)
        if kind.syntax == "json" and text.strip() and not text.lstrip().startswith("{"):
            raise WorkbenchError(f"This is no {kind.name}: those are JSON, and begin with {{.")
        data = parse(text)
        check_format(data, kind)
        return data


def write_document(path: FilePath, kind: Format, data: Mapping[str, Any]) -> None:
    """Write atomically. TOML has no None, so keys that hold it are left out."""
    whole = {**kind.header, **data}
    text = dumps(whole) if kind.syntax == "toml" else json.dumps(whole, ensure_ascii=False) + "\n"
    write_text(path, kind, text)


def write_text(path: FilePath, kind: Format, text: str) -> None:
    """Write a document that is already laid out, unless it could not be read back."""
    data = text.encode(errors="replace")
    if len(data) > kind.limit:
        limit = kind.limit // MEGABYTE
        raise WorkbenchError(f"Cannot write {path}: a {kind.name} holds at most {limit} MB.")
    write_atomic(path, data)


def parse(text: str) -> dict[str, Any]:
    """JSON if it begins with a brace, which TOML never does."""
    if not text.strip():
        raise WorkbenchError("The file is empty.")
    try:
        data = _json(text) if text.lstrip().startswith("{") else _toml(text)
    except RecursionError:
        raise WorkbenchError(_TOO_DEEP) from None
    except ValueError:
        raise WorkbenchError("It holds a number that is far too large.") from None
    _check_values(data, MAX_DEPTH)
    return data


def check_format(data: dict[str, Any], kind: Format) -> None:
    name, version = data.pop("format", kind.name), data.pop("format_version", 1)
    if name != kind.name:
        raise WorkbenchError(f"Its format is {brief(name)}, and a {kind.name} is needed.")
    if type(version) is not int or version < 1:
        raise WorkbenchError(f"format_version must be a whole number, not {brief(version)}.")
    if version > kind.version:
        raise WorkbenchError(
            f"This {kind.name} comes from a newer release: it has format version {version}, and "
            f"this release reads up to {kind.version}. Update the workbench to open it."
        )


def game_of(data: dict[str, Any], game: GameSource | None = None) -> Game:
    """Take `game` out of a document. Only the caller's own `game` can load a module."""
    wanted = None if game is None else load_game(game)
    name = data.pop("game", wanted.name if wanted else None)
    if not isinstance(name, str):
        raise WorkbenchError('It must name its game, in a line such as game = "NAME".')
    usual = "-".join(name.casefold().replace("_", " ").split())
    if wanted is None:
        with contextlib.suppress(WorkbenchError):
            return named_game(name)
        return named_game(usual[:200])
    if wanted.name not in (name, usual):
        raise OtherGameError(f"It belongs to the game {brief(name)}, not to {wanted.name}.")
    return wanted


def _toml(text: str) -> dict[str, Any]:
    # The parser takes time and memory by the square of a dotted key's length.
    if _LONG_KEY.search(QUOTED.sub("x", text)):
        raise WorkbenchError(_TOO_DEEP)
    # Text pasted from a web page or a chat brings a code fence, and no-break spaces.
    if text.lstrip().startswith("```"):
        text = re.sub(r"(?m)^```\w* *$", "", text)
    pieces = re.compile(f"({QUOTED.pattern})|[\xa0\u202f\u200b]", re.S)
    try:
        return tomllib.loads(pieces.sub(lambda found: found[1] or " ", text))
    except tomllib.TOMLDecodeError as error:
        raise WorkbenchError(_toml_problem(text, str(error))) from None


def _toml_problem(text: str, message: str) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", message, re.S)
    if not found:
        return f"This is not valid TOML: {message[:200]}. Is a quote or a bracket left open?"
    line = text.split("\n")[int(found[2]) - 1].strip()[:80]
    hints = (
        (re.search("[“”‘’„]", line), 'Use straight quotes ("), not curly ones.'),
        (re.search("overwrite|twice|Duplicate", found[1]), "Each key may be given only once."),
        (re.search(r"= *(True|False|TRUE|FALSE)", line), "Write true and false in lower case."),
        (re.search(r"= *-?\d+,\d", line), "Put a list in [ ], and write decimals with a point."),
        (found[1] == "Invalid value", 'A text needs "quotes".'),
        ("'=' after a key" in found[1], 'Write key = value, with "quotes" round a spaced name.'),
        ("\\" in line, "Double each backslash, or use 'single quotes'."),
    )
    hint = next((hint for applies, hint in hints if applies), "")
    return f"Line {found[2]} is not valid TOML ({found[1][:120]}): `{line}`. {hint}".strip()


def _json(text: str) -> dict[str, Any]:
    if text.count("[") + text.count("{") > _MOST_BRACKETS:
        raise WorkbenchError(f"It holds more than {_MOST_BRACKETS:,} lists and tables.")
    try:
        return dict(json.loads(text, object_pairs_hook=_each_key_once))
    except json.JSONDecodeError as error:
        cause = re.sub("( starting)? at$", "", error.msg)
        raise WorkbenchError(
            f"The file is damaged or cut off at line {error.lineno}: {cause}."
        ) from None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise WorkbenchError(f"The key {brief(key)} is given twice.")
        table[key] = value
    return table


def _check_values(value: Any, depth: int) -> None:
    if isinstance(value, str):
        if not value.isascii() and _HALF_A_CHARACTER.search(value):
            raise WorkbenchError("It holds a text with half a character.")
    elif isinstance(value, int):
        if not -(2**63) <= value < 2**63:
            raise WorkbenchError("It holds a number that is far too large.")
    elif isinstance(value, dict | list):
        if depth == 0:
            raise WorkbenchError(_TOO_DEEP)
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_values(part, depth - 1)
