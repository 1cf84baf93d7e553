import json
import threading

import pytest

import workbench as wb
from workbench.balance.levers.nudges import nudges_of
from workbench.cli import main
from workbench.engine.bots.recipes import unadapted
from workbench.errors import CancelledError


def steps(rules):
    return {key: {it.tried for it in found} for key, found, _ in nudges_of(rules)}


def test_a_step_is_a_fifth_and_stays_within_what_the_rules_allow(highroll):
    found = steps(highroll.tweak({"burnt": 1000, "stalls": 30}))
    assert "players" not in found
    assert found["burnt"] == {800}
    assert (found["head_start"], found["shared"], found["unused"]) == ({1}, {False}, {0.4, 0.6})
    assert (found["prizes.1"], found["prizes.3"]) == ({2, 4}, {0, 2})
    assert found["stalls"] == {24, 36, 29, 31}  # Three players divide a step of six.
    corners = steps(wb.rules("corners", 3))
    assert corners["track_length"] == {19, 29} and len(corners["ties"]) == 2


def test_a_refused_step_gives_way_to_a_near_one_or_is_reported(edited):
    misfits = """
    def misfits(self):
        if self.burnt % 2:
            yield "an even number is burnt"
        if self.hill:
            yield "there is no hill"


class State("""
    rules = edited("\n\nclass State(", misfits).tweak({"burnt": 26})
    found = {key: (nudges, why) for key, nudges, why in nudges_of(rules)}
    assert {it.tried for it in found["burnt"][0]} == {22, 30}
    assert found["hill"][0] == [] and "there is no hill" in found["hill"][1]


def test_effects_are_those_that_the_rules_give_and_idle_values_come_last(highroll):
    result = wb.levers(highroll.tweak({"worth": 2, "head_start": 6}), "mean_score_1", 3000)
    # Two rolls that average 2, at 2 points a pip. Half of all players start on the hill.
    truths = {"worth": 4, "sides": 2, "head_start": 1, "hill": 0.5}
    assert [it.key for it in result.levers[:5] if it.key != "stalls"] == list(truths)
    assert "never end 0 → 100 leaves" in result.text()  # Those games go on scoring.
    for key, truth in truths.items():
        assert result[key].ci[0] <= truth <= result[key].ci[1] and result[key].ci[0] > 0
    assert (result["head_start"].tried, result["head_start"].effect) == (5, pytest.approx(1))
    idle = result.levers[-4:]
    assert {it.key for it in idle} <= {"unused", "prizes.1", "prizes.2", "prizes.3"}
    assert {(it.effect, it.verdict) for it in idle} == {(0, "changed no game")}
    assert (result["burnt"].effect, result["burnt"].verdict) == (0, "same")
    assert result.example("head_start").scores[0] >= 5 + 2 * 2


def test_one_lever_is_found_among_many_that_only_shuffle_the_dice(edited):
    rules = edited("range(rules.burnt)", "range(sum(rules.prizes))")
    result = wb.levers(rules.tweak({"prizes": [1] * 60, "head_start": 1}), "seat_spread", 600)
    assert len(result) == 68 and result.played < 36 * 600
    assert result[0].key == "head_start" and result[0].pulls[0].confirmed
    assert (result.helpful[0].nudge.key, result.helpful[0].nudge.tried) == ("head_start", 0)
    assert [abs(x.effect) for x in result.levers] == sorted(abs(x.effect) for x in result.levers)[
        ::-1
    ]
    assert not any(it.verdict == "moves it" for it in result.levers if "prizes" in it.key)


def test_a_step_that_breaks_the_game_is_left_out_and_named(edited):
    broken = "    assert rules.hill < 1\n    state.stalled = rules.head_start == 3\n    for player"
    rules = edited("    for player", broken).tweak({"head_start": 2})
    result = wb.levers(rules, "seat_spread", 200)
    left_out = {(it["key"], it["tried"]): it["reason"] for it in result.to_dict()["left_out"]}
    assert left_out.keys() == {("hill", 1), ("head_start", 3)}
    assert "The rules fail" in left_out["hill", 1] and "do not end" in left_out["head_start", 3]
    assert result["head_start"].tried == 1 and "Left out" in result.text()


def test_a_few_endless_games_do_not_hide_what_moves_the_length(highroll):
    result = wb.levers(highroll.tweak({"stalls": 100}), "mean_turns", 4000)
    # Two games in a hundred more run to the limit of 20 turns, in place of 6.
    assert result[0].key == "stalls" and result[0].ci[0] < 0.02 * (20 - 6) < result[0].ci[1]
    assert result["hill"].verdict == "same" and "as far as they got" in result.text()


def test_an_own_count_has_levers():
    result = wb.levers(wb.rules("tests/small_games/orchard.py"), "mean_wet_days", 500)
    assert {it.key for it in result.levers if it.verdict == "moves it"} == {"rounds", "wet"}


def test_the_seed_alone_decides_and_the_command_agrees(capsys):
    with pytest.raises(SystemExit):
        main("levers pig --measure mean_turns --games 300 --seed 4 --jobs 1 --json".split())  # noqa: SIM905
    found = json.loads(capsys.readouterr().out)
    assert found == wb.levers(wb.rules("pig"), "mean_turns", 300, seed=4, jobs=3).to_dict()
    effects = {it["key"]: it["effect"] for it in found["levers"]}
    assert effects["goal"] > 0 > effects["sides"]


def test_bad_input_and_cancel(highroll):
    with pytest.raises(wb.WorkbenchError, match='Did you mean "mean_turns"'):
        wb.levers(highroll, "mean_turn")
    with pytest.raises(wb.WorkbenchError, match="games must be a whole number"):
        wb.levers(highroll, "mean_turns", 0)
    stop = threading.Event()
    with pytest.raises(CancelledError):
        wb.levers(highroll, "comeback_rate", progress=lambda *_: stop.set(), cancel=stop)


def test_a_learnt_bot_is_not_trained_again_for_each_step(highroll):
    names = [unadapted(highroll.game, x) for x in ("learnt", "learnt:against=random", "heuristic")]
    assert names == ["learnt:adapt=0", "learnt:adapt=0:against=random", "heuristic"]
