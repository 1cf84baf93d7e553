"""Showdown's odds are counted here without the workbench."""

import itertools
import json
import math
import threading

import numpy as np
import pytest

import workbench as wb
from tests.folders import SMALL_GAMES
from workbench.cli import main
from workbench.errors import CancelledError

VALUES = {"Laurel": 0, "One": 1, "Two": 2, "Three": 3}


@pytest.fixture(scope="module")
def showdown():
    return wb.rules(SMALL_GAMES / "showdown.py")


@pytest.fixture(scope="module")
def usual(showdown):
    return weighed(showdown, 4000)


def weighed(rules, games, **more):
    return wb.worth(rules, games, "random", progress=False, **more)


def exact_worth(extra):
    """Two hands of two from seven copies of each value, and a die each."""
    wins = 0
    for hands in itertools.product(range(4), repeat=4):
        chance = math.prod((7 - hands[:at].count(x)) / (28 - at) for at, x in enumerate(hands))
        lead = sum(hands[:2]) + extra - sum(hands[2:])
        for mine, theirs in itertools.product(range(6), repeat=2):
            wins += chance / 36 * (np.sign(lead + mine - theirs) + 1) / 2
    return wins - 0.5


def test_worth_is_the_wins_that_the_gift_adds(usual):
    for name, value in VALUES.items():
        reach = usual[name].high - usual[name].value
        assert usual[name].value == pytest.approx(exact_worth(value), abs=1.5 * reach)
        assert 0 < reach < 0.015
    assert list(usual) == ["Three", "Two", "One", "Laurel"]
    assert "added to the player's hand" in usual.how_given
    assert "taken from the deck." in usual.how_given
    assert usual.outliers == ()


def test_a_card_that_only_winners_hold_is_worth_nothing(usual):
    assert usual["Laurel"].value == 0


def test_the_intervals_hold_the_truth_as_often_as_they_say(showdown):
    found = [weighed(showdown, 200, seed=seed, jobs=1)["Two"] for seed in range(20)]
    truth = exact_worth(2)
    assert sum(it.low < truth < it.high for it in found) >= 17
    spread = np.std([it.value for it in found], ddof=1)
    assert np.mean([it.high - it.value for it in found]) == pytest.approx(2 * spread, rel=0.4)


def test_many_gifts_a_game_give_the_worth_of_each_alone(showdown):
    cards = {f"Card {x}": {"value": x % 9, "count": 7} for x in range(36)}
    result = weighed(showdown.tweak({"players": 3, "sides": 100, "cards": cards}), 6000)
    assert "added to the player's hand" in result.how_given
    assert "up to 3 gifts" in result.how_given
    assert result.games_in_all < 36 * 6000 / 2
    chance = np.random.default_rng(1)
    totals = sum(chance.integers(top, size=(3, 200_000)) for top in (9, 9, 100))
    best = totals[1:].max(axis=0)

    def wins(extra):
        return np.mean((np.sign(totals[0] + extra - best) + 1) / 2)

    misses = [result[name].value - wins(row["value"]) + wins(0) for name, row in cards.items()]
    assert abs(np.mean(misses)) < 0.004
    assert max(map(abs, misses)) < 0.015
    assert result.outliers == ()


def test_a_hand_with_no_room_has_a_card_swapped(showdown):
    result = weighed(showdown.tweak({"hand": 6}), 2000)
    assert "changes places" in result.how_given
    assert result["Laurel"].high < 0 < result["Three"].low


def test_a_card_that_dwarfs_the_rest_is_named_with_a_value_that_mends_it(showdown):
    cards = {f"Card {x}": {"value": x, "count": 5} for x in range(6)}
    rules = showdown.tweak({"sides": 40, "cards": cards | {"Bomb": {"value": 30, "count": 5}}})
    result = weighed(rules, 1500)
    (bomb,) = result.outliers
    assert (bomb.name, bomb.too_strong) == ("Bomb", True)
    assert result.summary.startswith("Bomb is too strong.")
    assert bomb.tweak.keys() == {"cards.Bomb.value"}
    assert weighed(rules.tweak(bomb.tweak), 1500, seed=1).outliers == ()
    assert ">Bomb<" in result._repr_html_()


def test_a_broken_card_of_a_deck_builder_stands_out_first():
    rules = wb.rules("guild-town").tweak({"cards.Carter.coins": 7})
    result = wb.worth(rules, 150, progress=False)
    first = result.outliers[0]
    assert (first.name, list(first.tweak)) == ("Carter", ["cards.Carter.coins"])
    assert first.tweak["cards.Carter.coins"] <= 3
    assert first.worth_after.high < first.worth.low
    assert first.fair_cost > rules["cards.Carter.cost"]
    assert "Manor, which stayed on sale" in result.how_given
    mended = rules.tweak({x: y for it in result.outliers for x, y in it.tweak.items()})
    assert mended["cards.Blight.vp"] < 0 < mended["cards.Hexer.power"]


def test_the_example_holds_the_gift_and_is_saved_with_it(usual, showdown, tmp_path):
    match = usual.example("Three")
    seat = match.gift.player
    assert f"  Player {seat} is given an extra card: Three." in match.log
    without = wb.Match(showdown, match.seed, match.bots, number=match.number)
    without.finish()
    assert match.scores[seat - 1] == without.scores[seat - 1] + 3
    assert seat in match.winners
    assert without.winners != [seat]
    wb.save_match(match, tmp_path / "gift.json")
    again = wb.load_match(tmp_path / "gift.json", showdown.game)
    assert (again.differences, again.log, again.gift) == ([], match.log, match.gift)
    assert list(again.root.state.deck) == list(match.root.state.deck)


@pytest.mark.parametrize(
    "damage", [{"card": "Gone"}, {"to": "deck 9"}, {"how": "x"}, {"player": 3}]
)
def test_a_saved_gift_that_cannot_be_made_leaves_the_record(usual, showdown, tmp_path, damage):
    match, path = usual.example("Three"), tmp_path / "gift.json"
    wb.save_match(match, path)
    saved = json.loads(path.read_text())
    path.write_text(json.dumps(saved | {"gift": saved["gift"] | damage}))
    again = wb.load_match(path, showdown.game)
    assert again.log == match.log
    assert "From here on, the record is shown." in again.differences[0]


def test_the_command_gives_what_python_does_on_any_cores(showdown, capsys):
    flags = "--games", "300", "--bots", "random", "--jobs", "1", "--json"
    with pytest.raises(SystemExit, match="0"):
        main(["worth", str(SMALL_GAMES / "showdown.py"), *flags])
    printed = json.loads(capsys.readouterr().out)
    result = weighed(showdown, 300, jobs=3)
    assert printed["cards"] == result.to_dict()["cards"]
    assert printed["cards"]["Two"] == {"worth": result["Two"].value, "ci": result["Two"].ci}
    assert result.to_frame().loc["Two", "value"] == 2


def test_mistakes_are_named(usual, showdown):
    with pytest.raises(wb.WorkbenchError, match='Did you mean "Three"'):
        usual["Tree"]
    with pytest.raises(wb.WorkbenchError, match="Pig has no cards"):
        wb.worth(wb.rules("pig"))
    with pytest.raises(wb.WorkbenchError, match="cannot tell how to give one"):
        wb.worth(wb.rules(SMALL_GAMES / "market.py"))
    with pytest.raises(wb.WorkbenchError, match="games must be"):
        wb.worth(showdown, 0)
    cancel = threading.Event()
    with pytest.raises(CancelledError):
        wb.worth(showdown, cancel=cancel, progress=lambda *_: cancel.set())
