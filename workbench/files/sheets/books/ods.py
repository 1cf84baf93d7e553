"""The values in an OpenDocument spreadsheet. A formula gives its saved result."""

import re

from workbench.errors import WorkbenchError

from .cells import (
    LONGEST_CELL,
    MAX_LINES,
    Book,
    SheetCell,
    SheetLine,
    Tab,
    date_cell,
    number_cell,
    text_cell,
)
from .number_formats import shown_number
from .package import MAX_TABS, NOT_WORKED_OUT, Attributes, Package, XmlReader, error_cell

CONTENT = "content.xml"

_CELLS = ("table-cell", "covered-table-cell")
_ASIDES = ("annotation", "frame", "custom-shape", "shapes", "tracked-changes", "dde-links")
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}
_FURTHEST = 2**24
_ERROR = re.compile(r"#[A-Z][A-Z/0]*[!?]|#N/A|#NV|Err:\d+")
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")


def read_ods(package: Package) -> Book:
    content = _Content()
    package.read(CONTENT, content)
    return content.book


class _Content(XmlReader):
    def __init__(self) -> None:
        self.book = Book("an OpenDocument spreadsheet")
        self._style = ""
        self._hidden_styles: set[str] = set()
        self._asides = 0
        """How many comments and drawings are open. Their text is not the cell's."""
        self._row = self._column = 0
        self._row_attributes: Attributes = {}
        self._cell_attributes: Attributes = {}
        self._cells: dict[int, SheetCell] = {}
        self._merged: dict[int, tuple[int, SheetCell]] = {}
        """For a column, the row at which a cell merged downwards ends, and that cell."""
        self._pieces: list[str] = []
        self._in_paragraph = False

    def start(self, tag: str, attributes: Attributes) -> None:
        self._asides += tag in _ASIDES
        if self._asides:
            return
        if tag in _CELLS:
            self._cell_attributes, self._pieces = attributes, []
        elif tag == "p":
            self._in_paragraph = True
            self._pieces.append("\n")
        elif tag in _SPACES:
            times = min(_count(attributes, "c"), LONGEST_CELL + 1)
            self.book.spend(times // 8)  # A few bytes can stand for any number of spaces.
            self._pieces.append(_SPACES[tag] * times)
        elif tag == "table-row":
            self._row_attributes, self._cells, self._column = attributes, {}, 0
        elif tag == "table":
            self._begin_tab(attributes)
        elif tag == "style":
            self._style = attributes.get("name", "")
        elif tag == "table-properties" and attributes.get("display") == "false":
            self._hidden_styles.add(self._style)

    def text(self, text: str) -> None:
        if self._in_paragraph and not self._asides:
            self._pieces.append(text)

    def end(self, tag: str) -> None:
        if self._asides:
            self._asides -= tag in _ASIDES
        elif tag == "p":
            self._in_paragraph = False
        elif tag in _CELLS:
            self._end_cell(covered=tag != "table-cell")
        elif tag == "table-row":
            self._end_row()

    def _begin_tab(self, attributes: Attributes) -> None:
        if len(self.book.tabs) == MAX_TABS:
            raise WorkbenchError(f"The workbook has more than {MAX_TABS} tabs.")
        hidden = attributes.get("style-name") in self._hidden_styles
        self.book.tabs.append(Tab(attributes.get("name", "Sheet")[:100], hidden=hidden))
        self._row, self._merged = 0, {}

    def _end_cell(self, covered: bool) -> None:
        attributes = self._cell_attributes
        columns = range(self._column, self._column + _count(attributes, "number-columns-repeated"))
        self._column = columns.stop
        if self.book.tabs[-1].full:
            return
        if covered:
            self.book.spend(len(columns))
            for column in columns:
                if column in self._merged and self._row < self._merged[column][0]:
                    self._cells[column] = self._merged[column][1]
        elif (cell := _value(attributes, "".join(self._pieces))).text:
            self.book.spend(len(columns))
            self._cells.update(dict.fromkeys(columns, cell))
            if (rows := _count(attributes, "number-rows-spanned")) > 1:
                self._merged[columns.start] = self._row + rows, cell

    def _end_row(self) -> None:
        repeats = _count(self._row_attributes, "number-rows-repeated")
        if self._cells:
            kept = min(repeats, MAX_LINES - len(self.book.tabs[-1].lines))
            self.book.spend(len(self._cells) * (kept - 1))
            hidden = self._row_attributes.get("visibility", "visible") != "visible"
            self.book.tabs[-1].lines += [
                SheetLine(self._row + repeat + 1, self._cells, hidden=hidden)
                for repeat in range(kept)
            ]
        self._row += repeats


def _count(attributes: Attributes, name: str) -> int:
    return min(max(1, int(attributes.get(name, "1"))), _FURTHEST)


def _value(attributes: Attributes, paragraphs: str) -> SheetCell:
    kind, shown = attributes.get("value-type", ""), text_cell(paragraphs.removeprefix("\n"))
    if kind == "error" or ("formula" in attributes and _ERROR.fullmatch(shown.text)):
        return error_cell(shown.text)
    if kind == "boolean":  # The shown word may be in any language.
        return SheetCell("TRUE" if attributes.get("boolean-value") == "true" else "FALSE")
    if held := _held(kind, attributes):
        return held._replace(text=shown.text) if shown.text.strip("#") else held
    if "formula" in attributes and kind != "string" and not paragraphs:
        return NOT_WORKED_OUT
    return shown if shown.text else text_cell(attributes.get("string-value", ""))


def _held(kind: str, attributes: Attributes) -> SheetCell | None:
    """A number, a date or a time, with a text for the case that its format shows none."""
    if kind in ("float", "percentage", "currency") and "value" in attributes:
        return number_cell(attributes["value"])
    if kind == "date":
        return date_cell(attributes.get("date-value", ""))
    if kind == "time" and (found := _DURATION.fullmatch(attributes.get("time-value", ""))):
        days, hours, minutes, seconds = (float(part or 0) for part in found.groups()[1:])
        days += (hours + minutes / 60 + seconds / 3600) / 24
        return shown_number(-days if found[1] else days, "[h]:mm:ss")
    return None
