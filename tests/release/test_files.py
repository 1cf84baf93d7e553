"""The release's other stored files open with all that they held."""

import json
import shutil
import tomllib

import pytest

import workbench as wb
from tests.release.recordings import (
    GAMES,
    RELEASE,
    SALVAGE,
    as_far_as,
    check_values,
    check_whole,
    recorded,
    source_of,
    text_of,
)
from tests.release.surface import printed
from workbench.files.autosave import offers

HELD = recorded("held.json.xz")
each_game = pytest.mark.parametrize("game", [*GAMES, "salvage"])


@pytest.fixture(autouse=True)
def state(tmp_path, monkeypatch):
    """The state folder of the computer that saved the files, with the defaults of that day."""
    monkeypatch.setenv("WORKBENCH_HOME", str(tmp_path))
    return shutil.copytree(RELEASE / "state", tmp_path / "state")


@each_game
@pytest.mark.filterwarnings("ignore:.*(Defaults have changed|made for version)")
def test_a_variant_keeps_every_value(game):
    rules = wb.load_variant(RELEASE / f"variants/{game}.toml", source_of(game))
    check_values(rules, HELD["variants"][game])


def test_a_variant_keeps_the_defaults_of_its_day(tmp_path):
    edited = shutil.copytree(SALVAGE, tmp_path / "salvage")
    defaults = edited / "data" / "defaults.toml"
    defaults.write_text(defaults.read_text().replace("count = 6", "count = 1"))
    with pytest.warns(UserWarning, match="keeps the old ones"):
        rules = wb.load_variant(RELEASE / "variants/salvage.toml", edited)
    check_values(rules, HELD["variants"]["salvage"])


@each_game
def test_a_position_keeps_its_pieces_its_scores_and_its_choices(game, tmp_path):
    path, then = RELEASE / f"positions/{game}.toml", HELD["positions"][game]
    rules, position = wb.load_position(path, source_of(game))
    check_values(rules, then["rules"])
    match = wb.Match(rules, position=position)
    assert [match.player, match.scores, sorted(match.choices)] == then["match"]
    explained = printed(f"explain {path.name} --game", source_of(game), folder=path.parent)
    assert as_far_as(then["standing"], explained) == then["standing"]
    wb.save_position(rules, position, tmp_path / "again.toml")
    again = tomllib.loads(text_of(tmp_path / "again.toml"))
    assert as_far_as(then["pieces"], again) == then["pieces"]


def test_an_autosave_gives_back_its_games_and_both_rule_sets(state):
    text = text_of(RELEASE / "autosave.json.xz")
    (state / "autosave").mkdir()
    (state / "autosave" / "left.json").write_text(text, encoding="utf-8")
    then, work = json.loads(text), offers("sector-control")[0].open()
    for match, record in zip(work.matches, then["matches"], strict=True):
        check_whole(match, record)
    for role, values in then["rules"].items():
        check_values(work.rules[role], values)
    assert list(work.people) == [1, 3]


def facts(results):
    names = "players", "winners", "scores", "turns", "minutes", "date", "notes"
    return [[getattr(result, name) for name in names] for result in results]


PLAYED = [
    [3, (2,), (61, 74, 58), 72, 55, "2026-03-01", 'Two new players, "Zoë" won'],
    [2, (1, 2), (40, 40), None, 32.5, "", ""],
    [4, (), None, 96, None, "", "=A draw"],
]


@pytest.mark.parametrize("game", ["corners", "sector-control"])
def test_playtest_results_are_found_by_their_variant(game, tmp_path):
    folder = shutil.copytree(RELEASE / "playtests", tmp_path / "playtests")
    record = wb.playtests(wb.load_variant(RELEASE / f"variants/{game}.toml"), folder)
    assert facts(record.results) == PLAYED


@pytest.mark.parametrize("name", ["results.csv", "results.xlsx"])
def test_an_exported_sheet_of_results_is_read_again(name, tmp_path):
    record = wb.playtests(wb.rules("corners"), tmp_path / "playtests")
    record.import_sheet(RELEASE / name)
    assert facts(record.results) == PLAYED


@pytest.mark.parametrize("game", ["sector-control", "galactic-expansion", "event-system"])
def test_lessons_from_the_lesson_maker_can_be_solved(game):
    course = wb.learn(game, lessons=RELEASE / f"courses/{game}.toml")
    assert course.contents().splitlines()[:-1] == ["1. First", "2. Second", "3. Third"]
