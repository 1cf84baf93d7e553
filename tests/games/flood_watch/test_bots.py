"""Flood Watch rewards good play at every player count, and is judged as one table."""

import pytest

import workbench as wb
from tests.games.flood_watch.staging import RULES, staged
from tests.kit.tables import played

every_count = pytest.mark.parametrize("players", [1, 2, 3, 4])


def table_wins(players, bots, games):
    result = wb.simulate(RULES.tweak({"players": players}), games, bots, seed=1, jobs=1).to_dict()
    assert result["draw_rate"] == 0
    assert result["table_win_rate"] + result["loss_rate"] == pytest.approx(1)
    return result["table_win_rate"]


@every_count
def test_random_play_nearly_always_loses_and_the_heuristic_wins_a_fair_share(players):
    assert table_wins(players, "random", 200) < 0.03
    assert 0.3 < table_wins(players, "heuristic", 200) < 0.75


@every_count
def test_the_search_finds_the_one_action_that_saves_the_table(players):
    """The deepest district is out of the last storm's way, and so is a lure for the heuristic."""
    past = [card.name for card in wb.Match(RULES).state.storms if card.name != "West Surge"]
    match = staged(
        {"players": players}, bots="search:200", turn=players, actions=1, past_storms=past,
        hand=[["Pump"]] * players, water={(2, 1): 3, (2, 3): 4}, drowned=[(1, 3)],
    )  # fmt: skip
    match.finish()
    assert match.winners == list(range(1, players + 1))


def test_the_report_speaks_of_the_table_and_finds_every_card_used():
    summary = str(wb.report(RULES, games=40, seed=1, jobs=1))
    assert "the table wins" in summary
    assert "Player" not in summary and "never used" not in summary


def test_the_heuristic_puts_off_the_storm_that_would_do_harm():
    match = staged(hand=[["Forecast"]], storms=["North Squall", "South Squall"], water={(3, 1): 4})
    played(match, "Forecast").play_bot()
    assert match.state.storms[0].name == "South Squall"
