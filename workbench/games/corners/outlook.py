"""How a bot values the board: the VP that each set is likely to pay, in the rounds still to come.

Far from a Scoring Round a lead of one IP is worth little, as much will change. On the turn before
it, the estimate is the scoring rule itself. Shares are whole numbers out of WHOLE, and so is a VP.
"""

import math
from collections.abc import Iterable, Iterator

from workbench.kit import Record, array, scratch

from .grid import MAX_REGIONS
from .parameters import MAX_PLAYERS, MAX_TARGETS, SCORING_ROUNDS, Rules, Scoring
from .scoring import prize, set_of
from .state import State
from .track import turns_to_scoring

WHOLE = 1024
SPAN = 6
"""The largest change of IP, up or down, whose gain is remembered."""
CHANGES = 2 * SPAN + 1
KNOWN = 2**50
"""Added to each remembered gain, so that 0 can mean that it has not been worked out."""
REMEMBERED = 101
MOST_CONTESTS = SCORING_ROUNDS * MAX_REGIONS
EVERY_TARGET = (1 << MAX_TARGETS) - 1
"""Masking with it changes no set of Targets, but spares compiled code the handling of a sign."""
ABSENT = -100_000
"""The IP of an empty seat, which is behind everyone for certain."""

# How far a lead is expected to drift, in IP: at once, and by the square root of the turns to come.
FIRST_DRIFT, GROWING_DRIFT = 1.2, 0.45
USUAL_REACH = 4

# The chance that a lead holds, for leads of up to eight drifts either way.
NOTCHES = 32
WIDEST = 8 * NOTCHES
HOLDS = tuple(
    round(WHOLE * (1 + notch / math.hypot(notch, NOTCHES)) / 2)
    for notch in range(-WIDEST, WIDEST + 1)
)
CERTAIN = -1
BOUNDLESS = 10**9


