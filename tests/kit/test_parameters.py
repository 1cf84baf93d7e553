"""Sections, docstrings and misfits in a class of parameters."""

from typing import Annotated

import pytest

import workbench as wb
from tests.kit.tables import Rules, State, waiting
from workbench.kit import *
from workbench.kit.parameters import about


class Sectioned(Parameters):
    with section("Set-up", origin=STAND_IN, new_game=True):
        coins: int = param("Coins", default=3)
        """For each player,
        on two lines."""
        lives: int = param("Lives", default=1, origin=PRINTED, help="Its own.")
        """Only a comment."""

    goal: int = param("Goal", default=9)


def test_a_section_gives_defaults_to_its_own_parameters():
    notes = [about(Sectioned.model_fields[key]) for key in ("coins", "lives", "goal")]
    assert [(x.section, x.origin, x.new_game) for x in notes] == [
        ("Set-up", STAND_IN, True),
        ("Set-up", PRINTED, True),
        ("", PRINTED, False),
    ]


def test_a_docstring_is_the_help_of_a_parameter_that_has_none():
    class Longer(Sectioned):
        turns: int = param("Turns", default=5)
        """Of all players."""

    helps = [Longer.model_fields[key].description for key in ("coins", "lives", "goal", "turns")]
    assert helps == ["For each player, on two lines.", "Its own.", "", "Of all players."]


def test_a_module_that_is_loaded_by_its_path_has_its_help_as_last_edited(tmp_path):
    path = tmp_path / "helped.py"
    for text in ("At first.", "After an edit."):
        path.write_text(
            "from tests.kit.tables import *\n"
            "class Helped(Rules):\n"
            "    goal: int = param('Goal', default=9)\n"
            f"    {text!r}\n"
            "GAME = Game('helped', Helped, State, waiting)\n"
        )
        assert wb.rules(path).setting("goal").help == text


def test_a_class_without_source_does_without_docstrings():
    names = {"__name__": "typed_in", "Parameters": Parameters, "param": param}
    exec("class Bare(Parameters):\n    goal: int = param('Goal')\n    'Lost.'", names)
    assert names["Bare"].model_fields["goal"].description == ""


def test_values_that_do_not_fit_together_are_refused_with_the_first_reason():
    class Fitting(Rules):
        def misfits(self):
            if self.limit < self.players:
                yield f"{self.players} players need a limit of {self.players}"
                yield "and a second reason"

    rules = wb.rules(Game("fitting", Fitting, State, waiting))
    assert rules.tweak({"limit": 4, "players": 4})["limit"] == 4
    with pytest.raises(wb.WorkbenchError, match="4 players need a limit of 4") as caught:
        rules.tweak({"players": 4})
    assert "second" not in str(caught.value)


class Good(Titled):
    WOOL, OLIVE_OIL = range(2)


class Prices(for_each(Good, int, lambda good: param(f"Price of {good}", 0, 9, default=1))):
    pass


class Trick(Row):
    suits: Annotated[str, several_of({"H": ["Hearts"], "S": ["Spades"]})] = param("Suits")
    count: int = param("Copies", default=1)


class Bazaar(Parameters):
    prices: Prices = param("Prices", default=Prices())
    cards: tuple[Trick, ...] = param("Cards", copies=(1, 5), default=(Trick(name="A", suits="H"),))


def test_a_group_has_a_value_for_each_member_of_an_enum():
    assert Bazaar(prices={"olive_oil": 4}).prices.model_dump() == {"wool": 1, "olive_oil": 4}
    assert Prices.model_fields["olive_oil"].title == "Price of Olive Oil"
    with pytest.raises(ValueError, match="from 0 to 9"):
        Prices(wool=10)


@pytest.mark.parametrize("count", [0, 6])
def test_a_tables_copies_are_bounded(count):
    with pytest.raises(ValueError, match=f"1 to 5, and not {count}"):
        Bazaar(cards=[{"name": "A", "suits": "H", "count": count}])


@pytest.mark.parametrize("written", ["sh", "S/H", "Spades and hearts", "HeartsSpades", "hea, spa"])
def test_several_suits_read_the_same_however_they_are_written(written):
    assert Trick(name="A", suits=written).suits == "HS"
