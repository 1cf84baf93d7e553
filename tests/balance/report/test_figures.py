"""Each figure against what the test game's rules give by counting."""

import html
import math
import re

import pytest

import workbench as wb
from tests.folders import SMALL_GAMES
from tests.small_games.duel import NASTY
from workbench.documents.text import as_text


def figures(report, chart):
    return {(it["group"], it["label"]): it for it in report.to_dict()["charts"][chart]["figures"]}


def labelled(report, chart):
    return {label: it for (_, label), it in figures(report, chart).items()}


def findings(report):
    return {it["name"]: it for it in report.to_dict()["findings"]}


def near(figure, truth):
    """Within twice the interval's reach, which chance misses once in ten thousand."""
    low, high = figure["ci"]
    return abs(figure["value"] - truth) <= high - low


def run(rules, games=600, **more):
    tweaks = more.pop("tweak", {})
    return wb.report(rules.tweak(tweaks), games, progress=False, **more)


def test_every_player_count_has_its_seats_and_length(even):
    for players in (2, 3):
        seats = labelled(even, f"wins_by_seat_{players}").values()
        assert [it["value"] for it in seats] == pytest.approx([1 / players] * players)
        assert labelled(even, "mean_turns")[f"{players} players"]["value"] == players
    assert "seats" not in findings(even)


def test_every_chart_names_its_bots_and_definition_and_every_figure_has_an_interval(even):
    for chart in even.to_dict()["charts"].values():
        assert chart["bots"] and chart["definition"] and chart["games"] > 0
        for figure in chart["figures"]:
            if figure["value"] is not None:
                assert figure["ci"][0] <= figure["value"] <= figure["ci"][1]
    frame = even.to_frame()
    assert frame.query("chart == 'mean_turns'").value.tolist() == [2, 3]


def test_minutes_are_moves_times_the_pace(even):
    assert labelled(even, "minutes")["2 players"]["value"] == pytest.approx(2 * 15 / 60)
    slow = even.at_pace(600)
    assert labelled(slow, "minutes")["3 players"]["value"] == pytest.approx(30)
    assert slow.summary[-1] == "Every game lasted 2 turns: about 20 minutes at 600 seconds a move."


@pytest.mark.parametrize("seconds", [0, -1, "soon", "", math.nan, math.inf, None, True])
def test_an_impossible_pace_is_refused(even, seconds):
    with pytest.raises(wb.WorkbenchError, match="A move takes"):
        even.at_pace(seconds)


def test_an_action_is_worth_the_wins_lost_without_it(even):
    worth = labelled(even, "action_worth")
    assert (worth["Gem"]["value"], worth["Gem"]["verdict"]) == (0.5, "higher")
    assert (worth["Stone"]["value"], worth["Stone"]["remark"]) == (0, "changes no game")
    assert labelled(even, "action_use")["Gem"]["value"] == 2


def test_an_action_that_loses_is_called_a_trap(duel):
    trap = findings(run(duel, tweak={"gem": -1}))["trap"]
    assert "Gem is a trap" in trap["text"] and "100%, up from 50%" in trap["text"]
    assert "+50.0 points (" in trap["intervals"]
    # Idle bots are now the strongest, and never take a gem, so forbidding it does nothing to them.
    assert (trap["recheck"]["bots"], trap["recheck"]["agreement"]) == ("idle", "disagrees")


def test_a_rule_that_never_fires_is_named_but_one_that_only_forbids_is_not(even):
    assert {k: it["value"] for k, it in labelled(even, "rule_use").items()} == {
        "Earthquake": 0,
        "Taking": 1,
    }
    assert "Earthquake" in findings(even)["unused_rules"]["text"]
    assert "No crowns" not in " ".join(even.summary)
    assert "No crowns" in even.to_dict()["notes"]["rules"][-1]


def test_cards_are_counted_by_use(even):
    assert {k: it["value"] for k, it in labelled(even, "card_use").items()} == {
        NASTY: 2,
        "Spare": 0,
    }


def test_rulings_are_ranked_by_what_they_change(even):
    ranked = figures(even, "rulings")
    groups = list(dict.fromkeys(group for group, _ in ranked))
    # Half of all wins move, which is 50 points. Half as many turns again count as 25.
    assert groups == [
        "Ties (ties: shared → first)",
        "An idle last turn (encore: false → true)",
        "Nothing reads this (unread: false → true)",
    ]
    assert ranked[groups[0], "Player 1 wins"]["value"] == 0.5
    assert ranked[groups[0], "Another winner"]["value"] == 1
    assert ranked[groups[1], "Turns"]["value"] == 1
    assert ranked[groups[2], "Another winner"]["remark"] == "changes no game"
    assert even.summary[0].startswith(
        "The ruling to settle first: Ties. Changed from “Shared” to “First”, the first seat "
        "wins more often: 100%, up from 50%."
    )


