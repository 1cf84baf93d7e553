"""After the cards: landings, rewards, tokens going home, Clone's card, and reserves."""

from collections.abc import Iterator

from workbench.kit import ALLOWED, NONE, Refusal, Step, plural, refuse, say, who

from . import deals, turn
from .cards import draw
from .choices import DONE, NO, YES, PlaceStep, no_base
from .expansion import open_to_reserves
from .moons import visit_moon
from .names import BRING_RESERVE, Alien, Rule
from .parameters import Rules
from .places import is_moon, named, only
from .powers import uses
from .state import State


def land(state: State, rules: Rules, player: int) -> None:
    race = state.races[player]
    count = len(race.cone)
    race.cone.clear()
    race.put(state.target, count)
    say(Rule.LANDING, f"{who(player)} lands {plural(count, 'token')} on {named(state.target)}.")
    if is_moon(state.target):
        visit_moon(state, rules, player, state.target)


def recall(state: State) -> None:
    """Every token still in the challenge starts back to its owner's bases."""
    for player in range(state.players):
        race = state.races[player]
        race.returning += len(race.cone)
        race.cone.clear()


def call_off(state: State, rules: Rules) -> None:
    """The challenge cannot be played, and the turn ends."""
    recall(state)
    settle_up(state, rules)


def clockwise(state: State) -> Iterator[int]:
    """Every player, starting with the offence."""
    player = state.active
    for _ in range(state.players):
        yield player
        player = state.after(player)


def settle_up(state: State, rules: Rules) -> None:
    """Ask for the next thing that the challenge has left open, or else finish it."""
    for player in clockwise(state):
        if asks_for_tokens(state, player):
            return
    if deals.asks_next(state, rules):
        return
    for player in clockwise(state):
        race = state.races[player]
        if race.may_keep_card and uses(state, rules, player, Alien.CLONE):
            state.ask(player, KeepCard)
            return
        race.may_keep_card = False
        if race.reinforcements > 0 and open_to_reserves(state, rules, player) != 0:
            state.ask(player, Reinforce)
            return
        race.reinforcements = 0
    turn.finish_challenge(state, rules)


def asks_for_tokens(state: State, player: int) -> bool:
    race = state.races[player]
    if race.rewards > 0:
        state.ask(player, Reward)
        return True
    if race.returning > 0 and race.bases != 0:
        state.ask(player, Return)
        return True
    if race.returning > 0:
        say(Rule.RETURNING, f"{who(player)} has no base, so {race.returning} go to the warp.")
        race.warp += race.returning
        race.returning = 0
    return False


class Reward(Step):
    """A choice is how many of the rewards are tokens from the warp. The rest are cards."""

    def options(self, state: State, rules: Rules) -> range:
        return range(state.races[state.player].rewards + 1)

    def refusal(self, state: State, rules: Rules, tokens: int) -> Refusal:
        race = state.races[state.player]
        if tokens > race.warp:
            return refuse(Rule.REWARDS, f"{who(state.player)} has {race.warp} in the warp.")
        if tokens > 0 and race.bases == 0:
            return refuse(Rule.REWARDS, f"{who(state.player)} has no base to put them on.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, tokens: int) -> None:
        race = state.races[state.player]
        if tokens > 0:
            say(Rule.REWARDS, f"{who(state.player)} frees {plural(tokens, 'token')}.")
        race.warp -= tokens
        race.returning += tokens
        draw(state, rules, state.player, race.rewards - tokens, Rule.REWARDS)
        race.rewards = 0
        settle_up(state, rules)

    def label(self, state: State, rules: Rules, tokens: int) -> str:
        cards = state.races[state.player].rewards - tokens
        parts = [plural(cards, "card")] * (cards > 0) + [plural(tokens, "token")] * (tokens > 0)
        return f"Take {' and '.join(parts)}"

    def prompt(self, state: State, rules: Rules) -> str:
        rewards = plural(state.races[state.player].rewards, "reward")
        return f"The defence held. Take {rewards}: cards, or tokens from the warp."


class Return(PlaceStep):
    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice == DONE:
            return refuse(Rule.RETURNING, "Every returning token must go to a base.")
        if not state.races[state.player].has_base(choice):
            return no_base(Rule.RETURNING, state.player, choice)
        return ALLOWED

    def apply(self, state: State, rules: Rules, place: int) -> None:
        race = state.races[state.player]
        race.put(place)
        race.returning -= 1
        say(Rule.RETURNING, f"A token of {who(state.player)} returns to {named(place)}.")
        if race.returning == 0:
            settle_up(state, rules)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return "Return no more" if choice == DONE else f"Return to {named(choice)}"

    def prompt(self, state: State, rules: Rules) -> str:
        return f"Click your bases to return {plural(state.races[state.player].returning, 'token')}."


class KeepCard(Step):
    """As Clone, you may take back the card that you played."""

    def options(self, state: State, rules: Rules) -> tuple[int, ...]:
        return YES, NO

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        race = state.races[state.player]
        if choice == YES:
            say(Rule.CLONE, f"{who(state.player)} keeps {rules.cards[race.face_up].name}.")
            state.hands[state.player].add(race.face_up)
            race.face_up = NONE
        race.may_keep_card = False
        settle_up(state, rules)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return "Keep the card" if choice == YES else "Discard the card"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        return rules.cards[state.races[state.player].face_up].name


class Reinforce(PlaceStep):
    """The winner brings in reserves, one at a time."""

    def likely(self, state: State, rules: Rules) -> int:
        return open_to_reserves(state, rules, state.player)

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice == DONE or open_to_reserves(state, rules, state.player) & only(choice):
            return ALLOWED
        return no_base(Rule.RESERVE, state.player, choice)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        race = state.races[state.player]
        if choice == DONE:
            race.reinforcements = 0
        else:
            race.put(choice)
            race.reserve -= 1
            race.reinforcements -= 1
            say(Rule.RESERVE, f"{who(state.player)} brings in a token: {race.reserve} in reserve.")
        if race.reinforcements == 0:
            settle_up(state, rules)

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return "" if choice == DONE else BRING_RESERVE

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return "Bring no more" if choice == DONE else f"Bring a reserve to {named(choice)}"

    def prompt(self, state: State, rules: Rules) -> str:
        left = plural(state.races[state.player].reinforcements, "token")
        return f"Click your bases to bring in up to {left} from the reserve."
