"""What a function reads and changes, field by field. `memos.py` makes use of that."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING

from ..values.inference import within
from ..values.kinds import SCRATCH, Ref
from ..values.operands import UNKNOWN, Value
from ..values.shapes import Array, Growing, Parts, Struct

if TYPE_CHECKING:
    from .frame import Frame

ANYWHERE = ""
"""In place of a field, where the compiler has lost track of which it is."""
CHANGED = "; changed "
"""The comment that follows each write, and names its field."""
_PASSES_OF_A_USUAL_LOOP = 16


@dataclasses.dataclass
class Effects:
    """Those of a function's own code, and not of what it calls."""

    reads: set[str] = dataclasses.field(default_factory=set)
    changes: bool = False
    """Whether it changes anything but its own lists and scratch space."""
    tallies: bool = False
    """Whether it counts rules, cards or own counts, which it does only in a real move."""
    cost: float = 0
    """In loops."""


def note_reading(frame: Frame, owner: Ref, field: str) -> None:
    if field != SCRATCH and not isinstance(owner.shape, Growing):
        frame.effects.reads.add(field)


def note_change(frame: Frame, field: str) -> None:
    if field != SCRATCH:
        frame.effects.changes = True
        frame.emit.do(CHANGED + field)


def note_overwriting(frame: Frame, target: Value) -> None:
    """A whole record, array or pile is copied over. A record's class stands for all its fields."""
    assert isinstance(target.kind, Ref) and not isinstance(target.kind.shape, Growing)
    frame.effects.changes = True
    records = {x.cls.__name__: None for x in within(target.kind.shape) if isinstance(x, Struct)}
    for name in [*records, *[target.kind.field] * (not isinstance(target.shape, Struct))]:
        note_change(frame, name)


def cost_of_loop(items: Value) -> float:
    """LLVM writes out a short loop of known length, and works out much of one over constants."""
    if isinstance(items.shape, Array):
        return min(1, items.shape.length / _PASSES_OF_A_USUAL_LOOP)
    fixed = isinstance(items.kind, Parts) and items.kind.cls is not range
    return 0 if fixed or items.constant is not UNKNOWN else 1
