"""Which columns could hold a value of the cards that no heading plainly names."""

import functools
from collections.abc import Sequence

from ..books.cells import SheetLine
from ..reader.parts import NAME, SheetPart, mostly
from ..reader.subject import Candidates, amount
from .headings import Headings
from .schema import COUNT, Schema
from .values import fits, is_free

_MANY, _ENOUGH = 8, 50


class ColumnFinder:
    def __init__(self, schema: Schema, headings: Headings, part: SheetPart) -> None:
        self.schema, self.headings, self.part = schema, headings, part
        named = {headings.plain(part.heading(place)) for place in part.filled} - {None}
        self.unheaded = len(named) < 2
        """Whether its headings, if it has any, are in words that tell nothing."""

    def candidates(self, column: str, free: Sequence[int]) -> Candidates:
        part, headings = self.part, self.headings
        fitting = self._fitting(column, free)
        hinted = [x for x in fitting if headings.hints_at(part.heading(x), column)]
        near = [x for x in fitting if headings.is_near(part.heading(x), column)]
        if column == COUNT:
            near += [x for x in fitting if self._counts_copies(x)]
        agreeing = [x for x in fitting if self._agrees(column, x)]
        # That "Current" agrees with the cards is no help, if "Proposed" stands beside it.
        if len(agreeing) == 1 and (column == NAME or self.unheaded or len(fitting) == 1):
            return Candidates(agreeing, True)
        unrivalled = len(fitting) == 1 or column == COUNT or not self.schema.is_number(column)
        if len(near) == 1 and set(hinted) <= set(near) and (unrivalled or near == agreeing):
            return Candidates(near, True)
        only = len(fitting) == 1 and self._needs_no_heading(column, fitting[0])
        return Candidates(list(dict.fromkeys([*near, *hinted, *fitting])), only)

    def _fitting(self, column: str, free: Sequence[int]) -> list[int]:
        def could_hold(place: int) -> bool:
            cells, heading = self.part.cells(place)[:_ENOUGH], self.part.heading(place)
            if self.headings.rules_out(heading, column):
                return False
            if not mostly(fits(self.schema, column, cell) for cell in cells):
                return False
            if self.headings.is_near(heading, column):
                return True
            if any(self.headings.is_near(heading, other) for other in self.schema.columns):
                return column == NAME
            if is_free(self.schema, column):
                return mostly(amount(cell) is None for cell in cells) and not (
                    column == NAME and self._holds_a_kind(place)
                )
            return not self._is_index(place)

        return list(filter(could_hold, free))

    def _holds_a_kind(self, place: int) -> bool:
        schema, cells = self.schema, self.part.cells(place)
        kinds = (x for x in schema.columns if x not in self.part.places and not is_free(schema, x))
        return any(mostly(fits(schema, kind, cell) for cell in cells) for kind in kinds)

    def _needs_no_heading(self, column: str, place: int) -> bool:
        """Numbers or free text under a heading of their own could be anything: a cost, or notes."""
        schema, part = self.schema, self.part
        needed = [x for x in schema.required if x not in (column, NAME, *part.places)]
        if column != NAME and any(self._fitting(other, [place]) for other in needed):
            return False
        if schema.is_number(column) or is_free(schema, column) or schema.columns[column].item:
            return column in schema.required and (self.unheaded or not part.heading(place))
        return column in schema.required

    def _agrees(self, column: str, place: int) -> bool:
        """Whether it mostly holds what the table holds now. A column of ones is no evidence."""
        schema, part = self.schema, self.part
        if column == NAME:
            return mostly(schema.known(cell.text) for cell in part.cells(place))
        known = [(line[place], schema.rows[name][column]) for line, name in self._known if name]
        telling = part.header is None or len({str(value) for _, value in known}) > 1
        return telling and mostly(schema.value(column, cell)[0] == x for cell, x in known)

    @functools.cached_property
    def _known(self) -> list[tuple[SheetLine, str]]:
        return [(x, self.schema.known(self.part.cell(x, NAME).text)) for x in self.part.sample]

    def _is_index(self, place: int) -> bool:
        """Whether it numbers the rows. Under a heading of its own, 1, 2, 3 may be anything."""
        figures, heading = self._figures(place), self.part.heading(place)
        bare = not heading or self.headings.counts_or_numbers(heading)
        if len(figures) >= _MANY:
            return len(set(figures)) > 0.9 * len(figures) and (bare or figures == sorted(figures))
        leads = place == self.part.filled[0]
        counts_up = figures == list(range(1, len(figures) + 1)) and len(figures) > 2 - leads
        rises = leads and len(figures) > 2 and figures == sorted(set(figures))
        return bare and (counts_up or rises)

    def _counts_copies(self, place: int) -> bool:
        """Under a heading such as "#": whether the figures repeat, or lie where no index would."""
        figures = self._figures(place)
        in_no_order = (
            len(figures) > 2 and place != self.part.filled[0] and figures != sorted(figures)
        )
        repeats = len(set(figures)) < len(figures)
        return self.headings.counts_or_numbers(self.part.heading(place)) and (
            repeats or in_no_order
        )

    def _figures(self, place: int) -> list[float]:
        return [x for x in map(amount, self.part.cells(place)) if x is not None]
