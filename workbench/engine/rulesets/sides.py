"""Who plays with whom. A side wins or loses as one: a seat, a team, or the whole table."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import Literal

from workbench.errors import RuleError, brief
from workbench.gamecode.guard import guarded
from workbench.kit import Game, Parameters


@dataclasses.dataclass(frozen=True)
class Sides:
    """Seats and sides count from 0, and the words count them from 1."""

    of_seat: tuple[int, ...]

    @classmethod
    def apart(cls, players: int) -> "Sides":
        return cls(tuple(range(players)))

    @classmethod
    def of(cls, game: Game, values: Parameters) -> "Sides":
        """Teams keep the order of their numbers, and one without members is left out."""
        if game.team is None:
            return cls.apart(values.players)
        with guarded():
            teams = [game.team(values, seat) for seat in range(values.players)]
        for seat, team in enumerate(teams):
            if not isinstance(team, int) or team < 0:
                raise RuleError(
                    f"`team` numbers the teams from 0, but gives {brief(team)} for seat {seat}."
                )
        used = sorted(set(teams))
        if len(used) == len(teams):
            return cls.apart(values.players)
        return cls(tuple(map(used.index, teams)))

    def __len__(self) -> int:
        return len(self.members)

    @property
    def players(self) -> int:
        return len(self.of_seat)

    @functools.cached_property
    def members(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each side."""
        return tuple(
            tuple(seat for seat, own in enumerate(self.of_seat) if own == side)
            for side in range(max(self.of_seat) + 1)
        )

    @property
    def kind(self) -> Literal["seat", "team", "table"]:
        """What a side is. A solo game is a table of one."""
        return "table" if self.together else "team" if len(self) < self.players else "seat"

    @property
    def together(self) -> bool:
        """Whether nobody has a rival."""
        return len(self) == 1

    @property
    def names(self) -> list[str]:
        if self.together:
            return ["The table"]
        word = "Team" if self.kind == "team" else "Player"
        return [f"{word} {side + 1}" for side in range(len(self))]

    @property
    def any_one(self) -> str:
        """For a sentence that holds of each side."""
        return "the table" if self.together else f"a {self.kind}"

    @property
    def roster(self) -> str:
        """Who is in which team. Empty in a game without teams."""
        if self.kind != "team":
            return ""
        return " ".join(
            f"{name} is player{'s' * (len(seats) > 1)} {_joined([str(x + 1) for x in seats])}."
            for name, seats in zip(self.names, self.members)
        )

    def ending(self, winners: Sequence[int], lost: bool, names: Sequence[str]) -> str:
        """How a finished game came out, from the seats that won and the name of each seat."""
        if lost:
            return "Everyone loses" if self.players > 1 else f"{names[0]} loses"
        if not winners:
            return "The game is a draw"
        if len(winners) == 1:
            return f"{names[winners[0]]} wins"
        if self.together:
            return "The table wins"
        won = sorted({self.of_seat[seat] for seat in winners})
        if len(won) > 1:
            called = self.names if self.kind == "team" else names
            return f"{' and '.join(called[side] for side in won)} share the win"
        return f"{_joined([names[seat] for seat in winners])} win as a team"


def _joined(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
