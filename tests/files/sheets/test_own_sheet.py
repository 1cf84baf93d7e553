"""`Game(sheet=...)`: a designer's cards in a spreadsheet beside their module."""

import csv
import io

import pytest

import workbench as wb
from tests.files.sheets.books import xlsx

MODULE = """
import pydantic

from workbench.kit import *


class Gem(Row):
    value: int = param("Value", 0, 9)
    bonus: int = param("Bonus", 0, 9, default=0)
    count: int = param("Copies", 0, 20, default=1, new_game=True)


class Rules(Parameters):
    players: int = param("Players", 2, 4, default=2, new_game=True)
    cards: tuple[Gem, ...] = param("Cards")

    @pydantic.model_validator(mode="after")
    def _enough(self):
        if sum(gem.count for gem in self.cards) < self.players:
            raise ValueError("there must be a gem for each player")
        return self


class State(Tabletop):
    market: FaceUp


async def play_game(state, rules):
    state.market.fill()
    await state.seats[0].choose(state.market)
    state.all_win()


GAME = Game("own-sheet", Rules, State, play_game, {})
"""
HEADINGS = ["Name", "Value", "Copies"]
ROWS = [HEADINGS, ["Opal", 1, 3], ["Rubí", 4, 2]]


def module(folder, sheet="cards.csv", data=""):
    path = folder / "gems.py"
    path.write_text(MODULE.format(f"sheet={sheet!r}, data={data!r}"), encoding="utf-8")
    return path


def save(path, rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    path.write_bytes(xlsx({"Gems": rows}) if path.suffix == ".xlsx" else text.getvalue().encode())


def refusal(path):
    with pytest.raises(wb.WorkbenchError) as error:
        wb.rules(path)
    return str(error.value)


@pytest.mark.parametrize("name", ["cards.csv", "cards.xlsx"])
def test_the_game_is_played_with_the_sheet_and_the_next_load_has_an_edit(tmp_path, name):
    save(tmp_path / name, ROWS)
    first = wb.rules(path := module(tmp_path, name))
    market = wb.Match(first).state.market
    assert [(gem.name, gem.value) for gem in market] == [("Opal", 1)] * 3 + [("Rubí", 4)] * 2

    save(tmp_path / name, [HEADINGS, ["Opal", 7, 3], ["Jade", 2, 1]])
    second = wb.rules(path)
    assert (second["cards.Opal.value"], wb.Match(second).choices) == (7, ["Opal", "Jade"])
    assert (second.changes(), first["cards.Opal.value"]) == ([], 1)


def test_a_tab_is_named_after_the_file_and_an_edit_to_it_is_read(tmp_path):
    path = module(tmp_path, "cards.xlsx#Second")
    for value in (5, 6):
        tabs = {"First": ROWS, "Second": [HEADINGS, ["Opal", value, 2]]}
        (tmp_path / "cards.xlsx").write_bytes(xlsx(tabs))
        assert wb.rules(path)["cards"] == {"Opal": {"value": value, "bonus": 0, "count": 2}}


@pytest.mark.parametrize("place", ["cards.csv", "data/cards.csv"])
def test_with_a_data_folder_the_sheet_lies_in_either_place_and_replaces_its_cards(tmp_path, place):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/defaults.toml").write_text("players = 3\n[cards]\nJet = { value = 1 }")
    save(tmp_path / place, ROWS)
    rules = wb.rules(module(tmp_path, data="data"))
    assert (rules.players, list(rules["cards"])) == (3, ["Opal", "Rubí"])


def test_a_row_of_no_copies_stays_for_the_rules_to_create(tmp_path):
    save(tmp_path / "cards.csv", [*ROWS, ["Dust", 0, 0]])
    assert wb.rules(module(tmp_path))["cards.Dust.count"] == 0


def test_notes_and_row_numbers_are_passed_over(tmp_path):
    rows = [
        ["ID", *HEADINGS, "Notes"],
        *([n, f"Gem {x}", 2, 1, "Ok?"] for n, x in enumerate("ABC")),
    ]
    save(tmp_path / "cards.csv", rows)
    assert wb.rules(module(tmp_path))["cards"]["Gem B"] == {"value": 2, "bonus": 0, "count": 1}


def test_a_missing_sheet_is_named_and_is_read_once_it_is_there(tmp_path):
    message = refusal(path := module(tmp_path))
    assert str(tmp_path / "cards.csv") in message and "no such file" in message.lower()
    save(tmp_path / "cards.csv", ROWS)
    assert len(wb.rules(path)["cards"]) == 2


@pytest.mark.parametrize("data", ["", "data"])
@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "It has no rows"),
        ([*ROWS, ["Jade", "lots", 1]], 'Row 4: Jade\'s value is "lots"'),
        ([*ROWS, ["Jade", 12, 1]], 'Row 4: Jade\'s value is "12"'),
        ([*ROWS, ["Opal", 2, 1]], '"Opal" is also in row 2'),
        ([["Name", "Copies"], ["Opal", 3]], "no column gives the value"),
        ([[*HEADINGS, "Extra"], ["Opal", 1, 3, 2], ["Jade", 1, 3]], '("Extra") give "Bonus"?'),
        ([HEADINGS, ["Opal", 1, 1]], "a gem for each player"),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_name_and_the_cause(tmp_path, rows, cause, data):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/defaults.toml").write_text("players = 2")
    save(tmp_path / "cards.csv", rows)
    message = refusal(module(tmp_path, data=data))
    assert str(tmp_path / "cards.csv") in message and cause in message


def test_a_game_states_the_answers_about_its_sheet(tmp_path):
    save(tmp_path / "cards.csv", [["Name", "Value", "Each"], ["Opal", 1, 3]])
    path = module(tmp_path)
    assert 'sheet_answers={"column Each": "bonus"}' in refusal(path)
    path.write_text(MODULE.format('sheet="cards.csv", sheet_answers={"column Each": "count"}'))
    assert wb.rules(path)["cards.Opal.count"] == 3
    assert "column Each" in refusal(module(tmp_path))
