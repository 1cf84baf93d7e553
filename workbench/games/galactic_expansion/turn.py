"""How a turn and each of its challenges begin and end."""

from collections.abc import Iterator

from workbench.kit import ALLOWED, NONE, Refusal, Step, plural, refuse, say, used, whisper, who

from . import aiming
from .cards import refill_hand
from .choices import DONE, NO, YES, PlaceStep, no_base
from .expansion import crown_winners, establish
from .moons import moon_text, sending_limit
from .names import BUY_TOKEN, CHALLENGE_AGAIN, Rule, Side
from .parameters import Rules
from .places import ALL_PLANETS, CONE, PLACES, WARP, is_moon, named, only, system_of
from .state import State


def begin_turn(state: State, rules: Rules, player: int) -> None:
    state.begin_turn(player)
    state.challenges_this_turn = 0
    race = state.races[player]
    if race.established and rules.income > 0:
        race.lucre += rules.income
        say(Rule.INCOME, f"{who(player)} collects {rules.income} lucre, and has {race.lucre}.")
    refill_hand(state, rules, player)
    state.ask(player, Regroup)


class Regroup(PlaceStep):
    """Before a challenge: free tokens from the warp, look at home moons, then flip destiny."""

    def likely(self, state: State, rules: Rules) -> int:
        race = state.races[state.player]
        home_moons = rules.systems[state.player] & ~ALL_PLANETS
        return race.bases | home_moons if race.warp > 0 else home_moons

    def others(self, state: State, rules: Rules) -> Iterator[int]:
        yield CONE
        yield DONE

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice == DONE:
            if has_free_token(state, rules):
                return refuse(Rule.REGROUP, "First free a token from the warp: it costs nothing.")
            return ALLOWED
        if is_face_down_moon(state, choice):
            return peeking_refusal(state, choice)
        return freeing_refusal(state, rules, choice)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice == DONE:
            aiming.begin_challenge(state, rules)
        elif is_face_down_moon(state, choice):
            peek(state, rules, choice)
        else:
            free_token(state, rules, choice)

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return NONE if choice == DONE else choice

    def action(self, state: State, rules: Rules, choice: int) -> str:
        frees = choice != DONE and not is_face_down_moon(state, choice)
        return BUY_TOKEN if frees and state.freed >= rules.free_tokens else ""

    def label(self, state: State, rules: Rules, choice: int) -> str:
        if choice == DONE:
            return "Flip destiny"
        if is_face_down_moon(state, choice):
            return f"Look at {named(choice)}"
        return f"Free a token to {'the cone' if choice == CONE else named(choice)}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        return f"{rules.token_price} lucre" if self.action(state, rules, choice) else ""

    def prompt(self, state: State, rules: Rules) -> str:
        race, cost = state.races[state.player], token_cost(state, rules)
        if has_free_token(state, rules):
            return f"Free a token from the warp: click {'a base' if race.bases else 'the cone'}."
        if race.warp > 0 and race.lucre >= cost:
            return f"Flip destiny, or first free another token for {cost} lucre."
        return "Flip destiny to learn whose system you challenge."


def token_cost(state: State, rules: Rules) -> int:
    return 0 if state.freed < rules.free_tokens else rules.token_price


def has_free_token(state: State, rules: Rules) -> bool:
    race = state.races[state.player]
    has_room = race.bases != 0 or len(race.cone) < sending_limit(state, rules, state.player)
    return state.freed < rules.free_tokens and race.warp > 0 and has_room


def freeing_refusal(state: State, rules: Rules, place: int) -> Refusal:
    player, race = state.player, state.races[state.player]
    if race.warp == 0:
        return refuse(Rule.REGROUP, f"{who(player)} has no token in the warp. Flip destiny.")
    if race.lucre < token_cost(state, rules):
        return refuse(
            Rule.REGROUP,
            f"Another token costs {rules.token_price} lucre, and {who(player)} has {race.lucre}.",
        )
    if place != CONE:
        return ALLOWED if race.has_base(place) else no_base(Rule.REGROUP, player, place)
    if race.bases != 0:
        return refuse(Rule.REGROUP, "Only a player with no base frees tokens into the cone.")
    if len(race.cone) >= sending_limit(state, rules, player):
        return refuse(Rule.CONE, "The cone is full.")
    return ALLOWED


def free_token(state: State, rules: Rules, place: int) -> None:
    race, cost = state.races[state.player], token_cost(state, rules)
    race.lucre -= cost
    race.warp -= 1
    state.freed += 1
    if place == CONE:
        race.cone.add(WARP)
    else:
        race.put(place)
    say(Rule.REGROUP, f"{who(state.player)} frees a token{f' for {cost} lucre' if cost else ''}.")


def is_face_down_moon(state: State, choice: int) -> bool:
    return choice < PLACES and is_moon(choice) and state.face_up_moons & only(choice) == 0


def peeking_refusal(state: State, place: int) -> Refusal:
    if system_of(place) != state.player:
        return refuse(Rule.PEEKING, "A player may look only at the moons of their own system.")
    if not state.races[state.player].established:
        return refuse(Rule.PEEKING, "An expanding player may not look at moons, even at home.")
    if state.peeked_moons & only(place):
        return refuse(Rule.PEEKING, f"{who(state.player)} already knows this moon.")
    return ALLOWED


def peek(state: State, rules: Rules, place: int) -> None:
    state.peeked_moons |= only(place)
    whisper(
        Rule.PEEKING,
        f"{named(place).capitalize()} is {moon_text(rules, state.moons[place])}",
        f"{who(state.player)} looks at {named(place)}.",
        state.player,
    )


def finish_challenge(state: State, rules: Rules) -> None:
    """Once everything is settled: establishment, then victory, then who challenges next."""
    success = state.success
    clear_table(state)
    establish(state, rules)
    crown_winners(state, rules)
    if state.over:
        return
    if state.challenges >= rules.challenge_limit:
        say(Rule.VICTORY, f"Nobody has won after {plural(state.challenges, 'challenge')}.")
        state.stop_unfinished()
        return
    if success and state.challenges_this_turn < rules.challenges_per_turn:
        if len(state.hands[state.active]) > 0:
            state.ask(state.active, ChallengeAgain)
            return
        say(Rule.NEW_HAND, f"{who(state.active)} has no card left, so the turn ends.")
    begin_turn(state, rules, state.after(state.active))


def clear_table(state: State) -> None:
    for player in range(state.players):
        race = state.races[player]
        if state.face_down[player] != NONE:
            used(state.face_down[player])
            state.discards.add(state.face_down[player])
        if race.face_up != NONE:
            state.discards.add(race.face_up)
        state.face_down[player] = race.face_up = NONE
        race.side = Side.NEITHER
        race.invited_to_attack = race.invited_to_defend = False
    state.colour = state.target = state.defender = NONE
    state.freed = state.offers = 0
    state.long_range = state.success = False


class ChallengeAgain(Step):
    """You may make another challenge, or end the turn.

    A landing earns it even when a Trap takes the tokens, so the question claims no success.
    """

    def options(self, state: State, rules: Rules) -> tuple[int, ...]:
        return YES, NO

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice == YES:
            say(Rule.SECOND, f"{who(state.player)} challenges again.")
            state.then(Regroup)
        else:
            begin_turn(state, rules, state.after(state.active))

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return CHALLENGE_AGAIN if choice == YES else ""

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return "Challenge again" if choice == YES else "End the turn"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        return f"{plural(len(state.hands[state.player]), 'card')} in hand" if choice == YES else ""
