"""The table of a game in Steps that has no view. Its fields say less than a `Tabletop`'s do."""

import collections
import dataclasses
import re
import typing
from collections.abc import Iterator, Sequence
from typing import Any

from workbench.draw import Board, Card, Fact, Look, Scene, Tray

from ..lists import NONE, Pile
from ..narration import who
from ..parameters import Row, about
from ..records import Field, Record, fields, owner
from ..secrets import sees
from ..state import MAX_PLAYERS, GameState
from .faces import face_of, worded
from .view import SPREAD, UNSEEN

_OF_CARDS = re.compile(
    r"(^|_)(card|deck|hand|discard|draw|play|played|table|tableau|market|supply|trick|meld|spent)"
    r"s?(_|$)"
)
_TO_PICK_FROM = re.compile("hand|market|supply")


@dataclasses.dataclass(frozen=True)
class _Part:
    """A field, or one item of a list of players, piles or records."""

    name: str
    title: str
    value: Any
    seen: bool
    pool: str
    seat: int | None = None

    @property
    def numbers(self) -> list[Any]:
        items = self.value if isinstance(self.value, list) else [self.value]
        return [x for x in items if x != NONE]


def steps_view(
    state: GameState, rules: Any, look: Look, board: Board, rows: Sequence[Row]
) -> Scene:
    """Piles are trays, each player's values are facts, and the shared ones lie side by side."""
    scene, parts = Scene(board), list(_parts(state, rules, look))
    of_cards, shared = _holding_cards(parts, rows), []
    facts: dict[str, list[int | str]] = collections.defaultdict(list)
    for part in parts:
        if part.name in of_cards:
            scene.trays.append(_card_tray(state, part, part.numbers, rows))
        elif _counts_each_row(part, rows):
            stock = [row for row, copies in enumerate(part.value) for _ in range(copies)]
            scene.trays.append(_card_tray(state, part, stock, rows))
        elif isinstance(part.value, list):
            scene.trays.append(_tray(part, [Card(worded(x)) for x in part.value]))
        elif part.seat is None:
            shared.append(Card(part.title, worded(part.value) if part.seen else UNSEEN))
        else:
            value = part.value if type(part.value) is int else worded(part.value)
            facts[part.title].append(value if part.seen else UNSEEN)
    scene.facts = [Fact(title, values) for title, values in facts.items()]
    scene.trays += [Tray("On the table", shared)] if shared else []
    scene.trays.sort(key=lambda tray: -1 if tray.player is None else tray.player)
    return scene


def _parts(state: GameState, rules: Any, look: Look) -> Iterator[_Part]:
    def is_seen(name: str, index: int = 0) -> bool:
        if look.viewers is None or not fields(type(state))[name].declared.secrecy:
            return True
        return any(sees(state, viewer, name, index) for viewer in look.viewers)

    for name, field in fields(type(state)).items():
        if name in fields(GameState):
            continue
        value, title, secrecy = getattr(state, name), _title(name), field.declared.secrecy
        pool = secrecy.pool if secrecy else ""
        if not field.declared.lengths:
            yield from _opened(_Part(name, title, value, is_seen(name), pool))
        elif _is_each_players(state, rules, field, value):
            own = "Hand" if name == "hands" else "" if isinstance(value[0], Record) else title
            for seat in range(state.players):
                yield from _opened(_Part(name, own, value[seat], is_seen(name, seat), pool, seat))
        elif isinstance(value[0], list):
            for place, item in enumerate(value):
                yield _Part(name, f"{title} {place + 1}", item, is_seen(name, place), pool)
        else:
            items = [x if is_seen(name, place) else UNSEEN for place, x in enumerate(value)]
            yield _Part(name, title, items, True, pool)


def _opened(part: _Part) -> Iterator[_Part]:
    """A record stands for its fields."""
    if not isinstance(part.value, Record):
        yield part
        return
    for name, value in vars(part.value).items():
        title = f"{part.title}: {name.replace('_', ' ')}" if part.title else _title(name)
        inner = dataclasses.replace(part, name=f"{part.name}.{name}", title=title, value=value)
        yield from _opened(inner)


def _title(name: str) -> str:
    return name.replace("_", " ").strip().capitalize()


def _is_each_players(state: GameState, rules: Any, field: Field, items: list[Any]) -> bool:
    """If it has an item for each seat that the game may have, and the empty seats' are unused."""
    if len(items) < state.players:
        return False
    if field.declared.secrecy and field.declared.secrecy.unless is owner:
        return True
    players = type(rules).model_fields["players"]
    most = max(typing.get_args(players.annotation), default=about(players).high)
    spare = slice(state.players, None)
    return len(items) in (most, MAX_PLAYERS) and repr(items[spare]) == repr(field.new()[spare])


def _holding_cards(parts: list[_Part], rows: Sequence[Row]) -> set[str]:
    """Piles that are named as cards are, and all that is shuffled with those.

    If any holds a number that is no row, the game numbers its cards in a way of its own.
    """
    named = [
        x for x in parts if isinstance(x.value, Pile) and _OF_CARDS.search(x.name.split(".")[-1])
    ]
    pools = {part.pool for part in named} - {""}
    held = named + [part for part in parts if part.pool in pools]
    are_rows = all(x == UNSEEN or x in range(len(rows)) for part in held for x in part.numbers)
    return {part.name for part in held} if rows and are_rows else set()


def _counts_each_row(part: _Part, rows: Sequence[Row]) -> bool:
    counts = part.value
    if part.name != "supply" or isinstance(counts, Pile) or not isinstance(counts, list):
        return False
    fits = 0 < len(rows) <= len(counts) and not any(counts[len(rows) :])
    return fits and all(type(x) is int and x >= 0 for x in counts)


def _card_tray(state: GameState, part: _Part, numbers: list[Any], rows: Sequence[Row]) -> Tray:
    """A click on a card of a hand or a market plays the choice that has its name."""
    is_offered = part.seat in (None, state.player) and _TO_PICK_FROM.search(part.name)

    def drawn(number: Any, copies: int = 1) -> Card:
        if number == UNSEEN:
            return Card(UNSEEN)
        face = face_of(rows[number], rows)
        return dataclasses.replace(face, key=face.title if is_offered else "", copies=copies)

    if len(numbers) <= SPREAD or not part.seen:
        return _tray(part, [drawn(number) if part.seen else Card(UNSEEN) for number in numbers])
    return _tray(part, [drawn(*stack) for stack in collections.Counter(numbers).items()])


def _tray(part: _Part, cards: list[Card]) -> Tray:
    title = part.title if part.seat is None else f"{who(part.seat)}: {part.title}"
    return Tray(title, cards, 0, part.seat) if part.seen else Tray(title, (), len(cards), part.seat)
