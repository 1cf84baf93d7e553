import csv

import pytest
from python_calamine import CalamineWorkbook

from tests.files.sheets.books import unzipped
from workbench import WorkbenchError
from workbench.engine.rulesets.keys import join_key
from workbench.engine.rulesets.registry import SHIPPED
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.files.sheets import read_cards, tables, write_cards

NAMES = [
    "<b>Ace</b>", "=1+1", "'=1+1", "@SUM(A1)", "-3", "Dr. Ünï", "$x$", '"Big", Bertha; Jr|', "007",
    "#1 Fan", "Total", "Name", "<r>x</r>", "_x0041_", "皇帝", "Military", "???",
]  # fmt: skip


@pytest.fixture(scope="module")
def odd(rules):
    added = {join_key(["cards", name]): {"type": "EM", "value": 4, "count": 2} for name in NAMES}
    return rules.tweak({**added, "cards.Empire": None, "cards.Hegemony.count": 0})


@pytest.mark.parametrize("game", SHIPPED)
def test_every_table_of_every_game_comes_back_unchanged_and_is_recognised(game, tmp_path):
    rules = RuleSet.default(game)
    for table in tables(rules):
        for suffix in ("csv", "xlsx"):
            write_cards(rules, tmp_path / f"out.{suffix}", table)
            back = read_cards(rules, tmp_path / f"out.{suffix}")
            assert (back.table, back.rules) == (table, rules)
    assert bool(tables(rules)) == bool(rules.game.cards)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_awkward_names_and_removed_cards_come_back_unchanged(rules, odd, tmp_path, suffix):
    write_cards(odd, tmp_path / f"out.{suffix}")
    assert read_cards(rules, tmp_path / f"out.{suffix}").rules == odd


def test_another_reader_finds_the_names_as_text_and_no_formula(odd, tmp_path):
    write_cards(odd, path := tmp_path / "out.xlsx")
    rows = CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()
    assert rows[-len(NAMES) :] == [[name, "EM", 4, 2] for name in NAMES]
    assert b"<f>" not in unzipped(path.read_bytes())["xl/worksheets/sheet1.xml"]


def test_no_cell_of_a_csv_begins_as_a_formula_does(odd, tmp_path):
    write_cards(odd, path := tmp_path / "out.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        names = [row[0] for row in csv.reader(file)]
    assert "'=1+1" in names
    assert not [name for name in names if name[0] in "=+-@"]


def test_an_unknown_ending_is_refused(rules, tmp_path):
    with pytest.raises(WorkbenchError, match=r"\.csv, \.tsv or \.xlsx"):
        write_cards(rules, tmp_path / "out.pdf")
