"""What each kind of move gains a bot. Only the sets that a move touches are valued again."""

from collections.abc import Iterator

from workbench.kit import Record, array, scratch

from .cards import BY_COLOR, BY_REGION, card_scoring
from .grid import MAX_REGIONS
from .outlook import Outlook
from .parameters import MAX_PLAYERS, SCORING_ROUNDS, Rules, Scoring
from .scoring import prize, set_of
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
        return _trading(outlook, state, rules, one, other)
    stronger = state.ip(rules, one) - state.ip(rules, other)
    if stronger == 0:
        return 0
    return outlook.shift(rules, state.owner_of[one], stronger, cone(state, one), cone(state, other))


def _trading(outlook: Outlook, state: State, rules: Rules, one: int, other: int) -> int:
    """Two players' Corners change places. What one comes to cover, the other ceases to."""
    first, first_ip = state.owner_of[one], state.ip(rules, one)
    second, second_ip = state.owner_of[other], state.ip(rules, other)
    gain = 0
    for place, more in outlook.changes(cone(state, one), cone(state, other)):
        gain += outlook.gain(rules, place, first, first_ip * more)
        gain += outlook.gain(rules, place, second, -second_ip * more)
    return gain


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


class Standings(Record):
    """Everyone's IP on each set of one way to score, counted in one pass over the Targets."""

    ip: list[list[int]] = array(MAX_REGIONS, MAX_PLAYERS)

    def count(self, state: State, rules: Rules, scoring: Scoring) -> None:
        for square in state.targets:
            ip = self.ip[set_of(state, rules, scoring, square)]
            for player in range(MAX_PLAYERS):
                ip[player] += state.influence[player][square]


def scoring_privately(outlook: Outlook, state: State, rules: Rules) -> Iterator[int]:
    """The gain from each choice of a Private Score, in order."""
    for way in (BY_COLOR, BY_REGION):
        scoring, standings = card_scoring(state, rules, way), Standings()
        standings.count(state, rules, scoring)
        for which in range(scoring.sets):
            paid = prize(rules, scoring, standings.ip[which], outlook.me)
            yield outlook.stakes[outlook.me] * paid


def scoring_generally(outlook: Outlook, state: State, rules: Rules, way: int) -> int:
    scoring, standings, gain = card_scoring(state, rules, way), Standings(), 0
    standings.count(state, rules, scoring)
    for which in range(scoring.sets):
        for player in range(state.players):
            gain += outlook.stakes[player] * prize(rules, scoring, standings.ip[which], player)
    return gain
