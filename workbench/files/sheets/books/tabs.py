"""Reads any sheet by what it holds, whatever its name ends in."""

import io
import zipfile
import zlib
from collections.abc import Collection
from xml.parsers import expat

from workbench.errors import WorkbenchError

from ...atomic import FilePath, as_path
from ...formats import reading
from ...text import MEGABYTE, read_bytes
from ..questions import Inquiry
from . import ods, xlsx
from .cells import Book, words
from .delimited import read_delimited
from .package import Package

MAX_SHEET = 20 * MEGABYTE

_SAVE_AS = "Save it as XLSX, ODS or CSV."
_UNFINISHED = "If it is still being saved, wait. Otherwise save it again from a spreadsheet."
_ARCHIVES = (b"PK\x03\x04", b"PK\x05\x06")
_NOT_SHEETS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or one with a password",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a compressed file",
    b"<?xml": "an XML file",
    b"<!DOCTYPE": "a web page",
    b"<html": "a web page",
    b"{\\rtf": "a word processor's file",
}
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, LookupError, OSError,
    OverflowError, RuntimeError, ValueError,
)  # fmt: skip


def read_tabs(path: FilePath, headings: Collection[str], inquiry: Inquiry) -> Book:
    """The filled cells of a sheet. Column `headings` that it may have help find its separator."""
    with reading(path):
        data = read_bytes(path, MAX_SHEET)
        if not data.strip(b"\0"):
            raise WorkbenchError(f"It has no rows: the file is empty. {_UNFINISHED}")
        for mark, kind in _NOT_SHEETS.items():
            if data.startswith(mark):
                raise WorkbenchError(f"This is {kind}. {_SAVE_AS}")
        if any(mark.startswith(data[:4]) for mark in _ARCHIVES):
            return _read_workbook(data)
        usual = "\t" if as_path(path).suffix.lower() in (".tsv", ".tab") else ","
        return read_delimited(data, {words(heading) for heading in headings}, usual, inquiry)


def _read_workbook(data: bytes) -> Book:
    try:
        if not zipfile.is_zipfile(io.BytesIO(data)):  # An archive's list of parts comes last.
            raise WorkbenchError(f"The workbook is cut off, or only half written. {_UNFINISHED}")
        package = Package(data)
        if workbook := xlsx.workbook_in(package):
            return xlsx.read_xlsx(package, workbook)
        if ods.CONTENT in package:
            return ods.read_ods(package)
    except _DAMAGE:
        raise WorkbenchError(
            "The workbook is damaged or locked. Save it again from a spreadsheet."
        ) from None
    raise WorkbenchError(f"This archive is no workbook that can be read. {_SAVE_AS}")
