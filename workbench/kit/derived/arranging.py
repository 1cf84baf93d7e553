"""Lays a position's cards out on a table that has just been set up."""

import collections
from collections.abc import Mapping, Sequence
from typing import Any

from workbench.errors import WorkbenchError

from ..lists import NONE
from ..parts import knowledge, moving
from ..parts.cards import PlayingCard
from ..parts.handles import rules_of
from ..parts.knowledge import KNOWN
from ..parts.sites import Lay
from ..parts.zones import Zone
from .writing import named


def arrange(state: Any, wanted: Mapping[Zone, Sequence[str]], whole: bool = False) -> None:
    """A deck's names are its top cards, first card first. Any other zone's are all that it holds.

    A zone that is not named keeps its size, as far as there are cards. If the position is `whole`,
    as one that is being edited is, the decks and the shared zones give up what is named elsewhere.
    """
    zones = [state._zone(number) for number in range(len(state._sites))]
    before = {zone: list(zone) for zone in zones}
    free = [card for zone in zones for card in before[zone]]
    homes = {card: card.zone for card in free}
    origins = _origins(state)
    sheet = {row.name: row.name for row in rules_of(state).cards} if any(wanted.values()) else {}
    wanted = {zone: [named(sheet, x, "card") for x in names] for zone, names in wanted.items()}
    chosen = _chosen(wanted, free, whole)
    spare = [card for card in free if homes[card] in wanted]
    for zone in zones:
        if zone not in wanted:
            chosen[zone] = [card for card in before[zone] if card in free]
    for zone in sorted(set(zones) - set(wanted), key=lambda x: (x._site.lay != Lay.HAND, x._index)):
        face_down = zone._site.lay == Lay.ROW and not zone._site.watchers
        if zone._site.lay == Lay.HAND or face_down or state._size_of(zone._index):
            _make_up(chosen, spare, zone, len(before[zone]), homes)
    # The rest of a deck keeps its order, and what the position has displaced goes under it.
    rest = [card for card in spare if homes[card]._site.lay == Lay.DECK]
    for card in rest[::-1] + [card for card in spare if card not in rest]:
        chosen[_store_for(card, zones, wanted)].insert(0, card)
    for zone in zones:
        zone._cards.clear()
    for zone, cards in chosen.items():
        for card in cards:
            moving.put(state, card._index, zone._index, False)
    _forget(state, zones, origins)


def _chosen(
    wanted: Mapping[Zone, Sequence[str]], free: list[PlayingCard], whole: bool
) -> dict[Zone, list[PlayingCard]]:
    """Each name takes the nearest copy: from the zone itself, its owner's, a deck, or any."""
    copies = collections.defaultdict(list)
    for card in free:
        copies[card.name].append(card)
    made = collections.Counter(card.name for card in free)
    chosen: dict[Zone, list[PlayingCard]] = {zone: [] for zone in wanted}
    for zone in sorted(wanted, key=_gives_way):
        for name in wanted[zone][::-1] if zone._site.lay == Lay.DECK else wanted[zone]:
            if not copies[name]:
                if whole and any(_gives_way(zone)):
                    continue
                total = sum(list(each).count(name) for each in wanted.values())
                raise WorkbenchError(
                    f"The position holds {total} of {name}, and the game has {made[name]}."
                )
            card = min(copies[name], key=lambda card: _distance(card.zone, zone))
            copies[name].remove(card)
            free.remove(card)
            chosen[zone].append(card)
    return chosen


def _gives_way(zone: Zone) -> tuple[bool, bool]:
    return zone._site.lay == Lay.DECK, zone._site.owner == zone._site.square == NONE


def _distance(source: Zone, target: Zone) -> tuple[bool, ...]:
    others = source.owner not in (None, target.owner)
    return source != target, others, source.owner is None, source._site.lay != Lay.DECK


def _make_up(
    chosen: dict[Zone, list[PlayingCard]],
    spare: list[PlayingCard],
    zone: Zone,
    size: int,
    homes: Mapping[PlayingCard, Zone],
) -> None:
    """A hand, a face-down row or a market that lost a card to the position gets another."""
    decks = [x for x in chosen if x._site.lay == Lay.DECK and x.owner in (None, zone.owner)]
    while len(chosen[zone]) < size:
        near = [card for card in spare if homes[card].owner in (None, zone.owner)] or spare
        if near:
            chosen[zone].append(near[-1])
            spare.remove(near[-1])
        elif deck := next((x for x in decks if chosen[x] and homes.get(chosen[x][0]) == x), None):
            chosen[zone].append(chosen[deck].pop(0))
        else:
            return


def _store_for(card: PlayingCard, zones: list[Zone], wanted: Mapping[Zone, Any]) -> Zone:
    """Where a card goes that the position has displaced: under a deck, or else to a supply.

    Of several decks, it goes to the one that it was made in.
    """
    home, first = card.zone, moving.made_in(card._state, card._index)
    if home._site.lay == Lay.DECK:
        return home
    fitting = [x for x in zones if x._site.owner in (home._site.owner, NONE) and x._site.square < 0]
    if decks := [x for x in fitting if x._site.lay == Lay.DECK and x._index == first]:
        return decks[0]
    return min(
        fitting or [home],
        key=lambda x: (x._site.lay != Lay.DECK, x in wanted, x._site.lay == Lay.HAND, not x),
    )


def _origins(state: Any) -> list[int]:
    """A number for each card, shared by all that any player could not tell from it."""
    origins = [KNOWN] * len(state._faces)
    for groups in (list(state._groups[seat]) for seat in range(state.players)):
        for group in sorted(set(groups) - {KNOWN}):
            joined = {old for old, own in zip(origins, groups) if own == group} - {KNOWN}
            origins = [
                group if own == group or old in joined else old for old, own in zip(origins, groups)
            ]
    return origins


def _forget(state: Any, zones: list[Zone], origins: list[int]) -> None:
    """Each seat knows what it sees, and of the rest only which deck a card belongs to."""
    private = {zone.owner for zone in zones if zone._site.lay == Lay.DECK} - {None}
    fresh = collections.defaultdict[Any, int](lambda: knowledge.new_group(state))
    for zone in zones:
        for seat in range(state.players):
            for card in zone._cards:
                origin = origins[card] if card < len(origins) else KNOWN
                kind = zone.owner if zone.owner in private else origin or max(origins, default=0)
                seen = moving.watches(state, seat, zone._index)
                state._groups[seat][card] = KNOWN if seen else fresh[kind, isinstance(kind, int)]
    for zone in zones:
        moving.rearranged(state, zone._index)
