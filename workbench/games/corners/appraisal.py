"""What each kind of move gains a bot. Only the sets that a move touches are valued again."""

from workbench.kit import Record, array

from .cards import any_set, card_scoring
from .grid import FACINGS
from .outlook import PERCENT, VP, Outlook
from .parameters import COLORS, MAX_PLAYERS, MAX_TARGETS, SCORING_ROUNDS, Rules, Scoring
from .scoring import count_ip, prize, set_of
from .state import State

NEVER = -(10**12)
"""The gain of a move that is not to be made."""
NO_TARGETS = 0


def cone(state: State, square: int) -> int:
    return state.targets_covered(square, state.facing[square])


def placing(outlook: Outlook, state: State, rules: Rules, square: int, facing: int) -> int:
    covered = state.targets_covered(square, facing)
    return outlook.shift(rules, outlook.me, rules.strength.basic, NO_TARGETS, covered)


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


def best_placing(outlook: Outlook, state: State, rules: Rules, square: int) -> int:
    return max(placing(outlook, state, rules, square, facing) for facing in range(FACINGS))


def best_rotating(outlook: Outlook, state: State, rules: Rules, corner: int) -> int:
    return max(
        rotating(outlook, state, rules, corner, facing)
        for facing in range(FACINGS)
        if facing != state.facing[corner]
    )


def best_moving(
    outlook: Outlook, state: State, rules: Rules, corner: int, squares: tuple[int, ...]
) -> int:
    best = NEVER
    for square in squares:
        if state.is_empty(square):
            best = max(best, moving(outlook, state, rules, corner, square))
    return best


def best_swapping(outlook: Outlook, state: State, rules: Rules, corner: int, player: int) -> int:
    """With any Corner of one player."""
    best = NEVER
    for other in state.corners[player]:
        if other != corner:
            best = max(best, swapping(outlook, state, rules, corner, other))
    return best


def swapping_targets(outlook: Outlook, state: State, rules: Rules, one: int, other: int) -> int:
    gain = 0
    for scoring_round in range(state.scoring_round, SCORING_ROUNDS):
        scoring, first = rules.scorings[scoring_round], outlook.first[scoring_round]
        ones, others = set_of(state, rules, scoring, one), set_of(state, rules, scoring, other)
        if ones != others and not scoring.by_region:
            gain += _exchanging(outlook, state, rules, first + ones, one, other)
            gain += _exchanging(outlook, state, rules, first + others, other, one)
    return gain


def _exchanging(
    outlook: Outlook, state: State, rules: Rules, place: int, old: int, new: int
) -> int:
    """The gain in one contest when a Target of it goes from the `old` square to the `new`."""
    contest = outlook.contests[place]
    for player in range(MAX_PLAYERS):
        influence = state.influence[player]
        outlook.trial[player] = contest.ip[player] - influence[old] + influence[new]
    return outlook.worth(rules, contest, outlook.trial) - contest.worth


class SwapGuide(Record):
    """A rough value for every swap of Targets, so that only the promising ones are worked out."""

    appeal: list[list[list[int]]] = array(MAX_TARGETS, 2, len(COLORS))
    """For each place in `state.targets`: the worth of each front, and each back, lying there."""

    def draw_up(self, outlook: Outlook, state: State, rules: Rules) -> None:
        for scoring_round in range(state.scoring_round, SCORING_ROUNDS):
            scoring, first = rules.scorings[scoring_round], outlook.first[scoring_round]
            if scoring.by_region:
                continue
            for color in range(scoring.sets):
                for player in range(state.players):
                    slope = outlook.gain(rules, outlook.contests[first + color], player, 1)
                    influence = state.influence[player]
                    for place, square in enumerate(state.targets):
                        self.appeal[place][int(scoring.flipped)][color] += slope * influence[square]

    def partner(self, state: State, rules: Rules, square: int) -> tuple[int, int]:
        """The Target that looks best to swap with this one, and the rough gain."""
        here = self.appeal[state.targets.index(square)]
        front, back = rules.faces[state.target[square]]
        best, most = square, NEVER
        for place, other in enumerate(state.targets):
            there = self.appeal[place]
            other_front, other_back = rules.faces[state.target[other]]
            gain = here[0][other_front] + here[1][other_back] + there[0][front] + there[1][back]
            gain -= here[0][front] + here[1][back] + there[0][other_front] + there[1][other_back]
            if gain > most and other != square:
                best, most = other, gain
        return best, most


def scoring_privately(outlook: Outlook, state: State, rules: Rules, choice: int) -> int:
    scoring, which = any_set(state, rules, choice)
    count_ip(state, rules, scoring, which, outlook.trial)
    return _paying(outlook, rules, scoring, outlook.me)


def scoring_generally(outlook: Outlook, state: State, rules: Rules, way: int) -> int:
    scoring, gain = card_scoring(state, rules, way), 0
    for which in range(scoring.sets):
        count_ip(state, rules, scoring, which, outlook.trial)
        gain += sum(_paying(outlook, rules, scoring, player) for player in range(state.players))
    return gain


def _paying(outlook: Outlook, rules: Rules, scoring: Scoring, player: int) -> int:
    return prize(rules, scoring, outlook.trial, player) * outlook.stakes[player] * VP // PERCENT
