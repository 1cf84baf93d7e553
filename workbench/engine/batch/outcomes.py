"""What is recorded of each simulated game, read back from its row as arrays."""

import dataclasses
import math

import numpy as np
from numpy.typing import NDArray

from ..bots.rows import Shapes

Numbers = NDArray[np.int64]


@dataclasses.dataclass(frozen=True)
class Batch:
    """Consecutive games. Every array has one entry a game, and players count from 0.

    The arrays from `course` on are empty unless the job was `traced` or `detailed`, and those
    from `lead_changes` on unless it was `detailed`.
    """

    first: int
    seconds: float
    """Spent playing."""

    over: Numbers
    """0 for a game that was stopped unfinished."""
    lost: Numbers
    """1 for a game that everyone lost, which is no draw."""
    turns: Numbers
    rounds: Numbers
    moves: Numbers
    decisions: Numbers
    simulations: Numbers
    winners: Numbers
    """By player: 1 for each whose side won or shared the win."""
    scores: Numbers
    starts: Numbers
    """By player: a place in the names of the game's `start`."""
    counts: Numbers
    """By the job's `own` counts."""
    seat_counts: Numbers
    """By player and own count: what was counted for that player."""
    gifts: Numbers
    """By gift, if the job makes any: its seat and its card, or NONE."""
    kingmaker: Numbers
    """By `kingmaking.FINDINGS`, if the job was `inquiring`."""
    replayed: Numbers
    """Why the game was played again in Python, for `Job.notes` to explain. Otherwise NONE."""

    course: Numbers
    """A digest of every choice, and of who made it."""
    rules: Numbers
    """By the game's `rule_titles`, which are its `named_rules` if it has those."""
    cards: Numbers
    """By row of the game's `cards`."""

    lead_changes: Numbers
    """The lead is the highest score, looked at as each round ends and as the game does."""
    halfway_leader: Numbers
    """The first seat of the side that led, or NONE if the lead was shared."""
    settled: Numbers
    """The round from whose end on a winner always led."""
    presence: Numbers
    """By player and cell."""
    activity: Numbers
    """By cell."""
    actions: Numbers
    """By player and by the game's `actions`."""
    seat_cards: Numbers
    """By player and card: played from or to their zones, or else in a move of theirs."""
    round_counts: Numbers
    """By own count and round, from the first, which has the set-up too, to `COUNTED_ROUNDS`."""

    def __len__(self) -> int:
        return len(self.over)

    @classmethod
    def from_rows(
        cls, first: int, seconds: float, rows: Numbers, shapes: Shapes, replayed: Numbers
    ) -> "Batch":
        arrays = dict.fromkeys(ARRAYS, np.zeros((len(rows), 0), np.int64)) | {"replayed": replayed}
        at = 0
        for name, shape in shapes.items():
            width = math.prod(shape)
            arrays[name] = rows[:, at : at + width].reshape(len(rows), *shape)
            at += width
        return cls(first, seconds, **arrays)


ARRAYS = [field.name for field in dataclasses.fields(Batch)][2:]
