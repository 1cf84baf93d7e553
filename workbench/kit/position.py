"""A position: a state in the game's own words, as a designer types it or clicks it together."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

import pydantic

from workbench.errors import WorkbenchError

from .derived import mirroring
from .narration import plural

Count = Annotated[int, pydantic.Field(ge=0, le=1_000_000)]


class Piece(pydantic.BaseModel):
    """The base of a position's parts. Players and squares count from 1, as people write them."""

    model_config = pydantic.ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def read_off(cls, holder: Any, /, **given: Any) -> Self:
        """Describe a state, a player or another holder of fields: each `mirror` that is not given.

        A given value may hold players, squares, cards and zones. A part of a position leaves out
        the keys that are at their defaults, so that a file shows only what is going on.
        """
        fields = {key: name for key, name in mirroring.mirrors(cls).items() if key not in given}
        whole = cls.model_validate(mirroring.as_typed(mirroring.read(holder, fields) | given))
        if issubclass(cls, Position):
            return whole
        return cls(**{key: x for key, x in whole if x != cls.model_fields[key].default})

    def put_on(self, holder: Any) -> None:
        """Set the field that each `mirror` stands for."""
        mirroring.write(self, holder)

    def but(self, **changes: Any) -> Self:
        """A copy with other values for some keys."""
        return self.model_validate({x: getattr(self, x) for x in self.model_fields_set} | changes)


class PlayerAt(Piece):
    """Something of a player's on a square."""

    player: int
    at: tuple[int, int]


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
        """This position without the details of a move under way, which an edit could contradict.

        By default they are the key `under_way`, if there is one whose default is None.
        """
        key = type(self).model_fields.get("under_way")
        return self.model_copy(update={"under_way": None}) if key and key.default is None else self

    def signs_in(
        self, key: str, rows: int, columns: int, legend: Mapping[str, object], blank: str = ""
    ) -> list[str]:
        """The sign of each square in reading order, from a key that has a text for each row.

        Spaces and case do not count. With a `blank` sign, rows may be short or missing.
        """
        texts = ["".join(text.split()) for text in getattr(self, key)]
        if len(texts) > rows or (len(texts) < rows and not blank):
            raise WorkbenchError(f"{key} has {plural(len(texts), 'row')}, and the grid has {rows}.")
        spelt = {sign.casefold(): sign for sign in legend} | {sign: sign for sign in legend}
        signs = []
        for row, text in enumerate(texts, 1):
            if len(text) > columns or (len(text) < columns and not blank):
                found = plural(len(text), "square")
                raise WorkbenchError(f"Row {row} of {key} has {found}, and the grid has {columns}.")
            for column, typed in enumerate(text.ljust(columns, blank or " "), 1):
                if not (sign := spelt.get(typed) or spelt.get(typed.casefold())):
                    hint = ", ".join(f'"{x}" for {meaning}' for x, meaning in legend.items())
                    raise WorkbenchError(f'{key} has "{typed}" at ({row}, {column}). Write {hint}.')
                signs.append(sign)
        return signs + [blank] * (rows * columns - len(signs))

    @classmethod
    def tools(cls, rules: Any) -> list[str]:
        """What a click on the board can do in edit mode, such as "Add a colony"."""
        return []

    def edited(self, rules: Any, tool: str, player: int, cell: int) -> Self:
        """This position after a click on a cell with a tool, for a player counted from 0."""
        raise NotImplementedError
