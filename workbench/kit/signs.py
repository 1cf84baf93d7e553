"""A column that lists several of some signs, such as a card's suits, however people write them."""

import functools
import re
from collections.abc import Mapping, Sequence

import pydantic

_SHORTEST_ABBREVIATION = 3


def several_of(signs: Mapping[str, Sequence[str]]) -> pydantic.AfterValidator:
    """For `suits: Annotated[str, several_of({"H": ["Hearts"], "S": ["Spades"]})]`.

    Each sign is in capitals, and has its names, if any. "sh", "S/H" and "Spades and hearts" all
    give "HS". Unless each sign is one letter, they have spaces between them.
    """
    listed = tuple((sign, tuple(names)) for sign, names in signs.items())
    return pydantic.AfterValidator(functools.partial(_tidied, listed))


@functools.lru_cache(1024)
def _tidied(listed: tuple[tuple[str, tuple[str, ...]], ...], written: str) -> str:
    signs = dict(listed)
    key = ", ".join(f"{sign} ({names[0]})" if names else sign for sign, names in signs.items())
    are_letters = all(len(sign) == 1 for sign in signs)
    tokens = re.findall(r"[^\s,;:/\\|+&.()\[\]_·–—-]+", written)
    parts = [part for token in tokens for part in _unjoined(token) if part not in ("and", "or")]
    named = [sign for part in parts if (sign := _named(signs, part))]
    rest = [part.upper() for part in parts if not _named(signs, part)]
    typed = list("".join(rest)) if are_letters else rest
    if not parts or not set(typed) <= set(signs):
        raise ValueError(f"it must list one or more of {key}")
    if named and typed and set(named) != set(typed):
        raise ValueError(f"its signs and its words name different things. Use {key}")
    for found in (named, typed) if are_letters else ():
        if twice := [sign for sign in found if found.count(sign) > 1]:
            raise ValueError(f"it names {(signs[twice[0]] or twice)[0]} twice. Use {key}")
    return ("" if are_letters else " ").join(sign for sign in signs if sign in named + typed)


def _unjoined(token: str) -> list[str]:
    """The words of a token, in lower case. "HeartsSpades" is two."""
    joined = re.fullmatch(r"([A-Z][a-z]{2,})+", token)
    return [word.lower() for word in (re.findall("[A-Z][a-z]+", token) if joined else [token])]


def _named(signs: Mapping[str, Sequence[str]], part: str) -> str:
    """The sign that a word or its abbreviation names, if it names one."""
    fitting = [x for x in signs if any(name.lower().startswith(part) for name in signs[x])]
    if len(part) < _SHORTEST_ABBREVIATION or len(fitting) != 1:
        return ""
    if set(part.upper()) <= set(signs) and len(set(part)) == len(part):
        name, letters = signs[fitting[0]][0], "/".join(part.upper())
        raise ValueError(f'it could mean {name} or {letters}. Write "{name}" or "{letters}"')
    return fitting[0]
