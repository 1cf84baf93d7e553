"""Results as people write them: typed into a form, or kept in a spreadsheet."""

import contextlib
import datetime
import difflib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.atomic import FilePath, as_path
from workbench.files.formats import reading
from workbench.files.sheets.books.cells import SheetCell, SheetLine, Tab, loose, words
from workbench.files.sheets.books.numbers import number
from workbench.files.sheets.books.tabs import read_tabs
from workbench.files.sheets.export import write_rows
from workbench.files.sheets.questions import Inquiry
from workbench.files.validation import refusal
from workbench.kit import plural

from .doubts import doubt
from .result import LOSS, MOST_RESULTS, WIN, Result, checked

_SPELLINGS = {
    "players": "players, player count, number of players, no of players, num players, n players, "
    "number players, seats",
    "winners": "winner, winners, winner s seat, winners seat, winner seat, winning seat, won by, "
    "seat of winner, winning player",
    "scores": "scores, score, final scores, points, vp",
    "turns": "turns, turn count, total turns, number of turns, no of turns, num turns, "
    "number turns, length turns, length in turns",
    "minutes": "minutes, mins, min, duration, play time, playtime, playing time, time, time min, "
    "time mins, time minutes, duration min, duration mins, duration minutes, length minutes",
    "date": "date, day, played, played on, when",
    "notes": "notes, note, comments, comment, remarks",
}
_HEADINGS = {text: name for name, texts in _SPELLINGS.items() for text in texts.split(", ")}
_SEAT, _POINTS = r"(?:(?:seat|player|p) ?)", r"(?:scores?|points|pts|vp)"
_SEAT_SCORE = re.compile(
    rf"{_POINTS} ?(?:of )?{_SEAT}?([1-8])|{_SEAT}([1-8])(?: s)? {_POINTS}|(?:seat|p) ?([1-8])"
)
_DRAWS = {"draw", "drawn", "nobody", "no one", "no winner"}
_ENDINGS = {
    WIN: {"win", "won", "w", "victory", "table", "the table", "all", "everyone", "we won"},
    LOSS: {"loss", "lost", "lose", "l", "defeat", "all lose", "everyone loses", "we lost"},
}
_RESULT_HEADINGS = {"result", "outcome", "win or loss"}
"""They name the winners only in a game of teams or without rivals."""
_NOT_NOTED = {"", "-", "--", "?", "n/a", "na", "#n/a", "null", "nan", "none"}
_SUMMARIES = {"total", "totals", "sum", "average", "avg", "mean", "median"}
_MOST_DOUBTS = 8
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_PLAUSIBLE_DAYS = range(20_000, 80_000)


def typed_result(rules: RuleSet, texts: Mapping[str, str]) -> Result:
    """From a form's fields, which take the same spellings as a sheet's cells."""
    return _result(rules, {name: SheetCell(text.strip()) for name, text in texts.items()})


def read_results(path: FilePath, rules: RuleSet) -> tuple[list[Result], list[str]]:
    """A sheet's results, and remarks on how it was read. Any fault refuses the whole sheet."""
    with reading(path):
        book = read_tabs(path, [*_HEADINGS, *(f"score {seat}" for seat in range(1, 9))], Inquiry())
        problems = [f"row {row}: {why}." for row, why in book.problems]
        results: list[Result] = []
        remarks: list[str] = []
        places: list[str] = []
        for tab in book.tabs:
            before = len(results)
            results += [] if tab.hidden else _read_tab(tab, rules, problems, remarks, places)
            if tab.name and tab.lines and len(results) == before:
                remarks.append(f'The tab "{tab.name}" was left out.')
        if problems:
            raise refusal(problems)
        if not results:
            raise WorkbenchError(
                "It holds no result. It needs a row of headings, such as Players, Winner, "
                "Score 1, Score 2, Turns and Minutes, with a row for each game under it."
            )
    doubts = [f"Check {at}: {why}" for at, x in zip(places, results) if (why := doubt(rules, x))]
    if (more := len(doubts) - _MOST_DOUBTS) > 0:
        doubts[_MOST_DOUBTS:] = [f"Check {plural(more, 'more row')} too."]
    remarks += doubts
    name = as_path(path).name
    return [result.model_copy(update={"sheet": name}) for result in results], remarks


