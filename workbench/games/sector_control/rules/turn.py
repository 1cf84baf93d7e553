"""The game, and the five phases of a turn."""

from workbench.kit import *

from .gains import draw, gain_vp
from .melds import action_phase
from .names import Phase, Rule, face
from .parameters import Rules
from .sectors import extra_draw, extra_hand, income
from .setup import set_up
from .state import Civilization, State
from .trade import trade_phase


async def play_game(state: State, rules: Rules) -> None:
    set_up(state, rules)
    for me in state.each_turn():
        await turn(me)
        if rules.finish == "round" and me.left.seat <= me.seat:
            for leader in leaders(state.seats.still_in, lambda each: each.vp):
                if leader.vp >= rules.vp_goal:
                    say(Rule.VICTORY, f"The round is over. {leader} has {leader.vp} VP, and wins.")
                    state.win(leader)


async def turn(me: Civilization) -> None:
    logistics_phase(me)
    await trade_phase(me)
    await action_phase(me)
    gain_vp(me, income(me, me.sectors))  # The Control Phase.
    await end_phase(me)


def logistics_phase(me: Civilization) -> None:
    if extra := extra_draw(me, me.sectors):
        say(Rule.LOGISTICS, f"Logistics sectors give {me} {plural(extra, 'extra card')}.")
    draw(me, me.rules.cards_drawn + extra)


def hand_limit(me: Civilization) -> int:
    return me.rules.hand_limit + extra_hand(me, me.state.board)


async def end_phase(me: Civilization) -> None:
    me.state.phase, begun = Phase.END, False
    while len(me.hand) > hand_limit(me):
        card = await me.choose(
            sorted(me.hand) if len(me.hand) > hand_limit(me) else [],  # A tweak may raise it.
            f"Your hand limit is {hand_limit(me)}. Discard a card.",
            name="discard", label="Discard {}", detail=face, same_move=begun,
        )  # fmt: skip
        card.move_to(me.state.discards, quietly=True)
        say(Rule.HAND_LIMIT, f"{me} discards {card}.")
        begun = True
