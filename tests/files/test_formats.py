"""Files as each format version wrote them. Never write these again: add a folder for a new one."""

import shutil

import pytest

from tests.folders import FORMATS
from workbench import Match
from workbench.files.autosave import AUTOSAVE, offers
from workbench.files.positions import POSITION, read_position
from workbench.files.saved_games import SAVED_GAME, load_match
from workbench.files.sheets import read_cards
from workbench.files.variants import VARIANT, read_variant
from workbench.folders import state_folder
from workbench.playtest.journal.entries import ENTRY, read_entry

FILES = {
    VARIANT: "variant.toml", POSITION: "position.toml",
    SAVED_GAME: "game.json", AUTOSAVE: "autosave.json", ENTRY: "journal-entry.json",
}  # fmt: skip


def versions(kind):
    paths = [FORMATS / str(version) / FILES[kind] for version in range(1, kind.version + 1)]
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.parent.name)


def check_game(match):
    assert (match.names, match.bots) == (["Ann", "Bob"], ["timid", "bold"])
    assert (match.winners, match.scores, match.rules["goal"]) == ([2], [6, 11], 10)
    assert [moment.kind for moment in match.now.past()][2:5] == ["decision", "tweak", "edit"]
    lost, held = match.root.children[0].children
    assert (lost.chance, held.decision.choice, held.note) == ({"dice": [0]}, "Hold", "Safe")
    assert "  Ann rolls 6: 6 so far. [Rolling]" in match.log


@versions(VARIANT)
def test_a_variant_opens(path):
    rules, _ = read_variant(path)
    cards = rules["cards"]
    assert (rules.name, rules.notes) == ("Short game", "Two\nlines")
    assert (rules.players, rules["vp_goal"], cards["Psionics"]["value"]) == (3, 300, 2)
    assert {"Empire", "Imperium", "Hegemony"} & set(cards) == {"Imperium"}
    assert cards["Dr. Ünï"] == {"type": "EM", "value": 3, "count": 2}


@versions(POSITION)
def test_a_position_opens(path):
    rules, position, _ = read_position(path)
    assert (rules["map_size"], Match(rules, position=position).scores) == (3, [10, 20])


@versions(SAVED_GAME)
def test_a_saved_game_opens(path):
    check_game(load_match(path))


@versions(AUTOSAVE)
def test_an_autosave_is_offered_and_opens(path):
    (state_folder() / "autosave").mkdir(parents=True)
    shutil.copy(path, state_folder() / "autosave")
    work = offers("pig")[0].open()
    check_game(work.matches[0])
    assert (work.rules["tried"].players, work.rules["baseline"]["goal"], work.people) == (
        3,
        100,
        [1],
    )


@versions(ENTRY)
def test_a_journal_entry_opens(path):
    entry = read_entry(path)
    assert (entry.reason, entry.title, entry.games) == ("Too slow for Zoë", "Sprint", 50)
    assert entry.lines == ["Goal: 12 → 10", "race.py edited: STRIDE"]
    assert (entry.measures["mean_turns"].baseline, entry.measures["mean_turns"].variant) == (12, 5)
    assert (
        "STRIDE = 1" in entry.baseline.code[0].text and "STRIDE = 2" in entry.variant.code[0].text
    )


@pytest.mark.parametrize("name", ["cards.csv", "cards.xlsx"])
def test_an_exported_sheet_opens(rules, name):
    assert read_cards(rules, FORMATS / "1" / name).rules["cards"] == {
        "=1+1": {"type": "M", "value": 4, "count": 30},
        "Dr. Ünï": {"type": "EM", "value": 3, "count": 2},
    }
