"""Finds where each of a table's columns lies in a sheet, by its heading or else by its contents."""

import collections
import dataclasses
from collections.abc import Sequence

from .books.cells import BLANK, SheetCell, SheetLine, Tab
from .headings import MAX_COLUMNS, Headings, Sure
from .schema import COUNT, NAME, Schema

_SAMPLE = 300
_MANY = 8


class UnclearError(Exception):
    """The columns cannot be told. It is `serious` if the rows are plainly meant for this table."""

    def __init__(self, problems: list[str], serious: bool = False) -> None:
        self.problems, self.serious = problems, serious


@dataclasses.dataclass
class SheetLayout:
    """Where each column lies. A text may lie in several, such as "Type 1" and "Type 2"."""

    tab: Tab
    header: SheetLine | None
    places: dict[str, list[int]] = dataclasses.field(default_factory=dict)
    unused: list[int] = dataclasses.field(default_factory=list)
    inferred: set[str] = dataclasses.field(default_factory=set)

    def cell(self, line: SheetLine, column: str) -> SheetCell:
        cells = [line[place] for place in self.places.get(column, ()) if line[place].text]
        if len(cells) > 1 and not any(cell.fault for cell in cells):
            return SheetCell(" / ".join(cell.text for cell in cells if cell.text.strip("-–—")))
        return max(cells, key=lambda cell: cell.fault, default=BLANK)

    def called(self, place: int) -> str:
        heading = " ".join(self.header[place].text[:40].split()) if self.header else ""
        return self.tab.column(place) + (f' ("{heading}")' if heading else "")

    def listed(self, places: Sequence[int]) -> str:
        return ", ".join(map(self.called, places[:12])) + (" and more" if len(places) > 12 else "")


def lay_out(
    schema: Schema, headings: Headings, tab: Tab, header: SheetLine | None, lines: list[SheetLine]
) -> SheetLayout:
    """The layout of the lines under a row of headings, or under none."""
    layout = SheetLayout(tab, header)
    sample = [line for line in lines if len(line.cells) > 1][:_SAMPLE]
    filled = {place for line in sample for place in line.cells} | set(
        header.cells if header else ()
    )
    layout.unused = sorted(filled)[:MAX_COLUMNS]
    if header:
        _by_heading(headings, layout, header, sample)
    missing = [column for column in schema.columns if column not in layout.places]
    for guess in (_agreeing, _only_fitting):
        for column in missing:
            if column not in layout.places and (found := guess(schema, layout, column, sample)):
                layout.places[column] = found
                layout.unused.remove(found[0])
                layout.inferred.add(column)
    _check_complete(schema, layout, sample)
    if schema.is_source:
        _check_no_numbers_are_lost(schema, layout, sample)
    return layout


def _by_heading(
    headings: Headings, layout: SheetLayout, header: SheetLine, sample: list[SheetLine]
) -> None:
    claims: dict[str, dict[int, Sure]] = collections.defaultdict(dict)
    for place in layout.unused:
        meaning = headings.meaning(header[place].text) if header[place].text else None
        if meaning and not (meaning[1] == Sure.COUNT_OR_INDEX and _numbers_rows(sample, place)):
            claims[meaning[0]][place] = meaning[1]
    problems = []
    for column, rivals in claims.items():
        best = [place for place, sure in rivals.items() if sure == max(rivals.values())]
        parts = [place for place, sure in rivals.items() if sure == Sure.PART and column != NAME]
        if best != parts:
            if any(line[place] != line[best[0]] for line in sample for place in best):
                problems.append(
                    f"{layout.listed(best)} could each be the {column}. Rename all but one"
                )
            best = [best[0], *parts]
        layout.places[column] = sorted(best)
        layout.unused = [place for place in layout.unused if place not in best]
    if problems:
        raise UnclearError(problems, serious=NAME in claims)


def _numbers_rows(sample: list[SheetLine], place: int) -> bool:
    """Whether a column is an index: it counts upwards, or over many rows hardly ever repeats."""
    texts = [line[place].text for line in sample if line[place].text]
    if len(texts) >= _MANY:
        return len(set(texts)) > 0.9 * len(texts)
    keys = [(len(text), text) for text in texts]
    return len(texts) == len(sample) > 2 and keys == sorted(set(keys))


