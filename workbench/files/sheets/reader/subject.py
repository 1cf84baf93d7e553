"""What the reader must be told about the rows that it looks for."""

import abc
import dataclasses
import enum
import functools
from collections.abc import Collection, Sequence
from typing import Generic, NamedTuple, Self, TypeVar

from workbench.errors import some

from ..books.cells import Book, SheetCell, SheetLine
from ..books.numbers import number
from ..questions import Inquiry
from .parts import SheetPart

T = TypeVar("T")
_MOST_LISTED = 8


class Sure(enum.IntEnum):
    """When two headings name one field, the surer wins."""

    PART = 1
    """Such as "Type 2", which adds to a text that is spread over several cells."""
    ALIAS = 2
    EXACT = 3


class Candidates(NamedTuple):
    """The columns that could hold a field which no heading plainly names, the likeliest first."""

    places: Sequence[int] = ()
    sure: bool = False


class Aside(NamedTuple):
    """What a line is, if it is no row: "a total". Unless that is `sure`, the designer is asked."""

    what: str
    sure: bool = True


@dataclasses.dataclass
class Findings:
    """What is wrong with the rows, and what the designer should know of them."""

    inquiry: Inquiry
    problems: list[tuple[str, int, str]] = dataclasses.field(default_factory=list)
    """Each with its tab's name and its line's number, or 0 if it is the whole sheet's."""
    notes: dict[str, list[str]] = dataclasses.field(default_factory=dict)

    def refuse(self, part: SheetPart, line: SheetLine, why: str) -> None:
        self.problems.append((part.tab.name, line.number, f"{part.tab.place(line.number)}: {why}"))

    def skip(self, part: SheetPart, line: SheetLine, what: str) -> None:
        part.skipped[line.number] = what
        self.note(f"Skipped as {what}", part.quoted(line))

    def refuse_all(self, why: str) -> None:
        self.problems += [("", 0, line) for line in why.splitlines()]

    def note(self, remark: str, *about: str) -> None:
        self.notes.setdefault(remark, []).extend(about)

    @property
    def remarks(self) -> list[str]:
        return [
            f"{remark}: {some(list(dict.fromkeys(about)), _MOST_LISTED)}." if about else remark
            for remark, about in self.notes.items()
        ]


class Subject(abc.ABC, Generic[T]):
    """`T` is what a whole sheet gives."""

    noun: str
    """What a row is, as in "a card"."""
    key: str
    """With a file's path, what its answers are remembered under."""
    required: Collection[str] = ()
    spellings: Collection[str]
    """Headings that help to find a text file's separator."""
    most_rows: int
    open_ended: Collection[str] = ()
    """Fields that may have more columns than those that were found first."""
    how_to_answer = "Pass answers={} in Python, or --answer {} on the command line."

    def suited(self, book: Book, inquiry: Inquiry) -> Self:
        """The subject for this file, if there are several."""
        return self

    @abc.abstractmethod
    def fields(self, part: SheetPart) -> dict[str, str]:
        """All that a column may hold, by key, with titles."""

    @abc.abstractmethod
    def named(self, heading: str) -> str:
        """The field that a heading plainly names, or nothing. Every cell is tried."""

    @abc.abstractmethod
    def headed(self, part: SheetPart, place: int) -> tuple[str, Sure] | None:
        """The field that a column holds, going by its heading."""

    @abc.abstractmethod
    def candidates(self, part: SheetPart, field: str, free: Sequence[int]) -> Candidates:
        """Those of the `free` columns that could hold a field which is still lacking."""

    @abc.abstractmethod
    def fits(self, field: str, cell: SheetCell) -> bool:
        """Whether a field can take a filled cell."""

    def is_free(self, field: str) -> bool:
        """Whether a field takes any text, so that fitting it proves nothing."""
        return self.fits(field, SheetCell("Any words at all"))

    @abc.abstractmethod
    def spreads(self, field: str) -> bool:
        """Whether a field may lie in several columns."""

    def knows(self, name: str) -> bool:
        """Whether a row of this name is expected."""
        return False

    @abc.abstractmethod
    def aside(self, part: SheetPart, line: SheetLine, apart: bool) -> Aside | None:
        """What else a line is, that is no heading, total or comment. `apart` follows a gap."""

    @abc.abstractmethod
    def belong_together(self, tabs: Sequence[Sequence[SheetPart]]) -> bool:
        """Whether these tabs are plainly pieces of one table, and not versions of it."""

    @abc.abstractmethod
    def gather(self, parts: Sequence[SheetPart], findings: Findings) -> T | None:
        """The result of the parts' rows. With a problem or an open question there need be none."""


@functools.lru_cache(1024)
def amount(cell: SheetCell) -> float | None:
    """The number in a cell, at a glance."""
    if cell.value is None and not any(map(str.isnumeric, cell.text[:4])):
        return None
    try:
        return number(cell, Inquiry())
    except ValueError:
        return None
