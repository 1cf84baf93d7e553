"""Winning, and being knocked out."""

from collections.abc import Iterator

from workbench.kit import say, who

from .names import Rule
from .parameters import Rules
from .state import State


def victory_points(state: State, rules: Rules, player: int) -> int:
    return state.civilizations[player].vp


def gain_vp(state: State, rules: Rules, vp: int) -> None:
    civilization = state.civilizations[state.active]
    civilization.vp += vp
    if civilization.vp >= rules.vp_goal and rules.finish == "immediate":
        say(Rule.VICTORY, f"{who(state.active)} has {civilization.vp} VP, and wins.")
        state.win(state.active)


def win_at_end_of_round(state: State, rules: Rules) -> None:
    """The most VP wins once anyone has reached the goal. A tie is a shared win."""
    most = max(state.civilizations[player].vp for player in survivors(state))
    for player in survivors(state):
        if state.civilizations[player].vp == most and most >= rules.vp_goal:
            say(Rule.VICTORY, f"The round is over. {who(player)} has {most} VP, and wins.")
            state.win(player)


def survivors(state: State) -> Iterator[int]:
    for player in range(state.players):
        if not state.civilizations[player].eliminated:
            yield player


def check_wipeout(state: State, rules: Rules, player: int) -> None:
    """Call this when a player has lost a colony."""
    civilization = state.civilizations[player]
    if civilization.holdings.colonies > 0:
        return
    if rules.wipeout == "stay":
        say(Rule.WIPEOUT, f"{who(player)} has no colony left, and plays on with cards alone.")
        return
    say(Rule.WIPEOUT, f"{who(player)} has no colony left, and is out.")
    civilization.eliminated = True
    state.discard_hand(rules, player)
    if sum(1 for _ in survivors(state)) == 1:
        say(Rule.VICTORY, f"{who(state.active)} is the last survivor, and wins.")
        state.win(state.active)
