"""After the cards: landings, rewards, tokens going home or lost, Clone's card, and reserves."""

from workbench.kit import *

from .names import BRING_RESERVE, Alien, Rule
from .powers import lose_tokens, uses, visit_moon
from .state import Place, Race, no_base


def land(me: Race, place: Place) -> None:
    say(Rule.LANDING, f"{me} lands {plural(len(me.cone), 'token')} on {place}.")
    place.tokens[me] += len(me.cone)
    me.cone.clear()
    if place.is_moon:
        visit_moon(me, place)


async def take_rewards(me: Race) -> None:
    if me.rewards == 0:
        return
    tokens = await me.choose(
        range(me.rewards + 1),
        f"The defence held. Take {plural(me.rewards, 'reward')}: cards, or tokens from the warp.",
        name="reward",
        unless=cannot_free,
        label=lambda tokens: rewards_label(me.rewards - tokens, tokens),
    )
    if tokens > 0:
        say(Rule.REWARDS, f"{me} frees {plural(tokens, 'token')}.")
    me.warp -= tokens
    me.returning += tokens
    me.state.deck.deal(me.hand, me.rewards - tokens, rule=Rule.REWARDS)
    me.rewards = 0


def cannot_free(me: Race, tokens: int) -> Refusal:
    if tokens > me.warp:
        return refuse(Rule.REWARDS, f"{me} has {me.warp} in the warp.")
    if tokens > 0 and not me.bases:
        return refuse(Rule.REWARDS, f"{me} has no base to put them on.")
    return ALLOWED


def rewards_label(cards: int, tokens: int) -> str:
    return f"Take {listed(plural(n, x) for n, x in [(cards, 'card'), (tokens, 'token')] if n)}"


async def return_tokens(me: Race) -> None:
    if me.returning > 0 and not me.bases:
        say(
            Rule.RETURNING,
            f"{me} has no base, and loses {plural(me.returning, 'token')} to the warp.",
        )
        me.warp += me.returning
        me.returning = 0
    for returned in range(me.returning):
        base = await me.choose(
            me.state.board,
            f"Choose a base for a returning token: {me.returning} to go.",
            name="return",
            unless=lambda me, place: no_base(Rule.RETURNING, me, place),
            label="Return to {}",
            same_move=returned > 0,
        )
        base.tokens[me] += 1
        me.returning -= 1
        say(Rule.RETURNING, f"A token of {me} returns to {base}.")


async def forfeit(me: Race) -> None:
    """The price of failing to deal, as far as the player's bases can pay it."""
    for lost in range(me.penalty):
        if base := await me.choose_if_able(
            me.state.board,
            f"There is no deal. Choose a base to lose a token from: {me.penalty} to go.",
            unless=lambda me, place: no_base(Rule.NO_DEAL, me, place),
            label="Lose a token from {}",
            same_move=lost > 0,
        ):
            lose_tokens(me, 1)
            base.tokens[me] -= 1
        me.penalty -= 1


async def keep_card(me: Race) -> None:
    """Clone needs its power both when the cards are revealed and now."""
    if me.may_keep_card and uses(me, Alien.CLONE):
        keep = await me.may_choose(
            ["Keep the card"],
            "As Clone, you may take back the card that you played.",
            decline="Discard the card",
            detail=me.face_up.top.name,
        )
        if keep:
            me.face_up.move_all_to(me.hand, rule=Rule.CLONE)
    me.may_keep_card = False


async def reinforce(me: Race) -> None:
    """The winner brings in reserves, one at a time."""
    for brought in range(me.reinforcements):
        if all(is_closed_to_reserves(me, place) for place in me.state.board):
            break
        place = await me.may_choose(
            me.state.board,
            f"You may bring up to {plural(me.reinforcements, 'token')} "
            "from your reserve to your bases.",
            unless=is_closed_to_reserves,
            label="Bring a reserve to {}",
            decline="Bring no more",
            action=BRING_RESERVE,
            same_move=brought > 0,
        )
        if place is None:
            break
        place.tokens[me] += 1
        me.reserve -= 1
        me.reinforcements -= 1
        say(Rule.RESERVE, f"{me} brings a token to {place}: {me.reserve} in reserve.")
    me.reinforcements = 0


def is_closed_to_reserves(me: Race, place: Place) -> Refusal:
    settles = me.rules.reserve_settles_home and place.owner == me and not place.is_moon
    return ALLOWED if settles else no_base(Rule.RESERVE, me, place)
