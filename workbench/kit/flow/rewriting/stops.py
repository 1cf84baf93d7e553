"""What is known of a rule once it is lowered: its code, and each place where it can be paused."""

import ast
import dataclasses
from collections.abc import Container, Iterable
from types import CodeType
from typing import Any


@dataclasses.dataclass(frozen=True, eq=False)
class Stop:
    """One `await`. A decision's `name` is what bots and positions call it."""

    number: int
    """From 1, within its rule."""
    name: str
    rule: str
    where: str
    """The file and the line, as an error names them."""
    needs: tuple[str, ...]
    """The variables that are kept."""
    requires: frozenset[str]
    """Those of them that are set on every way here."""
    behind: tuple[str, ...]
    """Those that are not kept, but from which a position may have a kept value worked out."""
    callee: ast.expr | None
    """What it calls. None for a decision."""
    loops: tuple[tuple[str, str], ...]
    """For each `for` round it, the names of its count of passes and of its item."""
    lost: dict[str, ast.expr]
    """Those loops' items that cannot be worked out again, as a variable for that is not kept."""

    @property
    def chooser(self) -> str:
        return f"choose_{self.name}"

    @property
    def rater(self) -> str:
        return f"rate_{self.name}"


@dataclasses.dataclass(eq=False)
class Lowered:
    node: ast.FunctionDef
    code: CodeType
    stops: list[Stop]
    spills: set[str]
    """The variables that the rule can work out again, if a position does not give them."""
    readings: dict[str, set[str]]
    """Likewise those that are only read off the table, with the names that each reads."""
    cells: dict[str, Any]
    """The values of the names that lowering brought in."""
    round_counts: set[str] = dataclasses.field(default_factory=set)
    """The items of the loops that begin a round in each pass."""

    def lacking(self, needs: Iterable[str], given: Container[str]) -> set[str]:
        """What has to be worked out on the way to a decision."""
        found = [name for name in needs if name not in given]
        for name in found:
            found += [x for x in self.readings.get(name, ()) if x not in given and x not in found]
        return {*self.spills, *self.readings}.intersection(found)
