"""What every kind of sheet is read into: tabs of lines of cells, with the empty ones left out."""

import dataclasses
import datetime
import decimal
import math
import re
import unicodedata
from typing import NamedTuple

from workbench.errors import WorkbenchError

MAX_CELLS = 1_000_000
MAX_LINES = 20_000
"""Of a longer tab, such as one of test data beside the cards, only this much is kept."""
LONGEST_CELL = 32_767
"""As in Excel."""

_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\xad"
_BLANKS = _INVISIBLE + "".join(filter(str.isspace, map(chr, range(0x3001))))
_UNSEEN = str.maketrans("", "", _INVISIBLE)
_TYPOGRAPHIC = str.maketrans("‘’“”‐‑–—−", "''\"\"-----", _INVISIBLE)
_ROUNDING = 1e-9


class SheetCell(NamedTuple):
    text: str
    """As the sheet shows it."""
    value: float | datetime.datetime | datetime.timedelta | None = None
    """What a workbook holds beneath that. A time of day is the time since midnight."""
    fault: str = ""
    """Why it has no usable value, such as an error or a formula that was never worked out."""


BLANK = SheetCell("")


@dataclasses.dataclass
class SheetLine:
    """A row, numbered as a spreadsheet shows it. Columns count from 0."""

    number: int
    cells: dict[int, SheetCell]
    width: int = 0
    """In a text file, how many cells the line has, empty ones included."""
    hidden: bool = False

    def __getitem__(self, column: int) -> SheetCell:
        return self.cells.get(column, BLANK)


@dataclasses.dataclass
class Tab:
    """A text file is one tab with no name."""

    name: str
    lines: list[SheetLine] = dataclasses.field(default_factory=list)
    hidden: bool = False
    separator: str = ""
    turned: bool = False
    """Whether its lines are the sheet's columns."""

    @property
    def full(self) -> bool:
        """Whether later lines may have been dropped. Never use a full tab."""
        return len(self.lines) >= MAX_LINES

    def place(self, number: int) -> str:
        line = f"column {letters(number - 1)}" if self.turned else f"row {number}"
        return f'tab "{self.name}", {line}' if self.name else line

    def column(self, column: int) -> str:
        return f"row {column + 1}" if self.turned else f"column {letters(column)}"

    def transposed(self) -> "Tab":
        lines: dict[int, SheetLine] = {}
        for line in self.lines:
            for column, cell in line.cells.items():
                lines.setdefault(column, SheetLine(column + 1, {})).cells[line.number - 1] = cell
        return Tab(self.name, [lines[column] for column in sorted(lines)], self.hidden, turned=True)


@dataclasses.dataclass
class Book:
    """`kind` says how the file was read. Refuse it if it has `problems`, along with your own."""

    kind: str
    tabs: list[Tab] = dataclasses.field(default_factory=list)
    problems: list[tuple[int, str]] = dataclasses.field(default_factory=list)
    """Rows of a text file that could not be split into cells, and why."""
    guessed_encoding: bool = False
    _cells: int = 0

    def spend(self, cells: int) -> None:
        """Count what is about to be kept, and stop a file that is past the limit."""
        self._cells += cells
        if self._cells > MAX_CELLS:
            raise WorkbenchError(
                f"It has more than {MAX_CELLS:,} filled cells. Save the table by itself."
            )


def text_cell(text: str) -> SheetCell:
    if len(text) > LONGEST_CELL:
        return SheetCell(text[:40], fault=f"it is longer than {LONGEST_CELL:,} characters")
    return SheetCell(text.replace("\r\n", "\n").replace("\r", "\n").strip(_BLANKS))


def number_cell(stored: str) -> SheetCell:
    """A workbook's number in plain digits, without the dust that formulas leave: 0.1 * 30 is 3."""
    value = float(stored)
    if not math.isfinite(value):
        return SheetCell(stored[:40], fault="it is no number")
    if abs(value - round(value)) < _ROUNDING:
        value = float(round(value))
    elif math.isclose(short := float(f"{value:.10g}"), value, rel_tol=1e-14):
        value = short
    return SheetCell(digits(value), value)


def date_cell(stored: str) -> SheetCell:
    """A date in ISO's form."""
    try:
        return SheetCell(stored[:40], datetime.datetime.fromisoformat(stored).replace(tzinfo=None))
    except ValueError:  # Such as a date before the year 1.
        return SheetCell(stored[:40] or "a date", fault="it is a date that cannot be read")


def digits(value: float) -> str:
    """With the 15 figures that a spreadsheet keeps."""
    text = f"{value:.15g}"
    return f"{decimal.Decimal(text):f}" if "e" in text and 1e-9 < abs(value) < 1e21 else text


def loose(text: str) -> str:
    """A name without what a designer takes to make no difference: case, spaces, curly quotes."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHIC).casefold().split())


def words(text: str) -> str:
    """A heading as plain words: "Num_Cards:" and "numCards" are both "num cards"."""
    seen = text[:120].translate(_UNSEEN)
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", seen.replace("#", " number "))
    plain = (c for c in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(plain).casefold()))


def letters(column: int) -> str:
    """A, B, … Z, AA."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
