import pytest

import workbench as wb
from tests.folders import SMALL_GAMES
from tests.ui.driving import plain, press
from workbench.ui.analyse.place import AnalysePlace
from workbench.ui.core.session import Session
from workbench.ui.tweak.panel import RulesPanel

BOMB = "<i>Bomb</i>"


@pytest.fixture
def session():
    cards = {f"Card {x}": {"value": x, "count": 5} for x in range(6)} | {BOMB: {"value": 30}}
    rules = wb.rules(SMALL_GAMES / "showdown.py").tweak({"sides": 40, "cards": cards})
    session = Session(wb.Match(rules))
    yield session
    session.close()


def test_an_outlier_is_watched_and_its_remedy_tried(session):
    panel = AnalysePlace(session).select("Cards")
    panel.choose("games", "1000")
    press(panel, "Measure the cards")
    assert "Cancel" in plain(panel)
    session.tasks.wait()
    assert f"{BOMB} is too strong." in plain(panel)
    panel.plot.click({"customdata": 0})
    session.tasks.wait()
    assert session.home
    assert any(f"is given an extra card: {BOMB}" in line for line in session.match.log)
    press(panel, "Try")
    assert session.home is None
    assert session.rules["cards"][BOMB]["value"] < 15
    assert "In force" in plain(panel)
    assert "The values have changed since this measurement" in plain(panel)


def test_the_card_table_measures_with_one_click_and_says_when_it_is_outdated(session):
    table = RulesPanel(session)
    table.open_section("Cards")
    press(table, "Measure")
    press(table, "Cancel")
    assert session.worth.result is None
    press(table, "Measure")
    session.tasks.wait()
    figure = f"{100 * session.worth.result[BOMB].value:+.0f}!"
    assert figure in plain(table)
    assert "Outdated" not in plain(table)
    session.tweak({"cards.New": {"value": 2}})
    assert figure in plain(table)
    press(table, "Outdated")
    session.tasks.wait()
    assert "Outdated" not in plain(table)
    assert "New" in session.worth.result.cards
    assert "Measure again" in plain(AnalysePlace(session).select("Cards"))
