"""The driver and a game's rules, compiled together."""

import dataclasses
from typing import Any

from workbench.kit import Game


@dataclasses.dataclass(frozen=True)
class Engine:
    note: str

    @classmethod
    def absent(cls, note: str) -> "Engine":
        return cls(note)

    def load(self, table: Any, rules: Any) -> Any:
        return None


def engine_for(game: Game) -> Engine:
    return Engine.absent("The compiler is not there yet.")
