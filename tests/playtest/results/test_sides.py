"""Real results of a co-operative or a team game."""

import dataclasses

import pytest

import workbench as wb
from tests.small_games import levee
from tests.small_games.levee_odds import table_wins
from workbench.playtest.results.doubts import doubt
from workbench.playtest.results.logs.games import typed_result

TABLE = wb.rules(levee.GAME).tweak({"goal": 14})
TEAMS = wb.rules(levee.GAME, 4).tweak({"goal": 7, "teams": True})
RUN = {"bots": "random", "progress": False}


def endings(record):
    return [(game.winners, game.lost) for game in record.results]


@pytest.mark.parametrize(
    ("rules", "given", "kept", "shown"),
    [
        (TABLE, ["win", 2, "loss", []], [((1, 2), False)] * 2 + [((), True)] * 2, "win"),
        (
            TEAMS,
            ["team 2", 3, "loss", []],
            [((2, 4), False), ((1, 3), False), ((), True), ((), False)],
            "team 2",
        ),
    ],
    ids=["table", "teams"],
)
def test_a_result_is_the_sides_in_the_record_and_in_a_sheet(rules, given, kept, shown, tmp_path):
    record = wb.playtests(rules, tmp_path)
    for winner in given:
        record.add(winner=winner)
    assert endings(wb.playtests(rules, tmp_path)) == kept
    record.export_sheet(sheet := tmp_path / "results.csv")
    assert shown in sheet.read_text(encoding="utf-8")
    (other := wb.playtests(rules, tmp_path / "other")).import_sheet(sheet)
    assert endings(other) == kept


def test_a_tables_sheet_may_have_a_column_of_results(tmp_path):
    (sheet := tmp_path / "night.csv").write_text("Players,Result,Turns\n4,Won,6\n1,Lost,6\n")
    (record := wb.playtests(TABLE, tmp_path)).import_sheet(sheet)
    assert endings(record) == [((1, 2, 3, 4), False), ((), True)]


@pytest.mark.parametrize(
    ("rules", "typed", "message"),
    [
        (TEAMS, {"winners": "team 3"}, '"team 1" to "team 2"'),
        (TEAMS, {"winners": "win"}, '"team 1" to "team 2"'),
        (TABLE, {"winners": "team 1"}, '"win" or "loss"'),
        (TABLE, {"winners": "win", "players": "3"}, "for 1, 2, 4 or 6 players, not 3"),
    ],
)
def test_a_result_that_cannot_be_is_refused(rules, typed, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        typed_result(rules, typed)


def test_a_teams_win_is_doubted_by_the_teams_scores():
    def doubted(rules, winners, scores):
        return doubt(rules, typed_result(rules, {"winners": winners, "scores": scores}))

    assert doubted(TEAMS, "team 1", "8, 3, 8, 3") == doubted(TEAMS, "loss", "6, 3, 6, 3") == ""
    assert "Team 2 is named a winner with 3, but team 1" in doubted(TEAMS, "2", "8, 3, 8, 3")
    assert doubted(TABLE, "loss", "6, 3") == ""


def test_a_review_speaks_of_the_table(tmp_path):
    record = wb.playtests(TABLE, tmp_path)
    for winner in ["win"] * 11 + ["loss"]:
        record.add(winner=winner, scores=[15, 15])
    review = record.review(**RUN)
    (table,) = review.to_dict()["tables"][0]["seats"]
    assert (table["name"], table["wins"], table["verdict"]) == ("The table", 11, "higher")
    assert table["simulated"] == pytest.approx(table_wins(14, 6), abs=0.04)
    assert "the table's win rate is higher" in repr(review)
    assert not {"seat", "seats", "margin:", "draw"} & set(repr(review).lower().split())


def test_a_review_gives_a_team_its_whole_win(tmp_path):
    record = wb.playtests(TEAMS, tmp_path)
    assert "Everyone lost" in repr(record.review(**RUN))
    for winner in ("team 1", "team 1", "team 2", "loss"):
        record.add(winner=winner, scores=[9, 4, 9, 4])
    (table,) = record.review(**RUN).to_dict()["tables"]
    assert [(it["name"], it["wins"]) for it in table["seats"]] == [("Team 1", 2), ("Team 2", 1)]
    assert table["measures"]["winning_margin"]["real"] == [5] * 4


def test_rivals_may_all_lose(tmp_path):
    rules = wb.rules(dataclasses.replace(levee.GAME, team=None))
    (record := wb.playtests(rules, tmp_path)).add(winner="loss")
    assert endings(record) == [((), True)] and "loss" in repr(record)
