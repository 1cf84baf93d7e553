"""How people write a game's facts in a cell or a form. What cannot be read raises ValueError."""

import contextlib
import datetime
import re
from collections.abc import Sequence

from workbench.files.sheets.books.cells import SheetCell, loose
from workbench.files.sheets.books.numbers import number
from workbench.files.sheets.questions import Inquiry

from ..result import LOSS, WIN

DRAW = "draw"
SEAT = r"(?:(?:seat|player|p) ?)"
_ENDINGS = {
    DRAW: {"draw", "drawn", "tie", "tied", "nobody", "no one", "no winner"},
    WIN: {"win", "won", "w", "victory", "table", "the table", "all", "everyone", "we won"},
    LOSS: {"loss", "lost", "lose", "l", "defeat", "all lose", "everyone loses", "we lost"},
}
_MARKS = {
    DRAW: _ENDINGS[DRAW] | {"d", "t"},
    WIN: _ENDINGS[WIN] | {"1", "x", "y", "yes", "true", "winner", "✓", "✔", "✅", "★", "*", "🏆"},
    LOSS: _ENDINGS[LOSS] | {"0", "n", "no", "false", "loser"},
}
_NOT_NOTED = {"", "-", "--", "?", "n/a", "na", "#n/a", "null", "nan", "none"}
_BETWEEN_NAMES = re.compile(r"\s*(?:[,;/&+|\n]|\sand\s|\svs?\.?\s)\s*", re.I)
_SHARED = re.compile(r"^(?:tied?|draw|shared)\b[\s:(-]*(?:between )?|\(?\b(?:tied?|shared)\)?$|\)$")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_PLAUSIBLE_DAYS = range(20_000, 80_000)
_LONGEST_GAME = datetime.timedelta(hours=12)


def is_noted(cell: SheetCell) -> bool:
    return loose(cell.text[:20]) not in _NOT_NOTED


def whole(cell: SheetCell, inquiry: Inquiry | None = None) -> int:
    if not isinstance(value := number(cell, inquiry), int) or "/" in cell.text:
        raise ValueError("it must be a whole number")
    return value


def ordinal(cell: SheetCell) -> int:
    """A seat or a place: 2, "2nd" or "Seat 2"."""
    return whole(cell._replace(text=re.sub(rf"^{SEAT}|#|st$|nd$|rd$|th$", "", loose(cell.text))))


def mark(cell: SheetCell) -> str:
    """How a game ended for one player: `WIN`, `LOSS` or `DRAW`."""
    text = loose(cell.text).removesuffix(".0").rstrip("!")
    if found := next((word for word, texts in _MARKS.items() if text in texts), None):
        return found
    raise ValueError('give 1, "x" or "yes" for a winner, and 0, "no" or nothing for the others')


def player_count(cell: SheetCell) -> int:
    return whole(cell._replace(text=re.sub(r"[ -]?p(layers?)?$", "", loose(cell.text))))


def people(cell: SheetCell, with_scores: bool = False) -> list[tuple[str, int | None]]:
    """Names in a list, each with any score: "Ann (52), Bo (47)". `with_scores` takes "Ann 52"."""
    scored = r"(.*?\S)\s*[(:=]\s*(-?\d+)\)?" + r"|(.*?\S)\s+(-?\d+)" * with_scores
    found: list[tuple[str, int | None]] = []
    for text in filter(None, _BETWEEN_NAMES.split(cell.text)):
        parts = re.fullmatch(scored, text)
        name, score = filter(None, parts.groups()) if parts else (text, None)
        found.append((name or "", None if score is None else int(score)))
    if not (found and all(any(map(str.isalpha, name)) for name, _ in found)):
        raise ValueError("give a number, or the players' names in turn order")
    return found


