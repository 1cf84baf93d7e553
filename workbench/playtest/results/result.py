"""The result of one game that people played."""

import datetime
import functools
import re
from typing import Annotated, Any, Self

import pydantic

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.sides import Sides
from workbench.errors import WorkbenchError
from workbench.files.validation import FileTable, validated

MOST_RESULTS = 5000
WIN, LOSS = "win", "loss"
Score = Annotated[int, pydantic.Field(ge=-(10**9), le=10**9)]


class Result(FileTable):
    """Seats count from 1 in turn order. `winners` is empty if nobody won, and None if not noted."""

    players: int
    winners: tuple[int, ...] | None = None
    lost: bool = False
    """Whether everyone lost, which is no draw."""
    scores: tuple[Score, ...] | None = None
    turns: int | None = pydantic.Field(None, ge=1, le=10**6)
    minutes: float | None = pydantic.Field(None, gt=0, le=10**5, allow_inf_nan=False)
    date: str = pydantic.Field("", max_length=100)
    notes: str = pydantic.Field("", max_length=5000)
    sheet: str = ""
    """The name of the file that it was imported from."""
    returned: str = pydantic.Field("", max_length=32)
    """The id of a game that came back from a shared page."""
    bots: tuple[int, ...] = ()
    """The seats that bots had in such a game."""

    @pydantic.field_validator("date", mode="before")
    @classmethod
    def _as_text(cls, date: Any) -> Any:
        return date.isoformat() if isinstance(date, datetime.date) else date

    @pydantic.model_validator(mode="after")
    def _fits_its_players(self) -> Self:
        for seat in self.winners or ():
            if not 1 <= seat <= self.players:
                raise ValueError(f"the winner's seat is from 1 to {self.players}, not {seat}")
        if len(set(self.winners or ())) < len(self.winners or ()):
            raise ValueError("a winner is named twice")
        if self.lost and self.winners != ():
            raise ValueError("a game that everyone lost has an empty list of winners")
        if self.scores is not None and len(self.scores) != self.players:
            raise ValueError(f"{self.players} players need as many scores, not {len(self.scores)}")
        if all(x is None for x in (self.winners, self.scores, self.turns, self.minutes)):
            raise ValueError("a result needs a winner, scores, turns or minutes")
        return self

    @property
    def outcome(self) -> str:
        nobody = LOSS if self.lost else "draw"
        return "" if self.winners is None else "+".join(map(str, self.winners)) or nobody

    def sides_won(self, sides: Sides) -> list[int]:
        """From 0."""
        return sorted({sides.of_seat[seat - 1] for seat in self.winners or ()})

    def outcome_under(self, rules: RuleSet) -> str:
        """As a sheet may have it, in the terms of the table or the team."""
        won = self.sides_won(sides := sides_at(rules, self.players))
        if won and sides.together:
            return WIN
        return f"team {won[0] + 1}" if len(won) == 1 and sides.kind == "team" else self.outcome


def sides_at(rules: RuleSet, players: int) -> Sides:
    return _teams_at(rules, players) if rules.game.team else Sides.apart(players)


@functools.lru_cache(maxsize=32)
def _teams_at(rules: RuleSet, players: int) -> Sides:
    return rules.tweak({"players": players}).sides


def checked(rules: RuleSet, fields: Any) -> Result:
    """A result that names every member of a winning side. `winners` may be given in words."""
    words = fields.get("winners") if isinstance(fields, dict) else None
    result = _valid(rules, fields | {"winners": ()} if isinstance(words, str) else fields)
    if result.winners is None:
        return result
    sides = sides_at(rules, result.players)
    won = _named(sides, words) if isinstance(words, str) else result.sides_won(sides)
    lost = result.lost or won is None or (sides.together and not won)
    if sides.kind == "seat":
        return result.model_copy(update={"lost": lost})
    winners = tuple(seat for seat, side in enumerate(sides.of_seat, 1) if side in (won or ()))
    return result.model_copy(update={"winners": winners, "lost": lost})


def _named(sides: Sides, words: str) -> list[int] | None:
    """The sides that won, or None if all lost."""
    text = words.strip().casefold()
    if text == LOSS:
        return None
    if text == WIN and sides.together:
        return [0]
    team = re.fullmatch(r"team ?([1-8])", text)
    if team and sides.kind == "team" and int(team[1]) <= len(sides):
        return [int(team[1]) - 1]
    raise WorkbenchError(f'The winner cannot be "{words[:40]}". Give {_ways(sides)}.')


def _ways(sides: Sides) -> str:
    if sides.together:
        return f'"{WIN}" or "{LOSS}"'
    own = f'"team 1" to "team {len(sides)}"' if sides.kind == "team" else "a seat's number"
    return f'{own}, "draw" or "{LOSS}"'


def _valid(rules: RuleSet, fields: Any) -> Result:
    try:
        result = validated(Result, fields)
    except WorkbenchError as error:
        message = str(error).removeprefix("This cannot be: ")
        raise WorkbenchError(message[0].upper() + message[1:]) from None
    if result.players not in (seats := rules.player_range):
        counts = " to ".join(map(str, dict.fromkeys((seats[0], seats[-1]))))
        if seats[-1] - seats[0] >= len(seats):
            counts = f"{', '.join(map(str, seats[:-1]))} or {seats[-1]}"
        raise WorkbenchError(f"The game is for {counts} players, not {result.players}.")
    return result
