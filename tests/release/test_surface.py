"""The released names, arguments, flags and keys still exist. Additions pass."""

import importlib
import shutil

import pytest

import workbench as wb
from tests.release import surface
from tests.release.recordings import GAMES, RELEASE, recorded
from tests.release.surface import arguments, broken_calls

THEN = recorded("surface.json")


def faults(then, find):
    """For each name, what its callers would miss."""
    found = {}
    for name, takes in then.items():
        try:
            today = find(name)
        except (AttributeError, ImportError):
            found[name] = ["it is gone"]
        else:
            if takes is not None and (broken := broken_calls(takes, arguments(today))):
                found[name] = broken
    return found


@pytest.mark.parametrize("module", THEN["__all__"])
def test_a_star_import_gives_the_released_names(module):
    assert set(THEN["__all__"][module]) <= set(importlib.import_module(module).__all__)


@pytest.mark.parametrize("part", ["names", "imported by copies"])
def test_names_take_their_released_arguments(part):
    assert faults(THEN[part], surface.find) == {}


@pytest.mark.parametrize("kind", THEN["results"])
def test_a_result_has_what_the_manual_gave_it(kind, tmp_path):
    result = surface.results(tmp_path)[kind]()
    assert faults(THEN["results"][kind], lambda name: getattr(result, name)) == {}


@pytest.mark.parametrize("command", THEN["commands"])
def test_a_command_takes_its_released_flags(command):
    assert broken_calls(THEN["commands"][command], surface.command_line(command)) == []


@pytest.mark.parametrize("command", THEN["json"], ids=lambda command: command.split()[0])
def test_json_has_its_released_keys(command, tmp_path):
    shutil.copy(RELEASE / "results.csv", tmp_path)
    shutil.copy(RELEASE / "positions/sector-control.toml", tmp_path)
    wb.save_match(wb.Match(wb.rules("pig")), tmp_path / "game.json")
    today = surface.key_paths(surface.printed(command, folder=tmp_path))
    assert set(THEN["json"][command]) - today == set()


@pytest.mark.parametrize("game", GAMES)
def test_a_game_takes_its_released_keys_values_and_bots(game):
    rules, then = wb.rules(game), THEN["games"][game]
    for key, values in then["keys"].items():
        assert [rules.tweak({key: value})[key] for value in values] == values, key
    for bot in then["bots"]:
        assert set(wb.Match(rules, bots=bot).bots) == {bot}


@pytest.mark.parametrize(
    ("today", "breaks"),
    [
        (lambda a, b=1, *, c=2: 0, False),
        (lambda a=0, b=1, d=4, c=2, *, e=5: 0, False),
        (lambda b, a=1, *, c=2: 0, True),
        (lambda a, d=4, b=1, *, c=2: 0, True),
        (lambda a, b=2, *, c=2: 0, True),
        (lambda a, *, b=1, c=2: 0, True),
        (lambda a, /, b=1, *, c=2: 0, True),
        (lambda a, b=1: 0, True),
        (lambda a, b=1, *, c=2, d: 0, True),
        (None, True),
    ],
)
def test_only_additions_pass(today, breaks):
    then = arguments(lambda a, b=1, *, c=2: 0)
    assert bool(broken_calls(then, arguments(today))) == breaks
