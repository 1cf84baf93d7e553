"""The weights that are being taught, and the step that changes them."""

from collections.abc import Sequence

import numpy as np

from workbench.compiler.values.memory import Words
from workbench.kit.flow.options import word_code

from ..bots.learnt.choosing import ALWAYS
from ..bots.learnt.net import Floats, Net, marker
from ..bots.learnt.network import UNITS

BIAS, CRITICS = 0, (1, 2)
"""The first rows: of the input that is always there, and a critic for each kind of company."""
MOST_KEYS = 30_000
DEVIATION = 0.08
"""Of a new bot's first weights. A row that is added later starts from nothing."""
DOUBT = 0.5
"""What is left of each weight when a bot goes on under a tweak."""
_SETTLING = 30
"""The steps in which a new bot meets most of its keys."""
_ROOM_EVERY = 16
_MOMENTUM, _MEMORY = 0.9, 0.995


class Pupil:
    """`others` are learnt bots at the same table. Their rows come last, and stay as they are."""

    def __init__(self, start: Net, others: Sequence[Net], chance: np.random.Generator) -> None:
        self._is_new, self._others, self._chance = not len(start.keys), list(others), chance
        first = np.array([ALWAYS, *(word_code(f"critic {row}") for row in CRITICS)])
        self._take(Net(first, np.zeros((len(first), UNITS))) if self._is_new else _doubting(start))
        self._known = set(self._all.keys.tolist())
        self._waiting: list[int] = []
        self._steps, self._typical = 0, np.zeros(self.rows)
        self._moments = np.zeros((2, self.rows, UNITS), np.float32)

    def _take(self, own: Net) -> None:
        self._all, self.rows = Net.joined([own, *self._others]), len(own.keys)

    def net(self) -> Net:
        return Net(self._all.keys[: self.rows] ^ marker(0), self._all.weights[: self.rows].copy())

    def laid(self) -> Words:
        return self._all.laid()

    def meet(self, strangers: Words) -> None:
        """Each new key gets a row. Making room takes time, so later ones wait for one another."""
        new = [key for key in np.unique(strangers).tolist() if key not in self._known]
        self._known.update(new)
        self._waiting += new[: MOST_KEYS - self.rows - len(self._waiting)]
        settling = self._steps < _SETTLING
        if self._waiting and (settling or self._steps % _ROOM_EVERY == 0):
            own, count = self.net(), len(self._waiting)
            rows = self._chance.normal(0, DEVIATION * settling * self._is_new, (count, UNITS))
            keys = np.append(own.keys, np.array(self._waiting) ^ marker(0))
            self._take(Net(keys, np.concatenate([own.weights, rows])))
            self._moments = np.pad(self._moments, [(0, 0), (0, count), (0, 0)])
            self._typical, self._waiting = np.pad(self._typical, (0, count)), []

    def improve(self, gradient: Floats, inputs: Floats, rate: float) -> None:
        """One step of Adam (Kingma and Ba, 2015), given the batch's mean of each row's input.

        It is taken as if each input were centred on its mean. Otherwise the many inputs that are
        nearly always there push a unit all one way, until it is always on or always off.
        """
        self._steps += 1
        weights, typical = self._all.weights[: len(gradient)], self._typical[: len(gradient)]
        typical += (inputs - typical) * (0.5 if self._steps < _SETTLING else 0.05)
        typical[BIAS] = 0
        slope = (gradient - np.outer(typical, gradient[BIAS])).astype(np.float32)
        mean, square = self._moments[:, : len(gradient)]
        mean += (1 - _MOMENTUM) * (slope - mean)
        square += (1 - _MEMORY) * (slope * slope - square)
        rate *= (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        change = rate * min(1, self._steps / _SETTLING) * mean / (np.sqrt(square) + 1e-4)
        weights += change
        # Unlike `@`, einsum adds up in one order, however many threads the machine has.
        if self._is_new and self._steps < _SETTLING:
            weights[BIAS] = -np.einsum("r,ru", typical, weights)
        else:
            weights[BIAS] -= np.einsum("r,ru", typical, change)


def _doubting(net: Net) -> Net:
    """The same preferences, less firmly held. A sure bot never tries what has got better."""
    weights = net.weights * DOUBT
    weights[CRITICS, :] = net.weights[CRITICS, :]
    weights[CRITICS, 1:] /= DOUBT
    return Net(net.keys, weights)
