"""Where a game's cards can lie, by number: the zones of a `Tabletop`, or the piles of Steps."""

import dataclasses
from collections.abc import Callable, Iterator
from typing import Any

from workbench.kit import NONE, Pile, Record, Tabletop
from workbench.kit.parameters import readable
from workbench.kit.parts import moving
from workbench.kit.parts.sites import Lay
from workbench.kit.records import Field, define, fields, per_class


@dataclasses.dataclass(frozen=True)
class Spot:
    """One zone or pile. The seats' spots of one `name` are evenly spaced."""

    name: str
    title: str
    owner: int
    lay: Lay

    @property
    def key(self) -> str:
        return self.name if self.owner == NONE else f"{self.name} {self.owner + 1}"


@per_class
def spots(state: type) -> tuple[Spot, ...]:
    if issubclass(state, Tabletop):
        sites = (site for site in state._sites if site.square == NONE)
        return tuple(Spot(x.name, x.title.lower(), x.owner, x.lay) for x in sites)
    return tuple(
        Spot(path.replace("[]", ""), _title(path), seat, _lay(path, field))
        for path, length, field in _piles(state)
        for seat in (range(length) if length else [NONE])
    )


def _piles(record: type, path: str = "", length: int = 0) -> Iterator[tuple[str, int, Field]]:
    """Each pile that lies in at most one list, which is taken to have an item for each seat."""
    for name, field in fields(record).items():
        lengths = (*[length] * bool(length), *field.declared.lengths)
        inner = f"{path}{name}{'[]' * len(field.declared.lengths)}"
        if len(lengths) <= 1 and field.item is Pile:
            yield inner, sum(lengths), field
        elif len(lengths) <= 1 and isinstance(field.item, type) and issubclass(field.item, Record):
            yield from _piles(field.item, f"{inner}.", sum(lengths))


def _title(path: str) -> str:
    title = readable(path.rpartition(".")[2].removesuffix("[]")).lower()
    return title.removesuffix("s") if path.endswith("[]") else title


def _lay(path: str, field: Field) -> Lay:
    secrecy, words = field.declared.secrecy, _title(path).split()
    if secrecy:
        return Lay.HAND if secrecy.unless else Lay.DECK
    return Lay.HAND if "hand" in words else Lay.DECK if {"deck", "draw"} & set(words) else Lay.ROW


class Zones(Record):
    """An item of a zone is a physical card, and the kit keeps track of who has seen it."""

    def pile(self, state: Any, spot: int) -> Pile:
        return moving.cards_in(state, spot)

    def face(self, state: Any, spot: int, at: int) -> int:
        return int(state._faces[self.pile(state, spot)[at]])

    def repaint(self, state: Any, spot: int, at: int, face: int) -> None:
        """As if it had been dealt so: whoever has seen this card has seen the new face."""
        state._faces[self.pile(state, spot)[at]] = face

    def move(self, state: Any, spot: int, at: int, target: int) -> None:
        moving.move(state, self.pile(state, spot)[at], target, False, False)

    def create(self, state: Any, face: int, target: int) -> None:
        moving.create(state, face, target)

    def shuffled(self, state: Any, spot: int) -> None:
        moving.rearranged(state, spot)


class Piles(Record):
    """An item of a pile is a row's number."""

    def pile(self, state: Any, spot: int) -> Pile:
        raise NotImplementedError

    def face(self, state: Any, spot: int, at: int) -> int:
        return self.pile(state, spot)[at]

    def repaint(self, state: Any, spot: int, at: int, face: int) -> None:
        self.pile(state, spot)[at] = face

    def move(self, state: Any, spot: int, at: int, target: int) -> None:
        self.create(state, self.pile(state, spot).take(at), target)

    def create(self, state: Any, face: int, target: int) -> None:
        self.pile(state, target).add(face)

    def shuffled(self, state: Any, spot: int) -> None:
        """A pile's declaration alone says who sees it."""


Holdings = Zones | Piles


@per_class
def holdings_class(state: type) -> type[Holdings]:
    if issubclass(state, Tabletop):
        return Zones
    return type("GamePiles", (Piles,), {"pile": _finder(state)} if spots(state) else {})


def _finder(state: type) -> Callable[..., Pile]:
    """`Piles.pile` written out for one state class, as source so that it also compiles."""
    lines, first = ["def pile(self, state, spot):"], 0
    for path, length, _ in _piles(state):
        lines += [f"    if spot < {first + max(1, length)}:"]
        lines += [f"        return state.{path.replace('[]', f'[spot - {first}]')}"]
        first += max(1, length)
    lines += ['    raise IndexError("The state has no such pile.")']
    names: dict[str, Any] = {}
    define("".join(f"{x}\n" for x in lines), f"<piles {state.__name__} {id(state)}>", names)
    made: Callable[..., Pile] = names["pile"]
    return made
