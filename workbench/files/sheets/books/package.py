"""The zipped XML that XLSX and ODS files are, streamed within limits.

Spreadsheet libraries lay a tab out as a full rectangle, so one stray cell in the far corner takes
all of a computer's memory. They also give an error, or a formula that was never worked out, as an
empty cell, which would read as "one copy". So the few parts that hold values are read here.
"""

import io
import zipfile
from xml.parsers import expat

from workbench.errors import WorkbenchError

from ...text import MEGABYTE
from .cells import SheetCell

MAX_INFLATED = 64 * MEGABYTE
MAX_TABS = 500
NOT_WORKED_OUT = SheetCell(
    "=…", fault="it is a formula with no result. Open the file in a spreadsheet and save it again"
)

Attributes = dict[str, str]

_MAX_PARTS = 10_000
_MAX_TAGS = 4_000_000
_MAX_DEPTH = 100
_LONGEST_TAG = MEGABYTE


def error_cell(shown: str) -> SheetCell:
    return SheetCell(shown[:40] or "#ERROR", fault="its formula has an error")


class XmlReader:
    """Gets the elements of one part. Tags and attributes come without their prefixes."""

    finished = False
    """Set it to leave the rest of the part unread."""

    def start(self, tag: str, attributes: Attributes) -> None:
        pass

    def end(self, tag: str) -> None:
        pass

    def text(self, text: str) -> None:
        pass


class Package:
    def __init__(self, data: bytes) -> None:
        if data.count(b"PK\x01\x02") > _MAX_PARTS:
            raise WorkbenchError(f"The workbook has more than {_MAX_PARTS:,} parts.")
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {i.filename.replace("\\", "/").lower(): i for i in self._zip.infolist()}
        self._allowance, self._tags = MAX_INFLATED, 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def read(self, name: str, reader: XmlReader) -> None:
        part = self._parts[name.lower()]
        # The zip module inflates no more of a deflated part than its stated size.
        self._allowance -= part.file_size
        if self._allowance < 0:
            raise WorkbenchError(
                f"The workbook inflates to more than {MAX_INFLATED // MEGABYTE} MB, which is the "
                "limit. Save the table by itself."
            )
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("no spreadsheet packs its parts this way")
        parser, fed = _parser(reader), 0
        with self._zip.open(part) as stream:
            while chunk := stream.read(MEGABYTE // 4):
                self._tags += chunk.count(b"<")
                if self._tags > _MAX_TAGS:
                    raise WorkbenchError(
                        "The workbook has millions of cells, most of them perhaps only formatted. "
                        "Save the table by itself, or as CSV."
                    )
                parser.Parse(chunk)
                if reader.finished:
                    return
                fed += len(chunk)
                if fed - parser.CurrentByteIndex > _LONGEST_TAG:
                    raise ValueError("a tag never ends")
        parser.Parse(b"", True)


def _parser(reader: XmlReader) -> expat.XMLParserType:
    depth = 0

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal depth
        depth += 1
        if depth > _MAX_DEPTH:
            raise WorkbenchError(f"The workbook is nested more than {_MAX_DEPTH} levels deep.")
        reader.start(
            tag.rpartition(":")[2], {key.rpartition(":")[2]: x for key, x in attributes.items()}
        )

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        reader.end(tag.rpartition(":")[2])

    def refuse_entities(*_: object) -> None:
        raise ValueError("entities can inflate without limit")

    parser = expat.ParserCreate(intern=None)
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = reader.text
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse_entities
    return parser
