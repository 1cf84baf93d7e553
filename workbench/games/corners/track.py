"""Between turns: the Turn Track, the Scoring Rounds, the flip, the deals and the game's end."""

from workbench.kit import say, whisper, who

from .parameters import SCORING_ROUNDS, Rules
from .scoring import pay_everyone, sets_name
from .state import Rule, State

ROUND_NAMES = ("First", "Second", "Third")


def starter(state: State, rules: Rules, scoring_round: int) -> int:
    """Who opens a lap of the track. Seats are numbered from the player who starts the game."""
    return scoring_round % state.players if rules.rotate_start else 0


def end_turn(state: State, rules: Rules) -> int:
    """Do all that happens between two turns, and return who is next."""
    following = state.after(state.active)
    if rules.tick == "round" and following != starter(state, rules, state.scoring_round):
        return following
    state.counter += 1
    if state.counter >= rules.track_length:
        hold_scoring_round(state, rules)
        if rules.rotate_start:
            following = starter(state, rules, state.scoring_round)
    if not state.over and is_time_to_deal(state, rules):
        deal(state, rules)
    return following


def hold_scoring_round(state: State, rules: Rules) -> None:
    scoring = rules.scorings[state.scoring_round]
    say(
        Rule.TRACK,
        "The Turn Counter has run its lap. "
        f"{ROUND_NAMES[state.scoring_round]} Scoring Round: {sets_name(scoring)}.",
    )
    pay_everyone(state, rules, scoring)
    if state.scoring_round == SCORING_ROUNDS - 1:
        end_game(state)
        return
    state.scoring_round += 1
    state.counter = 0
    if state.scoring_round == rules.flip_after:
        say(Rule.FLIP, "Every Target turns over, and counts as its back colour from now on.")


def end_game(state: State) -> None:
    most = max(state.vp[player] for player in range(state.players))
    for player in range(state.players):
        if state.vp[player] == most:
            say(Rule.WINNING, f"{who(player)} has the most VP: {most}.")
            state.win(player)


def is_time_to_deal(state: State, rules: Rules) -> bool:
    since_first_scoring = (state.scoring_round - 1) * rules.track_length + state.counter
    return state.scoring_round > 0 and since_first_scoring % rules.card_interval == 0


def deal(state: State, rules: Rules) -> None:
    for _ in range(rules.cards_per_deal):
        for player in range(state.players):
            draw_card(state, rules, player)


def draw_card(state: State, rules: Rules, player: int) -> None:
    if len(state.deck) == 0 and len(state.discards) > 0:
        say(Rule.DEAL, "The discards are shuffled into a new deck.")
        state.discards.move_all_to(state.deck)
        state.deck.shuffle(state.card_dice)
    if len(state.deck) == 0:
        say(Rule.DEAL, f"No card is left for {who(player)}.")
        return
    card = state.deck.draw()
    state.hands[player].add(card)
    whisper(
        Rule.DEAL,
        f"{who(player)} draws {rules.card_counts[card].name}.",
        f"{who(player)} draws an Action Card.",
        player,
    )


def turns_to_scoring(state: State, rules: Rules) -> int:
    """How many turns, of anyone's, follow this one before the next Scoring Round."""
    steps = max(1, rules.track_length - state.counter)
    if rules.tick == "turn":
        return steps - 1
    opener = starter(state, rules, state.scoring_round)
    taken_this_round = (state.active - opener) % state.players + 1
    return steps * state.players - taken_this_round
