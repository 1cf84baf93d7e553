"""What follows from an option's type: its number for the engine, its label, and what to click."""

import enum
import functools
import hashlib
from typing import Any

from ..dice import scramble
from ..lists import NONE
from ..narration import Titled
from ..parameters import Row
from ..parts.cards import PlayingCard
from ..parts.figures import Figure
from ..parts.grids import Square
from ..parts.knowledge import MOST_CARDS, knows
from ..parts.players import Player
from ..parts.sites import Lay
from ..parts.zones import Zone

_NUMBER, _NOTHING, _CARD, _PLAYER, _SQUARE, _ZONE, _FIGURE = range(7)
_SORTS = 8


@functools.lru_cache(4096)
def word_code(word: str) -> int:
    """The same in every process."""
    digest = hashlib.blake2b(word.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest) >> 1 if word else 0


def code_of(me: Player, option: Any) -> int:
    """Equal for two options only if the player can find no difference between them.

    So two copies of a card in a hand are one choice, which means the same in every redeal.
    """
    if option is None:
        return _NOTHING
    if isinstance(option, int):
        return option * _SORTS + _NUMBER
    if isinstance(option, str):
        return word_code(option)
    if isinstance(option, PlayingCard):
        return _card_code(me, option) * _SORTS + _CARD
    if isinstance(option, Player):
        return option._index * _SORTS + _PLAYER
    if isinstance(option, Square):
        return option._index * _SORTS + _SQUARE
    if isinstance(option, Figure):
        return (option._cell if option.on_board else -1 - option._index) * _SORTS + _FIGURE
    if isinstance(option, Zone):
        return option._index * _SORTS + _ZONE
    if isinstance(option, Row | enum.Enum):
        return word_code(option.name)
    if isinstance(option, tuple):
        code = word_code(type(option).__name__)
        for part in option:
            code = scramble(code) ^ code_of(me, part)
        return code
    raise TypeError(
        f"{option!r} cannot be chosen. An option is a card, a player, a square, a figure, a zone, "
        "a row of the sheet, a word, a whole number, a member of an enum, None, or a tuple of "
        "those."
    )


def _card_code(me: Player, card: PlayingCard) -> int:
    zone = card.zone
    if is_told_by_face(me._index, card):
        return zone._index * 2 * MOST_CARDS + card._face
    return (zone._index * 2 + 1) * MOST_CARDS + zone._cards.index(card._index)


def is_told_by_face(seat: int, card: PlayingCard) -> bool:
    """Otherwise by its place. Where a card lies face down in a row, its place always matters."""
    site = card.zone._site
    in_a_row = site.lay == Lay.ROW and not site.watchers >> seat & 1
    return knows(card._state, seat, card._index) and not in_a_row


def square_in(option: Any) -> int:
    """The cell of the last square in an option, or NONE."""
    cell = option._index if isinstance(option, Square) else NONE
    if isinstance(option, Figure) and option.on_board:
        cell = option._cell
    if isinstance(option, tuple):
        for part in option:
            cell = cell if square_in(part) == NONE else square_in(part)
    return cell


def card_in(option: Any) -> int:
    """The one card in an option. NONE if there is none, and `MOST_CARDS` if there are several."""
    found = option._index if isinstance(option, PlayingCard) else NONE
    if isinstance(option, tuple):
        for part in option:
            if (card := card_in(part)) != NONE:
                found = card if found == NONE else MOST_CARDS
    return found


def names_a_secret(me: Player, option: Any) -> bool:
    """Whether its label names a card that someone has not seen."""
    if isinstance(option, tuple):
        return any(names_a_secret(me, part) for part in option)
    return isinstance(option, PlayingCard) and option.is_known_to(me) and not option._is_public


def cards_in(option: Any) -> list[PlayingCard]:
    if isinstance(option, tuple):
        return [card for part in option for card in cards_in(part)]
    return [option] if isinstance(option, PlayingCard) else []


def card_key(card: PlayingCard) -> str:
    """Ties a card on the table to the choices of the player who now decides."""
    zone = card.zone
    if is_told_by_face(card._state.player, card):
        return f"{zone._index}:{card.name}"
    return f"{zone._index}#{zone._cards.index(card._index)}"


def words_for(me: Player, option: Any) -> str:
    if isinstance(option, PlayingCard):
        if is_told_by_face(me._index, option):
            return str(option.name)
        place = f"card {option.zone._cards.index(option._index) + 1} of {option.zone}"
        return f"{option.name} ({place})" if option.is_known_to(me) else place
    if isinstance(option, tuple):
        verb = [_spaced(type(option).__name__)] if hasattr(option, "_fields") else []
        return " ".join([*verb, *(words_for(me, x) for x in option if x is not None)])
    if isinstance(option, bool):
        return "Yes" if option else "No"
    if isinstance(option, enum.Enum):
        return member_label(option)
    return str(option.name if isinstance(option, Row) else option)


def member_label(member: enum.Enum) -> str:
    """Its value if that is a text, or else its name."""
    if isinstance(member.value, str) and (member.value or isinstance(member, str)):
        return str(member) if isinstance(member, enum.StrEnum) else member.value
    return str(member) if isinstance(member, Titled) else member.name.replace("_", " ").capitalize()


def _spaced(name: str) -> str:
    return "".join(f" {x.lower()}" if x.isupper() and n else x for n, x in enumerate(name))
