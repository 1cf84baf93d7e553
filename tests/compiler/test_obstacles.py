"""All that does not compile is named at once, and nothing that merely follows from it."""

import re

import pytest

import workbench as wb
from tests.compiler.differential.compare import loaded
from workbench.compiler import CannotCompileError, Program
from workbench.compiler.values.scalars import INT
from workbench.engine.batch.job import Job

RULES = """
import math, random
def middle(a):
    return math.comb(a, 2)  # <- comb
def careful(a):
    try:  # <- `try`
        share = 1 // a
    except ZeroDivisionError:
        share = random.getrandbits(2)  # <- getrandbits
    return share
def rule(a, b):
    size = middle(a)
    items = [size] * size
    for item in items:
        b += item.anything
        del a  # <- `del`
    name = "ab"[b].title()  # <- `title`
    if name.lower() == "a":
        import cmath  # <- import
        return cmath.phase(name)
    return careful(b) + careful(b / 2) + len(name)
"""
GAME = """
from workbench.kit import *
class State(GameState):
    total: int
def set_up(state, rules):
    state.begin_turn(0)
    state.ask(0, Count)
class Count(Step):
    def options(self, state, rules):
        return [int(digit) for digit in bin(state.total + 2)[2:3]]
    def apply(self, state, rules, choice):
        with open(__import__("os").devnull):
            state.win(0)
GAME = Game("obstacles", Parameters, State, set_up)
"""


def test_each_line_is_named_once_with_what_to_write_instead():
    with pytest.raises(CannotCompileError) as caught:
        Program().entry(loaded("obstacles", RULES).rule, [INT, INT])
    errors = caught.value, *caught.value.others
    found = {int(re.search(r"line (\d+)", error.where)[1]): str(error) for error in errors}
    lines = enumerate(RULES.splitlines(), 1)
    marked = {number: line.partition("# <- ")[2] for number, line in lines if "# <- " in line}
    assert found.keys() == marked.keys()
    assert len(errors) == len(marked)
    assert "line 4, in middle" in caught.value.where
    for number, cause in marked.items():
        assert cause in found[number]
        assert re.search(r"\. [A-Z]\w+ ", found[number])


def test_the_note_of_a_simulation_names_them_all():
    note = Job(wb.rules(loaded("obstacle_game", GAME).GAME), "random").note
    assert "line 10, in options: this call of bin" in note
    assert "line 12, in apply: `with` is not compiled" in note
