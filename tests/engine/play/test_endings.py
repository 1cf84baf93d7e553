"""How a match with teams, or without rivals, tells and keeps its result."""

import dataclasses
import json

import pytest

import workbench as wb
from tests.engine.bots import test_sides as picks
from tests.engine.bots.test_sides import ALL_LOSE, ALL_WIN, APART, DRAW, PARTNER_WINS, TABLE, TEAMS
from tests.small_games import levee


def ended(game, choice, players=4):
    match = wb.Match(wb.rules(game, players).tweak({"offers": [choice]}))
    match.finish()
    return match


@pytest.mark.parametrize(
    ("game", "players", "choice", "winners", "lost", "prompt"),
    [
        (TEAMS, 4, PARTNER_WINS, [1, 3], False, "Player 1 and Player 3 win as a team."),
        (TEAMS, 3, picks.RIVAL_WINS, [2], False, "Player 2 wins."),
        (TEAMS, 4, ALL_WIN, [1, 2, 3, 4], False, "Team 1 and Team 2 share the win."),
        (TEAMS, 4, DRAW, [], False, "The game is a draw."),
        (TEAMS, 4, ALL_LOSE, [], True, "Everyone loses."),
        (TABLE, 3, PARTNER_WINS, [1, 2, 3], False, "The table wins."),
        (TABLE, 3, DRAW, [], True, "Everyone loses."),
        (TABLE, 3, picks.GIVE_UP, [], False, "Unfinished: stopped after 1 decisions."),
        (APART, 2, ALL_WIN, [1, 2], False, "Player 1 and Player 2 share the win."),
        (APART, 2, ALL_LOSE, [], True, "Everyone loses."),
        (APART, 1, ALL_WIN, [1], False, "Player 1 wins."),
        (APART, 1, DRAW, [], True, "Player 1 loses."),
    ],
)
def test_an_ending_is_told_and_survives_saving(
    game, players, choice, winners, lost, prompt, tmp_path
):
    match = ended(game, choice, players)
    wb.save_match(match, tmp_path / "game.json")
    again = wb.load_match(tmp_path / "game.json", game)
    assert again.differences == []
    for each in (match, again):
        assert (each.winners, each.lost, each.prompt) == (winners, lost, prompt)
    assert ('"lost"' in (tmp_path / "game.json").read_text()) == (choice == ALL_LOSE)


def test_a_recorded_loss_for_all_stands_when_todays_rules_would_draw(tmp_path):
    wb.save_match(ended(APART, DRAW), path := tmp_path / "game.json")
    record = json.loads(path.read_text())
    record["moments"][-1]["then"]["lost"] = True
    path.write_text(json.dumps(record))
    match = wb.load_match(path, APART)
    assert match.prompt == "Everyone loses."
    assert "Today not everyone would lose." in match.differences[0]


def test_a_team_that_is_no_number_is_refused():
    game = dataclasses.replace(APART, team=lambda rules, seat: "red")
    with pytest.raises(wb.WorkbenchError, match="from 0, but gives 'red' for seat 0"):
        wb.Match(wb.rules(game))


def test_only_the_listed_player_counts_are_allowed():
    rules = wb.rules(levee.GAME)
    assert list(rules.player_range) == [1, 2, 4, 6]
    assert rules.tweak({"players": "6"}).players == 6
    with pytest.raises(wb.WorkbenchError, match="players cannot be 3: it must be 1, 2, 4 or 6"):
        wb.rules(levee.GAME, 3)
