"""Replaces one of a game's tables with the rows of a sheet."""

import dataclasses
from collections.abc import Sequence
from typing import Self

import htpy as h

from workbench.documents.html import for_notebook
from workbench.engine.rulesets.ruleset import Change, RuleSet
from workbench.errors import WorkbenchError
from workbench.kit import listed, plural

from ...atomic import FilePath
from ...changes import described
from ..books.cells import Book, SheetCell, SheetLine, loose
from ..questions import Inquiry
from ..reader.lines import REMARK
from ..reader.parts import MAX_COLUMNS, NAME, SheetPart
from ..reader.reading import Answers, SheetSource, split_tab
from ..reader.subject import Aside, Candidates, Findings, Subject, Sure
from .asides import name_alone, without_name
from .contents import ColumnFinder
from .headings import Headings
from .rows import table_of
from .schema import COUNT, Schema, tables
from .values import fits


@dataclasses.dataclass(frozen=True, repr=False)
class CardImport:
    """A sheet that has been read. Nothing has changed until you use its `rules`."""

    rules: RuleSet
    table: str
    account: list[str]
    """How the file was read: its kind, tabs, columns and card count, and all that was skipped."""
    changes: list[Change]

    @property
    def size(self) -> str:
        rows, title = self.rules[self.table], self.rules.setting(self.table).title
        copies = sum(row.get(COUNT, 1) for row in rows.values())
        return f"{title}: {plural(len(rows), 'row')}, {copies:,} with their copies."

    def __str__(self) -> str:
        changes = [f"  {change}" for change in described(self.changes)]
        summary = f"{plural(len(changes), 'change')}:" if changes else "No value changes."
        return "\n".join([*self.account, summary, *changes])

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return for_notebook(h.pre[str(self)])


def read_cards(
    rules: RuleSet, path: FilePath, table: str = "", tab: str = "", answers: Answers | None = None
) -> CardImport:
    """Replace a table, by default the cards, with the rows of a CSV, TSV, XLSX or ODS file.

    `tab` names the tabs to read, with commas between them, or is "*" for all. A path can carry it
    too: "deck.xlsx#Draft 2". Whatever is wrong is refused, all problems at once. So is whatever
    could be read in two ways, with a question. `answers` settles those, and is remembered.
    """
    reading = SheetSource(CardTable(rules, table), *split_tab(path, tab)).read(answers)
    read = reading.taken()
    return dataclasses.replace(read, account=[*reading.account, read.size])


class CardTable(Subject[CardImport]):
    most_rows = 5_000
    """Far more than any game's table takes, since a sheet may repeat a row for each copy."""

    def __init__(self, rules: RuleSet, table: str = "") -> None:
        self.rules, self.schema, self._was_named = rules, Schema(rules, table), bool(table)
        self.headings = Headings(self.schema)
        self.noun = "a card" if self.schema.key == rules.game.cards else "a row"
        self.key = f"tables of {rules.game.name}"
        self.required, self.spellings = self.schema.required, self.headings.spellings

    def suited(self, book: Book, inquiry: Inquiry) -> Self:
        """The cards, unless the sheet has none of their headings and has another table's."""
        if self._was_named or len(keys := tables(self.rules)) < 2:
            return self
        lines = [line for tab in book.tabs for line in tab.lines[:20]]
        subjects = {key: type(self)(self.rules, key) for key in keys}

        def match(key: str) -> tuple[bool, int]:
            subject = subjects[key]
            cells = ([*line.cells.values()][:MAX_COLUMNS] for line in lines)
            found = [{subject.named(cell.text) for cell in row} - {""} for row in cells]
            most = max((len(x) for x in found if x >= set(subject.required)), default=0)
            whole = most == len(subject.schema.columns) and key == self.schema.key
            return whole, most if most > 1 else 0

        options = {key: keys[key].title for key in sorted(keys, key=match, reverse=True)}
        return subjects[inquiry.ask("table", "Table that it replaces", options, sure=True)]

    def fields(self, part: SheetPart) -> dict[str, str]:
        return {column: setting.title for column, setting in self.schema.columns.items()}

    def named(self, heading: str) -> str:
        return found[0] if (found := self.headings.plain(heading)) else ""

    def headed(self, part: SheetPart, place: int) -> tuple[str, Sure] | None:
        return self.headings.meaning(part.heading(place))

    def candidates(self, part: SheetPart, field: str, free: Sequence[int]) -> Candidates:
        return ColumnFinder(self.schema, self.headings, part).candidates(field, free)

    def fits(self, field: str, cell: SheetCell) -> bool:
        return fits(self.schema, field, cell)

    def spreads(self, field: str) -> bool:
        return field != NAME and self.schema.columns[field].kind == "text"

    def knows(self, name: str) -> bool:
        return bool(self.schema.known(name))

    def aside(self, part: SheetPart, line: SheetLine, apart: bool) -> Aside | None:
        if not part.cell(line, NAME).text:
            return without_name(self.schema, part, line, apart)
        if part.cell(line, NAME).text.endswith(":") and part.given(line):
            return Aside(REMARK, sure=False)
        bare = len(part.places) > 1 and not part.given(line)
        return name_alone(self.schema, part, line, apart) if bare else None

    def belong_together(self, tabs: Sequence[Sequence[SheetPart]]) -> bool:
        """If each holds a present card, and no name repeats."""
        decks = [
            {loose(part.cell(x, NAME).text) for part in tab for x in part.lines if part.given(x)}
            for tab in tabs
        ]
        names = [name for deck in decks for name in deck if name and name != "total"]
        return len(set(names)) == len(names) and all(any(map(self.knows, x)) for x in decks)

    def gather(self, parts: Sequence[SheetPart], findings: Findings) -> CardImport | None:
        schema = self.schema
        rows = table_of(schema, parts, findings)
        if findings.problems or findings.inquiry.is_open:
            return None
        try:
            if not rows:
                raise WorkbenchError(
                    f"It has no rows. The columns are: {', '.join(schema.columns)}"
                )
            if len(rows) > schema.most_rows:
                raise WorkbenchError(
                    f"It has {len(rows):,} rows. The limit is {schema.most_rows:,}"
                )
            new = self.rules.tweak({schema.key: rows})
        except WorkbenchError as error:
            findings.refuse_all(str(error))
            return None
        lacking = [x for x in schema.columns if any(x not in part.places for part in parts)]
        if kept := [x for x in lacking if x != COUNT]:
            usual = "and new rows get the usual ones"
            findings.note(f"No column gives the {listed(kept)}. Rows keep their values, {usual}.")
        if COUNT in lacking:
            findings.note(f"No column gives the copies, so each row has {schema.default(COUNT)}.")
        return CardImport(new, schema.key, [], new.changes(self.rules))
