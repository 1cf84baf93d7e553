"""Between turns: the Turn Track, the Scoring Rounds, the flip, the deals and the game's end."""

from workbench.kit import *

from .parameters import SCORING_ROUNDS, Rules
from .scoring import pay, round_sets
from .state import Contender, Rule, State

ROUND_NAMES = ("First Scoring Round", "Second Scoring Round", "Third Scoring Round")


def starter(state: State, rules: Rules) -> Contender:
    """Who opens this lap of the track. Seats are numbered from the player who starts the game."""
    return state.seats[state.scoring_round % state.players if rules.rotate_start else 0]


def end_turn(state: State, rules: Rules, me: Contender) -> Contender:
    """Do all that happens between two turns, and return who is next."""
    following = me.left
    if rules.tick == "round" and following != starter(state, rules):
        return following
    state.counter += 1
    if state.counter >= rules.track_length:
        hold_scoring_round(state, rules)
        if rules.rotate_start:
            following = starter(state, rules)
    steps = (state.scoring_round - 1) * rules.track_length + state.counter
    if state.scoring_round > 0 and steps % rules.card_interval == 0 and not state.over:
        deal_cards(state, rules)
    return following


def hold_scoring_round(state: State, rules: Rules) -> None:
    sets, name = round_sets(state, rules, state.scoring_round), ROUND_NAMES[state.scoring_round]
    say(Rule.TRACK, f"The Turn Counter has run its lap. {name}: {sets[0].kind}.")
    pay(sets, list(state.seats))
    if state.scoring_round == SCORING_ROUNDS - 1:
        for winner in leaders(state.seats, lambda me: me.vp):
            say(Rule.WINNING, f"{winner} has the most VP: {winner.vp}.")
            state.win(winner)
        return
    state.scoring_round += 1
    state.counter = 0
    if state.scoring_round == rules.flip_after:
        say(Rule.FLIP, "Every Target turns over, and counts as its back colour from now on.")


def deal_cards(state: State, rules: Rules) -> None:
    for _ in range(rules.cards_per_deal):
        for me in state.seats:
            card = state.deck.draw(me.hand, quietly=True)
            say(Rule.DEAL, f"{me} draws {card}." if card else f"No card is left for {me}.")


def turns_to_scoring(state: State, rules: Rules, scoring_round: int) -> int:
    """How many turns, of anyone's, follow this one before a Scoring Round."""
    laps = scoring_round - state.scoring_round
    steps = max(1, rules.track_length - state.counter) + laps * rules.track_length
    if rules.tick == "turn":
        return steps - 1
    taken_this_round = (state.current.seat - starter(state, rules).seat) % state.players + 1
    return steps * state.players - taken_this_round
