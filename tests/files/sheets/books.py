"""Builds workbooks as spreadsheets and scripts write them."""

import io
import re
import zipfile
from xml.sax.saxutils import escape, quoteattr

import xlsxwriter


def xlsx(tabs, finish=lambda book, sheet: None, **options):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True, **options}) as book:
        for name, rows in tabs.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        finish(book, sheet)
    return data.getvalue()


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods_cell(value, attributes=""):
    if value is None or value == "":
        return f"<table:table-cell {attributes}/>"
    kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
    inside = "".join(f"<text:p>{_ods_line(line)}</text:p>" for line in str(value).split("\n"))
    return f'<table:table-cell office:value-type="{kind}" {attributes}>{inside}</table:table-cell>'


def _ods_line(line):
    """As LibreOffice writes it: a space that follows another, or begins the line, is counted."""
    spaced = re.sub("(?:^|(?<= )) +", lambda run: f'<text:s text:c="{len(run[0])}"/>', escape(line))
    return spaced.replace(' text:c="1"', "").replace("\t", "<text:tab/>")


def ods_row(cells, attributes=""):
    """A cell that is already XML is used as it is."""
    made = (cell if str(cell).startswith("<table:") else ods_cell(cell) for cell in cells)
    return f"<table:table-row {attributes}>{''.join(made)}</table:table-row>"


def ods(*rows, prologue=""):
    """One tab, of rows from `ods_row`."""
    return _ods({"Deck": rows}, prologue)


def ods_book(tabs):
    return _ods({name: map(ods_row, rows) for name, rows in tabs.items()})


def _ods(tabs, prologue=""):
    tables = "".join(
        f"<table:table table:name={quoteattr(name)}>{''.join(rows)}</table:table>"
        for name, rows in tabs.items()
    )
    return zipped({"content.xml": f"{prologue}<office:spreadsheet>{tables}</office:spreadsheet>"})
