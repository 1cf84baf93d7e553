"""Laying out the galaxy."""

from workbench.kit import plural, say, whisper, who

from .cards import draw
from .names import ALIEN_NAMES, Rule
from .parameters import Rules
from .places import moon_at, planet_at
from .state import State
from .turn import begin_turn


def set_up(state: State, rules: Rules) -> None:
    state.refresh(rules)
    shuffle_everything(state, rules)
    for player in range(state.players):
        settle_system(state, rules, player)
        deal_alien(state, rules, player)
        draw(state, rules, player, rules.hand_size, Rule.SET_UP)
    begin_turn(state, rules, 0)


def shuffle_everything(state: State, rules: Rules) -> None:
    for card, row in enumerate(rules.cards):
        for _ in range(row.count):
            state.deck.add(card)
    for colour in range(state.players):
        for _ in range(rules.destiny_copies):
            state.destiny.add(colour)
    for alien in rules.alien_supply:
        state.spare_aliens.add(alien)
    for moon in rules.moon_supply:
        state.spare_moons.add(moon)
    state.deck.shuffle(state.card_dice)
    state.destiny.shuffle(state.dice)
    state.spare_aliens.shuffle(state.setup_dice)
    state.spare_moons.shuffle(state.setup_dice)


def settle_system(state: State, rules: Rules, player: int) -> None:
    race = state.races[player]
    if rules.expansion:
        tokens, planets = rules.start_tokens, rules.start_planets
        race.reserve, race.lucre = rules.reserve_tokens, rules.start_lucre
    else:
        tokens, planets = rules.base_tokens, rules.planets
        race.lucre, race.established = rules.base_lucre, True
    for token in range(tokens):
        race.put(planet_at(player, token % planets))
    for number in range(rules.moons_per_system):
        state.moons[moon_at(player, number)] = state.spare_moons.draw()
    say(
        Rule.SET_UP,
        f"{who(player)} has {plural(tokens, 'token')} on "
        f"{plural(state.home_bases(player), 'planet')}, {race.reserve} in reserve "
        f"and {race.lucre} lucre.",
    )


def deal_alien(state: State, rules: Rules, player: int) -> None:
    alien = state.spare_aliens.draw()
    state.aliens[player] = alien
    if rules.hidden_powers and not state.races[player].established:
        whisper(
            Rule.SET_UP,
            f"{who(player)} is secretly {ALIEN_NAMES[alien]}.",
            f"{who(player)} sets a power aside, face down.",
            player,
        )
    else:
        say(Rule.SET_UP, f"{who(player)} is {ALIEN_NAMES[alien]}.")
