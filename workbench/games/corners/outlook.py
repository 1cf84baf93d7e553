"""How a bot values the board: the VP that each set is likely to pay, in the rounds still to come.

Far from a Scoring Round a lead of one IP is worth little, as much will change. On the turn before
it, the estimate is the scoring rule itself. Shares are whole numbers out of WHOLE, and so is a VP.
"""

import math

from workbench.kit import Record, array, scratch

from .grid import MAX_REGIONS
from .parameters import MAX_PLAYERS, SCORING_ROUNDS, Rules
from .scoring import prize, set_of
from .state import State
from .track import turns_to_scoring

WHOLE = 1024
SPAN = 6
"""The largest change of IP, up or down, whose gain a contest remembers."""
CHANGES = 2 * SPAN + 1
REMEMBERED = 101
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
    worth: int
    """As it stands."""
    gains: list[int] = array(MAX_PLAYERS * CHANGES)
    """The bot's gain from each change in each player's IP, once it has been worked out."""
    known: int
    """One bit for each of `gains`."""

    def likely_prizes(self, rules: Rules, ip: list[int], prizes: list[int]) -> None:
        """Fill `prizes` with what each player can expect if these are the totals."""
        scoring = rules.scorings[self.scoring_round]
        if self.sharpness == CERTAIN:
            for player in range(rules.players):
                prizes[player] = WHOLE * prize(rules, scoring, ip, player)
            return
        behind = scratch(MAX_PLAYERS)
        for player in range(MAX_PLAYERS):
            for rival in range(player):
                notch = (ip[player] - ip[rival]) * self.sharpness // WHOLE
                ahead = HOLDS[WIDEST + max(-WIDEST, min(WIDEST, notch))]
                behind[rival] += ahead
                behind[player] += WHOLE - ahead
        for player in range(MAX_PLAYERS):
            # Between two places, a player expects something of each prize.
            place, slip = divmod(behind[player], WHOLE)
            lower = scoring.prizes[min(place + 1, MAX_PLAYERS - 1)]
            expected = scoring.prizes[place] * (WHOLE - slip) + lower * slip
            prizes[player] = expected if ip[player] > 0 else expected * self.entry // WHOLE


class Outlook(Record):
    """The contests that are still open, as one player sees them."""

    me: int
    count: int
    contests: list[Contest] = array(SCORING_ROUNDS * MAX_REGIONS)
    first: list[int] = array(SCORING_ROUNDS)
    """Where each Scoring Round's contests begin."""
    stakes: list[int] = array(MAX_PLAYERS)
    """What a VP for each player is worth to this one. For a rival it is negative."""
    richest: int
    poorest: int
    """The most and the least that one more IP on a single Target would gain."""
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
        prizes = scratch(MAX_PLAYERS)
        for player in range(MAX_PLAYERS):
            totals[player] = WHOLE * state.vp[player]
        for place in range(self.count):
            contest = self.contests[place]
            contest.likely_prizes(rules, contest.ip, prizes)
            for player in range(MAX_PLAYERS):
                totals[player] += prizes[player]

    def worth(self, rules: Rules, contest: Contest, ip: list[int]) -> int:
        """What a contest is worth to this player, if these are the totals."""
        prizes = scratch(MAX_PLAYERS)
        contest.likely_prizes(rules, ip, prizes)
        worth = sum(self.stakes[player] * prizes[player] for player in range(MAX_PLAYERS))
        return worth // WHOLE * contest.weight // WHOLE

    def gain(self, rules: Rules, contest: Contest, player: int, change: int) -> int:
        """What this player gains if one player's IP in a contest changes."""
        if abs(change) > SPAN:
            return self._work_out(rules, contest, player, change)
        entry = player * CHANGES + SPAN + change
        if not contest.known >> entry & 1:
            contest.known |= 1 << entry
            contest.gains[entry] = self._work_out(rules, contest, player, change) if change else 0
        return contest.gains[entry]

    def _work_out(self, rules: Rules, contest: Contest, player: int, change: int) -> int:
        ip = scratch(MAX_PLAYERS)
        for each in range(MAX_PLAYERS):
            ip[each] = contest.ip[each] + change * (each == player)
        return self.worth(rules, contest, ip) - contest.worth

    def shift(self, rules: Rules, player: int, ip: int, old: int, new: int) -> int:
        """The gain when some of a player's IP leaves the `old` Targets and falls on the `new`."""
        total = 0
        for place in range(self.count):
            contest = self.contests[place]
            change = (new & contest.members).bit_count() - (old & contest.members).bit_count()
            total += self.gain(rules, contest, player, ip * change)
        return total

    def new_corner(self, rules: Rules, covered: int) -> int:
        """The gain if this player places a Corner that covers these Targets."""
        entry = covered % REMEMBERED
        if self.cones[entry] != covered:
            self.cones[entry] = covered
            self.cone_gains[entry] = self.shift(rules, self.me, rules.strength.basic, 0, covered)
        return self.cone_gains[entry]

    def hope(self, ip: int, old: int, new: int) -> int:
        """About the most that such a shift of the player's own IP could gain, found quickly."""
        return ip * (
            (new & ~old).bit_count() * self.richest - (old & ~new).bit_count() * self.poorest
        )

    def set_hopes(self, state: State, rules: Rules) -> None:
        """Work out `richest` and `poorest`, once the contests have their weights."""
        for scoring_round in range(state.scoring_round, SCORING_ROUNDS):
            first, most, least = self.first[scoring_round], 0, BOUNDLESS
            for place in range(first, first + rules.scorings[scoring_round].sets):
                gain = self.gain(rules, self.contests[place], self.me, 1)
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
