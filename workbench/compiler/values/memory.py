"""Python objects to and from the 64-bit words that compiled code works on."""

import array
import contextlib
import struct
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.kit import Pile, lists
from workbench.kit.lists import Fixed

from .classes import SEQUENCES, field_names
from .inference import parts_of, scalar_of
from .joining import kind_in
from .kinds import CannotCompileError, title
from .scalars import (
    BOOL,
    EXACT_IN_A_FLOAT,
    FLAGS,
    FRACTIONS,
    INT,
    STEP,
    WORD,
    Scalar,
    shared_scalar,
)
from .shapes import VECTOR_HEADER, Array, Known, Listed, OneOf, Parts, Shape, Struct, Vector, words
from .tokens import meanings, token

Words = NDArray[np.int64]


def word_of(kind: Scalar, value: Any) -> int:
    """A value as a machine word of a kind that holds it."""
    if kind in FRACTIONS:
        if isinstance(value, int) and abs(value) > EXACT_IN_A_FLOAT and float(value) != value:
            raise CannotCompileError(f"{value} is too large to mix with fractions. Use `//`")
        return int(struct.unpack("q", struct.pack("d", value))[0])
    if not -(2**63) <= (number := token(value)) < 2**63:
        raise CannotCompileError(f"{value} does not fit in 64 bits. Use a smaller number")
    return number


def pack(shape: Shape, value: Any, found: Callable[[Any], None] = lambda value: None) -> Words:
    """A value laid out in a shape, followed by the items of any lists that it points to.

    `found` is told of each word and each step in it.
    """
    memory = array.array("q", [0]) * words(shape)
    seen: dict[tuple[int, int], tuple[int, Any]] = {}
    """The word of each scalar so far. Holding on to the value keeps its `id` its own."""

    def put(shape: Shape, value: Any, at: int, name: str) -> None:
        if known := seen.get((id(shape), id(value))):
            memory[at] = known[0]
            return
        if not _fits(shape, value):
            raise _untrue(shape, value, name)
        match shape:
            case Scalar():
                memory[at] = word = word_of(shape, value)
                seen[id(shape), id(value)] = word, value
                if shape.plain in (STEP, WORD):
                    found(value)
            case Struct():
                for field, (offset, part) in shape.fields.items():
                    member = getattr(value, field)
                    if part is INT and type(member) is int and member.bit_length() < 64:
                        memory[at + offset] = member
                    else:
                        put(part, member, at + offset, f"{shape.cls.__name__}.{field}")
            case Parts():
                for part, member in zip(shape.members, parts_of(value)):
                    put(part, member, at, name)
                    at += words(part)
            case OneOf():
                for tag, part in enumerate(shape.members):
                    with contextlib.suppress(CannotCompileError):
                        put(part, value, at + 1, name)
                        memory[at] = tag
                        return
                raise _untrue(shape, value, name)
            case Array():
                put_items(shape.item, value, at, name)
            case Vector():
                memory[at], memory[at + 1] = len(value), shape.capacity
                put_items(shape.item, value, at + VECTOR_HEADER, name)
            case Listed():
                start = len(memory)
                memory[at] = start - at
                memory.extend([len(value)] + [0] * (len(value) * words(shape.item)))
                put_items(shape.item, value, start + 1, name)

    def put_items(item: Shape, values: Any, at: int, name: str) -> None:
        size, whole = words(item), item is INT
        check = values._check if isinstance(values, Fixed) else None
        if (whole and check is lists.whole) or (item is BOOL and check is bool):
            memory[at : at + len(values)] = array.array("q", values)
            return
        for place, value in enumerate(values):
            if whole and type(value) is int and value.bit_length() < 64:
                memory[at + place] = value
            elif known := seen.get((id(item), id(value))):
                memory[at + place] = known[0]
            else:
                put(item, value, at + place * size, name)

    put(shape, value, 0, "a value")
    return np.frombuffer(memory, np.int64)


def _untrue(shape: Shape, value: Any, name: str) -> CannotCompileError:
    return CannotCompileError(
        f"{name} is declared to hold {title(shape)}, and holds a {type(value).__name__}. "
        "Correct its annotation"
    )


def _fits(shape: Shape, value: Any) -> bool:
    """Whether compiled code would take the value for what it is. An annotation may be untrue."""
    if isinstance(shape, Scalar):
        if shape is INT and type(value) is int:
            return True
        have, wanted = scalar_of(value), kind_in(shape)
        return have is not None and wanted in (have, shared_scalar(have, shape))
    if isinstance(shape, Known | OneOf):
        return isinstance(shape, OneOf) or shape.value is value
    if isinstance(shape, Struct) or field_names(shape.cls):
        return type(value) is shape.cls
    if not isinstance(value, SEQUENCES):
        return False
    length = (
        len(shape.members) if isinstance(shape, Parts) else getattr(shape, "length", len(value))
    )
    return isinstance(value, shape.cls) and len(value) == length


def empty_vector(item: Shape, capacity: int, length: int = 0) -> Words:
    memory = np.zeros(words(Vector(item, capacity)), np.int64)
    memory[:VECTOR_HEADER] = length, capacity
    return memory


def items(vector: Words) -> list[int]:
    return list(vector[VECTOR_HEADER:][: vector[0]].tolist())


def read_into(target: Any, shape: Shape, memory: Words) -> None:
    """Make a record, or a list or pile of one, what compiled code has left in memory."""
    if isinstance(shape, Vector):
        assert isinstance(target, Pile)
        list.__setitem__(target, slice(None), items(memory))
    elif isinstance(shape, Struct):
        for name, (offset, part) in shape.fields.items():
            if isinstance(part, Scalar):
                setattr(target, name, _meaning(part, int(memory[offset])))
            else:
                read_into(getattr(target, name), part, memory[offset:])
    elif isinstance(shape, Array):
        size = words(shape.item)
        for place in range(shape.length):
            if isinstance(shape.item, Scalar):
                target[place] = _meaning(shape.item, int(memory[place]))
            else:
                read_into(target[place], shape.item, memory[place * size :])


def _meaning(kind: Scalar, word: int) -> Any:
    """The field itself turns a number or a word into a member of its enum."""
    if kind.plain in (BOOL, INT, FLAGS):
        return bool(word) if kind.plain == BOOL else word
    if kind in FRACTIONS:
        return struct.unpack("d", struct.pack("q", word))[0]
    if kind.choices:
        return next(member for member in kind.choices if token(member) == word)
    return meanings[word]
