"""Keys, tweaks and their errors, on a small set of parameters of every kind."""

import functools
import pickle
from typing import Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb
from workbench.engine.rulesets.keys import join_key, split_assignment, split_key
from workbench.engine.rulesets.ruleset import shown
from workbench.games.pig.rules import State, play_game
from workbench.kit import Game, Group, Parameters, Row, param


class Card(Row):
    value: int = param("Value", 0, 20)
    count: int = param("Copies", 0, 9, default=1, new_game=True)


class Tables(Group):
    first: tuple[int, ...] = param("First", 0, 50, default=(6, 3, 1), length=(1, 4))


class Rules(Parameters):
    players: int = param("Players", 2, 4, default=2, new_game=True)
    trading: bool = param("Trading", default=True)
    finish: Literal["now", "round"] = param("Finish", default="now")
    defence: Literal[2, 1] = param("Defence", default=2)
    stars: tuple[tuple[int, ...], ...] = param("Stars", 1, 9, default=((4, 4),))
    tables: Tables = param("Tables", default=Tables())
    cards: tuple[Card, ...] = param(
        "Cards", default=(Card(name="Empire", value=10), Card(name="Dr. No", value=3))
    )


RULES = wb.rules(Game("sample", Rules, State, play_game))


@pytest.mark.parametrize(
    ("key", "typed", "expected"),
    [
        ("cards.Empire.value", "7", 7),
        ('cards."Dr. No".value', 4, 4),
        ("trading", "false", False),
        ("trading", "off", False),
        ("finish", "Round", "round"),
        ("defence", "1", 1),
        ("tables.first", "20,10,4", [20, 10, 4]),
        ("tables.first", (5,), [5]),
        ("tables.first.2", "25", 25),
        ("stars", "[1,2],[3,4]", [[1, 2], [3, 4]]),
        ("stars", "[]", []),
    ],
)
def test_a_tweak_sets_its_key_and_leaves_the_original(key, typed, expected):
    before = RULES.to_dict()
    tweaked = RULES.tweak({key: typed})
    assert tweaked[key] == expected
    assert RULES.to_dict() == before
    assert RULES.tweak({key: shown(expected)}) == tweaked


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("cards.Empier.value", 7, 'No card is named "Empier". Did you mean "Empire"?'),
        ("tradeing", True, 'Did you mean "trading"?'),
        ("cards.Empire.value", 21, "cards.Empire.value cannot be 21: it must be from 0 to 20"),
        ("cards.Empire.value", "many", "it must be a whole number"),
        ("cards.Empire.value", 2.5, "it must be a whole number"),
        ("cards.Empire.value", True, "must be a number, not a switch"),
        ("tables.first.4", 1, "has places 1 to 3"),
        ("tables.first.0", 1, "has places 1 to 3"),
        ("tables.first", "1,2,3,4,5", "at most 4 items"),
        ("finish", "later", "'now' or 'round'"),
        ("cards", 3, "Name the one to change"),
        ("cards.New", {"count": 2}, "cards.New.value needs a value"),
        ("players.1", 3, "is a single value"),
        ("cards..value", 3, "Cannot read the key"),
    ],
)
def test_a_bad_tweak_is_refused_with_its_cause(key, value, message):
    with pytest.raises(wb.WorkbenchError) as caught:
        RULES.tweak({key: value})
    assert message in str(caught.value)


def test_rows_are_added_and_removed_and_that_needs_a_new_game():
    changed = RULES.tweak({"cards.Ace": {"value": 1}, "cards.Empire": None})
    assert list(changed["cards"]) == ["Dr. No", "Ace"]
    assert changed.needing_new_game(RULES) == ["cards.Empire", "cards.Ace"]


def test_only_marked_values_need_a_new_game():
    assert RULES.tweak({"cards.Empire.value": 1, "trading": False}).needing_new_game(RULES) == []
    assert RULES.tweak({"cards.Empire.count": 2}).needing_new_game(RULES) == ["cards.Empire.count"]
    assert RULES.tweak({"players": 3}).needing_new_game(RULES) == ["players"]


def test_a_rule_set_cannot_be_changed():
    with pytest.raises(AttributeError):
        RULES.name = "mine"
    RULES.to_dict()["cards"].clear()
    assert len(RULES["cards"]) == 2


def test_a_rule_set_pickles():
    rules = wb.rules("pig").tweak({"goal": 30}).named("Short")
    copy = pickle.loads(pickle.dumps(rules))
    assert (copy, copy.name) == (rules, "Short")


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.text(min_size=1), min_size=1, max_size=3), st.text())
def test_any_name_can_be_addressed_by_a_key(path, value):
    key, typed = split_assignment(f"{join_key(path)}={value}")
    assert (split_key(key), typed) == (tuple(path), value.strip())


def test_an_exact_option_goes_before_one_that_differs_by_case():
    class Sizes(Parameters):
        size: Literal["m", "M", "xl"] = param("Size", default="xl")

    rules = wb.rules(Game("sizes", Sizes, State, play_game))
    assert [rules.tweak({"size": x})["size"] for x in ("m", "M", "XL")] == ["m", "M", "xl"]


def test_the_defaults_of_a_notebooks_game_follow_a_name_that_is_bound_anew():
    class Doubled(Parameters):
        goal: int = param("Goal", 1, 100, default=10)

        @functools.cached_property
        def far(self):
            return self.goal * times

    game, times = Game("doubled", Doubled, State, play_game), 2
    assert wb.rules(game).values.far == 20
    times = 3
    assert wb.rules(game).values.far == 30


def test_a_module_named_without_its_ending_is_suggested(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "orchard.py").write_text("")
    with pytest.raises(wb.WorkbenchError, match=r'Did you mean "orchard\.py"'):
        wb.rules("orchard")
