"""What designers bring fits, and what is far past it is refused in little memory."""

import tracemalloc

import pytest

from tests.files.sheets.books import ods, ods_cell, ods_row, unzipped, xlsx, zipped
from workbench import WorkbenchError
from workbench.files.positions import load_position
from workbench.files.saved_games import load_match
from workbench.files.sheets import read_cards
from workbench.files.variants import load_variant

MEGABYTE = 2**20
HEAD, ACE = ["Name", "Type", "Value"], ["Ace", "M", 1]
BILLION = "1000000000"


def with_sheet(content):
    return zipped({**unzipped(xlsx({"Deck": []})), "xl/worksheets/sheet1.xml": content})


def peak_of(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_deck_of_1000_cards_in_a_sheet_of_6_mb_is_read(rules, write):
    rows = "".join(f"Card {n},M,{n % 20},{'lore ' * 1300}\n" for n in range(1000))
    path = write(f"name,type,value,story\n{rows}")
    assert path.stat().st_size > 6 * MEGABYTE
    assert len(read_cards(rules, path).rules["cards"]) == 1000


def test_a_long_tab_of_other_data_does_not_stop_the_import(rules, write):
    data = ods(ods_row([1, 2, 3], f'table:number-rows-repeated="{BILLION}"'))
    tabs = [unzipped(book)["content.xml"] for book in (data, ods(ods_row(HEAD), ods_row(ACE)))]
    result = read_cards(rules, write(zipped({"content.xml": b"<book>%b%b</book>" % (*tabs,)})))
    assert list(result.rules["cards"]) == ["Ace"]


def test_a_stray_cell_in_the_far_corner_costs_nothing(rules, write):
    path = write(xlsx({"Deck": [HEAD, ACE]}, lambda book, sheet: sheet.write("XFD1048576", "x")))
    assert peak_of(lambda: read_cards(rules, path)) < 10 * MEGABYTE
    assert list(read_cards(rules, path).rules["cards"]) == ["Ace"]


SHEETS = {
    "inflates to more than": lambda: with_sheet(b" " * 65 * MEGABYTE),
    "nested more than": lambda: with_sheet("<a>" * 100_000),
    "filled rows": lambda: ods(ods_row(ACE, f'table:number-rows-repeated="{BILLION}"')),
    "filled cells": lambda: ods(
        ods_row([ods_cell(1, f'table:number-columns-repeated="{BILLION}"')])
    ),
    "damaged": lambda: ods(ods_row(["&a;"]), prologue='<!DOCTYPE x [<!ENTITY a "aaaa">]>'),
    "cut off": lambda: xlsx({"Deck": [HEAD, ACE]})[:-200],
    "a line of more than": lambda: "a" + "," * 2 * MEGABYTE,
    "limit is 5,000": lambda: "name,type,value\n" + "Ace,M,1\n" * 5001,
    "1,001 rows. The limit is 1,000": lambda: "".join(f"Card {n},M,1\n" for n in range(1001)),
    "limit is 20 MB": lambda: b" " * 21 * MEGABYTE,
    "old Excel file": lambda: b"\xd0\xcf\x11\xe0" + bytes(500),
    "no workbook": lambda: zipped({"word/document.xml": ""}),
}


@pytest.mark.parametrize("message", SHEETS)
def test_a_sheet_past_the_limits_is_refused_in_little_memory(rules, write, message):
    path = write(SHEETS[message]())

    def refused():
        with pytest.raises(WorkbenchError, match=message):
            read_cards(rules, path)

    assert peak_of(refused) < 20 * MEGABYTE


DOCUMENTS = {
    "lists": ("a = " + "[" * 100_000, "nested more than"),
    "tables": ("a = " + "{a=" * 50 + "1" + "}" * 50, "nested more than"),
    "dotted keys": ("a." * 200_000 + "a = 1", "nested more than"),
    "quoted keys": ('"a".' * 100_000 + "a = 1", "nested more than"),
    "JSON": ('{"a":' * 100_000, "nested more than"),
    "many lists": ('{"a":[' + "[]," * 2_000_000, "2,000,000 lists|limit is 1 MB"),
    "digits": ("a = " + "9" * 10_000, "far too large"),
    "hexadecimal": ("a = 0x" + "f" * 10_000, "far too large"),
    "binary": (bytes(range(256)), "not a text file|damaged"),
    "nothing": (" \n", "empty"),
}


@pytest.mark.parametrize("load", [load_variant, load_position, load_match])
@pytest.mark.parametrize("kind", DOCUMENTS)
def test_a_document_past_the_limits_is_refused(write, load, kind):
    content, message = DOCUMENTS[kind]
    with pytest.raises(WorkbenchError, match=f"{message}|no saved game"):
        load(write(content))


def test_a_count_of_a_billion_is_refused(write):
    with pytest.raises(WorkbenchError, match=f"count cannot be {BILLION}"):
        load_variant(write(f'game = "sector-control"\ncards.Empire.count = {BILLION}'))


@pytest.mark.parametrize("load", [load_variant, load_position, load_match])
def test_a_missing_file_or_a_folder_is_refused(tmp_path, load):
    with pytest.raises(WorkbenchError, match="no such file"):
        load(tmp_path / "absent")
    with pytest.raises(WorkbenchError, match="a folder"):
        load(tmp_path)