def test_a_remedy_names_the_seat_that_it_favours_instead(tmp_path):
    code = (SMALL_GAMES / "highroll.py").read_text(encoding="utf-8")
    ruling = '    moved: bool = param("The head start moves on", default=False, origin=RULING)\n'
    code = code.replace("    shared: bool", f"{ruling}    shared: bool")
    code = code.replace("import Game,", "import RULING, Game,")
    code = code.replace("totals[0] += rules.head_start", "totals[1 if rules.moved else 0] += 6")
    (tmp_path / "moved.py").write_text(code, encoding="utf-8")
    # Two rolls of a three-sided die never make up six points.
    told = findings(run(wb.rules(tmp_path / "moved.py"), 100))["rulings"]["text"]
    assert told.endswith(
        "Turned on, the first seat wins less often: 0%, down from 100%. "
        "As a side effect, the second seat wins more often: 100%, up from 0%."
    )


def test_a_reader_meets_no_keys_and_intervals_only_on_asking(even):
    assert not re.search(r'=|"|heuristic|\d to [-+\d.]+%?\)', " ".join(even.summary))
    page = as_text(even.blocks())
    assert "Standard bots" in page and not re.search("heuristic|ties:|=true", page)
    assert even.findings[0].intervals in html.unescape(html.unescape(even._repr_html_()))
    longer = next(it for it in even.chart("rulings").figures if it.label == "Turns")
    assert longer.text == "+1.00"


def test_a_ruling_whose_code_fails_is_noted_and_the_rest_stands(even):
    (note,) = even.to_dict()["notes"]["rulings"]
    assert "turned on fail" in note and "not written yet" in note


def test_styles_meet_in_every_seat_and_the_dominant_one_is_flagged(duel):
    # The first seat wins every tie, so only rotation gives these figures.
    report = run(duel, 2000, tweak={"ties": "first"})
    table = figures(report, "styles")
    assert table["heuristic", "idle"]["value"] == 1
    assert near(table["keen", "idle"], 3 / 4 + 1 / 4 / 2)
    assert near(table["keen", "heuristic"], 3 / 4 / 2)
    flagged = findings(report)["dominant_style"]
    assert flagged["text"].startswith("The Keen bot beats the other styles, but not the Standard")
    assert flagged["recheck"]["agreement"] == "disagrees"


def test_draws_do_not_make_a_style_look_weak(tmp_path):
    code = (SMALL_GAMES / "duel.py").read_text(encoding="utf-8")
    drawn = "    if state.dice.roll() > 1:\n        state.end_in_draw()\n        return\n"
    code = code.replace("    if rules.encore:", f"{drawn}    if rules.encore:")
    (tmp_path / "drawn.py").write_text(code, encoding="utf-8")
    report = run(wb.rules(tmp_path / "drawn.py"))
    assert figures(report, "styles")["heuristic", "idle"]["value"] == 1
    assert near(labelled(report, "draw_rate")["2 players"], 5 / 6)
    assert findings(report)["draw_rate"]["recheck"]["agreement"] == "agrees"
    assert not {"seats", "skill"} & findings(report).keys()


def test_a_finding_is_rechecked_with_the_strongest_other_style(duel):
    seats = findings(run(duel, tweak={"ties": "first"}))["seats"]
    assert "the first seat wins 100%" in seats["text"]
    assert (seats["recheck"]["bots"], seats["recheck"]["agreement"]) == ("keen", "agrees")


def test_a_finding_says_so_when_the_second_bot_disagrees(duel):
    # The favour needs everyone to take a gem: heuristic bots always do, and idle ones never.
    report = run(duel, bots="keen", tweak={"favour": 1, "gem": 0})
    assert findings(report)["seats"]["recheck"]["agreement"] == "agrees"
    report = run(duel, bots="heuristic", tweak={"favour": 1, "gem": -1})
    recheck = findings(report)["seats"]["recheck"]
    assert (recheck["bots"], recheck["agreement"]) == ("idle", "disagrees")
    assert "But Idle bots disagree" in " ".join(report.summary)


