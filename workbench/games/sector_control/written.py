"""Players, squares, cards and attributes as a position writes them."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field

from workbench.errors import suggestion
from workbench.kit import Piece, WorkbenchError

from .parameters import Rules

Count = Annotated[int, Field(ge=0, le=1_000_000)]


class ByAttribute(Piece):
    exploration: Count = 0
    economics: Count = 0
    culture: Count = 0
    military: Count = 0
    espionage: Count = 0
    research: Count = 0

    @classmethod
    def of(cls, numbers: Sequence[int]) -> Self:
        return cls(**{name: number for name, number in zip(cls.model_fields, numbers) if number})

    def numbers(self) -> list[int]:
        return list(self.model_dump().values())


def written(rules: Rules, square: int) -> tuple[int, int]:
    return square // rules.map_size + 1, square % rules.map_size + 1


def square_at(rules: Rules, at: tuple[int, int]) -> int:
    size = rules.map_size
    if not all(1 <= number <= size for number in at):
        raise WorkbenchError(f"{list(at)} is off the map: rows and columns run from 1 to {size}.")
    return (at[0] - 1) * size + at[1] - 1


def seat(rules: Rules, number: int, key: str) -> int:
    if not 1 <= number <= rules.players:
        raise WorkbenchError(f"{key} names player {number}, and they are 1 to {rules.players}.")
    return number - 1


def card_named(rules: Rules, name: str) -> int:
    names = [card.name for card in rules.cards]
    if name not in names:
        raise WorkbenchError(f'No card is named "{name[:120]}". {suggestion(name, names)}')
    return names.index(name)
