"""What must hold after every decision."""

from collections import Counter
from collections.abc import Iterator

from workbench.kit import Pile

from .attributes import ATTRIBUTES, NAMES
from .cards import strength
from .names import place
from .parameters import Rules
from .state import State


def card_piles(state: State) -> list[Pile]:
    on_table = state.offered, state.returned, state.meld, state.defence
    return [state.deck, state.discards, *state.hands, *on_table]


def audit(state: State, rules: Rules) -> list[str]:
    found, printed = Counter(c for pile in card_piles(state) for c in pile), Counter(rules.deck)
    problems = [
        f"{rules.cards[card].name} has {found[card]} copies in play, and not {printed[card]}."
        for card in (found - printed) + (printed - found)
    ]
    held = [0] * len(state.civilizations)
    for square in range(rules.squares):
        sector = state.sectors[square]
        if sector.total:
            counts = list(sector.colonies)
            held = [sum(pair) for pair in zip(held, counts)]
            if min(counts) < 0 or sum(counts) != sector.total:
                problems.append(f"{place(rules, square)} holds the colonies {counts}.")
    for player, civilization in enumerate(state.civilizations):
        if civilization.holdings.colonies != held[player]:
            problems.append(f"The colonies of player {player + 1} are miscounted.")
        if list(state.hands[player]) != sorted(state.hands[player]):
            problems.append(f"The hand of player {player + 1} is out of order.")
    return [*problems, *stale_totals(state, rules)]


def stale_totals(state: State, rules: Rules) -> Iterator[str]:
    """Where what the state keeps for speed differs from a fresh count."""
    for player in range(state.players):
        for attribute in range(ATTRIBUTES):
            counted = strength(rules, state.hands[player], attribute)
            if state.hand_strength(player, attribute) != counted:
                yield f"The {NAMES[attribute]} cards of player {player + 1} are miscounted."
        own = [at for at in range(rules.squares) if state.sectors[at].occupied_by(player)]
        if list(state.squares_of(player)) != own:
            yield f"The sectors of player {player + 1} are listed wrongly."
        beside = Counter(square for at in own for square in rules.neighbours[at])
        adjoining = state.civilizations[player].adjoining
        if any(count != beside[square] for square, count in enumerate(adjoining)):
            yield f"The borders of player {player + 1} are miscounted."
