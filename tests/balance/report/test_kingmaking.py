"""In Showdown, the last of three players is out of the running in a set share of games."""

import pytest

import workbench as wb
from tests.folders import SMALL_GAMES


def reported(**values):
    rules = wb.rules(SMALL_GAMES / "showdown.py").tweak(values)
    return wb.report(rules, 600, "random", progress=False, resume=False)


def test_it_counts_the_games_in_which_a_loser_names_the_winner():
    report = reported(out=30)
    (figure,) = report.chart("kingmaking").figures
    assert figure.label == "3 players"
    assert figure.estimate.low < 0.3 < figure.estimate.high < 0.36
    finding = next(it for it in report.findings if it.name == "kingmaking")
    assert finding.example.caption == (
        "Player 3 can no longer win, and chooses between Player 1 and Player 2."
    )
    match = finding.example.match()
    assert match.state.is_out
    match.go_to(finding.example.opening(match))
    assert match.player == 3
    assert match.prompt.startswith("You cannot win")


@pytest.mark.parametrize("ending", ["shakes the die", "may gamble"])
def test_neither_luck_that_a_choice_stirs_nor_a_player_with_a_chance_counts(ending):
    report = reported(players=3, out=100, ending=ending)
    (figure,) = report.chart("kingmaking").figures
    assert (figure.estimate.value, figure.example) == (0, None)
    assert 0 < figure.estimate.high < 0.02
    assert "kingmaking" not in [finding.name for finding in report.findings]


def test_a_game_of_two_sides_is_not_asked(bare):
    assert max(bare.player_range) == 2
    assert "kingmaking" not in wb.report(bare, 30, progress=False).to_dict()["charts"]
