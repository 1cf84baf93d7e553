"""What a cell means in a card's column, where that may take a question."""

import contextlib
import functools
import re

from ..books.cells import BLANK, SheetCell, SheetLine
from ..books.numbers import number
from ..questions import Inquiry
from ..reader.parts import NAME, SheetPart, excerpt
from .schema import COUNT, Schema, without_times

_DASH = re.compile("[-–—−]{1,3}")
_ABBREVIATION = re.compile(r"\w|\w+\.")


def fits(schema: Schema, column: str, cell: SheetCell) -> bool:
    """Whether a filled cell has a meaning in a column, or may be given one by an answer."""
    if not schema.value(column, cell)[1]:
        return bool(cell.text)
    return _is_dash(schema, column, cell) or bool(schema.options_begun(column, cell.text))


def is_free(schema: Schema, column: str) -> bool:
    return not schema.value(column, SheetCell("Any words at all"))[1]


def is_idle(schema: Schema, column: str, cell: SheetCell) -> bool:
    """Whether it holds what a template's empty row might: a dash, a nought or the default."""
    value = schema.value(column, cell)[0]
    return bool(_DASH.fullmatch(cell.text)) or value in (0, schema.default(column))


class CellReader:
    def __init__(self, schema: Schema, part: SheetPart, inquiry: Inquiry) -> None:
        self.schema, self.part, self.inquiry = schema, part, inquiry

    def meant(self, line: SheetLine, column: str) -> SheetCell:
        """The cell, with whatever is doubtful about it settled."""
        schema, cell = self.schema, self.part.cell(line, column)
        if not cell.text and column in self._once_for_a_group:
            return self._group_of(line, column)
        if not cell.text or cell.fault:
            return cell
        if cell.text.casefold() == "x" and schema.columns[column].kind == "bool":
            ticked = any(self.part.cell(x, column).text in ("✓", "✔") for x in self.part.sample)
            doubt, options = "Beside ticks, what does it mean?", {"no": "No", "yes": "Yes"}
            key = f"x for {column}"
            return SheetCell(self._ask(line, column, key, doubt, options)) if ticked else cell
        if _is_dash(schema, column, cell):
            return self._dash(line, column)
        if schema.is_number(column):
            with contextlib.suppress(ValueError):
                return self._number(line, column, without_times(cell) if column == COUNT else cell)
        if begun := schema.options_begun(column, cell.text):
            return SheetCell(self._option(line, column, begun))
        return cell

    @functools.cached_property
    def _once_for_a_group(self) -> list[str]:
        """The columns of kinds in which each may be written only in the first row of its group."""
        part, found = self.part, []
        for column, places in part.places.items():
            kind = self.schema.columns[column].kind
            if kind == "choice" or (kind == "text" and places < part.places[NAME]):
                texts = [part.cell(row, column).text for row in part.rows]
                written = list(filter(None, texts))
                found += [column] if texts[0] and 1 < len(set(written)) == len(written) else []
        return found

    def _group_of(self, line: SheetLine, column: str) -> SheetCell:
        above = (self.part.cell(x, column) for x in self.part.rows if x.number < line.number)
        last = [cell for cell in above if cell.text][-1]
        text = f"{whose(self.schema, self.part, line, column)} is blank. What does a blank mean?"
        options = {"default": "The usual one", "above": "The same as above"}
        return last if self.inquiry.ask(f"blank {column}", text, options) == "above" else BLANK

    def _dash(self, line: SheetLine, column: str) -> SheetCell:
        """It stands for a blank and for nought alike, and they may differ."""
        schema, default = self.schema, self.schema.default(column)
        nought = SheetCell("0")
        if not schema.is_number(column) or default == 0 or schema.value(column, nought)[1]:
            return BLANK
        if column in schema.required:
            return nought
        options = {"0": "0", "blank": f"The usual {default}"}
        answer = self._ask(line, column, f"dash for {column}", "What does a dash mean?", options)
        return nought if answer == "0" else BLANK

    def _number(self, line: SheetLine, column: str, cell: SheetCell) -> SheetCell:
        setting, value = self.schema.columns[column], number(cell, self.inquiry)
        if setting.kind == "int" and cell.value is None and "/" in cell.text:
            return cell._replace(fault="it must be one whole number")
        in_percent = setting.kind == "int" or re.search("%|per ?cent", setting.title.casefold())
        if "%" in cell.text and in_percent:
            hundredfold = round(100 * value, 9)
            options = {"whole": f"As {hundredfold:g}", "fraction": f"As {value:g}"}
            answer = self._ask(line, column, f"percent in {column}", "How is it read?", options)
            value = hundredfold if answer == "whole" else value
        return SheetCell(cell.text, value)

    def _option(self, line: SheetLine, column: str, begun: list[str]) -> str:
        """ "L" or "Land." is short for "landmark". "Land" may be a kind that the game lacks."""
        schema, part, text = self.schema, self.part, self.part.cell(line, column).text

        def shortens(other: SheetLine) -> bool:
            written, card = part.cell(other, column).text, schema.known(part.cell(other, NAME).text)
            if written == text and card and schema.rows[card][column] == begun[0]:
                return True
            return bool(_ABBREVIATION.fullmatch(written) and schema.options_begun(column, written))

        key = f"{column} {excerpt(text)}"
        if known := self.inquiry.questions.get(key):
            return known.answer
        sure = len(begun) == 1 and any(map(shortens, part.rows))
        others = {str(option): str(option) for option in schema.columns[column].options}
        doubt = "The game has none such. Which is meant?"
        return self._ask(line, column, key, doubt, {x: x for x in begun}, sure, others)

    def _ask(
        self,
        line: SheetLine,
        column: str,
        key: str,
        doubt: str,
        options: dict[str, str],
        sure: bool = False,
        others: dict[str, str] | None = None,
    ) -> str:
        said = f"{stated(self.schema, self.part, line, column)}."
        return self.inquiry.ask(key, said if sure else f"{said} {doubt}", options, sure, others)


def whose(schema: Schema, part: SheetPart, line: SheetLine, column: str) -> str:
    name, title = excerpt(part.cell(line, NAME).text, 60), schema.columns[column].title.lower()
    return f"{name}'s {title}" if name and column != NAME else f"the {title}"


def stated(schema: Schema, part: SheetPart, line: SheetLine, column: str) -> str:
    return f'{whose(schema, part, line, column)} is "{excerpt(part.cell(line, column).text, 60)}"'


def _is_dash(schema: Schema, column: str, cell: SheetCell) -> bool:
    """A dash is itself wherever it can be: as a text, or as an option."""
    return bool(_DASH.fullmatch(cell.text) and schema.value(column, cell)[1])