def winners(cell: SheetCell, names: Sequence[str] = ()) -> list[int] | str:
    """Seats, or the words for a team's or the table's result. `names` are in turn order."""
    text = loose(cell.text).rstrip("!")
    for named in ([text], _BETWEEN_NAMES.split(_SHARED.sub("", text).strip())):
        if all(seats := [_seat_of(name, names) for name in named]):
            return seats
    if ending := next((word for word, texts in _ENDINGS.items() if text in texts), None):
        return [] if ending == DRAW else ending
    if text.startswith("team"):
        return text
    with contextlib.suppress(ValueError):
        return [whole(cell)]
    bare = re.sub(rf"{SEAT}|#|(?<=\d)(st|nd|rd|th)", "", _SHARED.sub("", text).strip())
    if all(re.fullmatch("[0-9]", x) for x in re.split(r" ?(?:[+&/,;]|and) ?| ", bare)):
        return [int(seat) for seat in re.findall("[0-9]", bare)]
    if any(names):
        raise ValueError(f"the players are {', '.join(filter(None, names))}")
    raise ValueError(
        'give a seat in turn order such as 2, a shared win as 1+3, or "draw". Where they '
        'apply, "team 2", "win" and "loss" do too'
    )


def _seat_of(wanted: str, names: Sequence[str]) -> int:
    """By a whole name or a first name that only one player has, or else 0."""
    for known in ([loose(x) for x in names], [loose(x).partition(" ")[0] for x in names]):
        if wanted and known.count(wanted) == 1:
            return known.index(wanted) + 1
    return 0


def scores(cell: SheetCell) -> list[int]:
    with contextlib.suppress(ValueError):
        if cell.value is not None:
            return [whole(cell)]
        parts = re.split(r" ?[,;/|:] ?|(?<=\d)-(?=\d)| - | ", loose(cell.text).strip("[]()"))
        return [whole(SheetCell(part)) for part in parts]
    raise ValueError("give whole numbers in turn order, such as 52, 47, 31")


def is_clock(cell: SheetCell) -> bool:
    """Whether it may be a time of day."""
    if isinstance(cell.value, datetime.timedelta):
        return cell.value >= datetime.timedelta(hours=5)
    clock = r"\d\d?:\d\d|(0?[5-9]|[12]\d):\d\d:\d\d|[\d:. ]+[ap]\.?m\.?"
    return isinstance(cell.value, datetime.datetime) or bool(re.fullmatch(clock, loose(cell.text)))


def minutes(cell: SheetCell, inquiry: Inquiry | None = None) -> float:
    """Nought is a game that was not timed."""
    text = loose(cell.text)
    clock = re.fullmatch(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d))?", text)
    if clock or isinstance(cell.value, datetime.timedelta):
        hours, more, seconds = (int(x or 0) for x in clock.groups()) if clock else (0, 0, 0)
        spent = datetime.timedelta(hours=hours, minutes=more, seconds=seconds)
        spent = cell.value if isinstance(cell.value, datetime.timedelta) else spent
        plain = spent < _LONGEST_GAME and (cell.value is not None or text.count(":") == 2)
        return spent.total_seconds() / (60 if plain or _in_hours(cell, inquiry) else 3600)
    if isinstance(cell.value, float) and 0 < cell.value < 1:
        raise ValueError("that may be a share of a day. Write the minutes, as in 75")
    if spelt := re.fullmatch(
        r"(\d{1,2}(?:[.,]\d\d?)?) ?h(?:ours?|rs?)? ?(?:(\d\d?) ?(?:m\w*)?)?", text
    ):
        return 60 * number(SheetCell(spelt[1])) + int(spelt[2] or 0)
    return number(cell._replace(text=re.sub(r" ?m(in(ute)?s?\.?)?$", "", text)), inquiry)


def _in_hours(cell: SheetCell, inquiry: Inquiry | None) -> bool:
    if inquiry is None:
        raise ValueError("that could be hours or minutes. Write the minutes, as in 75")
    text = f'is "{cell.text}" in hours and minutes, or in minutes and seconds?'
    options = {"hours": "Hours and minutes", "minutes": "Minutes and seconds"}
    return inquiry.ask("clock", text, options) == "hours"


def date(cell: SheetCell) -> str:
    """A text is kept as written, since nothing is worked out from it."""
    if isinstance(cell.value, datetime.datetime):
        return cell.value.date().isoformat()
    if isinstance(cell.value, float) and int(cell.value) in _PLAUSIBLE_DAYS:
        return (_SPREADSHEET_EPOCH + datetime.timedelta(int(cell.value))).isoformat()
    return cell.text
