import dataclasses
import json
import threading
import types

import plotly.graph_objects as go
import pytest

import workbench as wb
from tests.balance.truth import SOURCE, exact, timeless
from workbench.balance import comparison
from workbench.balance.comparison import comparing
from workbench.balance.run import pairs
from workbench.engine.batch.job import Job


def verdicts(result):
    return {name: effect["verdict"] for name, effect in result.to_dict()["measures"].items()}


def test_a_head_start_moves_what_it_should_and_nothing_else(highroll):
    result = wb.compare(highroll, highroll.tweak({"head_start": 1}), games=20_000)
    assert verdicts(result) == {
        "win_rate_1": "higher", "win_rate_2": "lower", "win_rate_3": "lower",
        "seat_spread": "higher", "draw_rate": "same", "unfinished_rate": "same",
        "mean_turns": "same", "mean_margin": "higher",
        "mean_score_1": "higher", "mean_score_2": "same", "mean_score_3": "same",
    }  # fmt: skip
    low, high = result["win_rate_1"].ci
    assert low < exact(head_start=1)["win_rate_1"] - 1 / 3 < high
    assert result.summary.startswith("Against Original rules: the first seat wins more often")


def test_games_are_paired_by_seed(highroll):
    variant = highroll.tweak({"head_start": 1})
    result = wb.compare(highroll, variant, games=2000, seed=3)
    assert result["mean_score_1"].difference == pytest.approx(1)
    assert result["mean_score_1"].ci == pytest.approx((1, 1), abs=0.01)
    for side, rules in ((result.baseline, highroll), (result.variant, variant)):
        assert timeless(side.to_dict()) == timeless(wb.simulate(rules, 2000, seed=3).to_dict())


def test_the_same_rules_are_known_to_be_the_same_and_others_need_enough_games(highroll):
    assert set(verdicts(wb.compare(highroll, highroll, games=3)).values()) == {"same"}
    idle = highroll.tweak({"unused": 1})
    assert wb.compare(highroll, idle, games=20).headline[0] == "Bots cannot judge this."
    redealt = wb.compare(highroll, highroll.tweak({"burnt": 1}), games=20)
    assert redealt.headline == ["Can't tell yet what this changes."]
    assert set(verdicts(wb.compare(highroll, idle, games=5000)).values()) == {"same"}


def test_the_heatmap_marks_only_the_cell_that_moved(highroll):
    result = wb.compare(highroll, highroll.tweak({"head_start": 2}), games=4000, details=True)
    for player in (None, 1):
        scene = result.heatmap(player)
        assert [(text.at, text.text) for text in scene.texts] == [(scene.at(0), "▲")]
        assert scene.hover[0][1].startswith("Change +2.00 (+")
        assert (scene.hover[0][2], scene.hover[1][2]) == ("Higher", "About the same")
    assert result.heatmap(2).texts == []
    with pytest.raises(wb.WorkbenchError, match="The players are 1 to 3"):
        result.heatmap(4)


def test_other_player_counts_compare_the_seats_that_both_have(highroll):
    result = wb.compare(highroll, highroll.tweak({"players": 2}), games=2000, details=True)
    assert "win_rate_3" not in result.effects
    assert result["win_rate_1"].verdict == "higher"
    assert "from 33% to 50%" in result.warnings[0]
    assert [len(bars["y"]) for bars in result.figures()["wins"]["data"]] == [3, 2]
    assert result.heatmap(2)


def test_other_boards_have_no_map_and_say_so(highroll):
    result = wb.compare(highroll, highroll.tweak({"sides": 4}), games=50, details=True)
    assert result.heatmap() is None
    assert "The boards differ" in repr(result)


def test_a_copy_with_a_rule_edited_compares_with_its_original(highroll, edited):
    result = wb.compare(highroll, edited("ROUNDS = 2", "ROUNDS = 3"), games=200)
    assert (result["mean_turns"].difference, result["mean_turns"].verdict) == (3, "higher")


