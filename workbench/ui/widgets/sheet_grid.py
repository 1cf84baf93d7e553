"""A sheet as it was read: what each column was taken for, and which rows were skipped.

Its controls call the handlers `answer(key, answer)`, `tick(key, ticked)`, `pick(row)` and `more`.
"""

from collections.abc import Iterator
from typing import Any

import htpy as h

from workbench.files.sheets.books.cells import SheetLine
from workbench.files.sheets.questions import SheetQuestion
from workbench.files.sheets.reader.columns import IGNORE
from workbench.files.sheets.reader.outline import END, READ, ROLES, TabOutline
from workbench.files.sheets.reader.parts import SheetPart, capital
from workbench.files.sheets.reader.reading import SheetReading
from workbench.screen.components import action, checkbox, line, link, select

FEW, MANY = 40, 1000
"""How many rows of a part are shown. As many again may be, of those that need a look."""
_MOST_COLUMNS, _LONGEST = 60, 200


class SheetGrid:
    def __init__(self, reading: SheetReading[Any], most: int, picked: str) -> None:
        self.reading, self.most, self.picked = reading, most, picked
        self._faulty = {(tab, number) for tab, number, _ in reading.findings.problems}

    def html(self) -> h.Node:
        tables = [
            h.table[outline.tab.name and h.caption[outline.tab.name], [*self._rows(outline)]]
            for outline in self.reading.outlines
        ]
        grid = h.div(
            ".wb-sheet-grid", tabindex="0", role="group", aria_label="The sheet as it was read"
        )
        return tables and grid[tables]

    def _rows(self, outline: TabOutline) -> Iterator[h.Node]:
        places = sorted({x for part in outline.parts for x in part.filled})[:_MOST_COLUMNS]
        for part in outline.parts:
            yield from self._lines(outline, part, part.above, places)
            heads = (h.th(scope="col")[self._column(part, place)] for place in places)
            yield h.tr(".wb-roles")[h.th(scope="col")["Read"], heads]
            yield from self._lines(outline, part, [*filter(None, [part.header])], places)
            yield from self._lines(outline, part, part.lines, places)

    def _column(self, part: SheetPart, place: int) -> h.Node:
        if (question := part.columns.get(place)) is None:
            return h.span(".wb-soft")["Ignore"]
        options = [(label, answer) for answer, label in question.others.items()]
        return select(
            [("Which?", "")] * question.open + options, "" if question.open else question.answer,
            "answer", question.key, aria_label=f"What {part.called(place)} holds",
            class_={"wb-asked": question.open, "wb-unread": _is_ignored(question)},
        )  # fmt: skip

    def _lines(
        self, outline: TabOutline, part: SheetPart, lines: list[SheetLine], places: list[int]
    ) -> Iterator[h.Node]:
        marked = [x.number for x in lines if self._needs_a_look(outline, part, x)][: self.most]
        shown = {*marked, *(x.number for x in (*lines[: self.most], *lines[-2:]))}
        left_out = 0
        for each in lines:
            if each.number not in shown:
                left_out += 1
                continue
            if left_out:
                said = f"{left_out:,} more"
                yield _across(places, link(said, "more") if self.most < MANY else said)
            left_out = 0
            yield self._line(outline, part, each, places)

    def _needs_a_look(self, outline: TabOutline, part: SheetPart, row: SheetLine) -> bool:
        role = outline.roles.get(row.number)
        faulty = (outline.tab.name, row.number) in self._faulty
        return faulty or bool(role and (role.open or role.answered or row.number in part.skipped))

    def _line(
        self, outline: TabOutline, part: SheetPart, row: SheetLine, places: list[int]
    ) -> Iterator[h.Node]:
        role, skipped = outline.roles.get(row.number), part.skipped.get(row.number, "")
        place, heads = outline.tab.place(row.number), row is part.header
        marks = {
            "wb-headings": heads, "wb-unread": bool(skipped), "wb-asked": bool(role and role.open),
            "wb-faulty": (outline.tab.name, row.number) in self._faulty,
        }  # fmt: skip
        # A row that was read, and found to hold nothing, cannot be ticked in.
        empty = bool(role and skipped and role.answer == READ)
        tick = role and not heads and checkbox(
            not skipped, "tick", role.key, aria_label=f"Read {place}", disabled=empty
        )  # fmt: skip
        label = place.rpartition(" ")[2]
        number = link(label, "pick", place, aria_label=f"What {place} is") if role else label
        cells = (
            h.td(class_={"wb-unread": _is_ignored(part.columns.get(at))})[
                h.span[row[at].text[:_LONGEST]]
            ]
            for at in places
        )
        yield h.tr(class_=marks, title=(skipped and f"Skipped as {skipped}") or None)[
            h.th(scope="row")[h.span[tick or h.i, number]], cells
        ]
        if role and place == self.picked:
            others = (x for x in ROLES if x != role.answer and not (heads and x == END))
            buttons = [action(ROLES[x], "answer", role.key, x) for x in others]
            state = (
                f"was skipped as {skipped}" if skipped else "holds headings" if heads else "is read"
            )
            yield _across(places, [h.p[f"{capital(place)} {state}."], line(buttons)])


def _is_ignored(question: SheetQuestion | None) -> bool:
    return question is None or (question.answer == IGNORE and not question.open)


def _across(places: list[int], contents: h.Node) -> h.Node:
    return h.tr(".wb-across")[h.td(colspan=len(places) + 1)[h.div[contents]]]
