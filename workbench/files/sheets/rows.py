"""Reads one tab's rows as cards, and notes every line that it takes for something else."""

import collections
import dataclasses
import re
from typing import Any

from workbench.errors import WorkbenchError

from .books.cells import SheetCell, SheetLine, Tab, words
from .headings import Headings
from .layout import SheetLayout, UnclearError, lay_out
from .schema import COUNT, NAME, Schema

MAX_ROWS = 5_000
"""Far more than any game's table takes, since a sheet may repeat a row for each copy."""

_TOTAL = re.compile(r"((grand|sub|deck) ?)?(totals?|sum|average|mean|count|summe|gesamt)( .*)?")
_COMMENT = re.compile(r"(#|//)+\s*")
_LOOK_AHEAD = 200


@dataclasses.dataclass
class CardRow:
    place: str
    name: str
    cells: dict[str, Any]
    counted: bool
    """Whether its sheet has a column for copies."""


@dataclasses.dataclass
class TabReading:
    """What one tab gave. `unclear` lists the parts whose columns could not be told."""

    tab: Tab
    layouts: list[SheetLayout] = dataclasses.field(default_factory=list)
    cards: list[CardRow] = dataclasses.field(default_factory=list)
    problems: list[tuple[int, str]] = dataclasses.field(default_factory=list)
    unclear: list[tuple[list[SheetLine], UnclearError]] = dataclasses.field(default_factory=list)
    notes: dict[str, list[str]] = dataclasses.field(
        default_factory=lambda: collections.defaultdict(list)
    )

    def note(self, remark: str, line: SheetLine, name: str = "") -> None:
        first = " ".join((name or line.cells[min(line.cells)].text)[:40].split())
        self.notes[remark].append(f'{self.tab.place(line.number)} ("{first}")')


def read_tab(schema: Schema, headings: Headings, tab: Tab) -> TabReading:
    if not any(map(headings.head, tab.lines[:_LOOK_AHEAD])):
        turned = tab.transposed() if len(tab.lines) <= _LOOK_AHEAD else tab
        tab = turned if any(map(headings.head, turned.lines[:3])) else tab
    reading = TabReading(tab)
    if len(tab.lines) > MAX_ROWS:
        long = f"the limit is {MAX_ROWS:,} filled rows, and it has more"
        serious = not tab.name or any(map(headings.head, tab.lines[:_LOOK_AHEAD]))
        reading.unclear.append((tab.lines[:_LOOK_AHEAD], UnclearError([long], serious)))
        return reading
    blocks: list[list[SheetLine]] = [[]]
    for line in tab.lines:
        if headings.head(line):
            blocks.append([])
        blocks[-1].append(line)
    above = blocks.pop(0)
    if len(blocks) > _LOOK_AHEAD:
        raise WorkbenchError(f"It has more than {_LOOK_AHEAD} rows of headings.")
    for block in blocks or [above]:
        header, lines = (block[0], block[1:]) if blocks else (None, block)
        first = header is not None and not reading.layouts
        try:
            layout = lay_out(schema, headings, tab, header, [*lines, *(above if not lines else ())])
        except UnclearError as unclear:
            reading.unclear.append((block, unclear))
            continue
        reading.layouts.append(layout)
        rows = _Rows(schema, layout, reading)
        # Sorting a sheet can leave cards above its headings.
        for line in above if first else ():
            rows.read(line, title=not rows.like_a_card(line))
        before = header.number if header else 0
        for line in lines:
            rows.read(line, title=not header and rows.leads(line), apart=line.number > before + 1)
            before = line.number
    return reading


