"""The report of a co-operative, a solo and a team game."""

import dataclasses
import re

import pytest

import workbench as wb
from tests.small_games import levee
from tests.small_games.levee_odds import table_wins, teams_win
from workbench.kit import Start

TABLE = wb.rules(levee.GAME).tweak({"goal": 14})
TEAMS = wb.rules(levee.GAME, 4).tweak({"goal": 7, "teams": True})


def run(rules, games=2000, bots="random", **more):
    return wb.report(rules, games, bots, progress=False, **more)


def figures(report, chart):
    return {figure.label: figure for figure in report.chart(chart).figures}


def holds(figure, truth):
    value, low, high = figure.estimate
    return abs(value - truth) <= high - low


def findings(report):
    return {finding.name: finding for finding in report.findings}


def words(report):
    """All that a reader can see, the stories of the examples included."""
    told = [line for it in report.examples for line in [it.caption, *it.story]]
    for chart in report.to_dict()["charts"].values():
        told += [chart["title"], chart["definition"], *(it["label"] for it in chart["figures"])]
    notes = [note for section in report.sections for note in section.notes]
    return " ".join([*report.summary, *told, *notes])


@pytest.mark.parametrize("players", [1, 4])
def test_a_table_is_asked_how_hard_its_game_is(players):
    report = run(TABLE.tweak({"players": players}), thorough=True)
    names = [section.name for section in report.sections]
    assert names[0] == "difficulty" and not {"seats", "lead", "styles"} & set(names)
    by_count = figures(report, "table_win_rate")
    assert list(by_count) == ["1 player", "2 players", "4 players", "6 players"]
    assert all(holds(figure, table_wins(14, 6)) for figure in by_count.values())
    by_bot = figures(report, "table_wins_by_bot_6")
    assert holds(by_bot["random"], table_wins(14, 6)) and by_bot["heuristic"].estimate.low > 0.9
    skill, best = figures(report, "skill")["heuristic"], figures(report, "ladder")["search:640"]
    assert skill.verdict == best.verdict == "higher"
    assert holds(skill, by_bot["heuristic"].estimate.value - table_wins(14, 6))
    assert holds(best, table_wins(14, 6, max))
    assert "the table wins" in report.summary[-2]
    assert not re.search(r"(?i)\bdraw|share[sd]? (the )?win|margin|even share", words(report))


def test_a_ruling_is_judged_by_the_tables_wins():
    report = run(TABLE)
    longer = next(it for it in report.chart("rulings").figures if "6 → 7" in it.group)
    changes = {it.label: it for it in report.chart("rulings").figures if it.group == longer.group}
    assert holds(changes["The table wins"], table_wins(14, 7) - table_wins(14, 6))
    assert "turned on make other teams" in words(report)


@pytest.mark.parametrize(("goal", "name"), [(3, "too_easy"), (30, "too_hard")])
def test_a_foregone_result_is_a_finding(goal, name):
    assert table_wins(3, 6) > 0.98 and table_wins(30, 6, max) < 0.05
    assert findings(run(TABLE.tweak({"goal": goal}), 1000))[name].recheck.agreement == "agrees"


def head_start(state, rules):
    state.bags[0] = 2 * rules.players
    levee.set_up(state, rules)


def test_a_difficulty_that_depends_on_the_player_count_is_a_finding():
    rules = wb.rules(dataclasses.replace(levee.GAME, setup=head_start))
    assert table_wins(10, 6) - table_wins(20, 6) > 0.5
    finding = findings(run(rules, 1000))["difficulty_by_count"]
    assert re.search("with 6 players and .* with 1 player", finding.text)
    assert finding.recheck.agreement == "agrees"
    assert not {"difficulty_by_count", "too_easy", "too_hard"} & findings(run(TABLE)).keys()


def lucky_start(state, rules):
    state.bags[1] = state.setup_dice.below(2)
    state.bags[0] = 6 * state.bags[1]
    levee.set_up(state, rules)


def test_a_tables_start_and_deal_are_set_against_its_usual_rate():
    start = Start("Weather", lambda rules: ["Wet", "Dry"], lambda state, rules, x: state.bags[1])
    game = dataclasses.replace(levee.GAME, setup=lucky_start, start=start)
    report, wet, dry = run(wb.rules(game).tweak({"goal": 16})), table_wins(16, 6), table_wins(10, 6)
    starts = figures(report, "wins_by_start_2")
    assert holds(starts["Wet"], wet) and holds(starts["Dry"], dry)
    assert (starts["Wet"].verdict, starts["Dry"].verdict) == ("lower", "higher")
    assert holds(figures(report, "deal_spread")["Deals"], (dry - wet) / 2)
    assert "the table's chance" in report.chart("deal_spread").definition


def test_teams_are_asked_whether_they_are_even():
    report, (first, second) = run(TEAMS, 4000), teams_win(7, 6)
    teams = figures(report, "wins_by_team_4")
    assert holds(teams["Team 1"], first) and holds(teams["Team 2"], second)
    assert findings(report)["seats"].text.startswith("The teams are uneven.")
    assert holds(figures(report, "loss_rate")["4 players"], 1 - first - second)
    assert figures(report, "draw_rate")["4 players"].estimate.value == 0
    assert list(figures(report, "table_win_rate")) == ["1 player"]
    assert "Player 1 and Player 3 win as a team after" in words(report)
    assert not re.search("share the win|is drawn", words(report))


def test_a_line_up_seats_a_teams_members_together():
    report = run(TEAMS, 200, "heuristic,random")
    assert figures(report, "wins_by_team_6")["Team 1"].example.bots == ("heuristic", "random") * 3
    assert report.chart("skill").reference == 0.5
    blocks = dataclasses.replace(levee.GAME, team=lambda rules, seat: 2 * seat // rules.players)
    report = run(wb.rules(blocks, 4).tweak(TEAMS.to_dict()), 200, "heuristic,random")
    bots = figures(report, "wins_by_team_6")["Team 1"].example.bots
    assert bots == ("heuristic",) * 3 + ("random",) * 3
    bots = figures(report, "skill")["heuristic"].example.bots
    assert bots == ("heuristic", "heuristic", "random", "random")
