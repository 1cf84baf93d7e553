"""The five phases of a turn. trade.py and melds.py hold the two long phases."""

from collections.abc import Iterator

from workbench.kit import plural, say, who

from . import melds, trade
from .cards import CardStep, distinct, draw_cards, move_from_hand
from .names import Rule
from .parameters import Rules
from .sectors import income
from .state import Phase, State
from .victory import gain_vp, win_at_end_of_round


def begin_turn(state: State, rules: Rules, player: int) -> None:
    state.begin_turn(player)
    logistics_phase(state, rules)


def logistics_phase(state: State, rules: Rules) -> None:
    player = state.active
    extra = state.civilizations[player].holdings.extra_draw
    if extra > 0:
        say(Rule.LOGISTICS, f"Logistics sectors give {who(player)} {plural(extra, 'extra card')}.")
    draw_cards(state, rules, player, rules.cards_drawn + extra)
    trade.trade_phase(state, rules)


def action_phase(state: State, rules: Rules) -> None:
    civilization = state.civilizations[state.active]
    if civilization.neutralized:
        civilization.neutralized = False
        say(Rule.NEUTRALIZE, f"{who(state.active)} is neutralized, and skips the Action Phase.")
        control_phase(state, rules)
    else:
        melds.open_action_phase(state, rules)


def control_phase(state: State, rules: Rules) -> None:
    state.phase = Phase.CONTROL
    gain_vp(state, rules, control_income(state, rules, state.active))
    if not state.over:
        end_phase(state, rules)


def control_income(state: State, rules: Rules, player: int) -> int:
    """The VP that a player's Control Phase would pay now."""
    return income(state.civilizations[player].holdings, rules)


def hand_limit(state: State, rules: Rules, player: int) -> int:
    return rules.hand_limit + state.civilizations[player].holdings.extra_hand


def excess_cards(state: State, rules: Rules) -> int:
    return len(state.hands[state.active]) - hand_limit(state, rules, state.active)


def end_phase(state: State, rules: Rules) -> None:
    state.phase = Phase.END
    if excess_cards(state, rules) > 0:
        state.ask(state.active, Discard)
    else:
        pass_turn(state, rules)


class Discard(CardStep):
    def options(self, state: State, rules: Rules) -> Iterator[int]:
        # A tweak may have raised the limit since this step was asked.
        if excess_cards(state, rules) > 0:
            yield from distinct(state.hands[state.active])

    def apply(self, state: State, rules: Rules, card: int) -> None:
        move_from_hand(state, rules, state.active, card, state.discards)
        say(Rule.HAND_LIMIT, f"{who(state.active)} discards {rules.cards[card].name}.")
        if excess_cards(state, rules) > 0:
            state.then(Discard)
        else:
            pass_turn(state, rules)

    def label(self, state: State, rules: Rules, card: int) -> str:
        return f"Discard {rules.cards[card].name}"

    def prompt(self, state: State, rules: Rules) -> str:
        limit, excess = hand_limit(state, rules, state.active), excess_cards(state, rules)
        return f"Your hand limit is {limit}. Discard {plural(excess, 'card')}."


def pass_turn(state: State, rules: Rules) -> None:
    player = state.after(state.active)
    while state.civilizations[player].eliminated:
        player = state.after(player)
    if rules.finish == "round" and player <= state.active:
        win_at_end_of_round(state, rules)
    if not state.over:
        begin_turn(state, rules, player)
