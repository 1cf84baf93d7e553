"""Bargaining after two compromises: each may grant the other a landing beside one of its bases."""

from collections.abc import Iterator

from workbench.kit import ALLOWED, NONE, Refusal, Step, plural, refuse, say, who

from . import aftermath
from .choices import DONE, NO, NOTHING, YES, PlaceStep, no_base
from .expansion import earn_reserves
from .names import ACCEPT_DEAL, Rule
from .parameters import Rules
from .places import is_moon, named, only
from .powers import lose_tokens
from .state import State

COUNTER = 2


def asks_next(state: State, rules: Rules) -> bool:
    """Open the bargain, or ask for what it has left to do. False if there is nothing."""
    if state.must_bargain:
        state.must_bargain = False
        state.ask(state.active, Request)
        return True
    if state.defender == NONE:
        return False
    for player in (state.active, state.defender):
        race = state.races[player]
        if race.granted != NONE:
            state.moved = 0
            state.ask(player, Move)
            return True
        if race.penalty > 0 and race.bases != 0:
            state.ask(player, Forfeit)
            return True
        race.penalty = 0
    return False


def grant_refusal(state: State, guest: int, place: int) -> Refusal:
    """Why the other main player cannot grant this place."""
    host = state.opponent(guest)
    if is_moon(place):
        return refuse(Rule.DEAL, "A deal grants planets, never moons.")
    if not state.races[host].has_base(place):
        return no_base(Rule.DEAL, host, place)
    if state.races[guest].bases & ~only(place) == 0:
        return refuse(Rule.DEAL, f"{who(guest)} has no token to move there.")
    return ALLOWED


def is_new_base(state: State, player: int, place: int) -> bool:
    return place not in (NONE, NOTHING) and not state.races[player].has_base(place)


def terms(state: State) -> str:
    return " and ".join(
        f"{who(player)} lands on {named(state.races[player].granted)}"
        for player in (state.active, state.defender)
        if state.races[player].granted != NONE
    )


class Term(PlaceStep):
    """One half of an offer: a planet or `NOTHING`. `DONE` breaks off the bargain."""

    def others(self, state: State, rules: Rules) -> Iterator[int]:
        yield NOTHING
        yield DONE


class Request(Term):
    """Make an offer. First click the planet, among your opponent's bases, where you would land."""

    def likely(self, state: State, rules: Rules) -> int:
        return state.races[state.opponent(state.player)].bases

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        return ALLOWED if choice in (NOTHING, DONE) else grant_refusal(state, state.player, choice)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice == DONE:
            break_off(state, rules)
        else:
            state.races[state.player].granted = NONE if choice == NOTHING else choice
            state.then(Grant)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        if choice == DONE:
            return "Break off"
        return f"Ask for {'nothing' if choice == NOTHING else named(choice)}"


class Grant(Term):
    """Now click the planet, among your own bases, where your opponent may land."""

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice == DONE:
            return ALLOWED
        player, guest = state.player, state.opponent(state.player)
        if choice != NOTHING and grant_refusal(state, guest, choice):
            return grant_refusal(state, guest, choice)
        asked = state.races[player].granted
        if not (is_new_base(state, player, asked) or is_new_base(state, guest, choice)):
            return refuse(Rule.DEAL, "A deal must give at least one player a new base.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice == DONE:
            break_off(state, rules)
            return
        guest = state.opponent(state.player)
        state.races[guest].granted = NONE if choice == NOTHING else choice
        state.offers += 1
        say(Rule.DEAL, f"{who(state.player)} proposes that {terms(state)}.")
        state.ask(guest, Respond)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        if choice == DONE:
            return "Break off"
        return f"Offer {'nothing' if choice == NOTHING else named(choice)}"


class Respond(Step):
    def options(self, state: State, rules: Rules) -> tuple[int, ...]:
        return YES, COUNTER, NO

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice == COUNTER and state.offers >= rules.deal_offers:
            return refuse(Rule.DEAL, f"A bargain ends after {plural(rules.deal_offers, 'offer')}.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice == YES:
            strike_deal(state, rules)
        elif choice == COUNTER:
            withdraw_offer(state)
            state.then(Request)
        else:
            break_off(state, rules)

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return ACCEPT_DEAL if choice == YES else ""

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return {YES: "Accept the deal", COUNTER: "Make a counter-offer", NO: "Break off"}[choice]

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        return f"each loses {plural(rules.deal_penalty, 'token')}" if choice == NO else ""

    def prompt(self, state: State, rules: Rules) -> str:
        return f"The offer: {terms(state)}."


def withdraw_offer(state: State) -> None:
    state.races[state.active].granted = state.races[state.defender].granted = NONE


def strike_deal(state: State, rules: Rules) -> None:
    say(Rule.DEAL, f"It is a deal: {terms(state)}.")
    state.success = True
    if rules.deal_is_win:
        earn_reserves(state, rules, state.active)
        earn_reserves(state, rules, state.defender)
    aftermath.settle_up(state, rules)


def break_off(state: State, rules: Rules) -> None:
    say(Rule.NO_DEAL, f"No deal: each main player loses {plural(rules.deal_penalty, 'token')}.")
    withdraw_offer(state)
    state.races[state.active].penalty = state.races[state.defender].penalty = rules.deal_penalty
    aftermath.settle_up(state, rules)


class Move(PlaceStep):
    """Tokens go one at a time to the planet that the deal granted."""

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        race = state.races[state.player]
        if choice == DONE:
            return ALLOWED if state.moved > 0 else refuse(Rule.DEAL, "Move at least one token.")
        if choice == race.granted:
            return refuse(Rule.DEAL, "That is where they are going. Click another of your bases.")
        return ALLOWED if race.has_base(choice) else no_base(Rule.DEAL, state.player, choice)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        race = state.races[state.player]
        if choice != DONE:
            race.take(choice)
            race.put(race.granted)
            state.moved += 1
        if choice == DONE or state.moved >= rules.deal_tokens or race.bases == only(race.granted):
            say(
                Rule.DEAL,
                f"{who(state.player)} moves {plural(state.moved, 'token')} "
                f"to {named(race.granted)}.",
            )
            race.granted = NONE
            aftermath.settle_up(state, rules)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return "Move no more" if choice == DONE else f"Move from {named(choice)}"

    def prompt(self, state: State, rules: Rules) -> str:
        return (
            f"Click your bases to move tokens to {named(state.races[state.player].granted)}: "
            f"{state.moved} moved, of at most {rules.deal_tokens}."
        )


class Forfeit(PlaceStep):
    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        race = state.races[state.player]
        if choice == DONE:
            return refuse(Rule.NO_DEAL, f"{who(state.player)} still owes {race.penalty}.")
        return ALLOWED if race.has_base(choice) else no_base(Rule.NO_DEAL, state.player, choice)

    def apply(self, state: State, rules: Rules, place: int) -> None:
        race = state.races[state.player]
        lose_tokens(state, rules, state.player, 1)
        race.take(place)
        race.penalty = race.penalty - 1 if race.bases != 0 else 0
        if race.penalty == 0:
            aftermath.settle_up(state, rules)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return "Lose no more" if choice == DONE else f"Lose a token from {named(choice)}"

    def prompt(self, state: State, rules: Rules) -> str:
        owed = plural(state.races[state.player].penalty, "token")
        return f"There is no deal. Click your bases to lose {owed}."
