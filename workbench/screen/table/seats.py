"""How each player stands."""

import dataclasses
from collections.abc import Sequence

import htpy as h
from markupsafe import Markup

from workbench.documents.html import render
from workbench.draw import Fact, Tray

from ..components import GAP, bar, menu, shape, spaced, tag
from .cards import counted, piles

_LONGEST_UNIT = 7


@dataclasses.dataclass(frozen=True)
class Who:
    """`seat` counts from 0."""

    seat: int
    name: str
    color: str

    @property
    def signed(self) -> h.Node:
        return shape(self.seat, self.color), " ", self.name


@dataclasses.dataclass(frozen=True)
class Seated:
    """One player's place at the table. Each fact's values are the whole table's."""

    who: Who
    role: str
    """Who plays it: "You", or a kind of bot."""
    status: str = ""
    deciding: bool = False
    score: Fact | None = None
    goal: int = 0
    facts: Sequence[Fact] = ()
    trays: Sequence[Tray] = ()
    seating: h.Node = None
    """The contents of a menu that changes who sits there."""


def seats(places: Sequence[Seated]) -> h.Node:
    """Each seat has a menu for each group of facts, which shows the whole table's side by side."""
    table, facts = [place.who for place in places], places[0].facts
    groups = dict.fromkeys(fact.group for fact in facts if fact.group)
    menus = (menu(h.span[x], _side_by_side(facts, x, table), kind="wb-quiet") for x in groups)
    folded = [Markup(render(shown)) for shown in menus]
    return [_seat(place, folded) for place in places]


def _seat(place: Seated, groups: Sequence[h.Node]) -> h.Node:
    who, label = place.who, f"{place.who.name}: {place.role}"
    role: h.Node = h.small(".wb-soft")[place.role]
    if place.seating:
        role = menu(h.span[place.role], place.seating, kind="wb-quiet wb-small", aria_label=label)
    score = place.score.values[who.seat] if place.score else None
    points = place.score is not None and [
        h.b(".wb-score", title=place.score.title)[str(score)],
        h.small(".wb-soft")[f"of {place.goal}" if place.goal else _unit(place.score)],
    ]
    facts = [_running(fact, who.seat) for fact in place.facts if not fact.group]
    facts.insert(0, tag(place.status))
    folded = [piles(place.trays, counted(place.trays[0])), *groups] if place.trays else groups
    shown = h.div(
        class_=["wb-seat", place.deciding and "wb-deciding"], style=f"--wb-own:{who.color}"
    )
    return shown[
        h.div(".wb-head")[h.b(".wb-name")[who.signed], role, GAP, points],
        bool(place.goal) and isinstance(score, int) and bar(score / place.goal, who.color),
        bool(any(facts) or folded) and h.div(".wb-facts")[spaced(*facts, *folded)],
    ]


def _running(fact: Fact, seat: int) -> h.Node:
    """A switch shows only its title, and only while it is on."""
    value, shown = fact.values[seat], h.span(title=fact.help or None)
    if set(fact.values) <= {"yes", "no"}:
        return value == "yes" and shown[h.b[fact.title]]
    return value != "" and shown[f"{fact.title} ", h.b[str(value)]]


def _unit(score: Fact) -> str:
    """The timeline's caption names the score too, so a long title can be spared."""
    return score.title * (score.title != "Score" and len(score.title) <= _LONGEST_UNIT)


def _side_by_side(facts: Sequence[Fact], group: str, table: Sequence[Who]) -> h.Node:
    rows = [
        h.tr[
            h.th(scope="row")[h.b[fact.title], fact.help and h.div[fact.help]],
            [h.td[str(value)] for value in fact.values],
        ]
        for fact in facts
        if fact.group == group
    ]
    heads = h.tr[h.th[group], [h.th[who.signed] for who in table]]
    return h.table(".wb-compared", tabindex="0")[heads, rows]
