"""A row of headings with the lines under it, and what each column and line was taken for."""

import dataclasses
import functools
from collections.abc import Iterable, Sequence

from ..books.cells import BLANK, SheetCell, SheetLine, Tab, letters
from ..questions import Inquiry, SheetQuestion

NAME = "name"
"""The field that names a row: a card, or a player."""
MAX_COLUMNS = 200
"""Filled columns after these are not looked at."""
_SAMPLE = 300


@dataclasses.dataclass(eq=False)
class SheetPart:
    tab: Tab
    header: SheetLine | None
    lines: list[SheetLine]
    inquiry: Inquiry
    above: list[SheetLine] = dataclasses.field(default_factory=list)
    """The lines over a tab's first headings."""

    fields: dict[str, str] = dataclasses.field(default_factory=dict)
    """What a column may hold, with the title of each."""
    places: dict[str, list[int]] = dataclasses.field(default_factory=dict)
    """Where each field lies. A text may lie in several columns, such as "Type" and "Type 2"."""
    inferred: set[str] = dataclasses.field(default_factory=set)
    columns: dict[int, SheetQuestion] = dataclasses.field(default_factory=dict)

    rows: list[SheetLine] = dataclasses.field(default_factory=list)
    skipped: dict[int, str] = dataclasses.field(default_factory=dict)
    """By a line's number, what it was skipped as."""

    @functools.cached_property
    def sample(self) -> list[SheetLine]:
        """Lines to judge columns by. A lone cell is most often a title."""
        lines = self.lines or self.above
        return ([line for line in lines if len(line.cells) > 1] or lines)[:_SAMPLE]

    @functools.cached_property
    def filled(self) -> list[int]:
        lines = [*self.sample, *filter(None, [self.header])]
        return sorted({place for line in lines for place in line.cells})[:MAX_COLUMNS]

    @property
    def unused(self) -> list[int]:
        taken = {place for places in self.places.values() for place in places}
        return [place for place in self.filled if place not in taken]

    @property
    def settled(self) -> bool:
        return not any(question.open for question in self.columns.values())

    def heading(self, place: int) -> str:
        return self.header[place].text if self.header else ""

    def cells(self, place: int) -> list[SheetCell]:
        """The filled cells of a column, in the sample."""
        return [line[place] for line in self.sample if line[place].text]

    def cell(self, line: SheetLine, field: str) -> SheetCell:
        cells = [line[place] for place in self.places.get(field, ()) if line[place].text]
        if len(cells) > 1 and not any(cell.fault for cell in cells):
            return SheetCell(" / ".join(cell.text for cell in cells if cell.text.strip("-–—")))
        return max(cells, key=lambda cell: cell.fault, default=BLANK)

    def given(self, line: SheetLine) -> dict[str, SheetCell]:
        """A line's filled cells by field, without its name."""
        cells = ((field, self.cell(line, field)) for field in self.places if field != NAME)
        return {field: cell for field, cell in cells if cell.text}

    def called(self, place: int) -> str:
        heading = excerpt(self.heading(place))
        return self.tab.column(place) + (f' ("{heading}")' if heading else "")

    def listed(self, places: Sequence[int]) -> str:
        return ", ".join(map(self.called, places[:12])) + (" and more" if len(places) > 12 else "")

    def quoted(self, line: SheetLine) -> str:
        """As in `row 4 ("Total")`."""
        label = self.cell(line, NAME).text or first_of(line).text
        return f'{self.tab.place(line.number)} ("{excerpt(label)}")'

    def column_keys(self, place: int) -> tuple[str, str]:
        """By its heading, unless another column has the same, and by its letter."""
        heading, by_place = excerpt(self.heading(place)), f"column {letters(place)}"
        if heading and self._headings.count(heading) == 1:
            return f"column {heading}", by_place
        return f"{by_place} {heading}".strip(), by_place

    @functools.cached_property
    def _headings(self) -> list[str]:
        return [excerpt(self.heading(place)) for place in self.filled]


def first_of(line: SheetLine) -> SheetCell:
    return line.cells[min(line.cells)]


def excerpt(text: str, longest: int = 40) -> str:
    return " ".join(text[:longest].split())


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def mostly(answers: Iterable[object]) -> bool:
    found = list(map(bool, answers))
    return 2 * sum(found) > len(found)
