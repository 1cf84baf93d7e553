"""The panels of a game that is played in teams, or all together."""

import pytest

import workbench as wb
from tests.small_games import levee
from tests.ui.driving import plain
from workbench.teach.lessons.finale import GentleMatch
from workbench.ui.files.odds import Odds
from workbench.ui.play.players import PlayersPanel
from workbench.ui.play.timeline import Timeline

TABLE = wb.rules(levee.GAME, 4)
TEAMS = TABLE.tweak({"goal": 7, "teams": True})


@pytest.mark.parametrize(
    ("rules", "row", "lines"),
    [(TEAMS, "Team 1 2 1 2", ["Team 1", "Team 2"]), (TABLE, "Team all all", ["The table"])],
    ids=["teams", "table"],
)
def test_the_players_and_the_timeline_show_the_sides(opened, rules, row, lines):
    bench = opened(rules)
    players, timeline = PlayersPanel(bench.play), Timeline(bench.play)
    players.paint()
    timeline.paint()
    assert row in plain(players)
    assert [trace["name"] for trace in timeline._scores(0)["data"]] == lines


def test_only_the_allowed_player_counts_are_offered(opened):
    control = opened(TABLE).rules.control("players")
    assert plain(control).split()[-4:] == ["1", "2", "4", "6"]


def test_a_learners_partner_never_slips():
    """One step ahead, resting is always worse than carrying, and only a slip would choose it."""
    rested = set()
    for seed in range(20):
        (match := GentleMatch(TEAMS.tweak({"goal": 99}), seed, slips=1)).finish()
        made = (moment.decision for moment in match.now.past() if moment.decision)
        rested |= {it.player for it in made if it.choice == "Rest"}
    assert rested >= {1, 3} and 2 not in rested


@pytest.mark.parametrize(
    ("rules", "rows"),
    [(TEAMS.tweak({"goal": 11}), ["Team 1", "Team 2"]), (TABLE, ["The table"])],
    ids=["teams", "table"],
)
def test_the_odds_from_here_are_each_sides(opened, rules, rows):
    odds = Odds((bench := opened(rules)).session)
    odds._answer(wb.simulate(bench.session.match, 200, progress=False))
    assert all(row in plain(odds) for row in [*rows, "Everyone loses"])
    assert "Player" not in plain(odds) and "draw" not in plain(odds)
