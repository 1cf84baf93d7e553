import _thread
import dataclasses
import functools
import operator
import random
import subprocess
import sys
import threading
import time
import tracemalloc

import psutil
import pytest

import workbench as wb
from tests.balance.truth import SOURCE, timeless
from workbench.balance.run import progress
from workbench.balance.run.dispatch import CancelledError, stream, workers_for
from workbench.balance.run.tally import Plan
from workbench.balance.simulation import Simulation


def figures(rules, **how):
    return timeless(wb.simulate(rules, games=400, seed=9, details=True, **how).to_dict())


def test_cores_and_processes_give_the_same_result(highroll, uncompiled):
    plain = uncompiled()
    assert "plain Python" in wb.simulate(plain, games=1, jobs=2).note
    assert figures(highroll, jobs=1) == figures(highroll, jobs=5) == figures(plain, jobs=2)


def test_batches_of_any_size_add_up_in_any_order(highroll):
    plan, chance = Plan.of(highroll, "heuristic", 9, details=True), random.Random(1)
    cuts = [0, *sorted(chance.sample(range(1, 400), 20)), 400]
    parts = [plan.play(first, end - first) for first, end in zip(cuts, cuts[1:])]  # noqa: RUF007
    chance.shuffle(parts)
    result = Simulation.of(highroll, plan, functools.reduce(operator.add, parts), 0)
    assert timeless(result.to_dict()) == figures(highroll)


@dataclasses.dataclass
class Numbering:
    """A task whose summary lists its games, and whose first game comes back late."""

    compiled = True
    others_done: threading.Event = dataclasses.field(default_factory=threading.Event)

    def prepare(self):
        pass

    def play(self, first, count):
        if first == 0:
            assert self.others_done.wait(30)
        if first > 20:
            self.others_done.set()
        return list(range(first, first + count))


def test_a_stream_reports_only_unbroken_runs_from_the_first_game():
    with workers_for(3) as workers:
        reports = list(stream([Numbering(), Numbering()], 200, workers))
    assert all(report.summary == list(range(report.games)) for report in reports)
    assert sorted((it.place, it.games) for it in reports if it.finished) == [(0, 200), (1, 200)]


def test_memory_does_not_grow_with_the_games(highroll):
    def peak(games):
        tracemalloc.start()
        wb.simulate(highroll, games=games, jobs=1)
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    wb.simulate(highroll, games=1)
    assert peak(1_000_000) < 1.5 * peak(100_000)


def test_progress_is_told_up_to_the_last_game(highroll):
    told = []
    wb.simulate(highroll, games=1000, progress=lambda *counts: told.append(counts))
    assert told == sorted(told)
    assert told[-1] == (1000, 1000)


def test_progress_goes_to_standard_error(highroll, monkeypatch, capsys):
    for pause in ("_QUIET_SECONDS", "_REPAINT_SECONDS", "_LOG_SECONDS"):
        monkeypatch.setattr(progress, pause, 0)
    wb.simulate(highroll, games=1000)
    out, err = capsys.readouterr()
    assert (out, err.splitlines()[-1]) == ("", "Simulating: 1,000 of 1,000 games")
    wb.simulate(highroll, games=1000, progress=False)
    assert capsys.readouterr() == ("", "")


def test_ctrl_c_stops_an_endless_run(highroll):
    with pytest.raises(KeyboardInterrupt):
        wb.simulate(highroll, games=10**12, progress=lambda *_: _thread.interrupt_main())
    assert wb.simulate(highroll, games=10).games == 10


def test_cancel_kills_a_rule_that_never_returns(uncompiled, tmp_path):
    mark, cancel = tmp_path / "pid", threading.Event()
    rules = uncompiled(f"pathlib.Path({str(mark)!r}).write_text(str(os.getpid()))", "while 1: pass")

    def cancel_once_stuck(done, total):
        if mark.exists() and mark.read_text():
            cancel.set()

    with pytest.raises(CancelledError):
        wb.simulate(rules, games=1, jobs=2, cancel=cancel, progress=cancel_once_stuck)
    for _ in range(100):
        if psutil.pid_exists(int(mark.read_text())):
            time.sleep(0.05)
    assert not psutil.pid_exists(int(mark.read_text()))


def test_a_crash_in_a_rule_names_its_line(uncompiled):
    with pytest.raises(wb.WorkbenchError, match=r"copy.py, line \d+, in set_up: ZeroDivision"):
        wb.simulate(uncompiled("1 / 0"), games=4, jobs=2)


def test_a_dead_worker_is_a_message_and_the_next_run_works(uncompiled):
    with pytest.raises(wb.WorkbenchError, match="A worker process died"):
        wb.simulate(uncompiled("os._exit(1)"), games=1, jobs=2)
    assert wb.simulate(uncompiled(), games=4, jobs=2).games == 4


def test_a_game_defined_in_the_running_program_reaches_the_workers(highroll, tmp_path):
    first = "    for _ in range(rules.burnt):"
    game = SOURCE.read_text().replace(first, f"    import os\n{first}")
    ask = "import workbench as wb; print(wb.simulate(wb.rules(GAME), 30, progress=False).win_rate)"
    (tmp_path / "cell.py").write_text(game + ask)
    done = subprocess.run([sys.executable, tmp_path / "cell.py"], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == (str(wb.simulate(highroll, 30).win_rate), "")
