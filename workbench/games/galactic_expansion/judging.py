"""What things are worth to a bot, in foreign bases, and its chances. It reads nothing hidden."""

import math

from workbench.kit import NONE

from .expansion import wins_needed
from .names import Alien
from .parameters import MAX_VALUE, Rules
from .places import is_moon, system_of
from .powers import attack_total, lowest_wins, uses
from .state import State

VICTORY = 8.0
FOREIGN_BASE = 1.0
SURPLUS_BASE = 0.4
"""A foreign base beyond the goal, or a home base that an established player can spare."""
HOME_BASE = 1.3
"""To an expanding player, who needs them all and rarely gets one back."""
POWER_BASE = 0.8
MOON = 0.05
TOKEN = 0.08
CARD = 0.04
RESERVE_WIN = 0.5

CHOICE_OF_CARDS = 0.3
"""An opponent plays like the best of one card plus this share of their hand."""
TYPICAL_DRAWS = 1.4
"""A card played to win is about this many times the deck's average."""


def base_worth(state: State, rules: Rules, player: int, place: int) -> float:
    """What having a base here is worth, whether or not the player has one now."""
    if is_moon(place):
        return MOON
    race = state.races[player]
    held = int(race.has_base(place))
    if system_of(place) != player:
        others = state.foreign_bases(player) - held
        return FOREIGN_BASE if others < rules.bases_to_win else SURPLUS_BASE
    if not race.established:
        return HOME_BASE
    return POWER_BASE if state.home_bases(player) - held < rules.power_bases else SURPLUS_BASE


def steps_after(state: State, rules: Rules, player: int, place: int, as_winner: bool) -> int:
    """How far from victory a player would be after landing on a place, or on NONE."""
    race = state.races[player]
    home, foreign = state.home_bases(player), state.foreign_bases(player)
    if place != NONE and not is_moon(place) and not race.has_base(place):
        home += system_of(place) == player
        foreign += system_of(place) != player
    steps = max(0, rules.bases_to_win - foreign)
    if not race.established:
        steps += rules.planets - home
        if race.reserve > 0:
            steps += wins_needed(rules, race.reserve) - as_winner
    return steps


def prize(state: State, rules: Rules, player: int, place: int, as_winner: bool) -> float:
    """What a player gains by landing on a place, or on NONE, perhaps as the winning main player."""
    if steps_after(state, rules, player, place, as_winner) == 0:
        return VICTORY
    race = state.races[player]
    worth = RESERVE_WIN if as_winner and race.reserve > 0 else 0.0
    if place != NONE and not race.has_base(place):
        worth += base_worth(state, rules, player, place)
    return worth


def token_worth(state: State, rules: Rules, player: int, place: int, nth: int) -> float:
    """What the `nth` token on a place is worth there: the first is the base itself."""
    if nth == 1:
        return base_worth(state, rules, player, place)
    if is_moon(place):
        return 0.0
    return TOKEN / nth if system_of(place) == player else TOKEN / (2 * nth)


def best_attack(state: State, rules: Rules, player: int) -> int:
    """The highest attack that a player could play, or -1. Only for the bot's own hand."""
    if state.face_down[player] != NONE:
        return rules.attacks[state.face_down[player]]
    best = -1
    for card in state.hands[player]:
        best = max(best, rules.attacks[card])
    return best


def typical_attack(rules: Rules) -> int:
    return int(TYPICAL_DRAWS * rules.gain_from_draw[0])


def chance_of_lead(rules: Rules, lead: float) -> float:
    """A rough chance that a lead in totals survives the luck of the cards."""
    return 0.5 + 0.5 * lead / (abs(lead) + 1 + 0.5 * rules.gain_from_draw[0])


def offence_chance(state: State, rules: Rules, mine: int = NONE) -> float:
    """How the challenge stands for the offence. A main player passes `mine`, and knows a card."""
    attack = defence = typical_attack(rules)
    low = lowest_wins(state, rules)
    if state.long_range:
        attack = max(attack, min(MAX_VALUE, rules.range_card + 2))
    if mine == state.active and not low:
        attack = max(0, best_attack(state, rules, mine))
    elif mine == state.defender and not low:
        defence = max(0, best_attack(state, rules, mine))
    lead = attack_total(state, rules, state.active, attack) - attack_total(
        state, rules, state.defender, defence
    )
    return chance_of_lead(rules, -lead if low else lead)


def chance_against(state: State, rules: Rules, value: int, floor: int, step: int) -> float:
    """The chance that the deciding main player's attack wins, from the mix of the deck.

    The opponent's total is `floor` plus `step` times their card.
    """
    player = state.player
    opponent, low = state.opponent(player), lowest_wins(state, rules)
    total, tie = attack_total(state, rules, player, value), int(player == state.defender)
    compromises = rules.share_below[0]
    if step == 0:
        beats_attacks = total < floor + tie if low else total + tie > floor
        return 1.0 if beats_attacks else compromises
    # The opponent's card must be below this value or, where the lowest wins, at least this value.
    edge = (total - floor - tie) // step + 1 if low else -((floor - total - tie) // step)
    below = rules.share_below[max(0, min(MAX_VALUE + 1, edge))]
    if state.long_range and opponent == state.active:
        short = rules.share_below[rules.range_card]
        below = max(0.0, below - short) / max(1e-9, 1 - short)
        return 1 - below if low else below
    draws = 1 + CHOICE_OF_CARDS * len(state.hands[opponent])
    share = 1 - below + compromises if low else below
    chance = math.exp(draws * math.log(max(share, 1e-9)))
    if uses(state, rules, opponent, Alien.PACIFIST):
        return chance * (1 - compromises) ** 2
    return max(chance, 0.5 * compromises)


def prospects(state: State, rules: Rules, player: int) -> int:
    """For the search bot: how well a player stands, in hundredths of a foreign base."""
    race = state.races[player]
    worth = FOREIGN_BASE * min(state.foreign_bases(player), rules.bases_to_win)
    if race.established:
        worth += POWER_BASE * (state.home_bases(player) >= rules.power_bases) + SURPLUS_BASE
    else:
        worth -= HOME_BASE * (rules.planets - state.home_bases(player))
        worth -= RESERVE_WIN * wins_needed(rules, race.reserve)
    worth += TOKEN * (min(race.lucre, 2 * rules.start_lucre) - race.warp - 2 * race.gone)
    worth += 0.5 * CARD * min(best_attack(state, rules, player), 2 * typical_attack(rules))
    return int(100 * worth)