class Contest(Record):
    """One set in one Scoring Round."""

    scoring_round: int
    members: int
    """Its Targets, as in `State.targets_covered`."""
    ip: list[int] = array(MAX_PLAYERS)
    sharpness: int
    """The notches of HOLDS that one IP of lead makes, out of WHOLE. CERTAIN if no time is left."""
    entry: int
    """The chance that a player with no IP on it gains some in time."""
    weight: int
    """How much the bot cares."""
    prizes: list[int] = array(MAX_PLAYERS)
    """What each player can expect as it stands. `Outlook.forecast` works them out."""
    worth: int
    """As it stands."""

    def likely_prizes(self, rules: Rules, ip: list[int]) -> Iterator[int]:
        """What each player in turn can expect if these are the totals."""
        scoring = rules.scorings[self.scoring_round]
        if self.sharpness == CERTAIN:
            for player in range(rules.players):
                yield WHOLE * prize(rules, scoring, ip, player)
            return
        # Bots spend most of their time here, so the six pairs of seats are written out.
        a, b, c, d = ip
        b_a, c_a, d_a = self.holds(b - a), self.holds(c - a), self.holds(d - a)
        c_b, d_b, d_c = self.holds(c - b), self.holds(d - b), self.holds(d - c)
        yield self.expected(scoring, a, b_a + c_a + d_a)
        yield self.expected(scoring, b, (WHOLE - b_a) + c_b + d_b)
        yield self.expected(scoring, c, (WHOLE - c_a) + (WHOLE - c_b) + d_c)
        yield self.expected(scoring, d, (WHOLE - d_a) + (WHOLE - d_b) + (WHOLE - d_c))

    def holds(self, lead: int) -> int:
        """The chance that a player with this lead over another ends ahead of them."""
        notch = lead * self.sharpness // WHOLE
        if -WIDEST <= notch <= WIDEST:
            return HOLDS[WIDEST + notch]
        return HOLDS[0] if notch < 0 else HOLDS[-1]

    def expected(self, scoring: Scoring, ip: int, behind: int) -> int:
        """The prize of a player who is likely to end behind so many rivals."""
        # Between two places, a player expects something of each prize.
        paid, drop = scoring.ladder[behind // WHOLE]
        expected = paid * WHOLE - drop * (behind % WHOLE)
        return expected * (WHOLE if ip > 0 else self.entry) // WHOLE


class Outlook(Record):
    """The contests that are still open, as one player sees them."""

    me: int
    count: int
    contests: list[Contest] = array(MOST_CONTESTS)
    first: list[int] = array(SCORING_ROUNDS)
    """Where each Scoring Round's contests begin."""
    stakes: list[int] = array(MAX_PLAYERS)
    """What a VP for each player is worth to this one. For a rival it is negative."""
    richest: int
    poorest: int
    """The most and the least that one more IP on a single Target would gain."""
    gains: list[list[list[int]]] = array(MAX_PLAYERS, MOST_CONTESTS, CHANGES)
    """What this player gains from each change in each player's IP in each contest, plus KNOWN."""
    cones: list[int] = array(REMEMBERED)
    cone_gains: list[int] = array(REMEMBERED)
    """The gain from a new Corner on each of `cones`. Many squares cover the same Targets."""

    def survey(self, state: State, rules: Rules) -> None:
        self.me = state.player
        turns = turns_to_scoring(state, rules)
        lap = rules.track_length * (state.players if rules.tick == "round" else 1)
        for scoring_round in range(state.scoring_round, SCORING_ROUNDS):
            scoring, first = rules.scorings[scoring_round], self.count
            self.first[scoring_round] = first
            self.count += scoring.sets
            for bit, square in enumerate(state.targets):
                contest = self.contests[first + set_of(state, rules, scoring, square)]
                contest.members |= 1 << bit
                for player in range(MAX_PLAYERS):
                    contest.ip[player] += state.influence[player][square]
            sharpness = sharpness_before(rules, turns)
            entry = WHOLE * turns // (turns + state.players)
            for place in range(first, self.count):
                contest = self.contests[place]
                contest.scoring_round = scoring_round
                contest.entry = entry
                contest.sharpness = sharpness if contest.members else CERTAIN
                for seat in range(state.players, MAX_PLAYERS):
                    contest.ip[seat] = ABSENT
            turns += lap

    def forecast(self, state: State, rules: Rules, totals: list[int]) -> None:
        """Fill `totals` with each player's likely final score."""
        for player in range(MAX_PLAYERS):
            totals[player] = WHOLE * state.vp[player]
        for place in range(self.count):
            contest = self.contests[place]
            for player, likely in enumerate(contest.likely_prizes(rules, contest.ip)):
                contest.prizes[player] = likely
                totals[player] += likely

    def appraise(self, place: int, weight: int) -> None:
        """Value a contest as it stands, once it has been forecast and the stakes are set."""
        contest = self.contests[place]
        contest.weight = weight
        contest.worth = self._value(contest, contest.prizes)
        for player in range(MAX_PLAYERS):
            # No change, no gain.
            self.gains[player][place][SPAN] = KNOWN

    def worth(self, rules: Rules, contest: Contest, ip: list[int]) -> int:
        """What a contest is worth to this player, if these are the totals."""
        return self._value(contest, contest.likely_prizes(rules, ip))

    def _value(self, contest: Contest, prizes: Iterable[int]) -> int:
        worth = sum(self.stakes[player] * likely for player, likely in enumerate(prizes))
        return worth // WHOLE * contest.weight // WHOLE

    def gain(self, rules: Rules, place: int, player: int, change: int) -> int:
        """What this player gains if one player's IP in a contest changes."""
        gains = self.gains[player][place]
        if -SPAN <= change <= SPAN and gains[SPAN + change] != 0:
            return gains[SPAN + change] - KNOWN
        return self._work_out(rules, place, player, change)

    def _work_out(self, rules: Rules, place: int, player: int, change: int) -> int:
        contest = self.contests[place]
        contest.ip[player] += change
        gain = self.worth(rules, contest, contest.ip) - contest.worth
        contest.ip[player] -= change
        if -SPAN <= change <= SPAN:
            self.gains[player][place][SPAN + change] = KNOWN + gain
        return gain

    def shift(self, rules: Rules, player: int, ip: int, old: int, new: int) -> int:
        """The gain when some of a player's IP leaves the `old` Targets and falls on the `new`."""
        return sum(
            self.gain(rules, place, player, ip * more) for place, more in self.changes(old, new)
        )

    def changes(self, old: int, new: int) -> Iterator[tuple[int, int]]:
        """The place of each contest, and how many more of its Targets are in `new` than `old`."""
        if old == new:
            return
        old, new = old & EVERY_TARGET, new & EVERY_TARGET
        for place in range(self.count):
            members = self.contests[place].members
            yield place, (new & members).bit_count() - (old & members).bit_count()

    def new_corner(self, rules: Rules, covered: int) -> int:
        """The gain if this player places a Corner that covers these Targets."""
        entry = (covered & EVERY_TARGET) % REMEMBERED
        if self.cones[entry] != covered:
            self.cones[entry] = covered
            self.cone_gains[entry] = self.shift(rules, self.me, rules.strength.basic, 0, covered)
        return self.cone_gains[entry]

    def hope(self, ip: int, old: int, new: int) -> int:
        """About the most that such a shift of the player's own IP could gain, found quickly."""
        gained, lost = new & ~old & EVERY_TARGET, old & ~new & EVERY_TARGET
        return ip * (gained.bit_count() * self.richest - lost.bit_count() * self.poorest)

    def best_hope(self, state: State, rules: Rules, square: int) -> int:
        """The `hope` of a new Corner on a square, at its best facing."""
        return state.most_covered[square] * (rules.strength.basic * self.richest)

    def set_hopes(self, state: State, rules: Rules) -> None:
        """Work out `richest` and `poorest`, once the contests have their weights."""
        for scoring_round in range(state.scoring_round, SCORING_ROUNDS):
            first, most, least = self.first[scoring_round], 0, BOUNDLESS
            for place in range(first, first + rules.scorings[scoring_round].sets):
                gain = self.gain(rules, place, self.me, 1)
                most, least = max(most, gain), min(least, gain)
            self.richest += most
            self.poorest += least
        if self.contests[0].sharpness == CERTAIN:
            # Two IP may win a set where one wins nothing.
            self.richest, self.poorest = BOUNDLESS, 0


def sharpness_before(rules: Rules, turns: int) -> int:
    if turns == 0:
        return CERTAIN
    # A wider cone covers more Targets, and so moves more IP.
    swing = rules.strength.basic * rules.reach * rules.reach / (USUAL_REACH * USUAL_REACH)
    drift = swing * (FIRST_DRIFT + GROWING_DRIFT * math.sqrt(turns * rules.actions_per_turn))
    return int(WHOLE * NOTCHES / drift)


def prospects(state: State, rules: Rules, player: int) -> int:
    """For the search: the score that a player is likely to end with, where a VP is WHOLE."""
    outlook, totals = Outlook(), scratch(MAX_PLAYERS)
    outlook.survey(state, rules)
    outlook.forecast(state, rules, totals)
    return totals[player]
