"""One batch of practice: its games, how each decision turned out, and the gradient."""

import dataclasses
import functools
import threading
from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from workbench.compiler import Call, Code, Program
from workbench.compiler.native.optimiser import VECTORISED
from workbench.compiler.values import memory
from workbench.compiler.values.kinds import Ref
from workbench.compiler.values.memory import Words
from workbench.compiler.values.scalars import FLOAT, INT
from workbench.compiler.values.shapes import VECTOR_HEADER, Vector
from workbench.gamecode import guard

from ..bots.compiled import Native
from ..bots.learnt.net import ROWS, Floats
from ..bots.learnt.network import UNITS
from ..bots.practice import ONE
from . import descent

MARGIN = 2.0
"""The most that a lead adds to a result, where a win is 1 and a loss is -1."""
HINDSIGHT = 0.87
"""How much of each later surprise a decision is credited with, for each decision between."""
USES = 2
"""How often each decision is learnt from."""
TAPE_WORDS = 2**23
_ROOMS = TAPE_WORDS, 2**17, 2**16, 2**15
"""Of the tape, the marks, the results and the strangers."""
_desk = threading.local()


@dataclasses.dataclass(frozen=True, eq=False)
class Company:
    """One way to seat the table. `pupils` has a bit for each seat that learns."""

    native: Native
    pupils: int
    critic: int


@dataclasses.dataclass(frozen=True)
class Experience:
    """By decision: its place on the tape, how much better than expected it went, and its result."""

    tape: Words
    critic: int
    starts: Words
    gains: Floats
    results: Floats


@dataclasses.dataclass(frozen=True)
class Assignment:
    number: int
    company: Company
    net: Words
    rows: int
    """The pupil's."""
    earlier: Sequence[Experience]
    enough: int
    """The length of tape at which no more games are begun."""
    curiosity: float
    usual_lead: tuple[float, float]
    """The mean of the final leads so far, and their mean distance from it."""


@dataclasses.dataclass(frozen=True)
class Homework:
    experience: Experience
    gradient: Floats
    inputs: Floats
    strangers: Words
    leads: Words
    decisions: int
    """Of all seats, forced ones too, and each choice that was tried out."""
    failure: str
    """Why a game ended the batch early, if one did."""


def carry_out(task: Assignment) -> Homework:
    (tape, marks, results, strangers), decisions, failure = _played(task)
    shares, leads = results[VECTOR_HEADER:].reshape(-1, 2).T
    marked = marks[VECTOR_HEADER:].reshape(-1, 2)
    starts, whose = marked[marked[:, 1] < len(shares)].T
    centre, spread = task.usual_lead
    margins = (leads - centre) / (2 * spread)
    rewards = 2 * shares / ONE - 1 + MARGIN * margins / (1 + np.abs(margins))

    weights, critic = task.net[1:], task.company.critic
    expected, inputs = _vector(np.zeros(len(starts))), _vector(np.zeros(task.rows))
    _run("foresee", weights, tape, _vector(starts), critic, expected, inputs)
    gains = _gains(_fractions(expected), whose, rewards)
    scaled = (gains - gains.mean()) / (gains.std() + 0.02) if len(gains) else gains
    fresh = Experience(tape, critic, starts, scaled, _fractions(expected) + gains)
    return Homework(
        fresh, _gradient(task, [fresh, *reversed(task.earlier)]),
        _fractions(inputs) / max(1, len(starts)), strangers[VECTOR_HEADER:],
        leads[np.unique(whose)], decisions, failure,
    )  # fmt: skip


def _played(task: Assignment) -> tuple[list[Words], int, str]:
    """Each thread keeps its memory from one batch to the next, as fresh pages are slow."""
    native, desk = task.company.native, cast("dict[Any, Any]", vars(_desk))
    if not desk:
        desk["rooms"] = [memory.empty_vector(INT, size) for size in _ROOMS]
    if task.company not in desk:
        desk[task.company] = native.table.copy()
    table, rooms, (decisions, games) = desk[task.company], desk["rooms"], native.progress
    for room in rooms:
        room[0] = 0
    table[games], call = 0, Call(native.code, native.spellings, task.net)
    shared = table, native.rules, native.tree()
    with guard.playing(lambda: table[games], lambda: table[decisions], 0, call):
        done = call.run(
            "practise", *shared, *rooms, task.company.pupils, task.number << 20, task.enough
        )
    failure = native.code.explain(call.blame) if done is None else ""
    return [room[: VECTOR_HEADER + room[0]].copy() for room in rooms], done or 0, failure


def _gains(expected: Floats, whose: Words, rewards: Floats) -> Floats:
    """How much better than expected each decision turned out (Schulman and others, 2016)."""
    order = np.argsort(whose, kind="stable")
    seats, own = whose[order], expected[order]
    last = np.append(seats[1:] != seats[:-1], True)[: len(seats)]
    surprise = np.where(last, rewards[seats], np.roll(own, -1)) - own
    carried = np.where(last, 0, HINDSIGHT)
    for reach in 2 ** np.arange(7):
        surprise[:-reach] += carried[:-reach] * surprise[reach:]
        carried[:-reach] = carried[:-reach] * carried[reach:]
    gains = np.empty(len(order))
    gains[order] = surprise
    return gains


def _gradient(task: Assignment, experiences: list[Experience]) -> Floats:
    """A few of the decisions of many batches, since those of one game are much alike."""
    gradient, used = memory.empty_vector(ROWS.item, task.rows, task.rows), 0
    stride, curiosity = max(1, len(experiences) // USES), _vector(np.array([task.curiosity]))
    for age, each in enumerate(experiences):
        parts = [x[age % stride :: stride] for x in (each.starts, each.gains, each.results)]
        used += len(parts[0])
        arrays = *map(_vector, parts), curiosity
        _run("descend", task.net[1:], gradient, each.tape, each.critic, *arrays)
    return _fractions(gradient).reshape(-1, UNITS) / max(1, used)


def _vector(items: Any) -> Words:
    return np.concatenate([[len(items), len(items)], np.ascontiguousarray(items).view(np.int64)])


def _fractions(vector: Words) -> Floats:
    return vector[VECTOR_HEADER:].view(np.float64)


def _run(entry: str, *arguments: Words | int) -> None:
    if (call := Call(descent_code())).run(entry, *arguments) is None:
        raise ArithmeticError(f"Learning went astray. {descent_code().explain(call.blame)}")


@functools.cache
def descent_code() -> Code:
    program, rows = Program(), Ref(ROWS)
    numbers, fractions = Ref(Vector(INT)), Ref(Vector(FLOAT))
    program.entry(descent.foresee, [rows, numbers, numbers, INT, fractions, fractions])
    program.entry(descent.descend, [rows, rows, numbers, INT, numbers, *[fractions] * 3])
    return Code(program.text() + VECTORISED, program.context_words, program.sites)
