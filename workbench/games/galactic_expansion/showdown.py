"""The cards are chosen and revealed, and one side wins or the main players must bargain."""

from workbench.kit import NONE, Step, listening, plural, say, scratch_pile, used, whisper, who

from . import aftermath
from .cards import is_compromise, newest, refill_hand
from .choices import NO, YES, CardStep
from .expansion import earn_reserves
from .names import COMPROMISE, Alien, Rule, Side
from .parameters import MAX_CARDS, Rules
from .powers import attack_total, claims, lose_tokens, lowest_wins, uses
from .state import State


def begin_showdown(state: State, rules: Rules) -> None:
    for player in (state.active, state.defender):
        if uses(state, rules, player, Alien.TRADER):
            state.ask(player, Trade)
            return
    call_for_cards(state, rules)


class Trade(Step):
    """As Trader, you may swap hands with your opponent."""

    def options(self, state: State, rules: Rules) -> tuple[int, ...]:
        return YES, NO

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice == YES:
            held = scratch_pile(MAX_CARDS)
            state.hands[state.active].move_all_to(held)
            state.hands[state.defender].move_all_to(state.hands[state.active])
            held.move_all_to(state.hands[state.defender])
            say(Rule.TRADER, f"{who(state.active)} and {who(state.defender)} swap hands.")
        call_for_cards(state, rules)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return "Swap hands" if choice == YES else "Keep your hand"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        holder = state.opponent(state.player) if choice == YES else state.player
        return plural(len(state.hands[holder]), "card")


def call_for_cards(state: State, rules: Rules) -> None:
    refill_hand(state, rules, state.defender)
    for player in (state.active, state.defender):
        if len(state.hands[player]) == 0 and state.face_down[player] == NONE:
            say(Rule.NEW_HAND, f"{who(player)} has no card to play, so the turn ends.")
            aftermath.call_off(state, rules)
            return
    state.ask(state.defender if state.long_range else state.active, PlayCard)


class PlayCard(CardStep):
    """Choose your card. Both are revealed together."""

    def apply(self, state: State, rules: Rules, card: int) -> None:
        state.hands[state.player].remove(card)
        state.face_down[state.player] = card
        if state.player == state.active:
            state.ask(state.defender, PlayCard)
        else:
            reveal(state, rules)

    def action(self, state: State, rules: Rules, card: int) -> str:
        return COMPROMISE if is_compromise(rules, card) else ""

    def label(self, state: State, rules: Rules, card: int) -> str:
        return f"Play {rules.cards[card].name}"

    def detail(self, state: State, rules: Rules, card: int) -> str:
        if is_compromise(rules, card):
            return "seeks a deal"
        with listening():
            return f"total {attack_total(state, rules, state.player, rules.attacks[card])}"


def reveal(state: State, rules: Rules) -> None:
    for player in (state.active, state.defender):
        race = state.races[player]
        race.face_up = state.face_down[player]
        state.face_down[player] = NONE
        race.may_keep_card = uses(state, rules, player, Alien.CLONE)
        used(race.face_up)
        say(Rule.CARDS, f"{who(player)} reveals {rules.cards[race.face_up].name}.")
    winner = winner_of(state, rules)
    if winner == NONE:
        say(Rule.DEAL, "Two compromises: the tokens go back, and the main players bargain.")
        aftermath.recall(state)
        state.must_bargain = True
    else:
        resolve(state, rules, winner)
    aftermath.settle_up(state, rules)


def compromised(state: State, rules: Rules, player: int) -> bool:
    return is_compromise(rules, state.races[player].face_up)


def winner_of(state: State, rules: Rules) -> int:
    """The main player whom the revealed cards favour, or NONE for two compromises."""
    offence, defence = state.active, state.defender
    if not (compromised(state, rules, offence) or compromised(state, rules, defence)):
        return winner_of_attacks(state, rules)
    if compromised(state, rules, offence) and compromised(state, rules, defence):
        return NONE
    meek = offence if compromised(state, rules, offence) else defence
    if uses(state, rules, meek, Alien.PACIFIST):
        say(Rule.PACIFIST, f"The compromise of {who(meek)} beats the attack.")
        return meek
    say(Rule.CARDS, f"The attack of {who(state.opponent(meek))} beats the compromise.")
    return state.opponent(meek)


def winner_of_attacks(state: State, rules: Rules) -> int:
    attack = revealed_total(state, rules, state.active)
    defence = revealed_total(state, rules, state.defender)
    if attack == defence:
        say(Rule.TOTALS, f"A tie goes to the defence, {who(state.defender)}.")
        return state.defender
    if lowest_wins(state, rules):
        winner = state.active if attack < defence else state.defender
        say(Rule.ANTI_MATTER, f"{who(winner)} wins with the lower total.")
    else:
        winner = state.active if attack > defence else state.defender
        say(Rule.TOTALS, f"{who(winner)} wins, {max(attack, defence)} to {min(attack, defence)}.")
    return winner


def revealed_total(state: State, rules: Rules, player: int) -> int:
    total = attack_total(state, rules, player, rules.attacks[state.races[player].face_up])
    say(Rule.TOTALS, f"{who(player)} totals {total}.")
    return total


def resolve(state: State, rules: Rules, winner: int) -> None:
    loser = state.opponent(winner)
    if compromised(state, rules, loser):
        console(state, rules, loser, winner)
    for player in range(state.players):
        if state.races[player].side == state.races[loser].side:
            defeat(state, rules, player, winner)
    for player in range(state.players):
        race = state.races[player]
        if race.side == Side.OFFENCE and winner == state.active:
            aftermath.land(state, rules, player)
        elif race.side == Side.DEFENCE and player != winner and winner == state.defender:
            race.rewards = claims(state, rules, player)
    aftermath.recall(state)
    state.success = winner == state.active
    earn_reserves(state, rules, winner)


def defeat(state: State, rules: Rules, player: int, winner: int) -> None:
    """Other players' bases on the target are bystanders, and stay."""
    race, count = state.races[player], state.tokens_at_stake(player)
    lose_tokens(state, rules, player, count, winner)
    if player == state.defender:
        race.take(state.target, count)
    race.cone.clear()


def console(state: State, rules: Rules, loser: int, winner: int) -> None:
    hand = state.hands[winner]
    count = min(len(hand), claims(state, rules, loser))
    for _ in range(count):
        state.hands[loser].add(hand.take(state.card_dice.below(len(hand))))
    if count > 0:
        whisper(
            Rule.CONSOLATION,
            f"{who(loser)} takes {newest(state, rules, loser, count)} from {who(winner)}.",
            f"{who(loser)} takes {plural(count, 'card')} from {who(winner)}.",
            loser,
            winner,
        )
