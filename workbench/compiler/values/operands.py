"""A value within a function that is being translated."""

from __future__ import annotations

import collections
import dataclasses
from typing import Any

from .kinds import Kind, Ref
from .shapes import Array, Growing, Known, Listed, OneOf, Parts, Struct, Vector, worked_out_once


@dataclasses.dataclass(slots=True, eq=False)
class Value:
    """A kind, and the LLVM operands that hold it."""

    kind: Kind
    slots: tuple[str, ...] = ()

    @property
    def slot(self) -> str:
        return self.slots[0]

    @property
    def constant(self) -> Any:
        """The object, if it is known, and otherwise `UNKNOWN`."""
        return self.kind.value if isinstance(self.kind, Known) else UNKNOWN

    @property
    def shape(self) -> Struct | Array | Vector | Listed | Growing | None:
        return self.kind.shape if isinstance(self.kind, Ref) else None


UNKNOWN = object()


def known(value: Any) -> Value:
    return Value(Known(value))


@worked_out_once
def slot_types(kind: Kind) -> list[str]:
    """The LLVM type of each operand. The members of a union share those that follow its tag."""
    if isinstance(kind, OneOf):
        shared: collections.Counter[str] = collections.Counter()
        for member in kind.members:
            shared |= collections.Counter(slot_types(member))
        return ["i64", *shared.elements()]
    if isinstance(kind, Parts):
        return [ir for member in kind.members for ir in slot_types(member)]
    return [] if isinstance(kind, Known) else ["ptr" if isinstance(kind, Ref) else kind.ir]


def packed(members: list[Value], cls: Any = tuple) -> Value:
    kind = Parts(tuple([member.kind for member in members]), cls)
    return Value(kind, tuple([slot for member in members for slot in member.slots]))


def unpacked(value: Value) -> list[Value]:
    assert isinstance(value.kind, Parts)
    members, end = [], 0
    for kind in value.kind.members:
        members.append(Value(kind, value.slots[end : (end := end + len(slot_types(kind)))]))
    return members
