"""Who has seen which card. A card is its number in the state's piles here, and a seat its index.

Each seat sorts the cards into groups that it cannot tell apart. It knows which faces a group holds,
and not which card has which. A card that it has seen is in no group. Where a seat could not follow
what happened, groups merge. That may forget a little, and never tells it anything.
"""

import enum
from typing import Any

from ..dice import Dice, scramble
from ..lists import NONE, Pile, scratch, scratch_pile
from ..secrets import ANY_PLAYER

MOST_CARDS = 1024
KNOWN = 0
"""In place of a group."""


class Seal(enum.IntEnum):
    """What a seat's place in the state's `_sealed` holds."""

    NOTHING = 0
    CHOICE = 1
    GUESS = 2
    """A random number, which picks among the options once the seal is opened."""


def knows(state: Any, seat: int, card: int) -> bool:
    return bool(state._groups[seat][card] == KNOWN)


def knowers(state: Any, card: int) -> int:
    """A bit for each seat that knows the card."""
    return sum(knows(state, seat, card) << seat for seat in range(state.players))


def confuse(state: Any, seat: int, cards: Pile) -> None:
    """From now on the seat cannot tell these cards apart."""
    if len(cards) < 2:
        return
    groups = state._groups[seat]
    group = max(groups[card] for card in cards)
    if group == KNOWN:
        group = new_group(state)
    for card in cards:
        if groups[card] == KNOWN:
            groups[card] = group
        elif groups[card] != group:
            merge(groups, groups[card], group)


def new_group(state: Any) -> int:
    state._groups_made += 1
    return int(state._groups_made)


def merge(groups: Pile, old: int, new: int) -> None:
    if old != new:
        for card in range(len(groups)):
            groups[card] = new if groups[card] == old else groups[card]


def see_among(state: Any, seat: int, card: int, hand: Pile) -> None:
    """The seat sees one card of a hand, and not which of the hand's cards it was."""
    groups, face = state._groups[seat], state._faces[card]
    if groups[card] == KNOWN:
        return
    for other in hand:
        if groups[other] == KNOWN and state._faces[other] == face:
            # For all that it can tell, this is the copy that it knew of.
            groups[other], groups[card] = groups[card], KNOWN
            return
    if any(groups[other] not in (KNOWN, groups[card]) for other in hand):
        # It may have been any copy whose group has a card in this hand.
        for copy, its_face in enumerate(state._faces):
            unseen = its_face == face and groups[copy] != KNOWN
            if unseen and any(groups[other] == groups[copy] for other in hand):
                merge(groups, groups[copy], groups[card])
    groups[card] = KNOWN


def group_of(state: Any, viewer: int, card: int) -> int:
    if viewer != ANY_PLAYER:
        return int(state._groups[viewer][card])
    if knowers(state, card):
        return KNOWN
    shared = 0
    for seat in range(state.players):
        shared = scramble(shared) ^ state._groups[seat][card]
    return shared


def guess_faces(state: Any, viewer: int, dice: Dice) -> None:
    """Deal the faces anew within each of the viewer's groups. Every handle stays good."""
    waiting, members = scratch_pile(MOST_CARDS), scratch_pile(MOST_CARDS)
    faces, copies = scratch_pile(MOST_CARDS), scratch(max(state._faces, default=NONE) + 1)
    for card in range(len(state._faces)):
        waiting.add(group_of(state, viewer, card))
    for first in range(len(waiting)):
        group, highest = waiting[first], NONE
        if group == KNOWN:
            continue
        for card in range(first, len(waiting)):
            if waiting[card] == group:
                waiting[card], highest = KNOWN, max(highest, state._faces[card])
                members.add(card)
                copies[state._faces[card]] += 1
        # In the sheet's order first, so that the guess does not depend on where they really lie.
        for face in range(highest + 1):
            for _ in range(copies[face]):
                faces.add(face)
            copies[face] = 0
        faces.shuffle(dice)
        while members:
            state._faces[members.draw()] = faces.draw()


def guess_seals(state: Any, viewer: int, dice: Dice) -> None:
    for seat in range(state.players):
        if viewer not in (seat, ANY_PLAYER) and state._seals[seat] != Seal.NOTHING:
            state._seals[seat], state._sealed[seat] = Seal.GUESS, dice.below(2**30)
