"""What things are worth to a bot, in foreign bases, and its chances. It reads nothing hidden.

The weights were fitted by self-play at three to six players, with and without the variant.
"""

import math

from workbench.kit import NONE

from .expansion import wins_needed
from .names import Alien, Moon
from .parameters import MAX_VALUE, Rules
from .places import ALL_PLANETS, each, is_moon, planets_of, system_of
from .powers import attack_total, lowest_wins, uses
from .state import State, moon_is_seen

VICTORY = 8.0
FOREIGN_BASE = 1.0
EARLY_BASE = 0.37
"""A foreign base to an expanding player, whose tokens are scarce and who cannot win yet."""
SURPLUS_BASE = 0.13
"""A foreign base beyond the goal."""
HOME_BASE = 2.1
"""To an expanding player, who needs them all and rarely gets one back."""
ESTABLISHMENT = 5.0
POWER_BASE = 0.67
"""A home base that keeps a power on."""
SPARE_HOME_BASE = 0.2
MOON = 0.03
TOKEN = 0.09
CARD = 0.13
RESERVE_WIN = 0.51
GARRISON = 0.11
"""Extra tokens on a home planet, which is where attacks come."""
OUTPOST = 0.028
"""Extra tokens abroad."""

CHOICE_OF_CARDS = 0.26
"""An opponent plays like the best of one card plus this share of their hand."""
TYPICAL_DRAWS = 1.3
"""A card played to win is about this many times the deck's average."""
LUCK = 0.54
"""The lead that wins three times in four, as a share of the deck's average."""
MEEKNESS = 0.62
"""How often a compromise is played, against how often one is drawn."""


def base_worth(state: State, rules: Rules, player: int, place: int) -> float:
    """What having a base here is worth, whether or not the player has one now."""
    if is_moon(place):
        return MOON
    race = state.races[player]
    held = int(race.has_base(place))
    if system_of(place) != player:
        if state.foreign_bases(player) - held >= rules.bases_to_win:
            return SURPLUS_BASE
        return FOREIGN_BASE if race.established else EARLY_BASE
    if not race.established:
        return HOME_BASE
    return POWER_BASE if state.home_bases(player) - held < rules.power_bases else SPARE_HOME_BASE


def growth_after(state: State, rules: Rules, player: int, place: int, as_winner: bool) -> int:
    """How far from establishment a player would be after landing on a place, or on NONE."""
    race = state.races[player]
    if race.established:
        return 0
    steps = rules.planets - state.home_bases(player)
    if is_new_planet(state, player, place) and system_of(place) == player:
        steps -= 1
    return steps + wins_needed(rules, race.reserve) - as_winner if race.reserve > 0 else steps


def steps_after(state: State, rules: Rules, player: int, place: int, as_winner: bool) -> int:
    """Likewise, how far from victory."""
    foreign = state.foreign_bases(player)
    if is_new_planet(state, player, place) and system_of(place) != player:
        foreign += 1
    growth = growth_after(state, rules, player, place, as_winner)
    return growth + max(0, rules.bases_to_win - foreign)


def is_new_planet(state: State, player: int, place: int) -> bool:
    return place != NONE and not is_moon(place) and not state.races[player].has_base(place)


def prize(state: State, rules: Rules, player: int, place: int, as_winner: bool) -> float:
    """What a player gains by landing on a place, or on NONE, perhaps as the winning main player."""
    if steps_after(state, rules, player, place, as_winner) == 0:
        return VICTORY
    race = state.races[player]
    worth = RESERVE_WIN if as_winner and race.reserve > 0 else 0.0
    if place != NONE and not race.has_base(place):
        worth += base_worth(state, rules, player, place)
    if not race.established and growth_after(state, rules, player, place, as_winner) == 0:
        worth += ESTABLISHMENT
    return worth


def deal_prize(state: State, rules: Rules, player: int) -> float:
    """The most that a main player could get from a deal. One planet of each kind tells."""
    on_offer = state.races[state.opponent(player)].bases & ALL_PLANETS & ~state.races[player].bases
    best = 0.0
    for kind in (planets_of(player), ~planets_of(player)):
        place = next(each(on_offer & kind), NONE)
        best = max(best, prize(state, rules, player, place, rules.deal_is_win))
    return best


def token_worth(state: State, rules: Rules, player: int, place: int, nth: int) -> float:
    """What the `nth` token on a place is worth there: the first is the base itself."""
    if nth == 1:
        return base_worth(state, rules, player, place)
    if is_moon(place):
        return 0.0
    return (GARRISON if system_of(place) == player else OUTPOST) / nth


def cheapest_token(state: State, rules: Rules, player: int) -> float:
    """What a player gives up by lifting one more token."""
    race, least = state.races[player], VICTORY
    for place in each(race.bases):
        least = min(least, token_worth(state, rules, player, place, race.tokens[place]))
    return least


def moon_worth(state: State, rules: Rules, place: int) -> float:
    """What landing on a moon brings the deciding player, if they know the moon."""
    if not moon_is_seen(state, state.player, place):
        return 0.0
    match state.moons[place]:
        case Moon.ARCHIVE:
            return CARD * rules.archive_cards
        case Moon.RESCUE:
            return TOKEN * state.races[state.player].warp
        case Moon.TRAP:
            return -TOKEN - MOON
    return 0.0


def best_attack(state: State, rules: Rules, player: int) -> int:
    """The highest attack that a player could play, or 0. Only for the bot's own hand."""
    if state.face_down[player] != NONE:
        return max(0, rules.attacks[state.face_down[player]])
    best = 0
    for card in state.hands[player]:
        best = max(best, rules.attacks[card])
    return best


def typical_attack(state: State, rules: Rules) -> int:
    return int(TYPICAL_DRAWS * rules.gain_from_draw[0])


def expected_best(state: State, rules: Rules, cards: int) -> float:
    """About how high the best attack is in an unseen hand, which has lost its finest."""
    best = 0.0
    for _ in range(1 + int(CHOICE_OF_CARDS * cards)):
        best += rules.gain_from_draw[min(MAX_VALUE, int(best))]
    return best if cards > 0 else 0.0


def chance_of_lead(state: State, rules: Rules, lead: float) -> float:
    """A rough chance that a lead in totals survives the luck of the cards."""
    return 0.5 + 0.5 * lead / (abs(lead) + 1 + LUCK * rules.gain_from_draw[0])


def offence_chance(state: State, rules: Rules) -> float:
    """How the challenge stands for the offence, as the deciding player sees it."""
    attack = defence = typical_attack(state, rules)
    low = lowest_wins(state, rules)
    if state.long_range:
        attack = max(attack, rules.range_card)
    if state.player == state.active and not low:
        attack = best_attack(state, rules, state.player)
    lead = attack_total(state, rules, state.active, attack)
    lead -= attack_total(state, rules, state.defender, defence)
    return chance_of_lead(state, rules, -lead if low else lead)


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
        below = (below - short) / (1 - short) if below > short else 0.0
        return 1 - below if low else below
    share = 1 - below + compromises if low else below
    draws = 1 + CHOICE_OF_CARDS * len(state.hands[opponent])
    chance = math.exp(draws * math.log(share)) if share > 0 else 0.0
    if uses(state, rules, opponent, Alien.PACIFIST):
        return chance * (1 - compromises)
    meek = min(1.0, MEEKNESS * compromises)
    return meek + (1 - meek) * chance
