"""What must hold of every state: no piece or card is lost or made, and running totals are true."""

import collections

from workbench.kit import NONE

from .grid import FACINGS, SQUARES, name_of
from .parameters import Rules
from .state import State


def audit(state: State, rules: Rules) -> list[str]:
    problems = []
    owners = dict(enumerate(state.owner_of))
    for player in range(state.players):
        corners = state.corners[player]
        upgraded = sum(state.upgraded[square] for square in corners)
        held = (
            len(corners) - upgraded + state.basic_left[player],
            upgraded + state.upgraded_left[player],
        )
        overdrawn = min(state.basic_left[player], state.upgraded_left[player]) < 0
        if overdrawn or held != (rules.supply.basic, rules.supply.upgraded):
            problems.append(f"Player {player + 1} has lost or gained a Corner.")
        if sorted(corners) != [square for square, owner in owners.items() if owner == player]:
            problems.append(f"Player {player + 1}'s list of Corners differs from the board.")
        if any(map(state.has_target, corners)):
            problems.append(f"A Corner of player {player + 1} stands on a Target.")
        influence = [0] * SQUARES
        for square in corners:
            ip = state.ip(rules, square)
            for reached in rules.grid.cones[square][state.facing[square]]:
                influence[reached] += ip
        if influence != state.influence[player]:
            problems.append(f"Player {player + 1}'s influence does not add up.")

    # A staged position may leave Targets in the box.
    targets = collections.Counter(row for row in state.target if row != NONE)
    if targets.total() != len(state.targets) or not all(map(state.has_target, state.targets)):
        problems.append("A Target is lost or has left its squares.")
    if any(count > rules.targets[row].count for row, count in targets.items()):
        problems.append("There is a Target too many.")
    bits = {square: 1 << place for place, square in enumerate(state.targets)}
    for square in rules.grid.squares:
        covered = [sum(bits.get(each, 0) for each in cone) for cone in rules.grid.cones[square]]
        kept = [state.targets_covered(square, facing) for facing in range(FACINGS)]
        if kept != covered or state.most_covered[square] != max(map(int.bit_count, covered)):
            problems.append(f"The Targets in reach of {name_of(square)} are miscounted.")

    cards = [*state.deck, *state.discards, *(card for hand in state.hands for card in hand)]
    cards += [state.playing] * (state.playing != NONE)
    if sorted(cards) != [n for n, card in enumerate(rules.card_counts) for _ in range(card.count)]:
        problems.append("An Action Card is lost or made.")
    return problems
