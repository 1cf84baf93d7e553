"""How a position names things, and writes a paused rule's variables."""

import collections
import enum
import inspect
import operator
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from workbench.errors import WorkbenchError, brief, suggestion

from ..parameters import Row
from ..parts.cards import PlayingCard
from ..parts.grids import Square
from ..parts.handles import rules_of
from ..parts.players import Player
from ..parts.sites import Lay
from ..parts.telling import listed
from ..parts.turns import Turns
from ..parts.zones import Zone

T = TypeVar("T")
_COLLECTIONS: dict[str, Any] = {"tuple": tuple, "set": set}


class UnwritableError(Exception):
    pass


def zone_key(zone: Zone) -> str:
    """ "deck", "hand 2" or "cards (1, 3)"."""
    site = zone._site
    if zone.owner:
        return f"{site.name} {site.owner + 1}"
    return site.name + f" {zone}" * (site.square >= 0)


def zones_of(state: Any) -> dict[str, Zone]:
    """Those of the seats and the squares that are in use."""
    cells = {square.cell for square in state.board}
    return {
        zone_key(state._zone(number)): state._zone(number)
        for number, site in enumerate(state._sites)
        if site.owner < state.players and (site.square < 0 or site.square in cells)
    }


def written(value: Any) -> Any:
    """Numbers, words and lists stand as they are. Anything else is a table that says what it is."""
    match value:
        case enum.Enum():
            return {"member": value.name, "of": type(value).__name__}
        case bool() | int() | float() | str():
            return value
        case None:
            return {"nothing": True}
        case PlayingCard():
            copy = [x for x in value.zone if x.name == value.name].index(value) + 1
            return {"card": value.name, "in": zone_key(value.zone)} | (
                {"copy": copy} if copy > 1 else {}
            )
        case Player():
            return {"player": value.seat + 1}
        case Square():
            return {"square": str(value)}
        case Zone():
            return {"zone": zone_key(value)}
        case Row():
            return {"row": value.name}
        case range():
            return {"range": [value.start, value.stop, value.step]}
        case Turns():
            return {"rounds": value.rounds, "first": value.first + 1}
        case dict() if type(value) is dict:
            return {"dict": [[written(key), written(item)] for key, item in value.items()]}
    if type(value) is list:
        return [written(item) for item in value]
    if type(value) in _COLLECTIONS.values():
        return {type(value).__name__: [written(item) for item in value]}
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return {"parts": [written(item) for item in value], "of": type(value).__name__}
    if inspect.iscoroutinefunction(value) and inspect.isfunction(value):
        return {"rule": value.__name__}
    raise UnwritableError


def in_full(data: Any, like: Any) -> Any:
    """Where a variable is known to hold a player or a card, a number or a name is enough."""
    match data, like:
        case int(), {"player": _}:
            return {"player": data}
        case str(), {"card": _}:
            return {"card": data}
    return data


def read(data: Any, state: Any, names: Mapping[str, Any]) -> Any:
    """The reverse of `written`. Of `names`, only enums, named tuples and rules are ever taken."""

    def each(items: Any) -> list[Any]:
        return [read(item, state, names) for item in items]

    match data:
        case bool() | int() | float() | str():
            return data
        case list():
            return each(data)
        case {"nothing": True}:
            return None
        case {"card": str(name), "in": str(key)}:
            copies = [card for card in named(zones_of(state), key, "zone") if card.name == name]
            if data.get("copy", 1) not in range(1, len(copies) + 1):
                raise WorkbenchError(f'A rule under way holds {name}, which is not in "{key}".')
            return copies[data.get("copy", 1) - 1]
        case {"card": str(name)}:
            return _only_card(state, name)
        case {"player": int(number)}:
            return seated(state, number)
        case {"square": str(name)}:
            return square_named(state, name)
        case {"zone": str(key)}:
            return named(zones_of(state), key, "zone")
        case {"row": str(name)}:
            return named({row.name: row for row in rules_of(state).cards}, name, "card")
        case {"range": [int(start), int(stop), int(step)]} if step:
            return range(start, stop, step)
        case {"rounds": int(rounds), "first": int(number)}:
            return Turns(state, seated(state, number).seat, rounds)
        case {"dict": list(pairs)} if all(isinstance(x, list) and len(x) == 2 for x in pairs):
            return dict(each(pairs))
        case {"tuple": list(items)} | {"set": list(items)}:
            return _COLLECTIONS["set" if "set" in data else "tuple"](each(items))
        case {"member": str(name), "of": str(cls)} if isinstance(names.get(cls), enum.EnumType):
            return named(names[cls].__members__, name, cls)
        case {"parts": list(items), "of": str(cls)} if hasattr(names.get(cls), "_fields"):
            if len(items) == len(names[cls]._fields):
                return names[cls](*each(items))
        case {"rule": str(name)} if inspect.iscoroutinefunction(names.get(name)):
            return names[name]
    raise WorkbenchError(f"A rule under way cannot hold {brief(data)}.")


