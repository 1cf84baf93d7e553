"""How a bot values the board: the VP that each set is likely to pay, in the rounds still to come.

Far from a Scoring Round a lead of one IP is worth little, as much will change. On the turn before
it, the estimate is the scoring rule itself. Values are whole numbers, with VP units to a point.
"""

import math

from workbench.kit import Record, array

from .grid import MAX_REGIONS
from .parameters import MAX_PLAYERS, SCORING_ROUNDS, Rules
from .scoring import prize, set_of
from .state import State
from .track import turns_to_scoring

VP = 1000
PERCENT = 100
SPAN = 10
"""The largest change of IP, up or down, whose worth a contest remembers."""
UNKNOWN = -(10**12)

# How far a lead is expected to drift, in IP: at once, and by the square root of the turns to come.
FIRST_DOUBT, GROWING_DOUBT = 0.8, 0.55


class Contest(Record):
    """One set in one Scoring Round."""

    scoring_round: int
    members: int
    """Its Targets, as in `State.targets_covered`."""
    ip: list[int] = array(MAX_PLAYERS)
    doubt: int
    """How far a lead may drift before it is scored, in hundredths of an IP."""
    weight: int
    """How much the bot cares, in percent."""
    worth: int
    """As it stands."""
    gains: list[int] = array(2 * SPAN + 1, fill=UNKNOWN)
    """The gain from each change in the bot's own IP, once it has been worked out."""


class Outlook(Record):
    """The contests that are still open, as one player sees them."""

    me: int
    count: int
    contests: list[Contest] = array(SCORING_ROUNDS * MAX_REGIONS)
    first: list[int] = array(SCORING_ROUNDS)
    """Where each Scoring Round's contests begin."""
    stakes: list[int] = array(MAX_PLAYERS)
    """What a VP for each player is worth to this one, in percent. For a rival it is negative."""
    trial: list[int] = array(MAX_PLAYERS)
    """Imagined IP on a set."""

    def survey(self, state: State, rules: Rules) -> None:
        self.me = state.player
        turns = turns_to_scoring(state, rules)
        lap = rules.track_length * (state.players if rules.tick == "round" else 1)
        for scoring_round in range(state.scoring_round, SCORING_ROUNDS):
            scoring, first = rules.scorings[scoring_round], self.count
            self.first[scoring_round] = first
            self.count += scoring.sets
            for place in range(first, self.count):
                self.contests[place].scoring_round = scoring_round
                self.contests[place].doubt = doubt_after(rules, turns)
            for bit, square in enumerate(state.targets):
                contest = self.contests[first + set_of(state, rules, scoring, square)]
                contest.members |= 1 << bit
                for player in range(state.players):
                    contest.ip[player] += state.influence[player][square]
            turns += lap

    def prospects(self, state: State, rules: Rules, player: int) -> int:
        """A player's likely final score."""
        total = float(state.vp[player])
        for place in range(self.count):
            contest = self.contests[place]
            total += likely_prize(rules, contest, contest.ip, player)
        return int(VP * total)

    def worth(self, rules: Rules, contest: Contest, ip: list[int]) -> int:
        """What a contest is worth to this player, if these were the totals."""
        worth = 0.0
        for player in range(rules.players):
            worth += self.stakes[player] * likely_prize(rules, contest, ip, player)
        return int(worth * contest.weight * (VP / PERCENT / PERCENT))

    def gain(self, rules: Rules, contest: Contest, player: int, change: int) -> int:
        """What this player gains if one player's IP in a contest changes."""
        for each in range(MAX_PLAYERS):
            self.trial[each] = contest.ip[each]
        self.trial[player] = max(0, self.trial[player] + change)
        return self.worth(rules, contest, self.trial) - contest.worth

    def shift(self, rules: Rules, player: int, ip: int, old: int, new: int) -> int:
        """The gain when some of a player's IP leaves the `old` Targets and falls on the `new`."""
        total = 0
        for place in range(self.count):
            contest = self.contests[place]
            members = contest.members
            change = ip * ((new & members).bit_count() - (old & members).bit_count())
            if player == self.me and abs(change) <= SPAN:
                if contest.gains[SPAN + change] == UNKNOWN:
                    contest.gains[SPAN + change] = self.gain(rules, contest, player, change)
                total += contest.gains[SPAN + change]
            elif change != 0:
                total += self.gain(rules, contest, player, change)
        return total


def doubt_after(rules: Rules, turns: int) -> int:
    if turns == 0:
        return 0
    # A wider cone covers more Targets, and so moves more IP.
    swing = rules.strength.basic * (rules.reach / 4) ** 2 * rules.actions_per_turn
    return int(PERCENT * swing * (FIRST_DOUBT + GROWING_DOUBT * math.sqrt(turns)))


def likely_prize(rules: Rules, contest: Contest, ip: list[int], player: int) -> float:
    """A player's prize, averaged over the places that they may yet hold."""
    scoring = rules.scorings[contest.scoring_round]
    if contest.doubt == 0 or contest.members == 0:
        return float(prize(rules, scoring, ip, player))
    doubt = contest.doubt / PERCENT
    first, second, third, fourth = 1.0, 0.0, 0.0, 0.0
    for rival in range(rules.players):
        if rival != player:
            ahead = chance(ip[player] - ip[rival] + tie_edge(rules), doubt)
            fourth += third * (1 - ahead)
            third = third * ahead + second * (1 - ahead)
            second = second * ahead + first * (1 - ahead)
            first *= ahead
    prizes = scoring.prizes
    paid = first * prizes[0] + second * prizes[1] + third * prizes[2] + fourth * prizes[3]
    return paid if ip[player] > 0 else paid * doubt / (doubt + 1)


def chance(lead: float, doubt: float) -> float:
    """How likely a lead, which may be negative, is to end above zero."""
    return 0.5 + 0.5 * lead / math.sqrt(lead * lead + doubt * doubt)


def tie_edge(rules: Rules) -> float:
    """Where a tie pays as a win, being level is like leading by half an IP."""
    return 0.0 if rules.ties == "split" else 0.5 if rules.ties == "higher" else -0.5


def prospects(state: State, rules: Rules, player: int) -> int:
    """For the search: the VP that a player is likely to end with."""
    outlook = Outlook()
    outlook.survey(state, rules)
    return round(outlook.prospects(state, rules, player) / VP)
