"""Between aiming and the cards: sending tokens, buying cards, and allies."""

from workbench.kit import *

from .names import BUY_CARDS, INVITE, JOIN_DEFENCE, JOIN_OFFENCE, Alien, Rule
from .parameters import Rules
from .powers import sending_limit, uses
from .state import CONE, FIRST_STAR, RING, WARP, Place, Race, State, no_base

EVERYONE = "Invite everyone"


async def send(state: State, me: Race) -> None:
    """A player's limit is fixed as they begin, so leaving a moon or a home base cannot move it."""
    state.room = sending_limit(me)
    while base := await me.may_choose(
        state.board,
        f"Send up to {plural(state.room, 'token')} from your bases. You have sent {len(me.cone)}.",
        unless=cannot_send,
        label="Send from {}",
        detail=lambda base: "gives up the base" if base.tokens[me] == 1 else "",
        decline="Send no more",
        decline_click=cell_of(me),
        must=ALLOWED if me.cone else refuse(Rule.CONE, "Send at least one token."),
        same_move=True,
    ):
        base.tokens[me] -= 1
        me.cone.add(base.cell)
        if len(me.cone) >= state.room or not me.bases:
            break
    state.room = 0


def sent(me: Race) -> str:
    bases = listed("the warp" if x == WARP else str(me.state.board[x]) for x in sorted({*me.cone}))
    held_back = ", and no more" * (len(me.cone) < sending_limit(me))
    return f"{plural(len(me.cone), 'token')} from {bases}{held_back}"


def cannot_send(me: Race, place: Place) -> Refusal:
    if me.has_base(place) and len(me.cone) >= me.state.room:
        return refuse(Rule.CONE, f"{me} may send only {me.state.room}.")
    return no_base(Rule.CONE, me, place)


def cell_of(player: Race) -> int:
    """Where the tokens of a player's side gather."""
    return RING if player.side == "defence" else CONE


async def buy(rules: Rules, me: Race) -> None:
    if cannot_buy(me, 1):
        return
    count = await me.choose(
        range(rules.cards_for_sale + 1),
        f"Will you buy cards, at {rules.card_price} lucre each? You have {me.lucre}.",
        unless=cannot_buy,
        label=lambda count: f"Buy {plural(count, 'card') if count else 'nothing'}",
        detail=lambda count: f"keeps {me.lucre - count * rules.card_price} lucre",
        action=lambda count: BUY_CARDS if count else "",
    )
    if count > 0:
        me.lucre -= count * rules.card_price
        say(Rule.BUYING, f"{me} buys {plural(count, 'card')} for {count * rules.card_price} lucre.")
        me.state.deck.deal(me.hand, count, rule=Rule.BUYING)


def cannot_buy(me: Race, count: int) -> Refusal:
    price, left = count * me.rules.card_price, len(me.state.deck) + len(me.state.discards)
    if count > me.rules.cards_for_sale:
        return refuse(Rule.BUYING, f"A player may buy {plural(me.rules.cards_for_sale, 'card')}.")
    if price > me.lucre:
        return refuse(Rule.BUYING, f"That costs {price} lucre, and {me} has {me.lucre}.")
    if count > left:
        return refuse(Rule.BUYING, f"The deck and the discards hold only {left}.")
    return ALLOWED


async def invite(me: Race) -> None:
    while uninvited(me):
        choice = await me.may_choose(
            [*sorted(me.others), EVERYONE],
            "Whom will you invite as allies?",
            unless=cannot_invite,
            label="Invite {}",
            decline="Invite no more",
            click=lambda x: FIRST_STAR + x.seat if isinstance(x, Race) else NONE,
            action=INVITE,
            same_move=any(has_invited(me, guest) for guest in me.others),
        )
        if choice is None:
            return
        guests = [choice] if isinstance(choice, Race) else uninvited(me)
        say(Rule.ALLIES, f"{me} invites {listed(guests)}.")
        for guest in guests:
            if me.side == "offence":
                guest.invited_to_attack = True
            else:
                guest.invited_to_defend = True


def has_invited(host: Race, guest: Race) -> bool:
    return guest.invited_to_attack if host.side == "offence" else guest.invited_to_defend


def uninvited(host: Race) -> list[Race]:
    return [guest for guest in sorted(host.others) if not cannot_invite(host, guest)]


def cannot_invite(me: Race, guest: Race | str) -> Refusal:
    if guest == me.opponent:
        return refuse(Rule.ALLIES, f"{guest} is the other main player.")
    if isinstance(guest, Race) and has_invited(me, guest):
        return refuse(Rule.ALLIES, f"{guest} is already invited.")
    return ALLOWED


async def answer(state: State, me: Race) -> None:
    """A player who has a token to send, and is welcome on a side, may join it."""
    if me == state.defender or not me.bases or all(cannot_join(me, x) for x in state.main_players):
        return
    if host := await me.may_choose(
        state.main_players,
        f"{state.current} challenges {state.defender} on {state.target}. Join a side, or stay out.",
        unless=cannot_join,
        label=lambda host: f"Join the {host.side}",
        decline="Stay out",
        detail=lambda host: f"with {host}, {ally_prize(host)}",
        click=cell_of,
        action=lambda host: JOIN_OFFENCE if host.side == "offence" else JOIN_DEFENCE,
    ):
        if not has_invited(host, me):
            say(Rule.PARASITE, f"{me} joins uninvited.")
        me.side = host.side
        await send(state, me)
        say(Rule.ALLIES, f"{me} joins {host} with {sent(me)}.")
    else:
        say(Rule.ALLIES, f"{me} joins neither side.")


def cannot_join(me: Race, host: Race) -> Refusal:
    if has_invited(host, me) or uses(me, Alien.PARASITE):
        return ALLOWED
    return refuse(Rule.ALLIES, f"{host} has not invited {me}.")


def ally_prize(host: Race) -> str:
    return f"to land on {host.state.target}" if host.side == "offence" else "for rewards"
