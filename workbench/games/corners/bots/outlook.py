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
from ..rules.turn import turns_to_scoring

WHOLE = 1024
# How far a lead is expected to drift, in IP: at once, and by the square root of the turns to come.
FIRST_DRIFT, GROWING_DRIFT, USUAL_REACH = 1.2, 0.45, 4
# The chance that a lead holds, in notches of a drift, for up to eight drifts either way.
NOTCHES, WIDEST = 32, 256
HOLDS = [round(WHOLE * (1 + x / math.hypot(x, NOTCHES)) / 2) for x in range(-WIDEST, WIDEST + 1)]


class Contest(NamedTuple):
    """A set still to be scored, and how far its totals may yet change."""

    of: TargetSet
    sharpness: int
    """The notches that one IP of lead makes, out of WHOLE. 0 if the totals are final."""
    entry: int
    """The chance that a player with no IP on it gains some in time."""

    def likely_prize(self, rules: Rules, ip: list[int], seat: int) -> int:
        """What a seat can expect if these are the totals."""
        if self.sharpness == 0:
            return WHOLE * vp_for(rules, self.of.prizes, ip, seat)
        # How many rivals it is likely to end behind. An empty seat is a rival who trails by far.
        behind = HOLDS[0] * (MAX_PLAYERS - len(ip))
        behind += sum(WHOLE - self.holds(ip[seat] - ip[earlier]) for earlier in range(seat))
        behind += sum(self.holds(ip[later] - ip[seat]) for later in range(seat + 1, len(ip)))
        place, part = divmod(behind, WHOLE)
        between = self.prize(place) * (WHOLE - part) + self.prize(place + 1) * part
        return between if ip[seat] else between * self.entry // WHOLE

    def holds(self, lead: int) -> int:
        return HOLDS[WIDEST + max(-WIDEST, min(lead * self.sharpness // WHOLE, WIDEST))]

    def prize(self, place: int) -> int:
        return self.of.prizes[place] if place < len(self.of.prizes) else 0


def open_contests(state: State, rules: Rules) -> list[Contest]:
    # A wider cone covers more Targets, and so moves more IP.
    swing, found = rules.strength.basic * rules.reach**2 / USUAL_REACH**2, []
    for each in sets_to_come(state, rules):
        turns = turns_to_scoring(state, rules, each.scoring_round)
        drift = swing * (FIRST_DRIFT + GROWING_DRIFT * math.sqrt(turns * rules.actions_per_turn))
        sharpness = int(WHOLE * NOTCHES / drift) if turns and each.targets else 0
        found.append(Contest(each, sharpness, WHOLE * turns // (turns + state.players)))
    return found


def likely_score(me: Contender, contests: list[Contest]) -> int:
    return WHOLE * me.vp + sum(x.likely_prize(me.rules, x.of.ip, me.seat) for x in contests)


def prospects(state: State, rules: Rules, me: Contender) -> int:
    return likely_score(me, open_contests(state, rules))


class Outlook(NamedTuple):
    """Each method gives what a change would gain the bot. `stakes` is a VP's worth, by seat."""

    me: Contender
    stakes: list[int]
    contests: list[Contest]
    weights: list[int]
    """How much the bot cares about each contest. Below, a contest is its place in these lists."""
    influences: list[list[int]]
    homes: list[int]
    """For each cell, a bit for each contest that its Target is in."""
    gains: list[list[tuple[int, int, int]]]
    """For each contest: a seat, a change in its IP and the gain. Many moves come to the same."""
    worths: list[int]
    """Of each contest as it stands."""

    def worth(self, contest: int, ip: list[int]) -> int:
        each, rules = self.contests[contest], self.me.rules
        paid = sum(x * each.likely_prize(rules, ip, seat) for seat, x in enumerate(self.stakes))
        return paid // WHOLE * self.weights[contest] // WHOLE

    def adding(self, contest: int, player: Contender, more: int) -> int:
        for seat, change, gain in self.gains[contest]:
            if (seat, change) == (player.seat, more):
                return gain
        ip = list(self.contests[contest].of.ip)
        ip[player.seat] += more
        gain = self.worth(contest, ip) - self.worths[contest]
        self.gains[contest].append((player.seat, more, gain))
        return gain

    def members(self, contest: int, targets: list[Space]) -> int:
        return sum(self.homes[target.cell] >> contest & 1 for target in targets)

    def shifting(self, player: Contender, ip: int, old: list[Space], new: list[Space]) -> int:
        """If some of a player's IP left the `old` Targets and fell on the `new`."""
        gain = 0
        for contest in range(len(self.contests)):
            if more := self.members(contest, new) - self.members(contest, old):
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
            return sum(self.exchanging(x, one, other) for x in range(len(self.contests)))
        if not other.has_corner:
            return self.aiming(one, other.targets_in(one.facing))
        if one.owner == other.owner:
            return self.shifting(one.owner, one.ip - other.ip, one.covered, other.covered)
        return self.aiming(one, other.covered) + self.aiming(other, one.covered)

    def exchanging(self, contest: int, one: Space, other: Space) -> int:
        each = self.contests[contest].of
        way = (one in each.targets) - (other in each.targets)
        if way == 0 or each.kind == "regions":
            return 0
        ip = [x + way * (on[other.cell] - on[one.cell]) for x, on in zip(each.ip, self.influences)]
        return self.worth(contest, ip) - self.worths[contest]

    def paying(self, sets: list[TargetSet], players: list[Contender]) -> int:
        return sum(self.stakes[x.seat] * each.vp(x) for each in sets for x in players)

    def rough_swaps(self, targets: list[Space]) -> list[list[int]]:
        """For each Target and each later one: what a swap gains, if all IP were worth the same."""
        rough = [[0] * len(targets) for _ in targets]
        for number, contest in [x for x in enumerate(self.contests) if x[1].of.kind == "colours"]:
            slopes = [self.adding(number, player, 1) for player in self.me.state.seats]
            pulls = [sum(a * on[x.cell] for a, on in zip(slopes, self.influences)) for x in targets]
            for one in [targets.index(target) for target in contest.of.targets]:
                for other in range(len(targets)):
                    rough[min(one, other)][max(one, other)] += pulls[other] - pulls[one]
        return rough
