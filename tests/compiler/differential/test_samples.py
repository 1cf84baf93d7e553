"""Each rule of samples.txt and of the other text files here, compiled and as Python."""

import functools
import re
from pathlib import Path

import pytest

from tests.compiler.differential.compare import in_python, loaded
from workbench.compiler import Call, CannotCompileError, Code, Program
from workbench.compiler.values.scalars import INT

PRELUDE = """import collections, dataclasses, enum, functools, itertools
from typing import Literal, NamedTuple
from workbench.kit import *
class Box(Record):
    n: int
    row: list[int] = array(4)
    hand: Pile = pile(20)
    dice: Dice
def code(value):
    if value is None: return 3
    if isinstance(value, str): return 5 + (value == "a")
    if isinstance(value, int | float): return int(value * 2)
    total = 7 + isinstance(value, tuple)
    for item in value: total = (total * 31 + code(item)) % 1_000_003
    return total
def case(seed, unused):
    s = Box()
    s.dice.seed = seed
    return rule(s)
"""
SEEDS = range(8)
TEXT = "".join(path.read_text() for path in sorted(Path(__file__).parent.glob("*.txt")))
_, *PARTS = re.split(r"(?m)^## (.*) \| (\w+):? ?(.*)\n", TEXT)
SAMPLES = {name: rest for name, *rest in zip(*[iter(PARTS)] * 4)}


def those(*outcomes):
    return [name for name, (outcome, *_) in SAMPLES.items() if outcome in outcomes]


@functools.cache
def case_of(name):
    number = list(SAMPLES).index(name)
    text = PRELUDE.replace("case", f"case{number}") + SAMPLES[name][2]
    return getattr(loaded(f"sample{number}", text), f"case{number}")


def marked_line(name):
    return f", line {(PRELUDE + SAMPLES[name][2]).partition('# <-')[0].count(chr(10)) + 1},"


@functools.cache
def code(name):
    program = Program()
    program.entry(case_of(name), [INT, INT])
    return Code(program.text(), program.context_words, program.sites)


def test_every_sample_has_one_of_the_three_outcomes():
    assert len(those("exact", "refused", "replayed")) == len(PARTS) // 4


@pytest.mark.parametrize("name", those("exact"))
def test_it_gives_what_python_gives(name):
    expected = [in_python(case_of(name), seed, 0) for seed in SEEDS]
    assert [code(name).call(case_of(name).__name__, seed, 0) for seed in SEEDS] == expected
    assert expected != [None] * len(SEEDS)


@pytest.mark.parametrize("name", those("refused"))
def test_it_is_refused_with_its_line_and_cause(name):
    with pytest.raises(CannotCompileError, match=re.escape(SAMPLES[name][1])) as caught:
        Program().entry(case_of(name), [INT, INT])
    assert marked_line(name) in caught.value.where


@pytest.mark.parametrize("name", those("replayed"))
def test_it_gives_what_python_gives_or_names_why_not(name):
    causes = set()
    for seed in SEEDS:
        call, expected = Call(code(name)), in_python(case_of(name), seed, 0)
        result = call.run(case_of(name).__name__, seed, 0)
        assert expected is not None
        assert result in (expected, None)
        if result is None:
            causes.add(code(name).explain(call.blame))
    (cause,) = causes
    assert marked_line(name) in cause
    assert SAMPLES[name][1] in cause


@pytest.mark.parametrize("name", [name for name in SAMPLES if name.startswith("remembered:")])
def test_a_sample_about_remembering_is_remembered(name):
    program = Program()
    program.entry(case_of(name), [INT, INT])
    assert ".missed(" in program.text()
