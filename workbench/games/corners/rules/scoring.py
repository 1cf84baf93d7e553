"""Scoring: Targets form sets, and each set pays the players with the most influence on it."""

from typing import Any, NamedTuple

from workbench.kit import *

from .parameters import COLORS, Prizes, Rules, Sets
from .state import Contender, Rule, Space, State

PLACES = ("1st", "2nd", "3rd", "4th")
Way = tuple[int, Sets, Prizes]


def influence(me: Contender) -> list[int]:
    """A player's IP on each square, by its `cell`."""
    ip = [0] * len(me.rules.map)
    for corner in me.corners:
        for square in corner.cone(corner.facing):
            ip[square.cell] += corner.ip
    return ip


def is_flipped(rules: Rules, scoring_round: int) -> bool:
    return scoring_round >= rules.flip_after


def color_shown(target: Space, scoring_round: int) -> str:
    return target.target.back if is_flipped(target.rules, scoring_round) else target.target.front


def vp_for(rules: Rules, prizes: Prizes, ip: list[int], seat: int) -> int:
    """What a set pays a seat, given everyone's IP on it. A player with none takes no place."""
    placed = [each for each in range(len(ip)) if ip[each] > 0]
    ties: Any = "share" if rules.ties == "split" else rules.ties
    return prize(seat, placed, lambda each: ip[each], prizes, ties)


class TargetSet(NamedTuple):
    """One colour or one region, as it stands. `ip` is each seat's total on its Targets."""

    name: str
    kind: str
    scoring_round: int
    prizes: Prizes
    targets: list[Space]
    ip: list[int]

    def vp(self, me: Contender) -> int:
        return vp_for(me.rules, self.prizes, self.ip, me.seat)


def form_sets(state: State, rules: Rules, ways: list[Way]) -> list[TargetSet]:
    """Each way to score has its Scoring Round, how it groups the Targets, and its prizes."""
    targets, influences, sets = state.targets, [influence(me) for me in state.seats], []
    for when, by, prizes in ways:
        names, kind = (COLORS, "colours") if by == "colors" else (rules.regions, "regions")
        homes = [color_shown(x, when) if by == "colors" else x.region for x in targets]
        for name in names:
            members = [target for target, home in zip(targets, homes) if home == name]
            ip = [sum(each[target.cell] for target in members) for each in influences]
            sets.append(TargetSet(name, kind, when, prizes, members, ip))
    return sets


def sets_to_come(state: State, rules: Rules) -> list[TargetSet]:
    """What the Scoring Rounds that are left would score if nothing moved."""
    by, vp = rules.scored_sets, rules.vp_tables
    rounds = [(0, by.first, vp.first), (1, by.second, vp.second), (2, by.third, vp.third)]
    return form_sets(state, rules, rounds[state.scoring_round :])


def round_sets(state: State, rules: Rules, scoring_round: int) -> list[TargetSet]:
    return [each for each in sets_to_come(state, rules) if each.scoring_round == scoring_round]


def score_sets(me: Contender, sets: list[TargetSet]) -> int:
    """A player's VP from some sets, with a line in the log for each."""
    vp = 0
    for each in sets:
        ip = each.ip[me.seat]
        tied, place = each.ip.count(ip) > 1, sum(other > ip for other in each.ip)
        rule = Rule.REGION_SETS if each.kind == "regions" else Rule.COLOR_SETS
        text = f"{me}: {'tied ' if tied else ''}{PLACES[place]} in {each.name} with {ip} IP"
        vp += award(Rule.TIES if tied else rule, each.vp(me), text)
        measure("tied_sets", tied and ip > 0, me)
    if vp == 0 and any(each.ip[me.seat] for each in sets):
        say(Rule.NO_PRIZE, f"{me} gets no VP: their IP reach no place that pays.")
    elif vp == 0 and sets:
        say(Rule.NO_PRIZE, f"{me} gets no VP: none of their Corners covers a Target that scores.")
    return vp


def gains(sets: list[TargetSet], players: list[Contender]) -> list[int]:
    return [sum(each.vp(me) for each in sets) for me in players]


def pay(sets: list[TargetSet], players: list[Contender]) -> None:
    for me in players:
        me.vp += score_sets(me, sets)


def if_scored_now(state: State, rules: Rules, me: Contender) -> int:
    """What the coming Scoring Round would pay a player if nothing moved."""
    return score_sets(me, round_sets(state, rules, state.scoring_round))
