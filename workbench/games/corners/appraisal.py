"""What each kind of move gains a bot. Only the sets that a move touches are valued again."""

from workbench.kit import scratch

from .cards import any_set, card_scoring
from .outlook import Outlook
from .parameters import MAX_PLAYERS, SCORING_ROUNDS, Rules
from .scoring import count_ip, prize, set_of
from .state import State

NEVER = -(10**12)
"""The gain of a move that is not to be made."""
NO_TARGETS = 0


def cone(state: State, square: int) -> int:
    return state.targets_covered(square, state.facing[square])


def placing(outlook: Outlook, state: State, rules: Rules, square: int, facing: int) -> int:
    return outlook.new_corner(rules, state.targets_covered(square, facing))


def upgrading(outlook: Outlook, state: State, rules: Rules, square: int) -> int:
    more = rules.strength.upgraded - rules.strength.basic
    return outlook.shift(rules, outlook.me, more, NO_TARGETS, cone(state, square))


def aiming(outlook: Outlook, state: State, rules: Rules, corner: int, covered: int) -> int:
    """The gain if the Corner on a square covered other Targets instead of its own."""
    owner, ip = state.owner_of[corner], state.ip(rules, corner)
    return outlook.shift(rules, owner, ip, cone(state, corner), covered)


def rotating(outlook: Outlook, state: State, rules: Rules, corner: int, facing: int) -> int:
    return aiming(outlook, state, rules, corner, state.targets_covered(corner, facing))


def moving(outlook: Outlook, state: State, rules: Rules, corner: int, square: int) -> int:
    covered = state.targets_covered(square, state.facing[corner])
    return aiming(outlook, state, rules, corner, covered)


def swapping(outlook: Outlook, state: State, rules: Rules, one: int, other: int) -> int:
    if state.owner_of[one] != state.owner_of[other]:
        gain = aiming(outlook, state, rules, one, cone(state, other))
        return gain + aiming(outlook, state, rules, other, cone(state, one))
    stronger = state.ip(rules, one) - state.ip(rules, other)
    if stronger == 0:
        return 0
    return outlook.shift(rules, state.owner_of[one], stronger, cone(state, one), cone(state, other))


def swapping_targets(outlook: Outlook, state: State, rules: Rules, one: int, other: int) -> int:
    gain = 0
    for scoring_round in range(state.scoring_round, SCORING_ROUNDS):
        scoring, first = rules.scorings[scoring_round], outlook.first[scoring_round]
        if scoring.by_region:
            continue
        ones, others = set_of(state, rules, scoring, one), set_of(state, rules, scoring, other)
        if ones != others:
            gain += _exchanging(outlook, state, rules, first + ones, one, other)
            gain += _exchanging(outlook, state, rules, first + others, other, one)
    return gain


def _exchanging(
    outlook: Outlook, state: State, rules: Rules, place: int, old: int, new: int
) -> int:
    """The gain in one contest when a Target of it goes from the `old` square to the `new`."""
    contest, ip = outlook.contests[place], scratch(MAX_PLAYERS)
    for player in range(MAX_PLAYERS):
        influence = state.influence[player]
        ip[player] = contest.ip[player] - influence[old] + influence[new]
    return outlook.worth(rules, contest, ip) - contest.worth


def scoring_privately(outlook: Outlook, state: State, rules: Rules, choice: int) -> int:
    scoring, which = any_set(state, rules, choice)
    ip = scratch(MAX_PLAYERS)
    count_ip(state, rules, scoring, which, ip)
    return outlook.stakes[outlook.me] * prize(rules, scoring, ip, outlook.me)


def scoring_generally(outlook: Outlook, state: State, rules: Rules, way: int) -> int:
    scoring, ip, gain = card_scoring(state, rules, way), scratch(MAX_PLAYERS), 0
    for which in range(scoring.sets):
        count_ip(state, rules, scoring, which, ip)
        for player in range(state.players):
            gain += outlook.stakes[player] * prize(rules, scoring, ip, player)
    return gain
