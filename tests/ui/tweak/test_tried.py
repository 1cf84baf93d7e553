"""The Bots row of the verdict."""

from pathlib import Path

import pytest

import workbench as wb
from tests.small_games import orchard
from tests.ui.driving import buttons, plain, press


@pytest.fixture
def bench(opened):
    return opened(wb.Match(wb.rules(Path(orchard.__file__)), seed=1))


def tried(bench, tweak):
    bench.session.tweak(tweak)
    bench.session.tasks.wait()
    return bench.places.tweak.estimate.tried


def test_a_card_that_bots_play_has_a_game_to_see(bench):
    row = tried(bench, {"cards.Apple.points": 4})
    assert plain(row).startswith("They play this card in every game.")
    press(row, "See one")
    bench.session.tasks.wait()
    assert bench.session.home is not None
    assert bench.session.match.rules["cards.Apple.points"] == 4
    assert "Player 1: Apple" in bench.session.match.log


def test_a_card_that_they_never_play_is_not_called_harmless(bench):
    row = tried(bench, {"cards.Quince.points": -3})
    assert plain(row) == "They never play this card. The tweak changes no game."
    assert not list(buttons(row))
    verdict = plain(bench.places.tweak.estimate)
    assert verdict.startswith("Bots cannot judge this. They never play Quince.")
