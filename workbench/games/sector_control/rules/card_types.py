"""How people write a card's type in their sheets."""

import re

from .names import LETTERS, Attribute, Tile

_PRINTED_ORDER = "RCXEMS"
"""The one order in which all fifteen dual cards read as they are printed."""
_WORDS = {
    "exploration": "X", "explore": "X", "explorer": "X",
    "economics": "E", "economy": "E",
    "culture": "C", "cultural": "C",
    "military": "M",
    "espionage": "S", "spy": "S", "spying": "S",
    "research": "R",
}  # fmt: skip
_SHORTEST_ABBREVIATION = 3
_KEY = ", ".join(f"{LETTERS[each]} ({each})" for each in Attribute)


def type_letters(written: str) -> str:
    """A card's type as letters: "me", "M/E" and "Economics and Military" all give "EM"."""
    tokens = re.findall(r"[^\s,;:/\\|+&.()\[\]_·–—-]+", written)
    parts = [part for token in tokens for part in _unjoined(token) if part not in ("and", "or")]
    spelled = "".join(_spelled(part) for part in parts)
    lettered = "".join(part.upper() for part in parts if not _spelled(part))
    if not parts or not set(lettered) <= set(_PRINTED_ORDER):
        raise ValueError(f"a type is one or more of {_KEY}, as letters or as words")
    if spelled and lettered and set(spelled) != set(lettered):
        raise ValueError(f"its letters and its words name different attributes. Use {_KEY}")
    for letters in (spelled, lettered):
        if twice := [letter for letter in letters if letters.count(letter) > 1]:
            raise ValueError(f"it names {Tile(LETTERS.index(twice[0]))} twice. Use {_KEY}")
    return "".join(letter for letter in _PRINTED_ORDER if letter in spelled + lettered)


def _unjoined(token: str) -> list[str]:
    """The words of a token, in lower case. "EconomicsMilitary" is two."""
    joined = re.fullmatch(r"([A-Z][a-z]{2,})+", token)
    return [word.lower() for word in (re.findall("[A-Z][a-z]+", token) if joined else [token])]


def _spelled(part: str) -> str:
    """The letter of the attribute that a word or its abbreviation names, if it names one."""
    if len(part) < _SHORTEST_ABBREVIATION:
        return ""
    letter = next((letter for word, letter in _WORDS.items() if word.startswith(part)), "")
    if letter and set(part.upper()) <= set(_PRINTED_ORDER) and len(set(part)) == len(part):
        name, letters = Tile(LETTERS.index(letter)), "/".join(part.upper())
        raise ValueError(f'it could mean {name} or three attributes. Write "{name}" or "{letters}"')
    return letter
