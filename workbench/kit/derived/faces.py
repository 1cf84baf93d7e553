"""A card's face, from the columns of its row. It serves the hand, the table and the print."""

import dataclasses
import enum
import re
from collections.abc import Sequence
from typing import Any

from workbench.draw import Card
from workbench.draw.palette import CLEAR, KIND_COLORS, NAMED_COLORS

from ..flow.options import member_label
from ..parameters import Row, about
from ..parts.fields.declared import kinds_in
from ..records import Record, per_class

_CORNERS = ("corner", "value", "rank", "cost", "price", "points", "vp")
"""The first of these columns that the sheet has goes in the corner. So with `_KINDS`."""
_KINDS = ("kind", "type", "suit", "category", "class", "faction", "colour", "color")
_TEXTS = ("text", "rules", "description", "flavour", "flavor")
_EFFECTS = ("effect", "ability", "attack", "action", "special", "keyword", "power")
_AMOUNTS = ("power", "amount")
"""An effect's keyword and its number, which a card's text puts into words."""
_OBVIOUS = ("corner", "value", "rank", "number")
_UNITS = ("vp", "points")
_COUNTED_FROM_0 = ("rank", "cost", "price")
_BLANKS = ("", "none", "no", "false", "n/a", "-", "–", "—", "0")
_INTERNAL = re.compile(r"^(count|start)$|\b(id|copies|qty|quantity)\b")
_INTERNAL_WORDS = re.compile(
    r"\b(key|code|image|img|art|artwork|icon|picture|file|filename|url|notes?|comments?)\b"
)
"""A column of numbers that is called so, such as Art, may well be part of the game."""
_FILE_OR_COLOR = re.compile(r".*\.(png|jpe?g|svg|gif|webp|pdf)|#[0-9a-f]{6}", re.IGNORECASE)
_LONGEST_IN_CORNER = len("Price")
_WORD = (str, enum.Enum)


@dataclasses.dataclass(frozen=True)
class _Column:
    key: str
    title: str
    face: bool | str | None
    gain: str
    """The X of a heading "+X"."""
    options: tuple[Any, ...]
    names: dict[Any, str]

    def is_one_of(self, words: Sequence[str]) -> bool:
        return self.key in words or self.title.lower() in words

    def words(self, row: Row) -> str:
        value = getattr(row, self.key)
        return self.names.get(getattr(value, "value", value)) or worded(value)


@dataclasses.dataclass(frozen=True)
class _Layout:
    corner: _Column | None
    kind: _Column | None
    colored_by: _Column | None
    texts: list[_Column]
    lines: list[_Column]
    every: dict[str, _Column]


@per_class
def _layout(row: type[Row]) -> _Layout:
    every, shown = {}, []
    for key, field in row.model_fields.items():
        notes, title = about(field), field.title or key.replace("_", " ").capitalize()
        gain = next((x[1:].strip() for x in (title, *notes.aliases) if x.startswith("+")), "")
        options = kinds_in(field.annotation)
        every[key] = column = _Column(key, title, notes.face, gain, options, dict(notes.names))
        tests = [_INTERNAL] if field.annotation in (int, float) else [_INTERNAL, _INTERNAL_WORDS]
        names = (key.replace("_", " "), title.lower())
        internal = key == "name" or any(x.search(name) for x in tests for name in names)
        if not internal if notes.face is None else notes.face:
            shown.append(column)

    def first(words: Sequence[str]) -> _Column | None:
        free = [x for x in shown if not (isinstance(x.face, str) or x.gain)]
        return next((x for word in words for x in free if x.is_one_of([word])), None)

    corner = first(_CORNERS)
    worded_columns = [x for x in every.values() if x.options and isinstance(x.options[0], _WORD)]
    kinds = (x for x in worded_columns if x in shown and x is not corner and x.face is None)
    kind = first(_KINDS) or next((x for x in kinds if not x.is_one_of(_EFFECTS)), None)
    texts = [x for x in shown if x.is_one_of(_TEXTS)]
    lines = [x for x in shown if x not in (corner, kind, *texts)]
    return _Layout(corner, kind, kind or next(iter(worded_columns), None), texts, lines, every)


def face_of(row: Row, sheet: Sequence[Row] = ()) -> Card:
    """With its `sheet`, a kind that is no fixed word has a colour too."""
    layout = _layout(type(row))
    written = "\n".join(x.words(row) for x in layout.texts if not _is_blank(getattr(row, x.key)))
    text = _filled(written, row, layout)
    lines = [
        _line(column, row, layout)
        for column in layout.lines
        if not _is_blank(getattr(row, column.key)) and f"{{{column.key}}}" not in written
        if column.face or not _goes_unsaid(column, row, text)
    ]
    corner, meaning = _corner(layout.corner, row, written)
    has_kind = layout.kind and not _is_blank(getattr(row, layout.kind.key))
    kind = layout.kind.words(row) if layout.kind and has_kind else ""
    kind = "" if _FILE_OR_COLOR.fullmatch(kind) else kind[:1].upper() + kind[1:]
    return Card(
        row.name, corner, "\n".join([*lines, *text.splitlines()]),
        _color(layout.colored_by, row, sheet), kind=" · ".join(filter(None, [meaning, kind])),
    )  # fmt: skip


