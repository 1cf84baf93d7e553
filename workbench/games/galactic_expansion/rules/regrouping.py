"""Before a challenge: freeing tokens from the warp, and looking at home moons."""

from typing import TypeGuard

from workbench.kit import *

from .names import BUY_TOKEN, Rule
from .parameters import Rules
from .powers import moon_text, sending_limit
from .state import CONE, WARP, Place, Race, State, no_base


async def regroup(state: State, rules: Rules, me: Race) -> None:
    begun = state.challenges_this_turn > 0  # "Challenge again" has begun the move.
    while choice := await me.may_choose(
        [*state.board, "the cone"],
        regrouping_prompt(me),
        unless=cannot_regroup,
        label=lambda x: f"Look at {x}" if is_peek(x) else f"Free a token to {x}",
        detail=lambda x: f"{rules.token_price} lucre" if is_purchase(me, x) else "",
        click=lambda x: x.cell if isinstance(x, Place) else CONE,
        action=lambda x: BUY_TOKEN if is_purchase(me, x) else "",
        decline="Flip destiny",
        must=owes_free_token(me),
        same_move=begun,
    ):
        begun = True
        if is_peek(choice):
            choice.peeked = True
            whisper(Rule.PEEKING, moon_text(choice), f"{me} looks at {choice}.", me)
            continue
        cost = token_cost(me)
        me.lucre -= cost
        me.warp -= 1
        state.freed += 1
        if isinstance(choice, Place):
            choice.tokens[me] += 1
        else:
            me.cone.add(WARP)
        say(
            Rule.REGROUP, f"{me} frees a token from the warp{f' for {cost} lucre' if cost else ''}."
        )


def token_cost(me: Race) -> int:
    return 0 if me.state.freed < me.rules.free_tokens else me.rules.token_price


def owes_free_token(me: Race) -> Refusal:
    is_owed = me.warp > 0 and me.state.freed < me.rules.free_tokens
    if is_owed and (me.bases or len(me.cone) < sending_limit(me)):
        return refuse(Rule.REGROUP, "First free a token from the warp: it costs nothing.")
    return ALLOWED


def is_peek(choice: Place | str) -> TypeGuard[Place]:
    return isinstance(choice, Place) and choice.is_face_down


def is_purchase(me: Race, choice: Place | str) -> bool:
    return not is_peek(choice) and me.state.freed >= me.rules.free_tokens


def cannot_regroup(me: Race, choice: Place | str) -> Refusal:
    if is_peek(choice):
        return cannot_peek(me, choice)
    if me.warp == 0:
        return refuse(Rule.REGROUP, f"{me} has no token in the warp. Flip destiny.")
    if me.lucre < (cost := token_cost(me)):
        return refuse(Rule.REGROUP, f"Another token costs {cost} lucre, and {me} has {me.lucre}.")
    if isinstance(choice, Place):
        return no_base(Rule.REGROUP, me, choice)
    if me.bases:
        return refuse(Rule.REGROUP, "Only a player with no base frees tokens into the cone.")
    return refuse(Rule.CONE, "The cone is full.") if len(me.cone) >= sending_limit(me) else ALLOWED


def cannot_peek(me: Race, moon: Place) -> Refusal:
    if moon.owner != me:
        return refuse(Rule.PEEKING, "A player may look only at the moons of their own system.")
    if not me.established:
        return refuse(Rule.PEEKING, "An expanding player may not look at moons, even at home.")
    return refuse(Rule.PEEKING, f"{me} already knows this moon.") if moon.peeked else ALLOWED


def regrouping_prompt(me: Race) -> str:
    if owes_free_token(me):
        return f"Free a token from the warp: choose {'a base' if me.bases else 'the cone'}."
    if me.warp > 0 and me.lucre >= token_cost(me):
        return f"Flip destiny, or first free another token for {token_cost(me)} lucre."
    return "Flip destiny to learn whose system you challenge."
