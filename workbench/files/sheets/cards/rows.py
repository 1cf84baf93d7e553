"""Makes a table of the rows that were read."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import Any

from workbench.engine.rulesets.renames import successors

from ..books.cells import SheetCell, SheetLine, loose
from ..reader.parts import NAME, SheetPart, excerpt
from ..reader.subject import Findings
from .schema import COUNT, Schema
from .values import CellReader, fits, is_free, stated, whose

Rows = dict[str, dict[str, Any]]
_LOOK_AHEAD = 200


@dataclasses.dataclass
class CardRow:
    part: SheetPart
    line: SheetLine
    name: str
    cells: dict[str, Any]


def table_of(schema: Schema, parts: Sequence[SheetPart], findings: Findings) -> Rows:
    firsts: dict[str, CardRow] = {}
    rows: Rows = {}
    for card in _cards(schema, parts, findings):
        first = firsts.setdefault(card.name if card.name in schema.rows else loose(card.name), card)
        uncounted = COUNT in schema.columns and COUNT not in card.part.places
        if first is card:
            rows[card.name] = dict(card.cells)
        elif uncounted and card.cells == first.cells:
            rows[first.name][COUNT] = rows[first.name].get(COUNT, 1) + 1
            findings.note("Repeated rows count as copies", first.name)
        else:
            place = first.part.tab.place(first.line.number)
            twice = f'"{card.name}" is also in {place}. Rename one, or keep one row'
            findings.refuse(card.part, card.line, twice)
    usual = {x: schema.default(x) for x in schema.columns if x not in schema.required}
    names = list(successors(schema.rows, {x: usual | rows[x] for x in rows}).values())
    if COUNT in schema.columns and len(names) == len(rows) == len(schema.rows):
        return {name: rows[name] for name in names}  # A sorted deck is the same deck.
    return rows


def _cards(schema: Schema, parts: Sequence[SheetPart], findings: Findings) -> Iterator[CardRow]:
    for part in parts:
        reader = CellReader(schema, part, findings.inquiry)
        for line in part.rows:
            with findings.inquiry.about(part.tab.place(line.number)):
                card = _card(reader, line, findings)
            if card:
                yield card


def _card(reader: CellReader, line: SheetLine, findings: Findings) -> CardRow | None:
    schema, part, written = reader.schema, reader.part, reader.part.cell(line, NAME).text
    name, known, count = excerpt(written, 60), schema.known(written), reader.meant(line, COUNT)
    # A row of no copies is a cut idea, unless the table has it now or begins with it.
    if count.text and not (schema.is_source or known) and schema.value(COUNT, count)[0] == 0:
        findings.skip(part, line, "a new card with no copies")
        return None
    if not written:
        text = "the name is missing."
        findings.inquiry.ask("rows with no name", text, {"skip": "Skip all rows with no name"})
        findings.skip(part, line, "a row with no name")
        return None
    _ask_about_quotes(schema, part, line, findings)
    cells, problems = {}, []
    for column in schema.columns:
        if (cell := reader.meant(line, column)).text:
            cells[column], reason = schema.value(column, cell)
            problems += [f"{stated(schema, part, line, column)}: {reason}"] if reason else []
        elif column in schema.required:
            problems.append(f"{whose(schema, part, line, column)} is missing")
        elif known and column not in (COUNT, *part.places):
            cells[column] = schema.rows[known][column]
    if problems and not part.given(line):
        problems = [f'"{name}" has only a name. Fill its row in, or begin it with # to skip it']
    problems = problems or [f"{name}: {reason}" for reason in schema.problems(cells)]
    for problem in problems:
        findings.refuse(part, line, problem)
    if problems:
        return None
    for column, value in cells.items():
        text = part.cell(line, column).text
        if text and is_free(schema, column) and value not in (text, " ".join(text.split())):
            findings.note("Spelt as the present table spells it", f'"{excerpt(text)}"')
    return CardRow(part, line, cells.pop(NAME), cells)


def _ask_about_quotes(schema: Schema, part: SheetPart, line: SheetLine, findings: Findings) -> None:
    """A quote left open runs on to the next quote, and takes the rows between into one cell."""
    separator = part.tab.separator
    for cell in line.cells.values() if separator else ():
        for text in cell.text.split("\n")[1:_LOOK_AHEAD]:
            texts = text.split(separator)[:_LOOK_AHEAD]
            inner = SheetLine(0, {at: SheetCell(x.strip(' "')) for at, x in enumerate(texts)})
            given = {x: it for x, it in part.given(inner).items() if not is_free(schema, x)}
            enough = len(given) > (not schema.known(part.cell(inner, NAME).text))
            if enough and all(fits(schema, column, it) for column, it in given.items()):
                doubt = (
                    'a quote (") may be left open, since its cell '
                    f'holds what looks like another row: "{excerpt(text)}".'
                )
                key = f"quote of {excerpt(part.cell(line, NAME).text)}"
                findings.inquiry.ask(key, doubt, {"keep": "It is all one cell"})
