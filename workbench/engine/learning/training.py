"""Teaching one bot, a batch of games at a time.

Several batches are under way at once, each played by the weights as they stood a fixed number of
steps before. So the seed alone decides the bot, however many cores there are.
"""

import collections
import concurrent.futures
import contextvars
import dataclasses
import functools
import threading
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from workbench.compiler import Call, Code, Program
from workbench.compiler.native.optimiser import VECTORISED
from workbench.compiler.values import memory
from workbench.compiler.values.kinds import Ref
from workbench.compiler.values.memory import Words
from workbench.compiler.values.scalars import FLOAT, INT
from workbench.compiler.values.shapes import VECTOR_HEADER, Vector
from workbench.kit.flow.options import word_code

from ..bots.compiled import Native
from ..bots.learnt.net import ROWS, Floats, Net, marker
from ..bots.learnt.network import UNITS
from ..bots.practice import ONE, Heading
from . import descent

O = dict(
    lr=0.001,
    ent=0.08,
    ent1=0.01,
    lam=0.92,
    margin=1.0,
    care=1.0,
    batch=700,
    epochs=2,
    window=6,
    init=0.04,
    lag=3,
    decay=0.0,
    gamma=1.0,
)
_TAPE_WORDS, _MOST_MARKS, _MOST_RESULTS, _MOST_STRANGERS = 2**23, 2**17, 2**16, 2**15
_MOST_KEYS = 30_000


@dataclasses.dataclass(frozen=True)
class Company:
    """One way to seat the table. `pupils` has a bit for each seat that learns."""

    native: Native
    pupils: int
    kind: int
    """Each kind of company has a critic of its own, as results differ from one to the next."""


@dataclasses.dataclass(frozen=True)
class Experience:
    tape: Words
    starts: Words
    critic: int
    gains: Floats
    results: Floats


@dataclasses.dataclass(frozen=True)
class Progressed:
    gradient: Floats
    experience: Experience
    strangers: Words
    work: int
    leads: Words
    games: int


def taught(
    start: Net, others: Sequence[Net], companies: Sequence[Company], seed: int, work: int,
    cores: int, watch: Callable[[int, int], None], stats: Any,
) -> Net:  # fmt: skip
    """`others` are learnt bots at the table, which follow the pupil in the joined net."""
    rng = np.random.default_rng(seed)
    pupil = _Pupil(start, others, rng)
    critics = [
        word_code(f"critic {x}") ^ marker(0) for x in range(max(c.kind for c in companies) + 1)
    ]
    pupil.meet(np.array(critics), 0)
    critic_rows = [pupil.row_of(key) for key in critics]
    under_way = collections.deque[concurrent.futures.Future[Progressed]]()
    recent = collections.deque[Experience](maxlen=int(O["window"]))
    done = step = 0
    enough, spread, centre = 50_000, 0.0, 0.0
    with concurrent.futures.ThreadPoolExecutor(cores, "workbench-games") as pool:
        while done < work:
            while len(under_way) < O["lag"]:
                company = companies[rng.integers(len(companies))]
                curiosity = O["ent"] + (O["ent1"] - O["ent"]) * done / work
                task = functools.partial(
                    _batch,
                    company,
                    critic_rows[company.kind],
                    pupil.laid(),
                    list(recent),
                    step,
                    enough,
                    curiosity,
                    spread,
                    centre,
                )
                under_way.append(pool.submit(contextvars.copy_context().run, task))
                step += 1
            found = under_way.popleft().result()
            done += found.work
            count = len(found.experience.starts)
            stats["decisions"] += count
            stats["games"] += found.games
            stats["steps"] += 1
            stats["words"] += len(found.experience.tape)
            words = len(found.experience.tape) / max(1, count)
            enough = int(min(_TAPE_WORDS / 4, max(1, words) * O["batch"]))
            centre += (found.leads.mean() - centre) * max(0.02, 1 / step)
            spread += (np.abs(found.leads - centre).mean() - spread) * max(
                0.02, 1 / (step - O["lag"] + 1)
            )
            recent.append(found.experience)
            pupil.improve(found.gradient, O["lr"] * min(1, 2 * (1 - done / work)) * (done < work))
            pupil.meet(found.strangers, O["init"] * (step < 30 and not len(start.keys)))
            stats["last"], stats["all"] = found.experience, lambda: pupil._all.weights
            watch(min(done, work), work)
    return pupil.net()


class _Pupil:
    """Its rows come after those of the other learnt bots, which stay as they are."""

    def __init__(self, start: Net, others: Sequence[Net], rng: np.random.Generator) -> None:
        joined = Net.joined([start, *others])
        order = np.roll(np.arange(len(joined.keys)), -len(start.keys))
        self._all, self._first = (
            Net(joined.keys[order], joined.weights[order]),
            len(order) - len(start.keys),
        )
        self._moments = np.zeros((2, *self._all.weights.shape), np.float32)
        self._rng, self._steps = rng, 0
        self._known, self._met_once = set(joined.keys.tolist()), collections.Counter[int]()
        self._waiting: list[int] = []

    def net(self) -> Net:
        return Net(
            self._all.keys[self._first :] ^ marker(0), self._all.weights[self._first :].copy()
        )

    def laid(self) -> Words:
        return self._all.laid()

    def row_of(self, key: int) -> int:
        return int(np.flatnonzero(self._all.keys == key)[0])

    def meet(self, strangers: Words, deviation: float) -> None:
        """A new key gets a row. Later on they wait for one another, as making room takes time."""
        new = [key for key in np.unique(strangers).tolist() if key not in self._known]
        self._known.update(new)
        self._waiting += new[: _MOST_KEYS + self._first - len(self._all.keys) - len(self._waiting)]
        if self._waiting and (self._steps < 32 or self._steps % 16 == 0):
            rows = self._rng.standard_normal((len(self._waiting), UNITS)) * deviation
            keys = np.append(self._all.keys, self._waiting)
            self._all = Net(keys, np.concatenate([self._all.weights, rows]))
            self._moments = np.pad(self._moments, [(0, 0), (0, len(rows)), (0, 0)])
            self._waiting = []

    def improve(self, gradient: Floats, rate: float) -> None:
        """One step of Adam (Kingma and Ba, 2015)."""
        self._steps += 1
        mean, square = self._moments[:, : len(gradient)]
        slope = gradient.astype(np.float32)
        mean += 0.1 * (slope - mean)
        square += 0.005 * (slope * slope - square)
        rate *= (1 - 0.995**self._steps) ** 0.5 / (1 - 0.9**self._steps) * min(1, self._steps / 20)
        self._all.weights[: len(gradient)] += (
            rate * mean / (np.sqrt(square) + np.float32(O.get("eps", 1e-4)))
        )
        if O["decay"]:
            self._all.weights[self._first :] *= 1 - rate * O["decay"]


