"""The values in an Excel workbook. Nothing in it is run: a formula gives its saved result."""

import bisect
import posixpath
import re
import urllib.parse
from collections.abc import Iterator
from typing import NamedTuple

from workbench.errors import WorkbenchError

from .cells import Book, SheetCell, SheetLine, Tab, number_cell, text_cell
from .number_formats import BUILT_IN, GENERAL, LONGEST_FORMAT, shown_date, shown_number, shown_text
from .package import MAX_TABS, NOT_WORKED_OUT, Attributes, Package, XmlReader, error_cell

_USUAL_WORKBOOK = "xl/workbook.xml"
_YES = ("1", "true")
_MAX_LISTED = 100_000


def workbook_in(package: Package) -> str:
    """The part that lists the tabs, or "" if this is another kind of archive."""
    named = [part for _, kind, part in _links(package, "") if kind == "officeDocument"]
    for part in (*named, _USUAL_WORKBOOK):
        # Word's and PowerPoint's files name their main part in the same way.
        if part in package and not re.match(r"word/|ppt/|.*\.bin$", part):
            return part
    return ""


def read_xlsx(package: Package, main: str) -> Book:
    book, workbook = Book("an Excel workbook"), _Listing("sheet", "calcPr", "workbookPr")
    package.read(main, workbook)
    if len(workbook.found["sheet"]) > MAX_TABS:
        raise WorkbenchError(f"The workbook has more than {MAX_TABS} tabs.")
    parts, strings, styles = {}, _Strings(book), _Styles()
    shared: dict[str, XmlReader] = {"sharedStrings": strings, "styles": styles}
    for name, kind, part in _links(package, main):
        if kind == "worksheet":
            parts[name] = part
        elif kind in shared and part in package:
            package.read(part, shared.pop(kind))
    if not parts:
        raise ValueError("it names no tabs")
    # Programs that write formulas without working them out store 0, and ask for this.
    stale = any(found.get("fullCalcOnLoad") in _YES for found in workbook.found["calcPr"])
    from_1904 = any(found.get("date1904") in _YES for found in workbook.found["workbookPr"])
    common = _Common(strings.cells, styles.codes, stale, from_1904)
    for sheet in workbook.found["sheet"]:
        if sheet["id"] in parts:
            tab = Tab(sheet["name"][:100], hidden=sheet.get("state", "visible") != "visible")
            book.tabs.append(tab)
            package.read(parts[sheet["id"]], _Sheet(book, tab, common))
    return book


def _links(package: Package, part: str) -> Iterator[tuple[str, str, str]]:
    """The id, the kind and the name of each part that a part, or the package itself, refers to."""
    (folder, name), links = posixpath.split(part), _Listing("Relationship")
    if (listing := posixpath.join(folder, "_rels", f"{name}.rels")) in package:
        package.read(listing, links)
    for link in links.found["Relationship"]:
        target = posixpath.join("/", folder, link["Target"].replace("\\", "/"))
        target = posixpath.normpath(target).lstrip("/")
        found = target if target in package else urllib.parse.unquote(target)
        yield link.get("Id", ""), link["Type"].rpartition("/")[2], found


class _Common(NamedTuple):
    """What all the tabs of a workbook share."""

    strings: list[SheetCell]
    codes: dict[str, str]
    stale: bool
    from_1904: bool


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
        self.codes: dict[str, str] = {}
        """The number format of each cell style."""
        self._formats = {str(number): code for number, code in BUILT_IN.items()}
        self._in_cell_styles = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "numFmt" and len(self._formats) < _MAX_LISTED:
            code = attributes.get("formatCode", "")[:LONGEST_FORMAT]
            self._formats[attributes["numFmtId"]] = _unescaped(code)
        elif tag == "cellXfs":
            self._in_cell_styles = True
        elif tag == "xf" and self._in_cell_styles and len(self.codes) < _MAX_LISTED:
            code = self._formats.get(attributes.get("numFmtId", ""), "")
            self.codes[str(len(self.codes))] = code or GENERAL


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
        return _unescaped(text)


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
    def __init__(self, book: Book, tab: Tab, common: _Common) -> None:
        super().__init__()
        self._book, self._tab, self._common, self._formula = book, tab, common, False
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
        elif tag == "is":  # Some programs write the text as a value too.
            self._cell["t"], self._pieces = "inlineStr", []
        elif tag == "v" and self._pieces:
            pass
        elif tag == "mergeCell" and ":" in attributes["ref"]:
            self._merge(*map(_address, attributes["ref"].split(":")))
        else:
            super().start(tag, attributes)

    def end(self, tag: str) -> None:
        super().end(tag)
        if tag == "c" and (self._pieces or self._formula):
            code = self._common.codes.get(self._cell.get("s", "0"), GENERAL)
            if (cell := self._value(self.taken(), code)).text:
                self._book.spend(1 + len(code) // 64)  # A long format makes a long text.
                self._line.cells[self._column] = cell
        elif tag == "row" and self._line.cells:
            self._tab.lines.append(self._line)
            self.finished = self._tab.full

    def _value(self, stored: str, code: str) -> SheetCell:
        kind, common = self._cell.get("t", "n"), self._common
        if kind in ("str", "inlineStr"):
            return shown_text(text_cell(stored), code)
        if self._formula and (not stored or (common.stale and stored == "0")):
            return NOT_WORKED_OUT
        if kind == "s":
            return shown_text(common.strings[int(stored)], code)
        if kind == "e":
            return error_cell(stored)
        if kind == "b":
            return SheetCell("TRUE" if stored in _YES else "FALSE")
        if kind == "d":
            return shown_date(stored.strip(), code)
        cell = number_cell(stored)
        if code == GENERAL or not isinstance(cell.value, float):
            return cell
        return shown_number(cell.value, code, common.from_1904)

    def _merge(self, first: tuple[int, int], last: tuple[int, int]) -> None:
        """A cell merged down over several rows speaks for each of them."""
        lines, column = self._tab.lines, first[1]
        top, bottom = (bisect.bisect(lines, n, key=lambda x: x.number) for n in (first[0], last[0]))
        self._book.spend(max(1, bottom - top))
        if top and lines[top - 1].number == first[0] and column in lines[top - 1].cells:
            for line in lines[top:bottom]:
                line.cells[column] = lines[top - 1].cells[column]


def _unescaped(text: str) -> str:
    """What XML cannot hold is written as _x000D_, and an emoji sometimes as two of those."""
    if "_x" not in text:
        return text
    text = re.sub("_x([0-9A-Fa-f]{4})_", lambda found: chr(int(found[1], 16)), text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _address(reference: str) -> tuple[int, int]:
    """The row, from 1, and the column, from 0, of "B7"."""
    name, column = reference.rstrip("0123456789"), 0
    if not (name.isalpha() and name.isascii() and len(name) <= len("XFD")):
        raise ValueError("no cell has this address")
    for letter in name.upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(reference[len(name) :]), column - 1
