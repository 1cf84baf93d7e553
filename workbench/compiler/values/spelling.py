"""A table that tells compiled code how words are spelt, since it holds each only as a token."""

from collections.abc import Iterable
from typing import NamedTuple

from .memory import Words, pack
from .scalars import INT, WORD
from .shapes import Listed, Parts
from .tokens import token


class Spelling(NamedTuple):
    token: int
    lower: str
    upper: str
    letters: tuple[int, ...]


SPELLINGS = Listed(Parts((INT, WORD, WORD, Listed(INT, tuple)), Spelling), list)


def spelt(words: Iterable[str]) -> Words:
    """The table for some words and for their other cases, in the order of their tokens."""
    plain = {str.__str__(word) for word in words}
    every = {case for word in plain for case in (word, word.lower(), word.upper())}
    rows = [Spelling(token(x), x.lower(), x.upper(), tuple(map(ord, x))) for x in every]
    return pack(SPELLINGS, sorted(rows))[1:]
