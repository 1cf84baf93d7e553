import sys
import tomllib
import types

import pytest

import workbench as wb
from tests.small_games.race import RACE
from workbench.playtest.sharing.game_files import game_files

SHEET_GAME = """
from workbench.kit import *

class Face(Row):
    value: int = param("Value", 0, 99, default=1)

class Rules(Parameters):
    cards: tuple[Face, ...] = param("Cards")

class State(Tabletop):
    deck: Deck

async def play(state, rules):
    for me in state.each_turn():
        await me.choose(["Stop"], "Well?")
        state.win(me)

GAME = Game("decked", Rules, State, play, sheet="deck.csv")
"""


def test_a_module_brings_what_it_imports_and_the_files_that_it_names(module, tmp_path):
    (tmp_path / "maps").mkdir()
    for name in ("maps/north.txt", "maps/south.txt", "diary.txt", ".secret"):
        (tmp_path / name).write_text("1")
    (tmp_path / "strides.py").write_text("LONG = 2")
    (tmp_path / "unused.py").write_text("")
    reads = 'from strides import LONG\nMAP = "maps", "north.txt", ".secret", "../x", "?" * 999'
    own = game_files(wb.rules(module("STRIDE = 1", f"{reads}\nSTRIDE = LONG")).game, None)
    assert sorted(own.names) == ["maps/north.txt", "race.py", "strides.py"]
    assert str(tmp_path) not in repr(own)


def test_a_sheet_goes_as_its_cards_and_without_its_other_columns(tmp_path):
    (tmp_path / "deck.csv").write_text("Name,Value,Notes\nAce,11,ask the lawyer\n")
    (tmp_path / "decked.py").write_text(SHEET_GAME)
    own = game_files(wb.rules(tmp_path / "decked.py").game, None)
    defaults = tomllib.loads(own.data["/shared/data/defaults.toml"].decode())
    assert (defaults["cards"]["Ace"]["value"], own.names) == (11, ["decked.py"])
    assert "lawyer" not in repr(own)


def test_a_rulebook_in_another_encoding_goes_as_utf_8(pig_with, tmp_path, monkeypatch):
    rules = pig_with()
    (tmp_path / "data/rulebook.md").write_bytes("## Würfel\r\nZähle.".encode("utf-16"))
    monkeypatch.setattr("workbench.playtest.sharing.game_files.is_shipped", bool)
    book = game_files(rules.game, None).data["/shared/data/rulebook.md"]
    assert book.decode() == "## Würfel\nZähle."


def test_a_module_that_the_designer_imported_is_found(module, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(module().parent)
    monkeypatch.delitem(sys.modules, "race", raising=False)
    game = __import__("race").GAME
    assert game_files(game, None).names == ["race.py"]
    del sys.modules["race"]


def from_cells(monkeypatch, tmp_path, *cells):
    """The module that is made of these cells, and the rules that it gives."""
    main = types.ModuleType("__main__")
    main._ih = list(cells)
    for cell in cells:
        exec(cell, vars(main))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "__main__", main)
        (text,) = game_files(main.rules.game, None).code.values()
    (tmp_path / "made.py").write_bytes(text)
    return text.decode(), wb.rules(tmp_path / "made.py")


def length(rules):
    (match := wb.Match(rules)).finish()
    return match.turns


def test_a_notebooks_game_takes_only_the_statements_that_it_relies_on(monkeypatch, tmp_path):
    text, rules = from_cells(
        monkeypatch, tmp_path,
        "import workbench as wb\nPASSWORD = 'hunter2'\nstate = print('not the rules')",
        RACE,
        "STEPS = {'long': 2}\nSTEPS['long'] += 1\nSTEPS.update(more=1)\nSTEPS.get('long')",
        "def stride(state):\n    return STEPS['long'] + STEPS['more']  # Mine.",
        "rules = wb.rules(GAME)\nwb.Match(rules).finish()",
    )  # fmt: skip
    assert length(rules) == 12 / 4
    assert "# Mine." in text
    assert not any(x in text for x in ("hunter2", "print", "finish", "STRIDE", ".get"))


def test_a_game_that_no_variable_holds_is_found_by_its_name(monkeypatch, tmp_path):
    cell = RACE.replace('GAME = Game("race"', 'rules = wb.rules(Game("race"').rstrip() + ")"
    assert length(from_cells(monkeypatch, tmp_path, "import workbench as wb", cell)[1]) == 12


def test_a_game_whose_code_is_not_to_be_found_is_refused(pig_with):
    with pytest.raises(wb.WorkbenchError, match="The code of pig cannot be found"):
        game_files(pig_with().game, None)
