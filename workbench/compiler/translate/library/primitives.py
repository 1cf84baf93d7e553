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


def listed(items: Any, /) -> Any:
    """`list(items)`."""


def filled(item: Any, times: Any, /) -> Any:
    """`[item] * times`."""


def as_tuple(items: Any, /) -> Any:
    """A new list, which nothing else refers to, as a tuple."""


def is_fraction(value: Any, /) -> Any:
    """Whether it is held as a float. This is known as the code compiles."""


def picked(pool: Any, places: Any, count: Any, /) -> Any:
    """`tuple(pool[places[at]] for at in count)`, of fixed length if `count` is a constant."""


def bits_of(code: Any, /) -> Any:
    """A hash or a word as a whole number, which need not be the one that Python has."""


def is_salted(code: Any, /) -> Any:
    """Whether a hash differs from Python's. This is known as the code compiles."""


def salted(number: Any, /) -> Any:
    """A number as such a hash."""


def mixed(total: Any, code: Any, /) -> Any:
    """One round of the hash of a tuple."""


def finished(total: Any, length: Any, /) -> Any:
    """The hash of a tuple, after its last round."""


def never_filled(items: Any, /) -> Any:
    """Whether no code puts anything in a list. This is known as the code compiles."""


def is_ascending(items: Any, /) -> Any:
    """Whether it is a constant set whose items each lie at their own number in any table."""


def spellings() -> Any:
    """The tables of `values.spelling`: for the words of the code, and of the parameters."""
