"""Builds workbooks as spreadsheets and scripts write them."""

import io
import zipfile

import xlsxwriter


def xlsx(tabs, finish=lambda book, sheet: None):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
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
    kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
    inside = f"<text:p>{value}</text:p>"
    return f'<table:table-cell office:value-type="{kind}" {attributes}>{inside}</table:table-cell>'


def ods_row(cells, attributes=""):
    """A cell that is already XML is used as it is."""
    made = (cell if str(cell).startswith("<table:") else ods_cell(cell) for cell in cells)
    return f"<table:table-row {attributes}>{''.join(made)}</table:table-row>"


def ods(*rows, prologue=""):
    table = f'<table:table table:name="Deck">{"".join(rows)}</table:table>'
    return zipped({"content.xml": f"{prologue}<office:spreadsheet>{table}</office:spreadsheet>"})
