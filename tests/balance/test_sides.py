"""The statistics of a table and of teams, against odds that are worked out exactly."""

import dataclasses

import pytest

import workbench as wb
from tests.small_games import levee
from tests.small_games.levee_odds import table_wins, teams_win
from workbench.balance.run.tally import Plan
from workbench.balance.simulation import Simulation

TABLE = wb.rules(levee.GAME).tweak({"goal": 14})
TEAMS = wb.rules(levee.GAME, 4).tweak({"goal": 7, "teams": True})
RUN = {"bots": "random", "progress": False}


def holds(found, truth):
    """Within about four standard errors."""
    return abs(found.value - truth) <= found.high - found.low


@pytest.mark.parametrize("players", [1, 2, 6])
def test_a_table_wins_or_loses_and_never_draws(players):
    result = wb.simulate(TABLE.tweak({"players": players}), 20_000, details=True, **RUN)
    assert holds(result["table_win_rate"], table_wins(14, 6))
    told = result.to_dict()
    assert told["table_win_rate"] + told["loss_rate"] == pytest.approx(1)
    assert told["win_rate"] == [told["table_win_rate"]] * players
    assert told["table_win_rate_ci"] == told["measures"]["table_win_rate"]["ci"]
    assert (told["draw_rate"], told["teams"], result["draw_rate"].value) == (0, [], 0)
    assert list(result.measures) == [
        "table_win_rate", "loss_rate", "unfinished_rate", "mean_turns", "table_score",
        "mean_rounds", "mean_moves",
    ]  # fmt: skip
    assert result["table_score"].value == pytest.approx(result["mean_score_1"].value)
    assert result.charts()["wins"].labels == ["The table"]
    assert result.charts()["wins"].reference is None
    assert not {"draw", "seat", "margin"} & set(repr(result).lower().split())


def test_each_team_has_a_win_rate_and_a_loss_for_all_is_no_draw():
    result, (first, second) = wb.simulate(TEAMS, 20_000, **RUN), teams_win(7, 6)
    assert holds(result["team_win_rate_1"], first) and holds(result["team_win_rate_2"], second)
    assert holds(result["team_spread"], first - second)
    assert holds(result["loss_rate"], 1 - first - second)
    told = result.to_dict()
    assert [team["players"] for team in told["teams"]] == [[1, 3], [2, 4]]
    assert told["win_rate"] == [team["win_rate"] for team in told["teams"]] * 2
    assert (told["table_win_rate"], told["draw_rate"]) == (None, 0)
    assert "seat_spread" not in told["measures"] and "win_rate_1" not in result.measures
    assert "Team 2 is players 2 and 4." in repr(result)


def test_the_figures_of_unequal_teams_are_those_of_their_games():
    game = dataclasses.replace(
        levee.GAME,
        team=lambda rules, seat: int(seat != 1),
        score=lambda state, rules, seat: state.bags[seat % 2] + seat * state.turns,
    )
    rules = wb.rules(game, 4).tweak(TEAMS.to_dict())
    matches = [wb.Match(rules, 0, "random", number=number) for number in range(60)]
    for match in matches:
        match.finish()
    alone = [match.scores[1] for match in matches]
    three = [(sum(match.scores) - match.scores[1]) / 3 for match in matches]
    result = wb.simulate(rules, 60, **RUN)
    expected = {
        "team_win_rate_1": [match.state.winners[1] for match in matches],
        "team_win_rate_2": [any(match.state.winners[x] for x in (0, 2, 3)) for match in matches],
        "team_score_1": alone,
        "team_score_2": three,
        "mean_margin": [abs(one - other) for one, other in zip(alone, three)],
    }
    for name, values in expected.items():
        assert result[name].value == pytest.approx(sum(values) / 60), name


@pytest.mark.parametrize(
    ("rules", "name", "truth"),
    [
        (TABLE.tweak({"players": 6}), "table_win_rate", table_wins(14, 6)),
        (TEAMS, "team_win_rate_1", teams_win(7, 6)[0]),
    ],
    ids=["table", "team"],
)
def test_a_game_counts_once_however_many_players_win_it(rules, name, truth):
    plan = Plan.of(rules, "random", 1)
    runs = (Simulation.of(rules, plan, plan.play(200 * run, 200), 0)[name] for run in range(1000))
    assert sum(it.low <= truth <= it.high for it in runs) == pytest.approx(950, abs=25)