def test_two_rule_modules_of_one_title_are_told_apart(highroll, edited, tmp_path):
    def sides(old, new):
        heading = wb.compare(old, new, games=1).heading.split(". ", 1)[1]
        named = heading.removesuffix(", 3 players: 1 game, Standard bots, seed 0")
        return named.split(", 3 players, against ")[::-1]

    copy = edited()
    assert sides(highroll, copy) == ["highroll from highroll.py", "highroll from copy.py"]
    (tmp_path / "highroll.py").write_text(SOURCE.read_text())
    namesake = wb.rules(tmp_path / "highroll.py")
    assert sides(highroll, namesake)[1] == f"highroll from {tmp_path / 'highroll.py'}"
    assert sides(copy, edited("ROUNDS = 2", "ROUNDS = 3")) == [
        "highroll from copy.py (the baseline's code)",
        "highroll from copy.py (the variant's code)",
    ]


def test_a_shipped_game_is_told_from_its_copy():
    pig = wb.rules("pig")
    copy = wb.rules(dataclasses.replace(pig.game, name="my-pig"))
    heading = wb.compare(pig, copy, games=1).heading
    assert "Pig as defined here, 2 players, against Pig as shipped, 2 players" in heading


def test_two_shipped_games_are_refused():
    with pytest.raises(wb.WorkbenchError, match="two rule sets of one game"):
        wb.compare(wb.rules("pig"), wb.rules("connect-four"))


@pytest.mark.parametrize("games", [1, 300])
def test_any_comparison_is_strict_json_a_frame_and_figures(highroll, games):
    result = wb.compare(highroll, highroll.tweak({"stalls": 1000}), games=games, details=True)
    found = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert found["unfinished"] == {"baseline": 0, "variant": games}
    assert result.to_frame().loc["unfinished_rate", "difference"] == 1
    assert result._repr_html_().count("<svg") == 4
    for drawn in result.figures().values():
        assert go.Figure(json.loads(json.dumps(drawn, allow_nan=False))).layout.width == 430


@pytest.fixture
def every_batch(monkeypatch):
    monkeypatch.setattr(comparison, "_FIRST_SECONDS", -1)
    monkeypatch.setattr(comparison, "_NEXT_SECONDS", -1)


def test_a_stream_grows_into_what_compare_gives(highroll, every_batch):
    variant = highroll.tweak({"hill": 1})
    seen = list(comparing(highroll, variant, 3000, "heuristic", 7, cancel=threading.Event()))
    assert [it.games for it in seen] == sorted({it.games for it in seen})
    assert [it.finished for it in seen] == [False] * (len(seen) - 1) + [True]
    assert seen[-1].to_dict() == wb.compare(highroll, variant, 3000, seed=7, details=True).to_dict()
    early = wb.compare(highroll, variant, seen[-2].games, seed=7, details=True)["win_rate_1"]
    assert seen[-2]["win_rate_1"].difference == early.difference
    assert seen[-2]["win_rate_1"].ci[1] > early.ci[1]


def test_a_slow_reader_of_a_stream_leaves_the_bots_their_time(highroll, monkeypatch):
    clock = types.SimpleNamespace(now=1.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(comparison, "time", clock)
    monkeypatch.setattr(comparison, "_FIRST_SECONDS", -0.5)
    seen = []
    for result in comparing(highroll, highroll.tweak({"hill": 1}), 3000, cancel=threading.Event()):
        seen.append(result.finished)
        clock.now += 10
    assert seen == [False, True]


def test_a_cancelled_stream_ends_quietly(highroll):
    cancel, variant = threading.Event(), highroll.tweak({"hill": 1})
    stream = comparing(highroll, variant, 10**12, "heuristic", 1, cancel=cancel)
    assert not next(stream).finished
    cancel.set()
    assert list(stream) == []


@pytest.mark.parametrize(("room", "replayed"), [(2**20, False), (2**10, True)])
def test_the_baseline_is_kept_between_tweaks_if_it_fits(highroll, monkeypatch, room, replayed):
    def last(hill):
        variant = highroll.tweak({"hill": hill})
        return list(comparing(highroll, variant, 900, "heuristic", room, cancel=cancel))[-1]

    monkeypatch.setattr(pairs, "_REMEMBERED_BYTES", room)
    cancel, played, play = threading.Event(), [], Job.play
    last(1)
    monkeypatch.setattr(Job, "play", lambda *given: played.append(given) or play(*given))
    second = last(2)
    # The seed tells this run from any that another test's panel still has going in a thread.
    own = sum(count for job, _, count in played if job.seed == room)
    assert own >= 900
    assert (own > 900) == replayed
    fresh = wb.compare(highroll, highroll.tweak({"hill": 2}), 900, seed=room, details=True)
    assert second.to_dict() == fresh.to_dict()
