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
import typing
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeVar

import pydantic

from workbench.engine.rulesets.registry import GameSource, load_game, named_game
from workbench.errors import WorkbenchError, brief, suggestion
from workbench.gamecode.guard import guarded
from workbench.kit import Game

from .atomic import FilePath, write_atomic
from .text import MEGABYTE, read_text
from .toml import dumps

MAX_DEPTH = 32
MOST_PROBLEMS = 20

Model = TypeVar("Model", bound=pydantic.BaseModel)

# Each closing quote is optional, so a match never has to go back.
_QUOTED = re.compile(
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


class FileTable(pydantic.BaseModel):
    """A table in a file, which has no keys but its fields."""

    model_config = pydantic.ConfigDict(frozen=True, extra="forbid")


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


def validated(model: type[Model], data: Any) -> Model:
    """The data as a model, or all of its problems at once, each with its place."""
    with guarded():
        try:
            return model.model_validate(data)
        except pydantic.ValidationError as error:
            found = error.errors(include_url=False)
    lines = [_problem(model, problem) for problem in found[: 5 * MOST_PROBLEMS]]
    raise refusal(list(dict.fromkeys(filter(None, lines))))


def refusal(problems: Sequence[str], most: int = MOST_PROBLEMS) -> WorkbenchError:
    more = [f"There are more problems after these {most}."] if len(problems) > most else []
    return WorkbenchError("\n".join([*problems[:most], *more]))


def refuse_keys(wrong: Iterable[str], known: Sequence[str]) -> None:
    if keys := [key[:60] for key in wrong][: MOST_PROBLEMS + 1]:
        raise refusal([f'There is no key "{key}". {suggestion(key, known)}' for key in keys])


def reason_for(problem: Mapping[str, Any]) -> str:
    """Pydantic's complaint, in our words."""
    reason = re.sub(r"^(Value error|Assertion failed), ", "", problem["msg"]).rstrip(".")
    for theirs, ours in (
        (r"^(Input|Tuple|List|String|Value) should", "it must"),
        (r" after validation|, unable to .*|, got a .*", ""),
        ("a valid integer", "a whole number"),
        ("a valid boolean", "true or false"),
        ("a valid string", "a text in quotes"),
        ("a valid (tuple|list)", "a list in [ ]"),
        ("a valid dictionary.*", "a table in { }"),
    ):
        reason = re.sub(theirs, ours, reason)
    return reason


def _problem(model: type[pydantic.BaseModel], problem: Mapping[str, Any]) -> str:
    place, given = problem["loc"], problem["input"]
    if problem["type"] == "too_short" and len(given) >= problem["ctx"]["min_length"]:
        return ""  # Pydantic does not count the items that it refused.
    if problem["type"] == "extra_forbidden":
        inside, wrong = f" in {_where(place[:-1])}" if place[:-1] else "", str(place[-1])[:60]
        return f'There is no key "{wrong}"{inside}. {suggestion(wrong, _keys(model, place[:-1]))}'
    if problem["type"] == "missing":
        return f"{_where(place)} is missing."
    if not place or (isinstance(given, dict) and problem["type"] == "value_error"):
        return f"{_where(place) or 'This cannot be'}: {reason_for(problem)}."
    return f"{_where(place)} cannot be {brief(given)}: {reason_for(problem)}."


def _where(place: Sequence[int | str]) -> str:
    return ", ".join(f"item {part + 1}" if isinstance(part, int) else part[:60] for part in place)


def _keys(hint: Any, place: Sequence[int | str]) -> list[str]:
    """The keys that a model allows at a place inside it."""
    if not (isinstance(hint, type) and issubclass(hint, pydantic.BaseModel)):
        return [key for part in typing.get_args(hint) for key in _keys(part, place)]
    fields = {field.alias or name: field for name, field in hint.model_fields.items()}
    for depth, part in enumerate(place):
        if part in fields:
            return _keys(fields[str(part)].annotation, place[depth + 1 :])
    return list(fields)


def _toml(text: str) -> dict[str, Any]:
    # The parser takes time and memory by the square of a dotted key's length.
    if _LONG_KEY.search(_QUOTED.sub("x", text)):
        raise WorkbenchError(_TOO_DEEP)
    # Text pasted from a web page or a chat brings a code fence, and no-break spaces.
    if text.lstrip().startswith("```"):
        text = re.sub(r"(?m)^```\w* *$", "", text)
    pieces = re.compile(f"({_QUOTED.pattern})|[\xa0\u202f\u200b]", re.S)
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
        raise WorkbenchError(
            f"The file is damaged or cut off at line {error.lineno}: {error.msg}."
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
