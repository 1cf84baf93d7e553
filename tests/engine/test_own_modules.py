"""Rule modules loaded by path: edits, failures, and code that does not compile."""

import pickle
import runpy
import subprocess
import sys

import pytest

import workbench as wb
from workbench.engine import guard
from workbench.engine.conformance import check
from workbench.engine.job import Job

RACE = """
from workbench.kit import *

STRIDE = 1


class Rules(Parameters):
    goal: int = param("Goal", 1, 99, default=12)


class State(GameState):
    total: int
    secret: int = hidden(among=range(2))


def stride():
    return STRIDE


def set_up(state, rules):
    state.secret = state.setup_dice.below(2)
    state.begin_turn(0)
    state.ask(0, Walk)


class Walk(Step):
    def options(self, state, rules):
        return [0, 1]

    def apply(self, state, rules, choice):
        state.total += stride()
        if state.total >= rules.goal:
            state.win(state.player)
            return
        state.begin_turn(state.after(state.player))
        state.ask(state.active, Walk)


GAME = Game("race", Rules, State, set_up, decision_cap=50)
"""
RETURN_LINE = RACE.splitlines().index("    return STRIDE") + 1


@pytest.fixture
def module(tmp_path):
    def write(old="", new=""):
        (tmp_path / "race.py").write_text(RACE.replace(old, new))
        return tmp_path / "race.py"

    return write


def turns(game):
    job = Job(wb.rules(game))
    return job.compiled, job.play(0, 1).turns[0]


def test_an_edited_rule_is_never_served_from_the_cache(module):
    assert turns(module()) == (True, 12)
    assert turns(module("STRIDE = 1", "STRIDE = 2")) == (True, 6)
    assert turns(module("return STRIDE", "return STRIDE * 3")) == (True, 4)


def test_an_edit_between_two_processes_is_not_served_from_the_cache(module):
    command = (
        "import sys, workbench as wb;"
        "print(wb.simulate(wb.rules(sys.argv[1]), 1).to_dict()['mean_turns'])"
    )
    lengths = [
        float(subprocess.check_output([sys.executable, "-c", command, module("STRIDE = 1", edit)]))
        for edit in ("STRIDE = 1", "STRIDE = 4")
    ]
    assert lengths == [12, 3]


def test_a_constant_redefined_as_in_a_notebook_is_picked_up(module):
    game = runpy.run_path(str(module()))["GAME"]
    assert turns(game) == (True, 12)
    game.setup.__globals__["STRIDE"] = 6
    assert turns(game) == (True, 2)


def test_a_file_edited_after_loading_does_not_change_the_loaded_game(module):
    game = wb.rules(module()).game
    module("return STRIDE", "return STRIDE * 3")
    assert turns(game)[1] == 12


def test_code_that_does_not_compile_still_runs_and_the_note_names_its_line(module):
    job = Job(wb.rules(module("return STRIDE", "return len({STRIDE: f'{STRIDE}'})")))
    assert f"race.py, line {RETURN_LINE}, in stride: making a dict" in job.note
    assert pickle.loads(pickle.dumps(job)).play(0, 2).turns.tolist() == [12, 12]


def test_a_rule_that_fails_when_compiled_is_reported_with_its_line(module):
    job = Job(wb.rules(module("return STRIDE", "return (1, 2)[STRIDE + 1]")))
    assert job.compiled
    with pytest.raises(wb.WorkbenchError, match=f"line {RETURN_LINE}, in stride: IndexError"):
        job.play(0, 1)


def test_a_rule_that_never_returns_is_stopped_and_the_game_is_kept(module, monkeypatch):
    rules = wb.rules(module("return STRIDE", "while STRIDE: pass"))
    match, job = wb.Match(rules), Job(rules)
    job.prepare()
    monkeypatch.setattr(guard, "PATIENCE", 0.5)
    for endless in (lambda: match.play("0"), lambda: job.play(0, 1)):
        with pytest.raises(wb.WorkbenchError, match=f"line {RETURN_LINE}.*a loop never end"):
            endless()
    assert match.now is match.root


def test_a_game_that_reaches_the_cap_is_unfinished(module):
    rules = wb.rules(module("STRIDE = 1", "STRIDE = 0"))
    match = wb.Match(rules)
    match.finish()
    assert (match.unfinished, match.winners, match.now.decisions) == (True, [], 50)
    assert wb.simulate(rules, games=5).to_dict()["unfinished"] == 5


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def stride():", "def stride(:", r"race.py, line \d+"),
        ("GAME = ", "MY_GAME = ", "must end with `GAME = Game"),
        ("total: int", "total: list[int]", "State.total needs a length"),
    ],
)
def test_a_broken_module_is_refused_with_its_cause(module, old, new, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        wb.Match(wb.rules(module(old, new)))


PEEKER = """
class Peeker(Bot):
    honest = HONEST

    def choose(self, state, rules, choices):
        return state.secret


GAME = Game("race", Rules, State, set_up, bots={"heuristic": Peeker()})
"""
LAST_LINE = RACE.splitlines()[-1]


@pytest.mark.parametrize(
    ("old", "new", "failing"),
    [
        ("", "", []),
        (LAST_LINE, PEEKER.replace("HONEST", "False"), []),
        (LAST_LINE, PEEKER.replace("HONEST", "True"), ["cannot see"]),
        ("return STRIDE", "import random; return random.randint(1, 3)", ["compile", "same game"]),
        ("return STRIDE", "return 2 if narrating() else 1", ["compile", "Narration"]),
        ("decision_cap=50", "audit=lambda state, rules: ['Lost.'] * (state.total == 3)", ["lost"]),
    ],
)
def test_the_conformance_suite_finds_each_fault(module, old, new, failing):
    titles = [
        found.title for found in check(wb.rules(module(old, new)), variants=1) if found.problem
    ]
    assert len(titles) == len(failing)
    assert all(word in title for word, title in zip(failing, titles))
