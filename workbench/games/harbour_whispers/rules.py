"""Hold one card, draw a second and play either. Be the last one in, or hold the highest."""

from workbench.kit import *

from .parameters import Informant, Rules


class Rule(RuleNames):
    GUESS, COMPARE, PROTECT = "Guessing", "Comparing", "Lying low"
    FIRST, OUT, FAVOUR = "The Widow", "Going out", "Winning an evening"


class Spy(Player):
    hand: Hand
    played: FaceUp = zone("Played cards")
    safe: bool
    favours: int


class State(Tabletop):
    seats: Seats[Spy]
    deck: Deck
    set_aside: FaceDown
    turned_up: FaceUp


async def play_game(state: State, rules: Rules) -> None:
    state.deck.fill()
    first = state.seats[0]
    while all(spy.favours < rules.goal for spy in state.seats):
        deal(state, rules)
        for me in state.each_turn(first):
            await turn(state, rules, me)
            if not state.deck or len(state.seats.still_in) == 1:
                break
        for spy in state.seats.still_in:
            spy.hand.reveal()
        winners = leaders(state.seats.still_in, lambda spy: spy.hand.top.value)
        measure("showdowns", len(state.seats.still_in) > 1)
        for spy in winners:
            spy.favours += award(
                Rule.FAVOUR, 1, f"favour for {spy}, who wins the evening {how(state, spy)}"
            )
        first = winners[0]
    state.highest_wins(lambda spy: spy.favours)


def deal(state: State, rules: Rules) -> None:
    state.deck.gather()
    state.deck.deal(state.set_aside, rules.set_aside)
    state.deck.deal(state.turned_up, rules.shown_for_two if rules.players == 2 else 0)
    for spy in state.seats:
        spy.out = spy.safe = False
        state.deck.deal(spy.hand)


async def turn(state: State, rules: Rules, me: Spy) -> None:
    me.safe = False
    state.deck.deal(me.hand)
    card = await me.choose(me.hand, "Play either card.", unless=widow_comes_first, name="card")
    card.play(me.played)
    if card.effect == "protect":
        me.safe = True
        say(Rule.PROTECT, f"Nobody can choose {me} until their next turn.")
    elif card.effect == "fatal":
        knock_out(me, "having played a fatal card")
    elif card.effect != "first":
        targets = [*me.rivals, me] if card.effect == "redraw" else me.rivals
        target = await me.choose_if_able(
            targets, f"On whom do you play the {card}?", unless=is_safe,
            name="target", about=card, same_move=True,
        )  # fmt: skip
        if target is None:
            say(Rule.PROTECT, f"Every rival is lying low, so the {card} does nothing.")
            measure("wasted_cards", player=me)
        else:
            await use_on(state, rules, me, card, target)


async def use_on(state: State, rules: Rules, me: Spy, card: PlayingCard, target: Spy) -> None:
    held = target.hand.top
    match card.effect:
        case "guess":
            guess = await me.choose(
                rules.cards, f"What does {target} hold?", unless=is_a_gossip,
                name="guess", about=target, same_move=True,
            )  # fmt: skip
            if held.name == guess.name:
                say(Rule.GUESS, f"The guess is right: {target} holds the {guess}.")
                measure("right_guesses", player=me)
                knock_out(target, "after a right guess")
            else:
                say(Rule.GUESS, f"The guess is wrong: {target} holds no {guess}.")
        case "peek":
            held.show_to(me)
        case "compare":
            held.show_to(me)
            me.hand.show_to(target)
            if held.value == me.hand.top.value:
                say(Rule.COMPARE, f"{me} and {target} compare their cards, which tie.")
            else:
                say(Rule.COMPARE, f"{me} and {target} compare their cards.")
                knock_out(target if held.value < me.hand.top.value else me, "with the lower card")
        case "redraw":
            held.move_to(target.played)
            if held.effect == "fatal":
                knock_out(target, "having discarded a fatal card")
            else:
                (state.deck or state.set_aside).deal(target.hand)
        case "swap":
            me.hand.swap_with(target.hand)


def widow_comes_first(me: Spy, card: PlayingCard) -> Refusal:
    for widow in me.hand:
        if widow.effect == "first" and me.rules.first_with <= card.value < widow.value:
            return refuse(Rule.FIRST, f"You must play the {widow} before the {card}.")
    return ALLOWED


def is_safe(me: Spy, target: Spy) -> Refusal:
    return refuse(Rule.PROTECT, f"{target} is lying low.") if target.safe else ALLOWED


def is_a_gossip(me: Spy, guess: Informant) -> Refusal:
    return refuse(Rule.GUESS, "Name any other card.") if guess.effect == "guess" else ALLOWED


def how(state: State, winner: Spy) -> str:
    return "as the last one in" if len(state.seats.still_in) == 1 else f"with the {winner.hand.top}"


def knock_out(spy: Spy, why: str) -> None:
    say(Rule.OUT, f"{spy} is out for the evening, {why}.")
    spy.out = True
    spy.hand.move_all_to(spy.played)
