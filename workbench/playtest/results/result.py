"""The result of one game that people played."""

import datetime
from typing import Annotated, Any, Self

import pydantic

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.validation import FileTable, validated

MOST_RESULTS = 5000
Score = Annotated[int, pydantic.Field(ge=-(10**9), le=10**9)]


class Result(FileTable):
    """Seats count from 1 in turn order. `winners` is empty for a draw, and None if not noted."""

    players: int
    winners: tuple[int, ...] | None = None
    scores: tuple[Score, ...] | None = None
    turns: int | None = pydantic.Field(None, ge=1, le=10**6)
    minutes: float | None = pydantic.Field(None, gt=0, le=10**5, allow_inf_nan=False)
    date: str = pydantic.Field("", max_length=100)
    notes: str = pydantic.Field("", max_length=5000)
    sheet: str = ""
    """The name of the file that it was imported from."""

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
        if self.scores is not None and len(self.scores) != self.players:
            raise ValueError(f"{self.players} players need as many scores, not {len(self.scores)}")
        if all(x is None for x in (self.winners, self.scores, self.turns, self.minutes)):
            raise ValueError("a result needs a winner, scores, turns or minutes")
        return self

    @property
    def outcome(self) -> str:
        return "" if self.winners is None else "+".join(map(str, self.winners)) or "draw"


def checked(rules: RuleSet, fields: Any) -> Result:
    try:
        result = validated(Result, fields)
    except WorkbenchError as error:
        message = str(error).removeprefix("This cannot be: ")
        raise WorkbenchError(message[0].upper() + message[1:]) from None
    if result.players not in (seats := rules.player_range):
        counts = " to ".join(map(str, dict.fromkeys((seats[0], seats[-1]))))
        raise WorkbenchError(f"The game is for {counts} players, not {result.players}.")
    return result
