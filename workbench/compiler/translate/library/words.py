"""What depends on how a word is spelt. No word is made in play, so each is looked up."""

from typing import Any

from .primitives import Unsure, apart, bits_of, spellings


@apart
def _spelling(word: Any) -> Any:
    token = bits_of(word)
    for table in spellings():
        low, high = 0, len(table)
        while low < high:
            middle = (low + high) // 2
            if table[middle].token == token:
                return table[middle]
            low, high = (middle + 1, high) if table[middle].token < token else (low, middle)
    raise Unsure("the spelling of a word is not known")


def length(word: Any) -> int:
    return len(_spelling(word).letters)


def in_order(first: Any, second: Any, test: Any) -> Any:
    return test(_spelling(first).letters, _spelling(second).letters)


def contains(word: Any, part: Any) -> bool:
    letters, wanted = _spelling(word).letters, _spelling(part).letters
    return any(_lies_at(letters, wanted, start) for start in range(len(letters) + 1))


def _lies_at(letters: Any, wanted: Any, start: int) -> bool:
    if not 0 <= start <= len(letters) - len(wanted):
        return False
    return all(letters[start + place] == letter for place, letter in enumerate(wanted))


def _each_spelt(parts: Any) -> Any:
    return (_spelling(part).letters for part in (parts if isinstance(parts, tuple) else (parts,)))


class Word:
    """The methods of `str`."""

    def lower(self: Any) -> Any:
        return _spelling(self).lower

    def upper(self: Any) -> Any:
        return _spelling(self).upper

    def startswith(self: Any, parts: Any, /) -> bool:
        return any(_lies_at(_spelling(self).letters, part, 0) for part in _each_spelt(parts))

    def endswith(self: Any, parts: Any, /) -> bool:
        letters = _spelling(self).letters
        return any(_lies_at(letters, part, len(letters) - len(part)) for part in _each_spelt(parts))