def test_a_game_in_which_nobody_can_lose_for_all_does_not_list_it():
    result = wb.simulate(wb.rules("pig"), 100, progress=False)
    assert "loss_rate" not in result.to_dict()["measures"] and result["loss_rate"].value == 0
    assert result.to_dict()["table_win_rate"] is None and result.warnings == []


def test_a_comparison_speaks_of_the_table():
    result = wb.compare(TABLE, TABLE.tweak({"goal": 12}), 10_000, **RUN)
    low, high = result["table_win_rate"].ci
    assert low < table_wins(12, 6) - table_wins(14, 6) < high
    assert (
        result.headline[0].startswith("The table wins more often") and "los" not in result.summary
    )
    assert not {"draw_rate", "win_rate_1", "seat_spread"} & result.effects.keys()
    assert result["win_rate_1"].difference == result["table_win_rate"].difference
    assert len(result.figures()["wins"]["data"][0]["y"]) == 1


def test_a_comparison_speaks_of_teams_whatever_their_size():
    result = wb.compare(TEAMS, TEAMS.tweak({"players": 6, "flood": 5}), 10_000, **RUN)
    (old_first, old_second), (first, second) = teams_win(7, 6), teams_win(7, 5)
    low, high = result["team_spread"].ci
    assert low < (first - second) - (old_first - old_second) < high
    # The first team has three turns either way.
    assert not (result["team_win_rate_1"].changed or result["team_score_1"].changed)
    assert result["loss_rate"].verdict == "higher"
    assert "Your tweak for 6: Team 1 is players 1, 3 and 5." in repr(result)


@pytest.mark.parametrize("change", [{"teams": False}, {"players": 2}, {"players": 1}], ids=str)
def test_unlike_sides_are_compared_seat_by_seat(change):
    for pair in [(TEAMS, TEAMS.tweak(change)), (TEAMS.tweak(change), TEAMS)]:
        result = wb.compare(*pair, 500, details=True, **RUN)
        assert "win_rate_1" in result.effects
        assert not {"team_win_rate_1", "table_win_rate", "mean_margin"} & result.effects.keys()
        assert "seat by seat" in result._repr_html_()


def test_a_sweep_follows_the_table_and_keeps_to_the_allowed_counts():
    result = wb.sweep(TABLE, {"goal": "10..16:3"}, 5000, **RUN)
    assert all(map(holds, result["table_win_rate"], (table_wins(x, 6) for x in (10, 13, 16))))
    assert result.table()[0][1:] == ["The table wins", "Turns"]
    assert result.chart("win_rate") == result.chart(result.headline[0])
    for counts in ("2..5", range(2, 6)):
        seated = wb.sweep(TEAMS, {"players": counts}, 50, **RUN)
        assert [point.rules.players for point in seated.points] == [2, 4]
        assert seated._repr_html_()
    with pytest.raises(wb.WorkbenchError, match="1, 2, 4 or 6"):
        wb.sweep(TEAMS, {"players": [2, 3]}, 50, **RUN)


def test_a_sweep_draws_a_curve_for_each_team():
    chart = wb.sweep(TEAMS, {"players": [4, 6]}, 50, **RUN).chart("win_rate")
    assert [series.name for series in chart.series] == ["Team 1", "Team 2"]
    assert (chart.title, chart.reference) == ("Wins by team", 0.5)


def test_a_table_is_tuned_to_a_win_rate():
    near = [goal for goal in range(5, 31) if abs(table_wins(goal, 6) - 0.37) < 0.02]
    tuned = wb.tune(TABLE.tweak({"goal": 25}), {"goal": "5..30"}, {"table_win_rate": "37%"}, **RUN)
    assert tuned.reached and [tuned.values["goal"]] == near


def test_a_co_operative_game_that_does_not_say_so_gets_advice():
    rules = wb.rules(dataclasses.replace(levee.GAME, setup=all_or_nothing, team=None))
    assert "`team=together`" in wb.simulate(rules, 100, **RUN).warnings[0]
    assert wb.simulate(wb.rules(dataclasses.replace(levee.GAME, team=None)), **RUN).warnings == []


def all_or_nothing(state, rules):
    if state.dice.below(2):
        state.all_win()
    else:
        state.end_in_draw()
