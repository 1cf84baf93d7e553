"""A game, a turn and a challenge, each from top to bottom, and then the set-up."""

from workbench.kit import *

from .aftermath import forfeit, keep_card, land, reinforce, return_tokens, take_rewards
from .aiming import flip_and_aim, pick_rival, set_aside
from .alliances import answer, buy, invite, send, sent
from .deals import bargain, move
from .expansion import crown_winners, establish, needs_long_range
from .names import CHALLENGE_AGAIN, Alien, Moon, Rule
from .parameters import Rules
from .regrouping import regroup
from .showdown import play_card, reveal, swap_hands
from .state import Race, State


async def play_game(state: State, rules: Rules) -> None:
    set_up(state, rules)
    for me in state.each_turn():
        await turn(state, rules, me)


async def turn(state: State, rules: Rules, me: Race) -> None:
    state.challenges_this_turn = 0
    measure("turns_not_established", not me.established, me)
    if me.established and rules.income > 0:
        me.lucre += rules.income
        say(Rule.INCOME, f"{me} collects {rules.income} lucre, and has {me.lucre}.")
    me.refill_hand()
    while True:
        await regroup(state, rules, me)
        await challenge(state, rules, me)
        await settle_up(state, rules, me)
        success = state.success
        clear_table(state)
        establish(state)
        crown_winners(state, rules)
        if state.over or not (success and await challenge_again(me)):
            return


async def challenge(state: State, rules: Rules, me: Race) -> None:
    state.challenges += 1
    state.challenges_this_turn += 1
    me.side = "offence"
    me.refill_hand()  # A position may start without a hand.
    if not (me.bases or me.cone):
        say(Rule.CONE, f"{me} has no token to send, so the turn ends.")
        return
    if not me.hand:
        say(Rule.NEW_HAND, f"{me} cannot get a card, so the turn ends.")
        return

    target = state.target = await flip_and_aim(state, me)
    if target is None:
        return
    state.defender = await pick_rival(me, target)
    if state.defender:
        state.defender.side = "defence"
        say(Rule.CONE, f"{me} challenges {state.defender} on {target}.")
    if needs_long_range(me, target):
        await set_aside(state, rules, me)
        measure("long_range_challenges", player=me)
    measure("moon_challenges", target.is_moon, me)
    await send(state, me)
    say(Rule.CONE, f"{me} sends {sent(me)}.")
    if state.defender is None:
        say(Rule.MOONS if target.is_moon else Rule.OWN_COLOUR, f"Nobody defends {target}.")
        state.success = True
        land(me, target)
        return

    state.defender.refill_hand()
    for player in state.main_players:
        await buy(rules, player)
    if target.is_moon:
        say(Rule.MOONS, "A moon is contested without allies.")
    else:
        for player in state.main_players:
            await invite(player)
        for player in me.others:
            await answer(state, player)

    for player in state.main_players:
        await swap_hands(player)
    state.defender.refill_hand()
    for player in state.main_players:
        if not (player.hand or player.face_down):
            say(Rule.NEW_HAND, f"{player} has no card to play, so the turn ends.")
            return
    for player in state.main_players:
        if not player.face_down:
            await play_card(player)
    reveal(state, target)


async def settle_up(state: State, rules: Rules, me: Race) -> None:
    """All that a challenge leaves open, whether it was won, lost, left to a deal or called off."""
    for player in state.seats:
        player.returning += len(player.cone)
        player.cone.clear()
    for player in state.seats.starting_with(me):
        await take_rewards(player)
        await return_tokens(player)
    if state.must_bargain:
        await bargain(state, rules, me)
    for player in state.main_players:
        await move(state, rules, player)
        await forfeit(player)
        await return_tokens(player)  # Those that Zombie forfeits.
    for player in state.seats.starting_with(me):
        await keep_card(player)
        await reinforce(player)


def clear_table(state: State) -> None:
    for player in state.seats:
        for card in player.face_down:
            card.play(state.discards, quietly=True)
        player.face_up.move_all_to(state.discards, quietly=True)
        player.side = "neither"
        player.invited_to_attack = player.invited_to_defend = False
    state.colour = state.target = state.defender = None
    state.freed = state.offers = 0
    state.long_range = state.success = False


def has_challenge_left(me: Race) -> bool:
    return me.state.challenges_this_turn < me.rules.challenges_per_turn


async def challenge_again(me: Race) -> bool:
    """A landing earns it even when a Trap takes the tokens, so the question claims no success."""
    if not has_challenge_left(me):
        return False
    if not me.hand:
        say(Rule.NEW_HAND, f"{me} has no card left, so the turn ends.")
        return False
    again = await me.may_choose(
        ["Challenge again"],
        "You may make another challenge, or end the turn.",
        decline="End the turn",
        detail=f"{plural(len(me.hand), 'card')} in hand",
        action=CHALLENGE_AGAIN,
    )
    if again:
        say(Rule.SECOND, f"{me} challenges again.")
    return again is not None


def set_up(state: State, rules: Rules) -> None:
    state.deck.fill()
    state.destiny.extend(seat for seat in range(rules.players) for _ in range(rules.destiny_copies))
    state.spare_aliens.extend(rules.alien_supply)
    state.spare_moons.extend(rules.moon_supply)
    state.deck.shuffle()
    state.destiny.shuffle(state.dice)
    state.spare_aliens.shuffle(state.setup_dice)
    state.spare_moons.shuffle(state.setup_dice)
    for me in state.seats:
        settle_system(state, rules, me)
        me.alien = Alien(state.spare_aliens.draw())
        if rules.hidden_powers and not me.established:
            public = f"{me} sets a power aside, face down."
            whisper(Rule.SET_UP, f"{me} is secretly {me.alien}.", public, me)
        else:
            say(Rule.SET_UP, f"{me} is {me.alien}.")
        state.deck.deal(me.hand, rules.hand_size, rule=Rule.SET_UP)


def settle_system(state: State, rules: Rules, me: Race) -> None:
    if rules.expansion:
        tokens, planets = rules.start_tokens, rules.start_planets
        me.reserve, me.lucre = rules.reserve_tokens, rules.start_lucre
    else:
        tokens, planets = rules.base_tokens, rules.planets
        me.lucre, me.established = rules.base_lucre, True
    for token in range(tokens):
        me.system[token % planets].tokens[me] += 1
    for place in me.system:
        if place.is_moon:
            place.moon = Moon(state.spare_moons.draw())
    say(
        Rule.SET_UP,
        f"{me} has {plural(tokens, 'token')} on {plural(me.home_bases, 'planet')}, "
        f"{me.reserve} in reserve and {me.lucre} lucre.",
    )
