import json
import signal
import subprocess
import sys

import pandas as pd
import pytest

import workbench as wb
from tests.balance.truth import timeless
from workbench.cli import main
from workbench.files.variants import load_variant, save_variant


@pytest.fixture
def run(capsys):
    def run(line, *more):
        with pytest.raises(SystemExit) as ending:
            main([*line.split(), *map(str, more)])
        return ending.value.code, *capsys.readouterr()

    return run


def test_simulate_prints_what_python_gives(run):
    code, out, _ = run("simulate pig --players 3 --set goal=30 --games 200 --seed 2 --json")
    expected = wb.simulate(wb.rules("pig", 3).tweak({"goal": 30}), games=200, seed=2)
    assert code == 0
    assert timeless(json.loads(out)) == timeless(expected.to_dict())
    assert json.loads(out).keys() >= {
        "games", "win_rate", "win_rate_ci", "draw_rate", "unfinished", "mean_turns", "decisions",
        "search_simulations", "seconds",
    }  # fmt: skip
    assert "Comebacks" in run("simulate pig --games 20 --details")[1]


def test_simulate_writes_a_row_for_each_game(run, tmp_path):
    code, out, _ = run("simulate pig --games 50 --seed 2 --json --out", tmp_path / "games.csv")
    sheet = pd.read_csv(tmp_path / "games.csv")
    pd.testing.assert_frame_equal(sheet, wb.per_game(wb.rules("pig"), 50, "heuristic", 2))
    assert json.loads(out)["measures"]["mean_busts"]["value"] == sheet["busts"].mean()
    code, _, error = run("simulate pig --out", tmp_path / "games.xlsx")
    assert code and "takes a CSV file" in error and not (tmp_path / "games.xlsx").exists()


def test_search_simulations_are_counted(run):
    found = json.loads(run("simulate pig --set goal=10 --games 2 --bots search:10 --json")[1])
    assert 0 < found["search_simulations"] <= 10 * found["decisions"]


def test_compare_uses_the_defaults_or_a_baseline_at_the_same_player_count(run, tmp_path):
    def measures(*more):
        line = "compare pig --players 3 --set goal=50 --games 300 --json"
        return json.loads(run(line, *more)[1])["measures"]

    assert measures()["mean_turns"]["verdict"] == "lower"
    assert measures()["win_rate_3"].keys() == {"baseline", "variant", "difference", "ci", "verdict"}
    assert measures("--baseline", "pig") == measures()
    save_variant(wb.rules("pig").tweak({"goal": 20}), tmp_path / "short.toml")
    against_short = measures("--baseline", tmp_path / "short.toml")
    assert against_short["mean_turns"]["verdict"] == "higher"
    assert "win_rate_3" in against_short


def test_sweep_lists_its_points_and_tells_of_resuming(run):
    line = "sweep pig --vary goal=20,40 --vary sides=5..6 --games 101"
    points = json.loads(run(line, "--json")[1])["points"]
    assert [point["values"] for point in points] == [
        {"goal": goal, "sides": sides} for goal in (20, 40) for sides in (5, 6)
    ]
    assert "Resumed: 4 points" in run(line)[2]
    assert "Resumed" not in run(line, "--fresh")[2]
    assert "Lead changes" in run(line, "--measure", "lead_changes")[1]


def test_tune_writes_a_variant_that_reaches_the_goal(run, tmp_path):
    line = "tune pig --vary goal=10..200 --games 500 --json --out"
    found = json.loads(run(line, tmp_path / "quick.toml", "--goal", "mean_turns=12")[1])
    tuned = load_variant(tmp_path / "quick.toml")
    assert (found["reached"], found["values"]) == (True, {"goal": tuned["goal"]})
    assert wb.simulate(tuned, games=5000, seed=99).mean_turns == pytest.approx(12, rel=0.04)
    code, out, err = run(line, tmp_path / "no.toml", "--goal", "mean_turns=900")
    assert (code, json.loads(out)["reached"]) == (0, False)
    assert "Goal not reached" in err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate pig --games 0", "games must be"),
        ("simulate pig --jobs -1", "jobs must be"),
        ("compare pig --baseline missing.toml", "missing.toml"),
        ("sweep pig --vary goal", "KEY=VALUE"),
        ("sweep pig --vary goal=5 --vary goal=6", "names goal twice"),
        ("sweep pig --vary goal=5 --measure turns", 'Did you mean "mean_turns"'),
        ("sweep pig --vary players=2,3 --bots random,bold", "2 bots were named for 3 players"),
        ("tune pig --vary goal=0..9 --goal mean_turns=3", "from 1 to 500"),
    ],
)
def test_a_mistake_exits_with_2_and_a_message(run, line, message):
    code, out, err = run(line, "--json")
    assert (code, out) == (2, "")
    assert message in err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_the_command_even_in_the_middle_of_a_long_game():
    script = """
import signal, sys
from workbench.balance.run import workers
from workbench.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)
timed = workers.timed
workers.timed = lambda task, *games: task.prepare() or print(flush=True) or timed(task, *games)
main("sweep pig --vary goal=500 --bots search:1000000 --jobs 1".split())
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            _, err = process.communicate(timeout=30)
        finally:
            process.kill()
    assert process.returncode == 130
    assert "Stopped." in err
    assert "Traceback" not in err
