"""The values in an Excel workbook. Nothing in it is run: a formula gives its saved result."""

import bisect
import posixpath
import re

from workbench.errors import WorkbenchError

from .cells import Book, SheetCell, SheetLine, Tab, number_cell, text_cell
from .package import DATE, MAX_TABS, NOT_WORKED_OUT, Attributes, Package, XmlReader, error_cell

WORKBOOK = "xl/workbook.xml"

_YES = ("1", "true")
_DATE_FORMATS = {str(number) for number in (*range(14, 23), *range(27, 37), *range(45, 48))}
_MAX_LISTED = 100_000


def read_xlsx(package: Package) -> Book:
    book = Book("an Excel workbook")
    workbook, links = _Listing("sheet", "calcPr"), _Listing("Relationship")
    package.read(WORKBOOK, workbook)
    package.read("xl/_rels/workbook.xml.rels", links)
    if len(workbook.found["sheet"]) > MAX_TABS:
        raise WorkbenchError(f"The workbook has more than {MAX_TABS} tabs.")
    parts, strings, styles = {}, _Strings(book), _Styles()
    shared: dict[str, XmlReader] = {"sharedStrings": strings, "styles": styles}
    for link in links.found["Relationship"]:
        kind = link["Type"].rpartition("/")[2]
        part = posixpath.normpath(posixpath.join("/xl", link["Target"]))[1:]
        if kind == "worksheet":
            parts[link["Id"]] = part
        elif kind in shared and part in package:
            package.read(part, shared.pop(kind))
    # Programs that write formulas without working them out store 0, and ask for this.
    stale = any(found.get("fullCalcOnLoad") in _YES for found in workbook.found["calcPr"])
    for sheet in workbook.found["sheet"]:
        if sheet["id"] in parts:
            tab = Tab(sheet["name"][:100], hidden=sheet.get("state", "visible") != "visible")
            book.tabs.append(tab)
            package.read(parts[sheet["id"]], _Sheet(book, tab, strings.cells, styles.dates, stale))
    return book


class _Listing(XmlReader):
    def __init__(self, *tags: str) -> None:
        self.found: dict[str, list[Attributes]] = {tag: [] for tag in tags}

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag in self.found:
            self.found[tag].append(attributes)
            if len(self.found[tag]) > _MAX_LISTED:
                raise ValueError(f"too many {tag}")


class _Styles(XmlReader):
    def __init__(self) -> None:
        self.dates: set[str] = set()
        """The cell styles that show a number as a date."""
        self._formats, self._next = set(_DATE_FORMATS), -1

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "numFmt":
            code = re.sub(r'"[^"]*"|\[[^]]*]|[\\_*].', "", attributes.get("formatCode", "")[:255])
            if re.search("[dmyh]", code, re.I):
                self._formats.add(attributes["numFmtId"])
        elif tag == "cellXfs":
            self._next = 0
        elif tag == "xf" and 0 <= self._next < _MAX_LISTED:
            if attributes.get("numFmtId") in self._formats:
                self.dates.add(str(self._next))
            self._next += 1


class _Text(XmlReader):
    """Gathers a value, or the runs of a text without its phonetic guides."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._inside = self._phonetic = False

    def start(self, tag: str, attributes: Attributes) -> None:
        self._phonetic |= tag == "rPh"
        self._inside = tag in ("t", "v") and not self._phonetic

    def end(self, tag: str) -> None:
        self._phonetic &= tag != "rPh"
        self._inside = False

    def text(self, text: str) -> None:
        if self._inside:
            self._pieces.append(text)

    def taken(self) -> str:
        text, self._pieces = "".join(self._pieces), []
        return re.sub("_x(00[0-9A-Fa-f]{2})_", lambda found: chr(int(found[1], 16)), text)


class _Strings(_Text):
    def __init__(self, book: Book) -> None:
        super().__init__()
        self._book = book
        self.cells: list[SheetCell] = []

    def end(self, tag: str) -> None:
        super().end(tag)
        if tag == "si":
            self._book.spend(1)
            self.cells.append(text_cell(self.taken()))


class _Sheet(_Text):
    def __init__(
        self, book: Book, tab: Tab, strings: list[SheetCell], dates: set[str], stale: bool
    ) -> None:
        super().__init__()
        self._book, self._tab, self._strings, self._dates = book, tab, strings, dates
        self._stale, self._formula = stale, False
        self._line, self._column = SheetLine(0, {}), -1
        self._cell: Attributes = {}

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self._cell, self._formula, self._pieces = attributes, False, []
            self._column = _address(attributes["r"])[1] if "r" in attributes else self._column + 1
        elif tag == "row":
            number = int(attributes.get("r") or self._line.number + 1)
            if not self._line.number < number < 2**31:
                raise ValueError("rows are out of order")
            self._line = SheetLine(number, {}, hidden=attributes.get("hidden") in _YES)
            self._column = -1
        elif tag == "f":
            self._formula = True
        elif tag == "mergeCell" and ":" in attributes["ref"]:
            self._merge(*map(_address, attributes["ref"].split(":")))
        else:
            super().start(tag, attributes)

    def end(self, tag: str) -> None:
        super().end(tag)
        if tag == "c" and (self._pieces or self._formula):
            if (cell := self._value(self.taken())).text:
                self._book.spend(1)
                self._line.cells[self._column] = cell
        elif tag == "row" and self._line.cells:
            self._tab.lines.append(self._line)
            self.finished = self._tab.full

    def _value(self, stored: str) -> SheetCell:
        kind = self._cell.get("t", "n")
        if kind in ("str", "inlineStr"):
            return text_cell(stored)
        if self._formula and (not stored or (self._stale and stored == "0")):
            return NOT_WORKED_OUT
        if kind == "s":
            return self._strings[int(stored)]
        if kind == "e":
            return error_cell(stored)
        if kind == "b":
            return SheetCell("true" if stored in _YES else "false")
        if kind == "d" or self._cell.get("s") in self._dates:
            return SheetCell(stored[:40], fault=DATE)
        return number_cell(stored)

    def _merge(self, first: tuple[int, int], last: tuple[int, int]) -> None:
        """A cell merged down over several rows speaks for each of them."""
        lines, column = self._tab.lines, first[1]
        top, bottom = (bisect.bisect(lines, n, key=lambda x: x.number) for n in (first[0], last[0]))
        self._book.spend(max(1, bottom - top))
        if top and lines[top - 1].number == first[0] and column in lines[top - 1].cells:
            for line in lines[top:bottom]:
                line.cells[column] = lines[top - 1].cells[column]


def _address(reference: str) -> tuple[int, int]:
    """The row, from 1, and the column, from 0, of "B7"."""
    name, column = reference.rstrip("0123456789"), 0
    if not (name.isalpha() and name.isascii() and len(name) <= len("XFD")):
        raise ValueError("no cell has this address")
    for letter in name.upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(reference[len(name) :]), column - 1
