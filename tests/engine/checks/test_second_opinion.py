"""What a simulation of a designer's own code finds out unasked, and what its note says."""

import re

import pytest

import workbench as wb
from tests.small_games.race import RETURN_LINE
from workbench.compiler import Program
from workbench.compiler.native import builds
from workbench.engine.bots import compiled
from workbench.engine.checks import second_opinion

LATE_STRIDE = "return 7777 - state.total * 1000 if state.total == 5 else 1"


def simulated(path, games=20, bots="random"):
    return wb.simulate(wb.rules(path), games, bots, jobs=1, progress=False)


def stepped(path, games, bots="random"):
    matches = [wb.Match(wb.rules(path), 0, bots, number=number) for number in range(games)]
    for match in matches:
        match.finish()
    return matches


@pytest.fixture
def faulty_compiler(monkeypatch):
    """It takes 7777 for 5001, but not within a longer number such as a class's token."""
    text = Program.text
    monkeypatch.setattr(Program, "text", lambda self: re.sub(r"\b7777\b", "5001", text(self)))


def test_a_helper_with_an_early_return_is_run(module):
    helper = """gain(state)
    return 0

def gain(state):
    if state.dice.roll() == 1:
        return
    state.total += 12
    return True"""
    path = module("return STRIDE", helper, "state.total += stride(state)", "stride(state)")
    result = simulated(path, 40_000)
    # The first player wins at once, or after both have rolled a 1: (5/6) / (1 - 1/36).
    assert result.win_rate[0] == pytest.approx(6 / 7, abs=0.007)
    assert result.note == ""


def test_on_a_difference_the_figures_are_pythons_and_the_note_names_it(module, faulty_compiler):
    result = simulated(module("return STRIDE", LATE_STRIDE))
    assert result.mean_turns == 6
    assert "runs as plain Python" in result.note
    assert "at decision 6 (Walk)" in result.note
    assert "in Python and" in result.note


def test_a_difference_that_only_a_switch_reaches_is_found(module, faulty_compiler):
    path = module(
        "default=12)",
        'default=12)\n    long: bool = param("Long strides", default=False)',
        "stride(state)\n",
        "((7777 + state.total) % 5 if rules.long else 1)\n",
    )
    assert "state.total is 2 in Python and 1 compiled" in simulated(path).note


def test_a_difference_that_only_the_search_meets_is_found(module, faulty_compiler):
    """No game is changed by what a search imagines, except through its choice."""
    guess = """secret: int = hidden(among=range(2))
    imagined: bool

    def after_redeal(self, rules, viewer):
        self.imagined = True"""
    path = module(
        "secret: int = hidden(among=range(2))",
        guess,
        "state.total += stride(state)",
        "state.total += 12 * choice * (state.total + 7777 > 6000) if state.imagined else 1",
    )
    note = simulated(path).note
    assert "Compiled play differs from Python" in note
    assert "bots search:" in note


def test_an_error_inside_a_text_stops_a_simulation_as_it_stops_a_match(module):
    path = module("return STRIDE", 'say("Walk", f"{[1, 2][state.total]}"); return STRIDE')
    for play in (simulated, stepped):
        with pytest.raises(wb.WorkbenchError, match=f"line {RETURN_LINE}, in stride: IndexError"):
            play(path, 2)


def test_a_version_is_examined_once_even_across_processes(module, monkeypatch, faulty_compiler):
    path = module("return STRIDE", LATE_STRIDE)
    note = simulated(path).note
    compiled._engines.clear()
    monkeypatch.setattr(second_opinion, "_examined", lambda *_: ("Examined again", []))
    assert simulated(path).note == note
    assert "Examined again" in simulated(module("STRIDE = 1", "STRIDE = 2")).note


def test_a_run_says_how_many_games_it_replayed_and_why(module):
    large = "return (state.dice.roll() == 1 and state.total == 0) * 2**62 * 4 % 7 + 1"
    path = module("return STRIDE", large)
    matches = stepped(path, 60)
    # 2**64 leaves 2 over, so such a game begins with a stride of 3.
    short = sum(match.state.turns == 10 for match in matches)
    result = simulated(path, 60)
    assert result.mean_turns == pytest.approx(12 - 2 * short / 60)
    assert result.note.startswith(f"{short} of 60 games were played again in plain Python")
    assert f"line {RETURN_LINE}, in stride: a number grows beyond 64 bits" in result.note
    assert result.note in repr(result)

    rules = wb.rules(path)
    both = wb.compare(rules, rules.tweak({"goal": 9}), 60, "random", jobs=1, progress=False)
    assert both.note.startswith(f"{2 * short} of 120 games")


@pytest.mark.parametrize(
    ("owner", "name", "fault", "cause"),
    [
        (Program, "text", lambda _: 1 / 0, "ZeroDivisionError"),
        (Program, "text", lambda _: "no such instruction", "LLVM could not make machine code"),
        (builds, "_LONGEST_COMPILE", 0.001, "LLVM could not make machine code"),
    ],
    ids=["compiler", "llvm", "slow-llvm"],
)
def test_a_fault_on_the_way_to_machine_code_falls_back(
    module, monkeypatch, owner, name, fault, cause
):
    monkeypatch.setattr(owner, name, fault)
    result = simulated(module("STRIDE = 1", "STRIDE = 1234"), 2)
    assert result.mean_turns == 1
    assert "runs as plain Python" in result.note
    assert cause in result.note
