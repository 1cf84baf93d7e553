"""Cuts a tab into parts at its rows of headings, and asks what a line is."""

import collections
import functools
import itertools
from typing import Any

from workbench.errors import WorkbenchError

from ..books.cells import SheetLine, Tab
from ..questions import Inquiry, SheetQuestion
from .parts import MAX_COLUMNS, NAME, SheetPart, excerpt, first_of, mostly
from .subject import Subject, amount

READ, SKIP, HEADINGS, END = "read", "skip", "headings", "end"
ROLES = {
    READ: "Read it",
    SKIP: "Skip it",
    HEADINGS: "It holds headings",
    END: "Skip it and all below",
}
_LOOK_AHEAD = 200


class TabOutline:
    def __init__(self, subject: Subject[Any], tab: Tab, inquiry: Inquiry) -> None:
        self.subject, self.inquiry = subject, inquiry
        self.too_long = len(tab.lines) > subject.most_rows
        self.tab = self._upright(tab)
        self.lines = self.tab.lines[: _LOOK_AHEAD if self.too_long else None]
        self.roles: dict[int, SheetQuestion] = {}
        """What was asked of each line, by its number."""
        self.parts = self._cut()

    def ask(self, line: SheetLine, inquiry: Inquiry, *likely: str, doubt: str = "") -> str:
        """A line's role. It is in question if there is a `doubt`, such as "a total"."""
        key, alias = self._keys(line)
        place = self.tab.place(line.number)
        # An answer was given under a text that has since come to stand in several lines.
        shared = (inquiry.recalled.get(f"row {x}") for x in _excerpts(line) if self._uses[x] > 1)
        if (
            not doubt
            and (earlier := next((x for x in shared if x in ROLES), likely[0])) != likely[0]
        ):
            likely, doubt = (likely[0], earlier), "the row that you corrected before"
        either = f"{self.subject.noun}, or " * (READ in likely)
        text = f'Is {place} ("{self._label(line)}") {either}{doubt}?'
        options = {role: ROLES[role] for role in likely}
        own = inquiry.apart()
        role = own.ask(key, text if doubt else place, options, not doubt, ROLES, alias)
        inquiry.take(own)
        self.roles[line.number] = own.questions[key]
        return role

    def _upright(self, tab: Tab) -> Tab:
        """A sheet may have its headings down its first column, and a card in each of the others."""
        if len(tab.lines) > _LOOK_AHEAD:
            return tab
        turned = tab.transposed()
        across = max(map(len, map(self._named, tab.lines)), default=0)
        down = max((len(x) for x in map(self._named, turned.lines[:3]) if NAME in x), default=0)
        if down < 2 or down <= across or NAME not in self.subject.required:
            return tab
        cells = (cell for line in tab.lines[:3] for cell in line.cells.values())
        sure = across < 2 and (down > 2 or any(self.subject.knows(x.text) for x in cells))
        text = f"Is each row {self.subject.noun}, or each column?"
        ways = ("columns", "rows") if sure else ("rows", "columns")
        options = {way: f"Each {way.removesuffix('s')}" for way in ways}
        return turned if self.inquiry.ask("direction", text, options, sure) == "columns" else tab

    def _cut(self) -> list[SheetPart]:
        parts = [SheetPart(self.tab, None, [], self.inquiry.apart())]
        before, ended = 0, False
        for line in self.lines:
            part, apart = parts[-1], line.number > before + 1
            role = self.inquiry.answer_to(self._keys(line)[0], ROLES, self._keys(line)[1])
            ended = ended or role == END
            heads = False if ended else role == HEADINGS if role else self._heads(line, part, apart)
            if heads is None:
                likely = (READ, HEADINGS) if part.header else (HEADINGS, READ)
                heads = self.ask(line, self.inquiry, *likely, doubt="headings") == HEADINGS
            elif heads:
                self.ask(line, self.inquiry, HEADINGS)
            if not heads:
                part.lines.append(line)
            else:
                parts.append(SheetPart(self.tab, line, [], self.inquiry.apart()))
            before = line.number
        if len(parts) > _LOOK_AHEAD:
            raise WorkbenchError(f"It has more than {_LOOK_AHEAD} rows of headings.")
        if len(parts) > 1:
            parts[1].above = parts[0].lines
        return parts[1:] or parts

    def _heads(self, line: SheetLine, part: SheetPart, apart: bool) -> bool | None:
        """Whether a line holds headings, or None if it may."""
        subject, named = self.subject, self._named(line)
        if part.header is None and line is self._first_wide and not self._has_plain_headings:
            return self._heads_in_other_words(line)
        if not self._like_headings(line):
            return False
        complete = NAME in named or NAME not in subject.required
        if part.header is None:
            return True if complete or line is self._first_wide else None
        under = [(subject.named(part.heading(at)), cell) for at, cell in line.cells.items()]
        if any(field and not subject.fits(field, cell) for field, cell in under):
            return complete or apart
        only_headings = all(
            subject.named(cell.text) or cell.text == part.heading(at)
            for at, cell in line.cells.items()
        )
        return None if only_headings else False

    def _like_headings(self, line: SheetLine) -> bool:
        if len(named := self._named(line)) < 2:
            return False
        cells = list(itertools.islice(line.cells.values(), MAX_COLUMNS))
        numbers = sum(amount(cell) is not None for cell in cells)
        if any(self.subject.knows(x.text) and not self.subject.named(x.text) for x in cells):
            return False
        return not numbers or (NAME in named and len(named) > numbers) or len(named) > 2 * numbers

    def _heads_in_other_words(self, line: SheetLine) -> bool | None:
        """Of the first line of a table whose headings, if it has any, are not the usual ones."""
        subject, cells = self.subject, line.cells.values()
        if any(amount(cell) is not None or subject.knows(cell.text) for cell in cells):
            return False
        below = [x for x in self.lines[:_LOOK_AHEAD] if x.number > line.number]
        over_numbers = any(
            line[at].text.strip("-–—?") and mostly(amount(x[at]) is not None for x in below)
            for at in itertools.islice(line.cells, MAX_COLUMNS)
        )
        if any(cell.text == x[at].text for at, cell in line.cells.items() for x in below[:20]):
            return None if over_numbers or self._named(line) else False
        return True if over_numbers or NAME in self._named(line) else None

    @functools.cached_property
    def _has_plain_headings(self) -> bool:
        """Headings that come after a line which itself names the rows may be a row."""
        first = self._first_wide
        found = next(filter(self._like_headings, self.lines), None)
        led = first is not None and NAME in self._named(first)
        return found is not None and (NAME in self._named(found) or not led)

    @functools.cached_property
    def _first_wide(self) -> SheetLine | None:
        """The first line that is no title, going by its width."""
        widths = sorted(len(line.cells) for line in self.lines[:_LOOK_AHEAD])
        return next((x for x in self.lines if len(x.cells) >= widths[len(widths) // 2]), None)

    def _named(self, line: SheetLine) -> set[str]:
        cells = itertools.islice(line.cells.values(), MAX_COLUMNS)
        return {self.subject.named(cell.text) for cell in cells} - {""}

    def _keys(self, line: SheetLine) -> tuple[str, str]:
        """By a cell that no other line has, so that an answer moves with its line, and by place."""
        label, by_place = self._label(line), f"row {line.number}"
        lasting = self._uses[label] == 1 and not label.isdigit()
        return f"row {label}" if lasting else f"{by_place} {label}", by_place

    def _label(self, line: SheetLine) -> str:
        own = (x for x in _excerpts(line) if self._uses[x] == 1 and not x.isdigit())
        return next(own, excerpt(first_of(line).text))

    @functools.cached_property
    def _uses(self) -> collections.Counter[str]:
        return collections.Counter(text for line in self.lines for text in set(_excerpts(line)))


def _excerpts(line: SheetLine) -> list[str]:
    return [excerpt(cell.text) for cell in itertools.islice(line.cells.values(), 8)]
