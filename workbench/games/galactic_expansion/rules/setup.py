"""Laying out the galaxy."""

from workbench.kit import *

from .names import ALIEN_NAMES, Alien, Moon, Rule
from .parameters import Rules
from .state import Race, State


def set_up(state: State, rules: Rules) -> None:
    state.deck.fill()
    for player in state.seats:
        for _ in range(rules.destiny_copies):
            state.destiny.add(player.seat)
    for alien in rules.alien_supply:
        state.spare_aliens.add(alien)
    for moon in rules.moon_supply:
        state.spare_moons.add(moon)
    state.deck.shuffle()
    state.destiny.shuffle(state.dice)
    state.spare_aliens.shuffle(state.setup_dice)
    state.spare_moons.shuffle(state.setup_dice)
    for player in state.seats:
        settle_system(state, rules, player)
        player.alien = Alien(state.spare_aliens.draw())
        if rules.hidden_powers and not player.established:
            whisper(
                Rule.SET_UP,
                f"{player} is secretly {ALIEN_NAMES[player.alien]}.",
                f"{player} sets a power aside, face down.",
                player,
            )
        else:
            say(Rule.SET_UP, f"{player} is {ALIEN_NAMES[player.alien]}.")
        player.draw(rules.hand_size, Rule.SET_UP)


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