_room = threading.local()


def _batch(
    company: Company, critic: int, net: Words, recent: list[Experience], step: int, enough: int,
    curiosity: float, spread: float, centre: float,
) -> Progressed:  # fmt: skip
    if not hasattr(_room, "vectors"):
        sizes = _TAPE_WORDS, _MOST_MARKS, _MOST_RESULTS, _MOST_STRANGERS
        _room.vectors = [memory.empty_vector(INT, size) for size in sizes]
    for vector in _room.vectors:
        vector[0] = 0
    if id(company) not in (tables := vars(_room).setdefault("tables", {})):
        tables[id(company)] = company.native.table.copy()
    decisions = company.native.practise(
        net, tables[id(company)], *_room.vectors, company.pupils, step << 20, enough
    )
    tape, marks, results, strangers = (x[: VECTOR_HEADER + x[0]].copy() for x in _room.vectors)
    starts, whose = marks[VECTOR_HEADER:].reshape(-1, 2).T
    shares, leads = results[VECTOR_HEADER:].reshape(-1, 2).T
    played = np.unique(whose) if len(whose) else slice(None)
    if not spread:
        centre = leads[played].mean()
        spread = np.abs(leads[played] - centre).mean()
    margins = (leads - centre) / (2 * max(spread, 0.5))
    rewards = 2 * shares / ONE - 1 + O["margin"] * 2 * margins / (1 + np.abs(margins))

    code, weights, expected = _descent(), net[1:], _vector(np.zeros(len(starts)))
    Call(code).run("foresee", weights, tape, _vector(starts), critic, expected)
    values = expected[VECTOR_HEADER:].view(np.float64)
    unit = O.get("shape", 0) / (2 * max(spread, 0.5))
    gains = _gains(
        values, whose, rewards + unit * leads, unit * tape[VECTOR_HEADER + starts + Heading.LEAD]
    )
    scaled = (gains - gains.mean()) / (gains.std() + 0.02) if len(gains) else gains
    fresh = Experience(tape, starts, critic, scaled, values + gains)

    gradient = np.zeros(VECTOR_HEADER + weights[0] * UNITS, np.int64)
    gradient[0], used = weights[0], 0
    stride = max(1, round((len(recent) + 1) / O["epochs"]))
    for age, each in enumerate([fresh, *reversed(recent)] if O["window"] else [fresh]):
        part = slice(age % stride, None, stride)
        used += len(each.starts[part])
        Call(code).run(
            "descend", weights, gradient, each.tape, _vector(each.starts[part]), each.critic,
            _vector(each.gains[part]), _vector(each.results[part]),
            _vector(np.array([curiosity, O["care"]])),
        )  # fmt: skip
    slopes = gradient[VECTOR_HEADER:].view(np.float64).reshape(-1, UNITS) / max(1, used)
    return Progressed(
        slopes,
        fresh,
        strangers[VECTOR_HEADER:],
        len(tape) + 50 * decisions,
        leads[played],
        len(leads),
    )


def _gains(values: Floats, whose: Words, rewards: Floats, leads: Floats) -> Floats:
    """How much better than expected each decision turned out (Schulman and others, 2016)."""
    order = np.argsort(whose, kind="stable")
    seats, own = whose[order], values[order]
    last = np.append(seats[1:] != seats[:-1], True)[: len(seats)]
    surprise = (
        np.where(last, rewards[seats], O["gamma"] * np.roll(own, -1) + np.roll(leads[order], -1))
        - own
        - leads[order]
    )
    carried, reach = np.where(last, 0, O["lam"] * O["gamma"]), 1
    while reach < 256:
        surprise[:-reach] += carried[:-reach] * surprise[reach:]
        carried[:-reach] = carried[:-reach] * carried[reach:]
        reach *= 2
    gains = np.empty(len(order))
    gains[order] = surprise
    return gains


def _vector(items: Any) -> Words:
    return np.concatenate([[len(items), len(items)], np.ascontiguousarray(items).view(np.int64)])


@functools.cache
def _descent() -> Code:
    program, rows = Program(), Ref(ROWS)
    numbers, fractions = Ref(Vector(INT)), Ref(Vector(FLOAT))
    program.entry(descent.foresee, [rows, numbers, numbers, INT, fractions])
    program.entry(descent.descend, [rows, rows, numbers, numbers, INT, *[fractions] * 3])
    return Code(VECTORISED + program.text(), program.context_words, program.sites)