def _only_card(state: Any, name: str) -> Any:
    """The card of that name, if its copies lie in one zone. Those in decks count last."""
    name = named([card.name for card in state.all_cards], name, "card")
    copies = [card for card in state.all_cards if card.name == name]
    copies = [card for card in copies if card.zone._site.lay != Lay.DECK] or copies
    if len(zones := list(dict.fromkeys(zone_key(card.zone) for card in copies))) > 1:
        raise WorkbenchError(
            f"{name} lies in {listed(zones)}. Say which a rule under way holds, as in "
            f'{{ card = "{name}", in = "{zones[0]}" }}.'
        )
    return copies[0]


def named(things: Mapping[str, Any] | Iterable[str], name: str, what: str) -> Any:
    """An item of a dict or one of some names, typed in any case."""
    known = things if isinstance(things, Mapping) else {each: each for each in things}
    if name in known:
        return known[name]
    for each in known:
        if each.strip().casefold() == name.strip().casefold():
            return known[each]
    raise WorkbenchError(f'No {what} is named "{name[:120]}". {suggestion(name, known)}'.strip())


def take(
    supply: list[T],
    names: Iterable[str],
    what: str,
    name_of: Callable[[T], str] = operator.attrgetter("name"),
    source: str = "the game",
) -> list[T]:
    """Remove an item for each name from a list or a pile: the first that has the name."""
    copies = collections.defaultdict(list)
    for item in supply:
        copies[name_of(item)].append(item)
    spelt = [named(list(copies), name, f"{what} in {source}") for name in names]
    for name, count in collections.Counter(spelt).items():
        if count > (made := len(copies[name])):
            raise WorkbenchError(
                f"The position holds {count} of the {what} {name}, and {source} has {made}."
            )
    taken = [copies[name].pop(0) for name in spelt]
    for item in taken:
        supply.remove(item)
    return taken


def once(items: Iterable[Hashable], key: str) -> None:
    """Refuse a key that lists anything twice."""
    for item, count in collections.Counter(items).items():
        if count > 1:
            raise WorkbenchError(f"{key} lists {item} twice.")


def by_seat(state: Any, given: Sequence[T], key: str) -> dict[Any, T]:
    """Each player's item of a list in turn order, as far as it goes."""
    if len(given) > state.players:
        raise WorkbenchError(f"{key} lists {len(given)} players, and {state.players} play.")
    return dict(zip(state.seats, given))


def seated(state: Any, number: int) -> Any:
    if not 1 <= number <= state.players:
        raise WorkbenchError(f"There is no player {number}: they are 1 to {state.players}.")
    return state.seats[number - 1]


def square_at(state: Any, at: tuple[int, int]) -> Any:
    if (square := state.board.at(*at)) is not None:
        return square
    row, column = at
    name = f"{row:02}-{column:02}" if state._outline.hexes else f"({row}, {column})"
    if squares := state.board.row(row):
        hint = f"Row {row} runs from {squares[0].column} to {squares[-1].column}."
    elif squares := list(state.board):
        hint = f"Its rows run from {squares[0].row} to {squares[-1].row}."
    else:
        hint = "This game has none."
    raise WorkbenchError(f"{name} is off the board. {hint}")


def square_named(state: Any, name: str) -> Any:
    """Spaces do not count."""
    squares = {str(square): square for square in state.board}
    spelt = {"".join(key.split()): key for key in squares}
    return named(squares, spelt.get("".join(name.split()), name), "square")
