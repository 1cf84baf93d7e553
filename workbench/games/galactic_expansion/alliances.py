"""Between aiming and the cards: buying, invitations, and the allies' tokens."""

from collections.abc import Iterator

from workbench.kit import ALLOWED, NONE, Refusal, Step, plural, refuse, say, who

from .cards import cards_left, draw
from .choices import DONE, EVERYONE, PlaceStep, no_base
from .moons import sending_limit
from .names import BUY_CARDS, INVITE, JOIN_DEFENCE, JOIN_OFFENCE, Alien, Rule, Side
from .parameters import Rules
from .places import CONE, FIRST_STAR, PLACES, RING, is_moon, named
from .powers import uses
from .showdown import begin_showdown
from .state import State


class Send(PlaceStep):
    """Tokens leave their bases one at a time, for the offence or for an ally."""

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        race = state.races[state.player]
        if choice == DONE:
            return ALLOWED if len(race.cone) > 0 else refuse(Rule.CONE, "Send at least one token.")
        if not race.has_base(choice):
            return no_base(Rule.CONE, state.player, choice)
        if len(race.cone) >= state.room:
            return refuse(Rule.CONE, f"{who(state.player)} may send only {state.room}.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        race = state.races[state.player]
        if choice != DONE:
            race.take(choice)
            race.cone.add(choice)
        if choice == DONE or race.bases == 0 or len(race.cone) >= state.room:
            self.sent(state, rules)

    def sent(self, state: State, rules: Rules) -> None:
        """Go on with the challenge."""
        raise NotImplementedError

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return choice if choice < PLACES else cell_of(state.races[state.player].side)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return "Send no more" if choice == DONE else f"Send from {named(choice)}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        last = choice != DONE and state.races[state.player].tokens[choice] == 1
        return "gives up the base" if last else ""

    def prompt(self, state: State, rules: Rules) -> str:
        sent = len(state.races[state.player].cone)
        return f"Click your bases to send tokens: {sent} sent, of at most {state.room}."


def begin_sending(state: State, rules: Rules, step: type[Send]) -> None:
    """A player's limit is fixed as they begin, so leaving a moon or a home base cannot move it."""
    state.room = sending_limit(state, rules, state.player)
    state.then(step)


def cell_of(side: int) -> int:
    return CONE if side == Side.OFFENCE else RING


def open_market(state: State, rules: Rules) -> None:
    if purchase_refusal(state, rules, state.active, 1):
        sell_to_defence(state, rules)
    else:
        state.ask(state.active, Buy)


def sell_to_defence(state: State, rules: Rules) -> None:
    if purchase_refusal(state, rules, state.defender, 1):
        seek_allies(state, rules)
    else:
        state.ask(state.defender, Buy)


def purchase_refusal(state: State, rules: Rules, player: int, count: int) -> Refusal:
    price, lucre = count * rules.card_price, state.races[player].lucre
    if count > rules.cards_for_sale:
        return refuse(Rule.BUYING, f"A player may buy {plural(rules.cards_for_sale, 'card')}.")
    if price > lucre:
        return refuse(Rule.BUYING, f"That costs {price} lucre, and {who(player)} has {lucre}.")
    if count > cards_left(state):
        return refuse(Rule.BUYING, f"The deck and the discards hold only {cards_left(state)}.")
    return ALLOWED


class Buy(Step):
    """Buy cards with lucre, or keep it."""

    def options(self, state: State, rules: Rules) -> range:
        return range(rules.cards_for_sale + 1)

    def refusal(self, state: State, rules: Rules, count: int) -> Refusal:
        return purchase_refusal(state, rules, state.player, count)

    def apply(self, state: State, rules: Rules, count: int) -> None:
        if count > 0:
            state.races[state.player].lucre -= count * rules.card_price
            say(Rule.BUYING, f"{who(state.player)} pays {count * rules.card_price} lucre.")
            draw(state, rules, state.player, count, Rule.BUYING)
        if state.player == state.active:
            sell_to_defence(state, rules)
        else:
            seek_allies(state, rules)

    def action(self, state: State, rules: Rules, count: int) -> str:
        return BUY_CARDS if count > 0 else ""

    def label(self, state: State, rules: Rules, count: int) -> str:
        return f"Buy {plural(count, 'card')}" if count else "Buy nothing"

    def detail(self, state: State, rules: Rules, count: int) -> str:
        return f"keeps {state.races[state.player].lucre - count * rules.card_price} lucre"


def seek_allies(state: State, rules: Rules) -> None:
    if is_moon(state.target):
        say(Rule.MOONS, "A moon is contested without allies.")
        begin_showdown(state, rules)
    else:
        state.ask(state.active, Invite)


def is_invited(state: State, player: int, side: int) -> bool:
    race = state.races[player]
    return race.invited_to_attack if side == Side.OFFENCE else race.invited_to_defend


def can_be_invited(state: State, player: int) -> bool:
    on_no_side = state.races[player].side == Side.NEITHER
    return on_no_side and not is_invited(state, player, state.races[state.player].side)


class Invite(Step):
    """Invite allies: click their stars."""

    def options(self, state: State, rules: Rules) -> Iterator[int]:
        for player in range(state.players):
            if player != state.player:
                yield player
        yield EVERYONE
        yield DONE

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice in (DONE, EVERYONE) or can_be_invited(state, choice):
            return ALLOWED
        if choice == state.opponent(state.player):
            return refuse(Rule.ALLIES, f"{who(choice)} is the other main player.")
        return refuse(Rule.ALLIES, f"{who(choice)} is already invited.")

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        host, more = state.player, False
        for player in range(state.players):
            if not can_be_invited(state, player):
                continue
            if choice in (player, EVERYONE):
                invite(state, host, player)
            else:
                more = True
        if more and choice != DONE:
            return
        if host == state.active:
            state.ask(state.defender, Invite)
        else:
            hear_answers(state, rules, state.active)

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return NONE if choice in (DONE, EVERYONE) else FIRST_STAR + choice

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return "" if choice == DONE else INVITE

    def label(self, state: State, rules: Rules, choice: int) -> str:
        if choice == DONE:
            return "Invite no more"
        return "Invite everyone" if choice == EVERYONE else f"Invite {who(choice)}"


def invite(state: State, host: int, guest: int) -> None:
    if host == state.active:
        state.races[guest].invited_to_attack = True
    else:
        state.races[guest].invited_to_defend = True
    say(Rule.ALLIES, f"{who(host)} invites {who(guest)}.")


def may_join(state: State, rules: Rules, player: int, side: int) -> bool:
    return is_invited(state, player, side) or uses(state, rules, player, Alien.PARASITE)


def hear_answers(state: State, rules: Rules, last: int) -> None:
    """Ask the next player clockwise from the offence who could ally, or go on to the cards."""
    player = state.after(last)
    while player != state.active:
        able = player != state.defender and state.races[player].bases != 0
        if able and (
            may_join(state, rules, player, Side.OFFENCE)
            or may_join(state, rules, player, Side.DEFENCE)
        ):
            state.ask(player, Answer)
            return
        player = state.after(player)
    begin_showdown(state, rules)


def leader_of(state: State, side: int) -> int:
    return state.active if side == Side.OFFENCE else state.defender


class Answer(Step):
    def options(self, state: State, rules: Rules) -> tuple[Side, ...]:
        return Side.OFFENCE, Side.DEFENCE, Side.NEITHER

    def refusal(self, state: State, rules: Rules, side: int) -> Refusal:
        if side == Side.NEITHER or may_join(state, rules, state.player, side):
            return ALLOWED
        return refuse(
            Rule.ALLIES, f"{who(leader_of(state, side))} has not invited {who(state.player)}."
        )

    def apply(self, state: State, rules: Rules, side: int) -> None:
        if side == Side.NEITHER:
            hear_answers(state, rules, state.player)
            return
        if not is_invited(state, state.player, side):
            say(Rule.PARASITE, f"{who(state.player)} joins uninvited.")
        state.races[state.player].side = Side.OFFENCE if side == Side.OFFENCE else Side.DEFENCE
        begin_sending(state, rules, Commit)

    def square(self, state: State, rules: Rules, side: int) -> int:
        return NONE if side == Side.NEITHER else cell_of(side)

    def action(self, state: State, rules: Rules, side: int) -> str:
        if side == Side.NEITHER:
            return ""
        return JOIN_OFFENCE if side == Side.OFFENCE else JOIN_DEFENCE

    def label(self, state: State, rules: Rules, side: int) -> str:
        return self.action(state, rules, side) or "Stay out"

    def detail(self, state: State, rules: Rules, side: int) -> str:
        if side == Side.NEITHER:
            return ""
        prize = f"to land on {named(state.target)}" if side == Side.OFFENCE else "for rewards"
        return f"with {who(leader_of(state, side))}, {prize}"

    def prompt(self, state: State, rules: Rules) -> str:
        return (
            f"{who(state.active)} challenges {who(state.defender)} on {named(state.target)}. "
            "Join a side, or stay out."
        )


class Commit(Send):
    """An ally sends tokens."""

    def sent(self, state: State, rules: Rules) -> None:
        race = state.races[state.player]
        say(
            Rule.ALLIES,
            f"{who(state.player)} joins {who(leader_of(state, race.side))} "
            f"with {plural(len(race.cone), 'token')}.",
        )
        hear_answers(state, rules, state.player)
