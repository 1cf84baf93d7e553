"""Rule modules loaded by path: edits, failures, and code that does not compile."""

import pickle
import runpy
import subprocess
import sys

import pytest

import workbench as wb
from tests.small_games.race import RACE, RETURN_LINE
from workbench.engine.batch.job import Job
from workbench.engine.conformance import check
from workbench.gamecode import guard


def turns(game):
    job = Job(wb.rules(game))
    return job.compiled, job.play(0, 1).turns[0]


@pytest.mark.optimised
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


ENUM = """import enum
class Pace(enum.IntEnum):
    WALK = 0
    @property
    def stride(self):
        return STRIDE
STRIDE = 1"""


def test_a_constant_that_only_an_enums_property_reads_is_picked_up(module):
    path = module(
        "STRIDE = 1", ENUM, "\n    return STRIDE", "\n    return Pace(state.total * 0).stride"
    )
    game = runpy.run_path(str(path))["GAME"]
    assert turns(game) == (True, 12)
    game.setup.__globals__["STRIDE"] = 6
    assert turns(game) == (True, 2)


@pytest.mark.parametrize(
    ("file", "imports"),
    [
        ("pace_one.py", "from pace_one import STRIDE"),
        ("paces/two.py", "from paces.two import STRIDE"),
        ("pace_three.py", "import pace_three; STRIDE = pace_three.STRIDE"),
    ],
)
def test_an_edit_to_a_file_that_the_rules_import_is_picked_up(module, file, imports):
    path = module("STRIDE = 1", imports)
    (beside := path.parent / file).parent.mkdir(exist_ok=True)
    beside.write_text("STRIDE = 1")
    before = wb.rules(path).game
    beside.write_text("STRIDE = 4")
    assert [turns(game) for game in (path, before)] == [(True, 3), (True, 12)]


@pytest.mark.parametrize("stride", ["STRIDE", "{0: STRIDE}[0]"], ids=["compiled", "plain"])
def test_a_file_can_be_compared_with_how_it_was_before_an_edit(module, stride):
    before = wb.rules(module("return STRIDE", f"return {stride}"))
    after = wb.rules(module("return STRIDE", f"return {stride} * 3"))
    result = wb.compare(before, after, games=4, jobs=2, progress=False)
    assert (result.baseline.mean_turns, result.variant.mean_turns) == (12, 4)


def test_a_fault_outside_the_games_own_lines_is_not_called_a_rules(module):
    rules = wb.rules(module("def set_up(state, rules)", "def set_up(state)"))
    with pytest.raises(guard.EngineError, match=r"own code \(workbench/engine/.*set_up"):
        wb.Match(rules)


@pytest.mark.parametrize("bot", ["random", "heuristic", "search:10"])
def test_a_decision_with_no_legal_choice_is_named_whoever_meets_it(module, bot):
    rules = wb.rules(module("return [0, 1]", "return range(2 if state.total < 3 else 0)"))
    with pytest.raises(wb.WorkbenchError, match=r"Walk.* no legal choice"):
        wb.simulate(rules, 2, bot, progress=False)
    with pytest.raises(wb.WorkbenchError, match=r"Walk.* no legal choice"):
        wb.Match(rules, 0, bot).finish()


def test_code_that_does_not_compile_still_runs_and_the_note_names_its_line(module):
    job = Job(wb.rules(module("return STRIDE", "return len(hex(STRIDE)) - 2")))
    assert f"race.py, line {RETURN_LINE}, in stride: this call of hex" in job.note
    assert pickle.loads(pickle.dumps(job)).play(0, 2).turns.tolist() == [12, 12]


@pytest.mark.optimised
def test_a_rule_that_fails_when_compiled_is_reported_with_its_line(module):
    job = Job(wb.rules(module("return STRIDE", "return (1, 2)[STRIDE + 1]")))
    assert job.compiled
    with pytest.raises(wb.WorkbenchError, match=f"line {RETURN_LINE}, in stride: IndexError"):
        job.play(0, 1)


@pytest.mark.optimised
def test_a_rule_that_exits_ends_the_game_and_not_the_program(module):
    rules = wb.rules(module("return STRIDE", "raise SystemExit('Over')"))
    for play in (wb.Match(rules).finish, lambda: wb.simulate(rules, 2)):
        with pytest.raises(wb.WorkbenchError, match=f"line {RETURN_LINE}, in stride: SystemExit"):
            play()


@pytest.mark.optimised
@pytest.mark.slow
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
        ("def stride(state):", "def stride(:", r"race.py, line \d+"),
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
