"""Streams of chance. The generator is SplitMix64, the same in both modes."""

import collections
import contextlib
import contextvars
import dataclasses
from collections.abc import Iterable, Iterator
from typing import Any

from .records import Record

_MASK = 2**64 - 1
GOLDEN_GAMMA = 0x9E3779B97F4A7C15
MIXING = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))
LAST_SHIFT = 31


def scramble(seed: int) -> int:
    """The seed that follows this one, as a signed 64-bit number."""
    bits = (seed + GOLDEN_GAMMA) & _MASK
    for shift, factor in MIXING:
        bits = ((bits ^ bits >> shift) * factor) & _MASK
    bits ^= bits >> LAST_SHIFT
    return bits - 2**64 if bits >> 63 else bits


@dataclasses.dataclass
class Script:
    """Outcomes forced on one stream, and those that it gave, each counted from 0."""

    forced: collections.deque[int]
    given: list[int] = dataclasses.field(default_factory=list)


_scripts: contextvars.ContextVar[dict[int, Script] | None] = contextvars.ContextVar(
    "scripts", default=None
)


def scripted(dice: "Dice", outcome: int, count: int) -> int:
    """The outcome, unless a script forces another. Compiled code has no scripts."""
    script = (_scripts.get() or {}).get(id(dice))
    if script is None:
        return outcome
    if script.forced and (forced := script.forced.popleft()) in range(count):
        outcome = forced
    script.given.append(outcome)
    return outcome


class Dice(Record):
    """One stream of chance."""

    seed: int

    def below(self, count: int) -> int:
        """A number from 0 to `count` - 1."""
        if count < 1 or count >= 2**31:
            raise ValueError(f"Cannot pick at random among {count} things.")
        self.seed = scramble(self.seed)
        return scripted(self, ((self.seed >> 32 & 0xFFFFFFFF) * count) >> 32, count)

    def roll(self, sides: int = 6) -> int:
        """A die roll, from 1 to `sides`."""
        return self.below(sides) + 1

    def shuffle(self, items: list[Any]) -> None:
        for place in range(len(items) - 1, 0, -1):
            other = self.below(place + 1)
            items[place], items[other] = items[other], items[place]

    def start(self, seed: int, stream: int) -> None:
        """Begin one of the unrelated streams that a seed gives."""
        self.seed = scramble(scramble(seed) ^ stream)


@contextlib.contextmanager
def following(streams: Iterable[tuple[Dice, Script]]) -> Iterator[None]:
    """Force and record the outcomes of these streams inside the block."""
    token = _scripts.set({id(dice): script for dice, script in streams})
    try:
        yield
    finally:
        _scripts.reset(token)
