"""The cards are chosen and revealed, and one side wins or the main players must bargain."""

from workbench.kit import *

from .aftermath import land
from .expansion import earn_reserves
from .names import COMPROMISE, Alien, Rule
from .powers import attack_total, claims, lose_tokens, lowest_wins, uses
from .state import Place, Race, State


async def swap_hands(me: Race) -> None:
    if not uses(me, Alien.TRADER):
        return
    if await me.may_choose(
        ["Swap hands"],
        f"As Trader, you may swap hands with your opponent. You hold {len(me.hand)}.",
        decline="Keep your hand",
        detail=f"they hold {len(me.opponent.hand)}",
    ):
        say(Rule.TRADER, f"As Trader, {me} swaps hands with {me.opponent}.")
        me.hand.swap_with(me.opponent.hand)


async def play_card(me: Race) -> None:
    card = await me.choose(
        me.hand,
        f"Choose your card against {me.opponent} on {me.state.target}. Both are shown at once.",
        label="Play {}",
        detail=lambda x: f"total {attack_total(me, x.value)}" if x.is_attack else "seeks a deal",
        action=lambda card: "" if card.is_attack else COMPROMISE,
        secret=True,
    )
    card.move_to(me.face_down, quietly=True)
    say(Rule.CARDS, f"{me} lays {card} face down.")


def reveal(state: State, target: Place) -> None:
    for player in state.main_players:
        player.face_down.top.play(player.face_up, quietly=True)
        player.may_keep_card = uses(player, Alien.CLONE)
        say(Rule.CARDS, f"{player} reveals {player.face_up.top}.")
    meek = [player for player in state.main_players if not player.face_up.top.is_attack]
    if not meek:
        resolve(state, target, winner_of_attacks(state.current, state.current.opponent))
    elif len(meek) == 2:
        say(Rule.DEAL, "Two compromises: the tokens go back, and the main players bargain.")
        state.must_bargain = True
    elif uses(meek[0], Alien.PACIFIST):
        say(Rule.PACIFIST, f"The compromise of {meek[0]} beats the attack.")
        resolve(state, target, meek[0])
    else:
        say(Rule.CARDS, f"The attack of {meek[0].opponent} beats the compromise.")
        console(meek[0])
        resolve(state, target, meek[0].opponent)


def winner_of_attacks(offence: Race, defender: Race) -> Race:
    attack = attack_total(offence, offence.face_up.top.value)
    say(Rule.TOTALS, f"{offence} totals {attack}.")
    defence = attack_total(defender, defender.face_up.top.value)
    say(Rule.TOTALS, f"{defender} totals {defence}.")
    if attack == defence:
        say(Rule.TOTALS, f"A tie goes to the defence, {defender}.")
        return defender
    if lowest_wins(offence.state):
        winner = offence if attack < defence else defender
        say(Rule.ANTI_MATTER, f"{winner} wins with the lower total.")
    else:
        winner = offence if attack > defence else defender
        say(Rule.TOTALS, f"{winner} wins, {max(attack, defence)} to {min(attack, defence)}.")
    return winner


def console(me: Race) -> None:
    """A beaten compromise takes cards at random from the winner's hand."""
    taken = []
    for _ in range(min(claims(me), len(me.opponent.hand))):
        taken.append(card := me.opponent.hand.random_card())
        card.move_to(me.hand, quietly=True)
    if taken:
        say(Rule.CONSOLATION, f"{me} takes {listed(taken)} from {me.opponent}.")


def resolve(state: State, target: Place, winner: Race) -> None:
    """Other players' bases on the target are bystanders, and stay."""
    say(
        Rule.OUTCOME,
        f"{winner} beats {winner.opponent}, and "
        f"{'lands on' if winner == state.current else 'holds'} {target}.",
    )
    for player in state.seats:
        if player.side == winner.opponent.side:
            lose_tokens(player, player.tokens_at_stake, winner)
            player.cone.clear()
            if player == state.defender:
                target.tokens[player] = 0
    state.success = winner == state.current
    for player in state.seats:
        if player.side == winner.side == "offence":
            land(player, target)
        elif player.side == winner.side and player != winner:
            player.rewards = claims(player)
    earn_reserves(winner)