def write_results(path: FilePath, results: Sequence[Result], rules: RuleSet) -> None:
    seats = rules.player_range[-1]
    scores = [f"Score {seat + 1}" for seat in range(seats)]
    rows: list[list[Any]] = [["Date", "Players", "Winner", *scores, "Turns", "Minutes", "Notes"]]
    for game in results:
        points = [*(game.scores or ()), *[None] * seats][:seats]
        rows.append([game.date, game.players, game.outcome_under(rules), *points])
        rows[-1] += [game.turns, game.minutes, game.notes]
    write_rows(path, rows, "Results")


def _read_tab(
    tab: Tab, rules: RuleSet, problems: list[str], remarks: list[str], places: list[str]
) -> list[Result]:
    """`places` gets where each result stands."""
    results: list[Result] = []
    columns: dict[int, str] = {}
    head, sided = None, rules.sides.kind != "seat"
    for line in tab.lines:
        if len(results) > MOST_RESULTS:
            raise WorkbenchError(f"It has more than {MOST_RESULTS:,} results, which is the limit.")
        try:
            if len(found := _columns(line, sided)) >= 2:
                head, columns = line, found
                remarks += [x for x in _check_head(tab, line, columns) if x not in remarks]
            elif head and _is_aside(line):
                remarks.append(
                    f"{tab.place(line.number).capitalize()} is no game, and was left out."
                )
            elif head and max(line.cells) >= head.width > 0:
                raise WorkbenchError("It has more cells than there are headings.")
            elif head and 0 < line.width <= max(x for x in columns if columns[x] != "notes"):
                raise WorkbenchError("It has fewer cells than there are headings.")
            elif head:
                results.append(_result(rules, {name: line[at] for at, name in columns.items()}))
                places.append(tab.place(line.number))
        except WorkbenchError as error:
            problems += [f"{tab.place(line.number)}: {why}" for why in str(error).splitlines()]
    return results


def _columns(line: SheetLine, sided: bool) -> dict[int, str]:
    found = {}
    for column, cell in line.cells.items():
        plain = words(cell.text)
        if seat := _SEAT_SCORE.fullmatch(plain):
            found[column] = f"score {seat[seat.lastindex or 1]}"
        elif plain in _HEADINGS and not (_HEADINGS[plain] == "notes" in found.values()):
            found[column] = _HEADINGS[plain]
    if sided and "winners" not in found.values():
        named = [at for at, cell in line.cells.items() if words(cell.text) in _RESULT_HEADINGS]
        found |= dict.fromkeys(named[:1], "winners")
    # A game's row may say "Seat 1" and "Notes" too, but a row of headings has no number.
    return {} if any(cell.text.isdigit() for cell in line.cells.values()) else found


def _check_head(tab: Tab, line: SheetLine, columns: dict[int, str]) -> Iterator[str]:
    names = list(columns.values())
    for name in names:
        if names.count(name) > 1:
            both = " and ".join(f'"{line[at].text}"' for at in columns if columns[at] == name)
            raise WorkbenchError(f"{both} would both give the {name}. Rename or remove one.")
    for column, cell in line.cells.items():
        if column not in columns:
            near = difflib.get_close_matches(words(cell.text), _HEADINGS, 1, 0.8)
            if near and _HEADINGS[near[0]] not in names:
                raise WorkbenchError(f'No column is "{cell.text[:60]}". Did you mean "{near[0]}"?')
            yield f'The column "{cell.text[:60]}" was left out.'