class _Rows:
    def __init__(self, schema: Schema, layout: SheetLayout, reading: TabReading) -> None:
        self.schema, self.layout, self.reading = schema, layout, reading
        self.others = [column for column in layout.places if column != NAME]
        self.begun = False

    def like_a_card(self, line: SheetLine) -> bool:
        name = self.layout.cell(line, NAME).text
        return bool(name) and (bool(self.schema.known(name)) or self._fitting(line) > 0)

    def leads(self, line: SheetLine) -> bool:
        """Whether a line is a title, or headings in unknown words, above the first card."""
        return not (self.begun or self.like_a_card(line))

    def read(self, line: SheetLine, title: bool = False, apart: bool = False) -> None:
        reading = self.reading
        if swallowed := self._swallowed(line):
            reading.problems.append((line.number, swallowed))
        elif title or self._remark(line, apart):
            reading.note("Skipped as a title or a remark", line)
        elif self._cut(line):
            reading.note("Left out, with no copies", line, self.layout.cell(line, NAME).text)
        else:
            self.begun = True
            self._card(line)

    def _fitting(self, line: SheetLine) -> int:
        return sum(self.schema.fits(each, self.layout.cell(line, each)) for each in self.others)

    def _remark(self, line: SheetLine, apart: bool) -> bool:
        schema, name = self.schema, self.layout.cell(line, NAME)
        if schema.known(name.text):
            return False
        given = [column for column in self.others if self.layout.cell(line, column).text]
        first = line.cells[min(line.cells)].text
        complete = self._fitting(line) == len(given) > 0 and {NAME, *given} >= set(schema.required)
        if comment := _COMMENT.match(first):
            return bool(schema.known(first[comment.end() :])) or not (complete and name.text)
        if not any(c.isalnum() for cell in line.cells.values() for c in cell.text[:50]):
            return True
        # "Total War" with a type and no value is a faulty card, and no total.
        typed = any(
            schema.columns[column].kind in ("text", "choice")
            and schema.fits(column, self.layout.cell(line, column))
            for column in given
        )
        if _TOTAL.fullmatch(words(first)) and not typed:
            return not complete or (apart and not set(schema.required) - {NAME})
        if not name.text:
            # A sum under a column, or a note in the margin. Anything more is a card without a name.
            needed = set(given) & set(schema.required)
            return not given or (not needed and given == [COUNT]) or (apart and not complete)
        if given:
            return False
        names_a_kind = any(
            schema.fits(column, name) and not schema.is_free(column) for column in self.others
        )
        decorated = not (name.text[0].isalnum() and name.text[-1].isalnum())
        return names_a_kind or decorated or apart

    def _cut(self, line: SheetLine) -> bool:
        """A row of no copies is a cut idea, unless the table has it now or begins with it."""
        count, name = self.layout.cell(line, COUNT), self.layout.cell(line, NAME)
        unknown = not (self.schema.is_source or self.schema.known(name.text))
        return bool(count.text) and unknown and self.schema.value(COUNT, count)[0] == 0

    def _swallowed(self, line: SheetLine) -> str:
        """A quote left open runs on to the next quote, and takes the rows between into one cell."""
        separator = self.layout.tab.separator
        for cell in line.cells.values() if separator else ():
            for text in cell.text.split("\n")[1:_LOOK_AHEAD]:
                parts = text.split(separator)[:_LOOK_AHEAD]
                inner = SheetLine(
                    0, {n: SheetCell(part.strip(' "')) for n, part in enumerate(parts)}
                )
                given = sum(bool(self.layout.cell(inner, each).text) for each in self.others)
                known = self.schema.known(self.layout.cell(inner, NAME).text)
                if self._fitting(inner) == given >= (1 if known else min(2, len(self.others))):
                    return 'a quote (") opens and does not close, so it swallows the rows below'
        return ""

    def _card(self, line: SheetLine) -> None:
        schema, layout = self.schema, self.layout
        written = layout.cell(line, NAME).text
        name = " ".join(written[:60].split())
        cells, problems = {}, self._overflow(line)
        for column in schema.columns:
            cell, title = layout.cell(line, column), schema.columns[column].title.lower()
            whose = f"{name}'s {title}" if name and column != NAME else f"the {title}"
            if cell.text:
                cells[column], reason = schema.value(column, cell)
                if reason:
                    problems.append(f'{whose} is "{" ".join(cell.text[:60].split())}": {reason}')
            elif column in schema.required:
                problems.append(f"{whose} is missing")
            elif column not in (COUNT, *layout.places) and schema.known(written):
                cells[column] = schema.rows[schema.known(written)][column]
        if name and not any(layout.cell(line, column).text for column in self.others):
            problems = [f'"{name}" has only a name. Fill its row in, or begin it with # to skip it']
        if not problems:
            problems = [f"{name}: {reason}" for reason in schema.problems(cells)]
        self.reading.problems += [(line.number, problem) for problem in problems]
        if not problems:
            place = layout.tab.place(line.number)
            self.reading.cards.append(
                CardRow(place, cells.pop(NAME), cells, COUNT in layout.places)
            )
            if self.reading.cards[-1].name != " ".join(written.split()):
                self.reading.note("Spelt as the present table spells it", line, name)
            if line.hidden:
                self.reading.note("Read, though hidden or filtered out", line, name)

    def _overflow(self, line: SheetLine) -> list[str]:
        """A number past the last heading is most likely half of "3,5"."""
        header = self.layout.header
        if not (header and header.width and line[header.width].text[:1].isdigit()):
            return []
        if [header.width - 1] not in self.layout.places.values():
            return []
        separator = self.layout.tab.separator
        return [f'it has more cells than there are headings. Put quotes round a "{separator}"']