def _agreeing(
    schema: Schema, layout: SheetLayout, column: str, sample: list[SheetLine]
) -> list[int]:
    """The one unused place that mostly holds what the table holds now."""
    if column == NAME:
        found = [
            place
            for place in layout.unused
            if _mostly([bool(schema.known(line[place].text)) for line in sample])
        ]
    else:
        names = [(line, schema.known(layout.cell(line, NAME).text)) for line in sample]
        known = [(line, schema.rows[name][column]) for line, name in names if name]
        # Under a heading that says otherwise, a column of ones is no evidence. Nor does it help
        # that "Current" agrees, if "Proposed" stands beside it.
        rivals = [
            x for x in _fitting(schema, layout, column, sample) if not _numbers_rows(sample, x)
        ]
        if layout.header and (len({str(value) for _, value in known}) < 2 or len(rivals) > 1):
            return []
        found = [
            place
            for place in layout.unused
            if _mostly([schema.value(column, line[place])[0] == value for line, value in known])
        ]
    return found if len(found) == 1 else []


def _only_fitting(
    schema: Schema, layout: SheetLayout, column: str, sample: list[SheetLine]
) -> list[int]:
    """The one unused place that could hold a required column."""
    if column not in schema.required:
        return []
    found = _fitting(schema, layout, column, sample)
    # Numbers or free text under an unknown heading could be anything: a cost, or notes.
    if layout.header and (
        schema.columns[column].kind in ("int", "float") or schema.is_free(column)
    ):
        found = [place for place in found if not layout.header[place].text]
    if column == NAME:
        others = [other for other in schema.columns if other not in (NAME, *layout.places)]
        taken = {
            place
            for other in others
            if not schema.is_free(other)
            for place in _fitting(schema, layout, other, sample)
        }
        found = [place for place in found if place not in taken and _names(sample, place)]
    return found if len(found) == 1 else []


def _names(sample: list[SheetLine], place: int) -> bool:
    return _mostly([any(letter.isalpha() for letter in line[place].text[:50]) for line in sample])


def _fitting(
    schema: Schema, layout: SheetLayout, column: str, sample: list[SheetLine]
) -> list[int]:
    return [
        place
        for place in layout.unused
        if _mostly([schema.fits(column, line[place]) for line in sample])
    ]


def _mostly(answers: list[bool]) -> bool:
    return 2 * sum(answers) > len(answers)


def _check_no_numbers_are_lost(
    schema: Schema, layout: SheetLayout, sample: list[SheetLine]
) -> None:
    """Numbers under an unknown heading may be meant for a column that would get its default."""
    for place in (x for x in layout.unused if not _numbers_rows(sample, x)):
        lacking = [
            setting.title
            for column, setting in schema.columns.items()
            if column not in layout.places and setting.kind in ("int", "float")
            and _mostly([schema.fits(column, x[place]) for x in sample if x[place].text])
        ]  # fmt: skip
        if lacking:
            problem = (
                f"{layout.called(place)} holds numbers, and no column is headed "
                f"{' or '.join(lacking)}. Rename it, or add what is missing, even with no values"
            )
            raise UnclearError([problem], serious=True)


def _check_complete(schema: Schema, layout: SheetLayout, sample: list[SheetLine]) -> None:
    expected = ", ".join(schema.columns)
    missing = [column for column in schema.required if column not in layout.places]
    if not layout.header:
        # With no heading to rule it out, a number left over may be the copies.
        spare = [
            place
            for place in layout.unused
            for column, setting in schema.columns.items()
            if column not in layout.places and setting.kind != "text"
            and _mostly([schema.fits(column, x[place]) for x in sample if x[place].text])
            and not _numbers_rows(sample, place)
        ]  # fmt: skip
        if missing or spare or len(layout.places) < min(2, len(schema.columns)):
            raise UnclearError(
                [f"no row names the columns, and they are not plain. Add the headings {expected}"]
            )
    elif missing:
        spare_ones = f" Not understood: {layout.listed(layout.unused)}." if layout.unused else ""
        raise UnclearError(
            [f'no column gives the {each}.{spare_ones} Head one "{each}"' for each in missing]
        )
    elif COUNT in schema.columns and COUNT not in layout.places:
        unheaded = [
            place
            for place in _fitting(schema, layout, COUNT, sample)
            if not layout.header[place].text
            and not _numbers_rows(sample, place)
            and not 0 < layout.header.width <= place
        ]
        if unheaded:
            problem = f"{layout.listed(unheaded)} holds numbers and has no heading. Give it one"
            raise UnclearError([f'{problem}: "{COUNT}" if they are copies'], serious=True)