def _is_aside(line: SheetLine) -> bool:
    """A total, or a remark on a line of its own."""
    first = line[min(line.cells)].text
    remark = len(line.cells) == 1 and len(first.split()) > 2 and not first[0].isdigit()
    wordless = not any(words(cell.text) for cell in line.cells.values())
    return remark or wordless or first.startswith("#") or words(first) in _SUMMARIES


def _result(rules: RuleSet, cells: Mapping[str, SheetCell]) -> Result:
    readers: dict[str, Callable[[SheetCell], Any]] = {
        "winners": _winners, "scores": _scores, "minutes": _minutes, "date": _date,
        "notes": lambda cell: cell.text,
    }  # fmt: skip
    fields, problems = {}, []
    for name, cell in cells.items():
        if cell.text and (name == "notes" or loose(cell.text) not in _NOT_NOTED):
            try:
                fields[name] = readers.get(name, _whole)(cell)
            except ValueError as error:
                problems.append(f'{name.capitalize()} cannot be "{cell.text[:40]}": {error}.')
    if problems:
        raise refusal(problems)
    if seats := sorted(name for name in fields if name.startswith("score ")):
        if "scores" in fields or int(seats[-1][-1]) != len(seats):
            raise WorkbenchError("Give every seat's score once, or none.")
        fields["scores"] = [fields.pop(name) for name in seats]
    if "players" not in fields and "players" in cells and "scores" not in fields and fields:
        raise WorkbenchError("The number of players is missing.")
    return checked(rules, {"players": len(fields.get("scores", ())) or rules.players, **fields})


def _whole(cell: SheetCell) -> int:
    if not isinstance(value := number(cell), int):
        raise ValueError("it must be a whole number")
    return value


def _winners(cell: SheetCell) -> list[int] | str:
    text = loose(cell.text)
    if text in _DRAWS:
        return []
    if ending := next((word for word, texts in _ENDINGS.items() if text in texts), None):
        return ending
    if text.startswith("team"):
        return text
    with contextlib.suppress(ValueError):
        return [_whole(cell)]
    seats = re.split(r" ?(?:[+&/,;]|and) ?| ", re.sub(rf"{_SEAT}|#|(?<=\d)(st|nd|rd|th)", "", text))
    if not all(re.fullmatch("[0-9]", seat) for seat in seats):
        raise ValueError(
            'give a seat in turn order such as 2, a shared win as 1+3, or "draw". Where they '
            'apply, "team 2", "win" and "loss" do too'
        )
    return [int(seat) for seat in seats]


def _scores(cell: SheetCell) -> list[int]:
    parts = re.split(r" ?[,;/|:] ?|(?<=\d)-(?=\d)| - | ", loose(cell.text).strip("[]()"))
    try:
        return [_whole(SheetCell(part)) for part in parts]
    except ValueError:
        raise ValueError("give whole numbers in turn order, such as 52, 47, 31") from None


def _minutes(cell: SheetCell) -> float:
    text = loose(cell.text)
    if clock := re.fullmatch(r"(\d{1,2}):([0-5]\d):([0-5]\d)", text):
        return 60 * int(clock[1]) + int(clock[2]) + int(clock[3]) / 60
    if ":" in text or (cell.value and 0 < number(cell) < 1):
        raise ValueError(
            "that is a clock time, which could mean hours. Write the minutes, as in 75"
        )
    if hours := re.fullmatch(
        r"(\d{1,2}(?:[.,]\d\d?)?) ?h(?:ours?|rs?)? ?(?:(\d\d?) ?(?:m\w*)?)?", text
    ):
        return 60 * number(SheetCell(hours[1])) + int(hours[2] or 0)
    return number(cell._replace(text=re.sub(r" ?m(in(ute)?s?\.?)?$", "", text)))


def _date(cell: SheetCell) -> str:
    """Kept as written, since nothing is worked out from it. A workbook holds a count of days."""
    if cell.value and (days := int(number(cell))) in _PLAUSIBLE_DAYS:
        return (_SPREADSHEET_EPOCH + datetime.timedelta(days)).isoformat()
    return cell.text