def test_a_roll_at_set_up_is_luck_of_the_deal_and_a_later_one_is_not(duel):
    early = run(duel, 1600, tweak={"sides": 2, "early": True})
    # A deal is a sure win or a sure loss a quarter of the time each, and else a shared win.
    assert near(labelled(early, "deal_spread")["Deals"], math.sqrt(1 / 8))
    assert findings(early)["deals"]["recheck"]["agreement"] == "agrees"
    starts = labelled(early, "wins_by_start_2")
    assert near(starts["High"], 3 / 4) and near(starts["Low"], 1 / 4)
    assert findings(early)["starts"]["text"].startswith("The roll matters. With 2 players, High")

    late = run(duel, 1600, tweak={"sides": 2})
    assert labelled(late, "deal_spread")["Deals"]["ci"][1] < 0.08
    assert not {"deals", "starts"} & findings(late).keys()


def test_a_leader_who_is_never_overtaken_is_flagged(duel):
    report = run(duel, tweak={"cards.Spare.bonus": 1, "encore": True})
    assert labelled(report, "comeback_rate")["2 players"]["value"] == 0
    assert labelled(report, "lead_changes")["2 players"]["value"] == 0
    assert "comeback_rate" in findings(report)


def test_the_maps_show_where_play_and_winners_were(duel):
    report = run(duel, 2000, bots="keen")
    played, winners = labelled(report, "map_played"), labelled(report, "map_winners")
    assert near(played["(1, 1)"], 1.5) and near(played["(1, 2)"], 0.5)
    assert played["(1, 3)"]["value"] == 0
    # A stone wins only when both take one.
    assert near(winners["(1, 2)"], 1 / 16)
    holder = labelled(report, "map_holder")
    assert [it["value"] for it in holder.values()] == [1, 0, None]


def test_a_thorough_report_removes_each_card_and_climbs_the_ladder(duel, even, capsys):
    report = wb.report(duel.tweak({"cards.Spare.bonus": 1}), 300, thorough=True)
    assert capsys.readouterr().err.startswith("A thorough report will take")
    removal = figures(report, "card_removal")
    assert next(iter(removal))[0] == "Spare"
    assert removal["Spare", "Player 1 wins"]["value"] == -0.5
    assert removal[NASTY, "Another winner"]["remark"] == "changes no game"
    assert list(labelled(report, "ladder")) == [f"search:{n}" for n in (10, 40, 160, 640)]
    assert "ladder" not in even.to_dict()["charts"]


def test_cards_are_removed_without_the_ladder(duel):
    rules = duel.tweak({"cards.Spare.bonus": 1})
    usual, asked = run(rules, 60), run(rules, 60, removals=True)
    for report in (usual, asked):
        assert figures(report, "card_removal")["Spare", "Player 1 wins"]["value"] == -0.5
        assert "ladder" not in report.to_dict()["charts"]
    assert "card_removal" in findings(asked).keys() - findings(usual).keys()


def test_a_removal_that_the_rules_refuse_is_noted(tmp_path):
    code = (SMALL_GAMES / "duel.py").read_text(encoding="utf-8")
    code = code.replace('"Copies", 0, 9', '"Copies", 1, 9').replace("(1, 9)", "(2, 9)")
    (tmp_path / "strict.py").write_text(code, encoding="utf-8")
    notes = run(wb.rules(tmp_path / "strict.py"), 15, thorough=True).to_dict()["notes"]["cards"]
    assert any("without Spare are refused" in note for note in notes)


def test_mixed_bots_are_not_taken_for_uneven_seats(duel):
    report = run(duel, 200, bots="heuristic,idle")
    assert labelled(report, "wins_by_seat_2")["Player 1"]["value"] == 1
    assert "seats" not in findings(report)


def test_the_barest_game_gets_a_report(bare, tmp_path):
    report = run(bare)
    assert near(labelled(report, "wins_by_seat_2")["Player 1"], 5 / 6)
    recheck = findings(report)["seats"]["recheck"]
    assert (recheck["bots"], recheck["agreement"]) == ("search:20", "agrees")
    report.save(tmp_path / "bare.html")
    assert "no board" in (tmp_path / "bare.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_chance_is_seldom_called_a_finding(duel):
    """The seats and the deals are even, and a roll at the end decides every game."""
    fair = duel.tweak({"sides": 6, "players": 3})
    alarms = 0
    for seed in range(20):
        charts = wb.report(fair, 100, seed=seed, jobs=1, progress=False).to_dict()["charts"]
        seats = [
            it for name, chart in charts.items() if "wins_by" in name for it in chart["figures"]
        ]
        alarms += any(it["verdict"] in ("higher", "lower") for it in seats)
    assert alarms <= 1
