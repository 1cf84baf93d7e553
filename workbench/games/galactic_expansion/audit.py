"""Checks that no token, card, disc, moon or alien is ever lost or made."""

from collections import Counter
from collections.abc import Iterable

from workbench.kit import NONE

from .parameters import Rules
from .places import each, is_moon, named, only
from .state import State


def audit(state: State, rules: Rules) -> list[str]:
    races = list(state.races)[: state.players]
    problems = []
    for number, race in enumerate(races, 1):
        counts = [*race.tokens, race.warp, race.reserve, race.gone, len(race.cone), race.returning]
        if sum(counts) != rules.tokens_each:
            problems.append(f"Player {number} has {sum(counts)} tokens of {rules.tokens_each}.")
        if min(*counts, race.lucre) < 0:
            problems.append(f"Player {number} has less than nothing of something.")
        held = sum(only(place) for place, tokens in enumerate(race.tokens) if tokens)
        if race.bases != held or held & ~rules.galaxy:
            problems.append(f"The bases of player {number} are not where the tokens are.")

    cards = [*state.deck, *state.discards, *state.face_down, *(race.face_up for race in races)]
    cards += [card for hand in state.hands for card in hand]
    supplies: dict[str, tuple[Iterable[int], Iterable[int]]] = {
        "cards": (cards, (at for at, card in enumerate(rules.cards) for _ in range(card.count))),
        "destiny discs": (
            [*state.destiny, *state.flipped],
            [*range(state.players)] * rules.destiny_copies,
        ),
        "moons": ([*state.moons, *state.spare_moons], rules.moon_supply),
        "aliens": ([*state.aliens, *state.spare_aliens], rules.alien_supply),
    }
    problems += [
        f"The {name} in the game are not those in the box."
        for name, (found, boxed) in supplies.items()
        if Counter(item for item in found if item != NONE) != Counter(boxed)
    ]
    moons = [place for race in races for place in each(race.bases) if is_moon(place)]
    problems += [
        f"{named(place).capitalize()} is shared, or occupied while face down."
        for place in set(moons)
        if moons.count(place) > 1 or not state.face_up_moons & only(place)
    ]
    return problems