def _is_blank(value: Any) -> bool:
    if isinstance(value, enum.Enum):
        value = member_label(value)
    return value.strip().lower() in _BLANKS if isinstance(value, str) else not value


def _corner(column: _Column | None, row: Row, written: str) -> tuple[str, str]:
    """The corner, and what its number is if that is too long to stand beside it."""
    if column is None:
        return "", ""
    value, words, title = getattr(row, column.key), column.words(row), column.title
    if _is_blank(value) and not (value in (0, "0") and column.is_one_of(_COUNTED_FROM_0)):
        return "", ""
    if title.lower() in _OBVIOUS or f"{{{column.key}}}" in written:
        return words, ""
    if title.lower() in _UNITS:
        return _so_many(words, title), ""
    return (f"{title} {words}", "") if len(title) <= _LONGEST_IN_CORNER else (words, title)


def _line(column: _Column, row: Row, layout: _Layout) -> str:
    value, words = getattr(row, column.key), column.words(row)
    if isinstance(column.face, str):
        return _filled(column.face.replace("{}", f"{{{column.key}}}"), row, layout)
    if value is True:
        return column.title
    if column.gain and isinstance(value, int | float):
        return _so_many(f"{value:+g}".replace("-", "−"), column.gain)
    if column.title.lower() in _UNITS:
        return _so_many(words.replace("-", "−"), column.title)
    return words if _is_sentence(column, words) else f"{column.title}: {words}"


def _is_sentence(column: _Column, words: str) -> bool:
    return _is_effect(column) and " " in words


def _goes_unsaid(column: _Column, row: Row, text: str) -> bool:
    """A number by itself in the text may be another column's, so its heading must be beside it."""
    value, words = getattr(row, column.key), column.words(row)
    if isinstance(value, str) and _FILE_OR_COLOR.fullmatch(value):
        return True
    if not text:
        return False
    said, noun = re.escape(words), re.escape(_singular(column.gain or column.title))
    if isinstance(value, _WORD):
        is_keyword = column.is_one_of(_EFFECTS) and " " not in str(getattr(value, "value", value))
        pattern = "" if is_keyword else rf"{noun}:? {said}(?!\w)"
    elif isinstance(value, bool):
        pattern = rf"^{noun}\b"
    elif column.is_one_of(_AMOUNTS) and any(map(_is_effect, _layout(type(row)).every.values())):
        pattern = rf"(?<![\d.]){said}(?!\d)"
    elif column.gain:
        pattern = rf"(\+ ?|^draw |^gain ){said} {noun}"
    else:
        pattern = rf"(?<![\d.+−-]){said} {noun}|\b{noun}s?:? {said}(?!\d)"
    return bool(re.search(pattern, text, re.IGNORECASE | re.MULTILINE))


def _is_effect(column: _Column) -> bool:
    return column.is_one_of(("effect", "ability"))


def _filled(text: str, row: Row, layout: _Layout) -> str:
    """`{power}` is that column's value, and an "(s)" in the next few words follows it."""

    def fill(found: re.Match[str]) -> str:
        if (column := layout.every.get(found[1])) is None:
            return found[0]
        words = column.words(row)
        return words + found[2].replace("(s)", "" if words in ("1", "-1") else "s")

    return re.sub(r"\{(\w+)\}([^{\n]*)", fill, text)


def _so_many(number: str, things: str) -> str:
    return f"{number} {_singular(things) if number.lstrip('+−') == '1' else things}"


def _singular(things: str) -> str:
    for ending, one in ((r"(?<=\w\w)ies$", "y"), (r"(?<=x|h)es$", ""), (r"(?<=\w[^sua])s$", "")):
        if re.search(ending, things):
            return re.sub(ending, one, things)
    return things


def _color(column: _Column | None, row: Row, sheet: Sequence[Row]) -> str:
    if column is None or _is_blank(value := getattr(row, column.key)):
        return CLEAR
    if re.fullmatch("#[0-9a-f]{6}", word := worded(value).lower()):
        return word
    kinds = column.options or tuple(dict.fromkeys(getattr(x, column.key) for x in (*sheet, row)))
    return NAMED_COLORS.get(word) or KIND_COLORS[kinds.index(value) % len(KIND_COLORS)]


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
