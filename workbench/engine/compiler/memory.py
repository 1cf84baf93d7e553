"""Python objects to and from the 64-bit words that compiled code works on."""

import struct
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.kit import Record

from .kinds import (
    FLOAT,
    STEP,
    VECTOR_HEADER,
    Array,
    Listed,
    Parts,
    Scalar,
    Shape,
    Struct,
    Vector,
    words,
)
from .shapes import parts_of, token

Words = NDArray[np.int64]


def float_bits(number: float) -> int:
    return int(struct.unpack("q", struct.pack("d", number))[0])


def pack(shape: Shape, value: Any, found_step: Callable[[Any], None] = lambda step: None) -> Words:
    """A value laid out in a shape, followed by the items of any lists that it points to."""
    memory = [0] * words(shape)

    def put(shape: Shape, value: Any, at: int) -> None:
        match shape:
            case Scalar():
                memory[at] = float_bits(value) if shape == FLOAT else token(value)
                if shape == STEP:
                    found_step(value)
            case Struct():
                for name, (offset, part) in shape.fields.items():
                    put(part, getattr(value, name), at + offset)
            case Parts():
                for part, member in zip(shape.members, parts_of(value), strict=True):
                    put(part, member, at)
                    at += words(part)
            case Array():
                put_items(shape.item, value, at)
            case Vector():
                memory[at : at + VECTOR_HEADER] = len(value), shape.capacity
                put_items(shape.item, value, at + VECTOR_HEADER)
            case Listed():
                start = len(memory)
                memory[at] = start - at
                memory.extend([len(value)] + [0] * (len(value) * words(shape.item)))
                put_items(shape.item, value, start + 1)

    def put_items(item: Shape, values: Any, at: int) -> None:
        size = words(item)
        for place, value in enumerate(values):
            if type(value) is int and item is not FLOAT:
                memory[at + place] = value
            else:
                put(item, value, at + place * size)

    put(shape, value, 0)
    return np.array(memory, np.int64)


def empty_vector(item: Shape, capacity: int, length: int = 0) -> Words:
    memory = np.zeros(words(Vector(item, capacity)), np.int64)
    memory[:VECTOR_HEADER] = length, capacity
    return memory


def items(vector: Words) -> list[int]:
    return list(vector[VECTOR_HEADER:][: vector[0]].tolist())


def read_into(target: Record, shape: Struct, memory: Words) -> None:
    """Copy the plain numbers of a record back from memory."""
    for name, (offset, part) in shape.fields.items():
        value = getattr(target, name)
        if type(value) is int:
            vars(target)[name] = int(memory[offset])
        elif isinstance(part, Struct):
            read_into(value, part, memory[offset:])


def differences(shape: Shape, one: Words, other: Words, name: str) -> Iterator[str]:
    """Where two records differ. What lies beyond the top of a pile does not count."""
    if isinstance(shape, Struct):
        for field, (at, part) in shape.fields.items():
            yield from differences(part, one[at:], other[at:], f"{name}.{field}")
    elif isinstance(shape, Array):
        for place in range(shape.length):
            at = place * words(shape.item)
            yield from differences(shape.item, one[at:], other[at:], f"{name}[{place}]")
    else:
        first, second = (
            items(side) if isinstance(shape, Vector) else int(side[0]) for side in (one, other)
        )
        if first != second:
            yield f"{name} is {first} against {second}"
