"""The panels of a game that is played in teams, or all together."""

import re

import pytest

import workbench as wb
from tests.small_games import levee
from tests.ui.driving import (
    enter,
    plain,
)
from workbench.teach.lessons.finale import GentleMatch
from workbench.ui.files.odds import Odds

TABLE = wb.rules(levee.GAME, 4)
TEAMS = TABLE.tweak({"goal": 7, "teams": True})


@pytest.mark.parametrize(
    ("rules", "tags"), [(TEAMS, ["Team 1", "Team 2"] * 2), (TABLE, ["Together"] * 4)]
)
def test_the_seats_show_the_sides(opened, rules, tags):
    assert re.findall(r'wb-tag">(.*?)<', opened(rules).table.players.html) == tags


def test_only_the_allowed_player_counts_are_offered(opened):
    enter(values := opened(TABLE).places.tweak.rules, "find", value="players")
    assert re.findall(r'<option value="(\d)"', values.html) == ["1", "2", "4", "6"]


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
