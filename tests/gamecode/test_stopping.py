"""No rule keeps a core, or keeps other games waiting."""

import subprocess
import sys
import threading

import psutil
import pytest

import workbench as wb
from workbench.compiler.native import builds, machine
from workbench.engine.batch.job import Job
from workbench.errors import CancelledError
from workbench.gamecode import guard

PATIENCE = 120
NESTED = """while rules_goal(state) and state.total < 1:
        for cell in range(400):
            for other in range(400):
                state.secret = state.dice.below(2) + cell * other * 0
    return STRIDE

def rules_goal(state):
    return state.players == 3"""
CALLS = """return fan(state, 90) if state.players == 3 else 1

def fan(state, depth: int) -> int:
    return fan(state, depth - 1) + fan(state, depth - 1) if depth else state.dice.below(2)"""
THREE = (
    "goal: int",
    'players: int = param("Players", 2, 3, default=2, new_game=True)\n    goal: int',
)


@pytest.fixture(params=[NESTED, CALLS], ids=["loops", "calls"])
def endless(request, module):
    """It ends with two players, under which it is compiled and given its second opinion."""
    rules = wb.rules(module("return STRIDE", request.param, *THREE))
    assert Job(rules).compiled
    return rules.tweak({"players": 3})


def test_endless_compiled_work_is_stopped_and_its_line_is_named(endless, monkeypatch):
    monkeypatch.setattr(guard, "PATIENCE", 0.3)
    with pytest.raises(guard.OutOfTimeError, match=r"race.py, line \d+, in \w+: a rule was stop"):
        wb.simulate(endless, 2, progress=False)


def test_cancel_ends_the_threads_that_run_an_endless_rule(endless, monkeypatch):
    monkeypatch.setattr(guard, "PATIENCE", 10 * PATIENCE)
    cancel, threads, run = threading.Event(), [], machine.Call.run

    def cancelled_once_under_way(*arguments):
        threads.append(threading.current_thread())
        threading.Timer(0.2, cancel.set).start()
        return run(*arguments)

    monkeypatch.setattr(machine.Call, "run", cancelled_once_under_way)
    with pytest.raises(CancelledError):
        wb.simulate(endless, 100, jobs=2, progress=False, cancel=cancel)
    for thread in threads:
        thread.join(PATIENCE)
    assert threads
    assert not any(thread.is_alive() for thread in threads)


def test_a_game_of_many_slow_decisions_is_stopped_as_a_whole(module, monkeypatch):
    slow = "return sum(state.dice.below(2) for _ in range(9**7 * (state.players - 2))) < 1"
    rules = wb.rules(module("return STRIDE", slow, "cap=50", "cap=100_000", *THREE))
    assert Job(rules).compiled
    monkeypatch.setattr(guard, "LONGEST_GAME", 0.5)
    with pytest.raises(guard.OutOfTimeError, match=r"a game was stopped after 0\.5"):
        Job(rules.tweak({"players": 3})).play(0, 1)


def test_compiling_one_game_does_not_hold_up_another(module, monkeypatch):
    pig = Job(wb.rules("pig"))
    pig.prepare()
    began, may_end, optimised = threading.Event(), threading.Event(), builds._compiled

    def slowly(*arguments):
        began.set()
        assert may_end.wait(PATIENCE)
        return optimised(*arguments)

    monkeypatch.setattr(builds, "_compiled", slowly)
    rules, jobs = wb.rules(module("STRIDE = 1", "STRIDE = 4321")), []
    other = threading.Thread(target=lambda: jobs.append(Job(rules)))
    other.start()
    assert began.wait(PATIENCE)
    assert len(Job(wb.rules("pig")).play(0, 5)) == 5
    may_end.set()
    other.join()
    assert jobs[0].compiled


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_a_plain_runs_workers_end_with_the_program(module, ending):
    path = module("return STRIDE", "return len(dict(**{'stride': STRIDE}))")
    program = (
        "import sys, workbench as wb\n"
        "tell = lambda done, games: done and print(done, flush=True)\n"
        "wb.simulate(wb.rules(sys.argv[1]), 10**7, jobs=2, progress=tell)"
    )
    with subprocess.Popen([sys.executable, "-c", program, path], stdout=subprocess.PIPE) as run:
        assert run.stdout.readline()
        workers = psutil.Process(run.pid).children(recursive=True)
        getattr(run, ending)()
    assert len(workers) >= 2
    for _ in range(PATIENCE * 4):
        workers = psutil.wait_procs(workers, 0.25)[1]
        if all(worker.status() == psutil.STATUS_ZOMBIE for worker in workers):
            return
    pytest.fail(f"{workers} go on.")


def test_a_debugger_still_runs_after_a_rule_was_stopped(module):
    program = (
        "import contextlib, sys, workbench as wb\n"
        "from workbench.gamecode import guard\n"
        "match, guard.PATIENCE = wb.Match(wb.rules(sys.argv[1])), 0.2\n"
        "with contextlib.suppress(guard.OutOfTimeError): match.play('0')\n"
        "sys.settrace(lambda *_: None)\n"
        "print(match.prompt)"
    )
    path = module("return STRIDE", "while STRIDE: pass")
    assert subprocess.check_output([sys.executable, "-c", program, path], timeout=PATIENCE)
