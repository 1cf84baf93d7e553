"""How a bot values the board: by the VP that each set is likely to pay, in the rounds to come.

Far from a Scoring Round a lead of one IP is worth little, as much will change. On the turn before
it, the estimate is the scoring rule itself. Shares are whole numbers out of WHOLE, and so is a VP.
"""

import math
from typing import NamedTuple

from workbench.kit import Compass

from ..rules.parameters import MAX_PLAYERS, Rules
from ..rules.scoring import TargetSet, sets_to_come, vp_for
from ..rules.state import Contender, Space, State
from ..rules.track import turns_to_scoring

WHOLE = 1024
# How far a lead is expected to drift, in IP: at once, and by the square root of the turns to come.
FIRST_DRIFT, GROWING_DRIFT, USUAL_REACH = 1.2, 0.45, 4
# The chance that a lead holds, in notches of a drift, for up to eight drifts either way.
NOTCHES, WIDEST = 32, 256
HOLDS = [round(WHOLE * (1 + x / math.hypot(x, NOTCHES)) / 2) for x in range(-WIDEST, WIDEST + 1)]


def likely_prizes(state: State, rules: Rules, each: TargetSet, ip: list[int]) -> list[int]:
    """What each seat can expect from a set if these are the totals."""
    turns = turns_to_scoring(state, rules, each.scoring_round)
    if turns == 0 or not each.targets:
        return [WHOLE * vp_for(rules, each.prizes, ip, seat) for seat in range(len(ip))]
    # A wider cone covers more Targets, and so moves more IP.
    swing = rules.strength.basic * rules.reach**2 / USUAL_REACH**2
    drift = swing * (FIRST_DRIFT + GROWING_DRIFT * math.sqrt(turns * rules.actions_per_turn))
    # How many rivals each is likely to end behind. An empty seat is a rival who trails by far.
    behind = [HOLDS[0] * (MAX_PLAYERS - len(ip))] * len(ip)
    for one in range(len(ip)):
        for other in range(one):
            notch = (ip[one] - ip[other]) * int(WHOLE * NOTCHES / drift) // WHOLE
            chance = HOLDS[WIDEST + max(-WIDEST, min(notch, WIDEST))]
            behind[other] += chance
            behind[one] += WHOLE - chance
    # A player with no IP on the set must first gain some in time.
    entry = WHOLE * turns // (turns + state.players)
    prizes, likely = [*each.prizes, 0, 0, 0], []
    for total, rivals in zip(ip, behind):
        place, part = divmod(rivals, WHOLE)
        between = prizes[place] * (WHOLE - part) + prizes[place + 1] * part
        likely.append(between if total else between * entry // WHOLE)
    return likely


def prospects(state: State, rules: Rules, me: Contender) -> int:
    """The score that a player is likely to end with."""
    sets = sets_to_come(state, rules)
    return WHOLE * me.vp + sum(likely_prizes(state, rules, x, x.ip)[me.seat] for x in sets)


def worth(prizes: list[int], stakes: list[int], weight: int) -> int:
    return sum(stake * vp for stake, vp in zip(stakes, prizes)) // WHOLE * weight // WHOLE


class Contest(NamedTuple):
    """A set still to be scored, how much the bot cares, and its `worth` as it stands."""

    of: TargetSet
    weight: int
    worth: int


class Outlook(NamedTuple):
    """Each method gives what a change would gain the bot. `stakes` is a VP's worth, by seat."""

    me: Contender
    stakes: list[int]
    contests: list[Contest]
    influences: list[list[int]]

    def with_totals(self, contest: Contest, ip: list[int]) -> int:
        prizes = likely_prizes(self.me.state, self.me.rules, contest.of, ip)
        return worth(prizes, self.stakes, contest.weight) - contest.worth

    def adding(self, contest: Contest, player: Contender, more: int) -> int:
        ip = list(contest.of.ip)
        ip[player.seat] += more
        return self.with_totals(contest, ip)

    def shifting(self, player: Contender, ip: int, old: list[Space], new: list[Space]) -> int:
        """If some of a player's IP left the `old` Targets and fell on the `new`."""
        gain = 0
        for contest in self.contests:
            members = contest.of.targets
            if more := sum(x in members for x in new) - sum(x in members for x in old):
                gain += self.adding(contest, player, ip * more)
        return gain

    def aiming(self, corner: Space, new: list[Space]) -> int:
        return self.shifting(corner.owner, corner.ip, corner.covered, new)

    def facing(self, square: Space, facing: Compass) -> int:
        """For the Corner on a square, or else for a new one."""
        if square.has_corner:
            return self.aiming(square, square.targets_in(facing))
        return self.shifting(self.me, square.rules.strength.basic, [], square.targets_in(facing))

    def pairing(self, one: Space, other: Space) -> int:
        """If a Corner moved to another square, or two Corners or two Targets changed places."""
        if other.has_target:
            return sum(self.exchanging(x, one, other) for x in self.contests)
        if not other.has_corner:
            return self.aiming(one, other.targets_in(one.facing))
        if one.owner == other.owner:
            return self.shifting(one.owner, one.ip - other.ip, one.covered, other.covered)
        return self.aiming(one, other.covered) + self.aiming(other, one.covered)

    def exchanging(self, contest: Contest, one: Space, other: Space) -> int:
        way = (one in contest.of.targets) - (other in contest.of.targets)
        if way == 0 or contest.of.kind == "regions":
            return 0
        more = [way * (on[other.cell] - on[one.cell]) for on in self.influences]
        return self.with_totals(contest, [ip + x for ip, x in zip(contest.of.ip, more)])

    def paying(self, sets: list[TargetSet], players: list[Contender]) -> int:
        return sum(self.stakes[x.seat] * each.vp(x) for each in sets for x in players)

    def rough_swaps(self, targets: list[Space]) -> list[list[int]]:
        """For each Target and each later one: what a swap gains, if all IP were worth the same."""
        rough = [[0] * len(targets) for _ in targets]
        for contest in [x for x in self.contests if x.of.kind == "colours"]:
            slopes = [self.adding(contest, player, 1) for player in self.me.state.seats]
            pulls = [sum(a * on[x.cell] for a, on in zip(slopes, self.influences)) for x in targets]
            for one in [targets.index(target) for target in contest.of.targets]:
                for other in range(len(targets)):
                    rough[min(one, other)][max(one, other)] += pulls[other] - pulls[one]
        return rough
