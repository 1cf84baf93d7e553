"""Checks that no token, disc, moon or alien is ever lost or made. The kit checks the cards."""

from ..rules.parameters import Rules
from ..rules.state import State


def audit(state: State, rules: Rules) -> list[str]:
    problems, moons = [], [place for place in state.board if place.is_moon]
    for me in state.seats:
        counts = [me.warp, me.reserve, me.gone, len(me.cone), me.returning]
        if (tokens := sum(counts) + sum(x.tokens[me] for x in me.bases)) != rules.tokens_each:
            problems.append(f"Player {me.seat + 1} has {tokens} tokens of {rules.tokens_each}.")
        if min(*counts, me.lucre) < 0:
            problems.append(f"Player {me.seat + 1} has less than nothing of something.")
    discs = [*range(state.players)] * rules.destiny_copies
    for name, found, boxed in (
        ("destiny discs", [*state.destiny, *state.flipped], discs),
        ("moons", [*state.spare_moons, *(place.moon for place in moons)], rules.moon_supply),
        ("aliens", [*state.spare_aliens, *(me.alien for me in state.seats)], rules.alien_supply),
    ):
        if sorted(found) != sorted(boxed):
            problems.append(f"The {name} in the game are not those in the box.")
    for moon in moons:
        if len(moon.tokens.owners) > (1 if moon.face_up else 0):
            problems.append(f"{str(moon).capitalize()} is shared, or occupied while face down.")
    return problems
