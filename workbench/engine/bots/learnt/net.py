"""What a bot has learnt, and how that lies in memory for the code that plays by it."""

import dataclasses
import functools
import io
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.compiler.values.memory import Words
from workbench.compiler.values.scalars import FLOAT, INT
from workbench.compiler.values.shapes import VECTOR_HEADER, Array, Listed, Struct, Vector
from workbench.kit import NONE
from workbench.kit.dice import scramble

from .network import UNITS

Floats = NDArray[np.float64]


@dataclasses.dataclass(frozen=True, eq=False)
class Net:
    """A row of weights for each key."""

    keys: Words
    weights: Floats

    @classmethod
    def blank(cls) -> "Net":
        return cls(np.zeros(0, np.int64), np.zeros((0, UNITS)))

    @classmethod
    def joined(cls, nets: Sequence["Net"]) -> "Net":
        """Several in one. The bot of each finds its own rows by `marker(place)`."""
        keys = [net.keys ^ marker(place) for place, net in enumerate(nets)]
        return cls(np.concatenate(keys), np.concatenate([net.weights for net in nets]))

    def to_bytes(self) -> bytes:
        np.savez(stream := io.BytesIO(), keys=self.keys, weights=self.weights.astype(np.float32))
        return stream.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Net":
        stored = np.load(io.BytesIO(data))
        return cls(stored["keys"], stored["weights"].astype(np.float64))

    @functools.cached_property
    def slots(self) -> Words:
        """A key and its row, pair after pair, as `network.row_of` searches them."""
        size = 2 << (2 * len(self.keys)).bit_length()
        table = np.zeros((size, 2), np.int64)
        table[:, 1] = NONE
        rows, places = np.arange(len(self.keys)), self.keys & size - 1
        while len(rows):
            free = table[places, 1] == NONE
            wanted, first = np.unique(places[free], return_index=True)
            table[wanted, 1] = placed = rows[free][first]
            table[wanted, 0] = self.keys[placed]
            waiting = table[places, 1] != rows
            rows, places = rows[waiting], places[waiting] + 1 & size - 1
        return table.ravel()

    def laid(self) -> Words:
        """In the shape `LAID`. From its second word on, it is a vector of the rows."""
        head = [1 + VECTOR_HEADER + self.weights.size, len(self.keys), len(self.keys)]
        rows = self.weights.ravel().view(np.int64)
        return np.concatenate([head, rows, [len(self.slots)], self.slots])


ROWS = Vector(Array(FLOAT, UNITS))
LAID = Struct(Net, {"slots": (0, Listed(INT)), "weights": (1, ROWS)}, 1, frozen=True)


def marker(place: int) -> int:
    return scramble(place)
