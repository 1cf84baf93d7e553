"""A position: a state in the game's own words, as a designer types it or clicks it together."""

from typing import Any, Self

import pydantic


class Piece(pydantic.BaseModel):
    """The base of a position's parts. Players and squares count from 1, as people write them."""

    model_config = pydantic.ConfigDict(frozen=True, extra="forbid")


class Position(Piece):
    """Subclass this with a field for each thing on the table, each with a default.

    `game` and `players` are read by the workbench, and are not fields. To refuse something,
    raise `WorkbenchError` with the reason.
    """

    @classmethod
    def of(cls, state: Any, rules: Any) -> Self:
        """Describe a state. Between moves, staging the result must give the same table."""
        raise NotImplementedError

    def stage(self, state: Any, rules: Any) -> None:
        """Put this position on a state that has just been set up, ready for its first decision."""
        raise NotImplementedError

    def misfits(self, state: Any, rules: Any) -> list[str]:
        """A sentence for each value that `stage` took on this state, but these rules never give.

        Typing one is refused. A stored position still opens, as does one under tweaked rules.
        """
        return []

    def at_rest(self) -> Self:
        """This position without the details of a move under way, which an edit could contradict."""
        return self

    @classmethod
    def tools(cls, rules: Any) -> list[str]:
        """What a click on the board can do in edit mode, such as "Add a colony"."""
        return []

    def edited(self, rules: Any, tool: str, player: int, cell: int) -> Self:
        """This position after a click on a cell with a tool, for a player counted from 0."""
        raise NotImplementedError
