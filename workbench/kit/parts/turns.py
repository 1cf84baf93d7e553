"""Turns that go round the table."""

import dataclasses
from collections.abc import Iterator
from typing import Any

from ..lists import NONE


@dataclasses.dataclass(frozen=True)
class Turns:
    """What `state.each_turn` gives. A place counts the seats that play has passed, from `first`."""

    state: Any
    first: int
    rounds: int
    """NONE for as long as the game lasts."""

    def seat_at(self, place: int) -> Any:
        return self.state._seat((self.first + place) % self.state.players)

    def after(self, place: int) -> int:
        """The place of the next turn, or NONE."""
        for later in range(place + 1, place + 1 + self.state.players):
            if self.state.over or 0 <= self.rounds * self.state.players <= later:
                break
            if not self.seat_at(later).out:
                return later
        return NONE

    def begin(self, place: int) -> Any:
        self.state.begin_turn(self.seat_at(place))
        return self.seat_at(place)

    def __iter__(self) -> Iterator[Any]:
        place = self.after(NONE)
        while place != NONE:
            yield self.begin(place)
            place = self.after(place)
