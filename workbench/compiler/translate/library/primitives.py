"""What the library asks of the compiler itself. `builtin/primitives.py` has the other halves."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
NO_DEFAULT: Any = object()
KEPT_APART: set[Any] = set()


class Unsure(Exception):
    """`raise Unsure(cause)` marks where Python itself might have gone on."""


class Refused(Exception):
    """`raise Refused(advice)` keeps a rule from compiling, if the compiler can get there."""


def apart(function: F) -> F:
    """For a long function: it is translated once, and called."""
    KEPT_APART.add(function)
    return function


def append(items: Any, item: Any, /) -> None:
    """`list.append`."""


def as_tuple(items: Any, /) -> Any:
    """A new list, which nothing else refers to, as a tuple."""


def is_fraction(value: Any, /) -> Any:
    """Whether it is held as a float. This is known as the code compiles."""


def picked(pool: Any, places: Any, count: Any, /) -> Any:
    """`tuple(pool[places[at]] for at in count)`, of fixed length if `count` is a constant."""
