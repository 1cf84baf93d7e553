"""Writes a table as a sheet in which every name stays text, and which reads back unchanged."""

import csv
import io
import json
import re
from collections.abc import Sequence
from typing import Any

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError

from ..atomic import FilePath, as_path, write_atomic
from .books.cells import LONGEST_CELL
from .books.delimited import guarded
from .cards.schema import Schema

SheetRows = Sequence[Sequence[Any]]

_WIDEST_COLUMN = 50


def write_cards(rules: RuleSet, path: FilePath, table: str = "") -> None:
    """Write a table, by default the cards, as .csv, .tsv or .xlsx."""
    schema = Schema(rules, table)
    rows = [[name, *row.values()] for name, row in schema.rows.items()]
    write_rows(path, [list(schema.columns), *rows], schema.title)


def write_rows(path: FilePath, rows: SheetRows, title: str = "Sheet") -> None:
    """Write a row of headings and the rows under it. None is an empty cell."""
    suffix = as_path(path).suffix.lower()
    if suffix not in (".csv", ".tsv", ".xlsx"):
        raise WorkbenchError(f"Cannot write {path}: a sheet's name ends in .csv, .tsv or .xlsx.")
    plain = [[_plain(value) for value in row] for row in rows]
    if any(len(str(value)) > LONGEST_CELL for row in plain for value in row):
        raise WorkbenchError(
            f"Cannot write {path}: a cell holds {LONGEST_CELL:,} characters at most."
        )
    separator = "\t" if suffix == ".tsv" else ","
    write_atomic(path, _workbook(plain, title) if suffix == ".xlsx" else _text(plain, separator))


def _plain(value: Any) -> str | float:
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False)
    return value if isinstance(value, int | float | str) else ""


def _text(rows: SheetRows, separator: str) -> bytes:
    text = io.StringIO()
    # With one column, or with tabs in a text, only quotes round every cell show where cells end.
    plain = all(len(row) > 1 and not any("\t" in str(value) for value in row) for row in rows)
    writer = csv.writer(
        text, delimiter=separator, quoting=csv.QUOTE_MINIMAL if plain else csv.QUOTE_ALL
    )
    writer.writerows(map(_cell, row) for row in rows)
    # Without the mark, Excel takes UTF-8 for the local code page.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig", "replace")


def _cell(value: str | float) -> str:
    if isinstance(value, str):
        return guarded(value)
    # 1.125 would raise a question on the way back, since some would read it as 1125.
    return re.sub(r"\.\d{3}$", r"\g<0>0", str(value))


def _workbook(rows: SheetRows, title: str) -> bytes:
    import xlsxwriter

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet(re.sub(r"[][:*?/\\']", " ", title)[:31].strip() or None)
        heading, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        # Without wrapping, Excel shows the lines of a text run together.
        lines = book.add_format({"num_format": "@", "text_wrap": True})
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                if not isinstance(value, str):
                    sheet.write_number(number, column, value)
                elif value.startswith("<r>") and value.endswith("</r>"):
                    # XlsxWriter would take this for its own markup, and write it unescaped.
                    sheet.write_rich_string(number, column, value[0], value[1], value[2:], text)
                elif value:
                    style = lines if "\n" in value else text if number else heading
                    sheet.write_string(number, column, value, style)
        for column, values in enumerate(zip(*rows)):
            width = max(len(str(value)) for value in values) + 2
            sheet.set_column(column, column, min(width, _WIDEST_COLUMN))
        sheet.freeze_panes(1, 0)
    return data.getvalue()
