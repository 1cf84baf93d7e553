"""Scoring: Targets form sets, and each set pays the players with the most influence on it."""

from workbench.kit import award, scratch, who

from .parameters import COLORS, MAX_PLAYERS, Rules, Scoring
from .state import Rule, State

PLACES = ("1st", "2nd", "3rd", "4th")


def set_of(state: State, rules: Rules, scoring: Scoring, square: int) -> int:
    """The set that the Target on a square belongs to: its region, or the colour that it shows."""
    if scoring.by_region:
        return rules.grid.region[square]
    return rules.faces[state.target[square]][int(scoring.flipped)]


def count_ip(state: State, rules: Rules, scoring: Scoring, which: int, ip: list[int]) -> None:
    """Fill `ip` with each player's total influence on the Targets of one set."""
    for player in range(MAX_PLAYERS):
        ip[player] = 0
    for square in state.targets:
        if set_of(state, rules, scoring, square) == which:
            for player in range(state.players):
                ip[player] += state.influence[player][square]


def rank(ip: list[int], player: int) -> tuple[int, int]:
    """The first and the last place, from 0, that a player holds or shares."""
    ahead = level = 0
    for total in ip:
        ahead += total > ip[player]
        level += total == ip[player]
    return ahead, ahead + level - 1


def prize(rules: Rules, scoring: Scoring, ip: list[int], player: int) -> int:
    """What a set pays a player, given everyone's IP on it."""
    if ip[player] == 0:
        return 0
    first, last = rank(ip, player)
    if first == last or rules.ties == "higher":
        return scoring.prizes[first]
    if rules.ties == "lower":
        return scoring.prizes[last]
    # Rounding down, so that a tie never pays out more than the table holds.
    return sum(scoring.prizes[place] for place in range(first, last + 1)) // (last - first + 1)


def score_set(state: State, rules: Rules, scoring: Scoring, which: int, player: int) -> int:
    """A player's VP from one set, with its line in the log."""
    ip = scratch(MAX_PLAYERS)
    count_ip(state, rules, scoring, which, ip)
    first, last = rank(ip, player)
    rule = Rule.REGION_SETS if scoring.by_region else Rule.COLOR_SETS
    return award(
        rule if first == last else Rule.TIES,
        prize(rules, scoring, ip, player),
        f"{who(player)}: {placing(ip, player)} in {set_name(rules, scoring, which)} "
        f"with {ip[player]} IP",
    )


def score_sets(state: State, rules: Rules, scoring: Scoring, player: int) -> int:
    """A player's VP from all the colours, or all the regions."""
    return sum(score_set(state, rules, scoring, which, player) for which in range(scoring.sets))


def pay_everyone(state: State, rules: Rules, scoring: Scoring) -> None:
    for player in range(state.players):
        state.vp[player] += score_sets(state, rules, scoring, player)


def if_scored_now(state: State, rules: Rules, player: int) -> int:
    """What the coming Scoring Round would pay a player if nothing moved."""
    return score_sets(state, rules, rules.scorings[state.scoring_round], player)


def victory_points(state: State, rules: Rules, player: int) -> int:
    return state.vp[player]


def influence_on(state: State, rules: Rules, player: int, square: int) -> int:
    return state.influence[player][square]


def set_name(rules: Rules, scoring: Scoring, which: int) -> str:
    return f"region {rules.grid.region_names[which]}" if scoring.by_region else COLORS[which]


def sets_name(scoring: Scoring) -> str:
    return "regions" if scoring.by_region else "colours"


def placing(ip: list[int], player: int) -> str:
    first, last = rank(ip, player)
    return PLACES[first] if first == last else f"tied {PLACES[first]}"
