"""What things are worth to a bot, in foreign bases, and its chances. It reads nothing hidden.

The weights were fitted by self-play at three to six players, with and without the variant.
"""

import math

from workbench.kit import PlayingCard

from ..rules.expansion import steps_to_establish
from ..rules.names import Alien, Moon
from ..rules.parameters import MAX_VALUE, Rules
from ..rules.powers import attack_total, lowest_wins, uses
from ..rules.state import Place, Race, State, moon_is_seen

VICTORY = 8.0
FOREIGN_BASE = 1.0
EARLY_BASE = 0.37  # To an expanding player, whose tokens are scarce and who cannot win yet.
SURPLUS_BASE = 0.13  # A foreign base beyond the goal.
HOME_BASE = 2.1  # To an expanding player, who needs them all and rarely gets one back.
ESTABLISHMENT = 5.0
POWER_BASE = 0.67  # A home base that keeps a power on.
SPARE_HOME_BASE = 0.2
MOON, TOKEN, CARD = 0.03, 0.09, 0.13
RESERVE_WIN = 0.51
GARRISON, OUTPOST = 0.11, 0.028  # Extra tokens at home, which is where attacks come, and abroad.

CHOICE_OF_CARDS = 0.26  # An opponent plays like the best of one card plus this share of their hand.
TYPICAL_DRAWS = 1.3  # A card played to win is about this many times the deck's average.
LUCK = 0.54  # The lead that wins three times in four, as a share of the deck's average.
MEEKNESS = 0.62  # How often a compromise is played, against how often one is drawn.
USUAL_TOKENS = 2  # How many a main player stakes.
ALLIED_TOKENS = 1.0  # How many more each bystander sends to the defence than to the offence.


def base_worth(me: Race, place: Place) -> float:
    """What having a base here is worth, whether or not the player has one now."""
    if place.is_moon:
        return MOON
    if place.owner != me:
        if me.foreign_bases - me.has_base(place) >= me.rules.bases_to_win:
            return SURPLUS_BASE
        return FOREIGN_BASE if me.established else EARLY_BASE
    if not me.established:
        return HOME_BASE
    others = me.home_bases - me.has_base(place)
    return POWER_BASE if others < me.rules.power_bases else SPARE_HOME_BASE


def adds_planet(me: Race, place: Place | None, at_home: bool) -> bool:
    if place is None or place.is_moon or me.has_base(place):
        return False
    return (place.owner == me) == at_home


def growth_after(me: Race, place: Place | None, as_winner: bool) -> int:
    """How far from establishment a player would be after landing on a place, or on none."""
    if me.established:
        return 0
    return steps_to_establish(me) - adds_planet(me, place, True) - (as_winner and me.reserve > 0)


def steps_after(me: Race, place: Place | None, as_winner: bool) -> int:
    """Likewise, how far from victory."""
    foreign = me.foreign_bases + adds_planet(me, place, False)
    return growth_after(me, place, as_winner) + max(0, me.rules.bases_to_win - foreign)


def prize(me: Race, place: Place | None, as_winner: bool) -> float:
    """What a player gains by landing on a place, or on none, perhaps as the winning main player."""
    if steps_after(me, place, as_winner) == 0:
        return VICTORY
    worth = RESERVE_WIN if as_winner and me.reserve > 0 else 0.0
    if place and not me.has_base(place):
        worth += base_worth(me, place)
    if not me.established and growth_after(me, place, as_winner) == 0:
        worth += ESTABLISHMENT
    return worth


def deal_prize(me: Race) -> float:
    """The most that a main player could get from a deal."""
    on_offer = [place for place in me.opponent.bases if not place.is_moon]
    return max(prize(me, place, me.rules.deal_is_win) for place in [None, *on_offer])


def token_worth(me: Race, place: Place, nth: int) -> float:
    """What the `nth` token on a place is worth there: the first is the base itself."""
    if nth == 1:
        return base_worth(me, place)
    return 0.0 if place.is_moon else (GARRISON if place.owner == me else OUTPOST) / nth


def spare_tokens(me: Race) -> int:
    """Those that a player can send without giving up a base."""
    return sum(base.tokens[me] - 1 for base in me.bases) + len(me.cone)


def moon_worth(me: Race, place: Place) -> float:
    """What landing on a moon brings. One that the player has not seen is any of the mix."""
    if not place.is_moon:
        return 0.0
    if moon_is_seen(me.state, me.seat, place.cell):
        return visit_worth(me, place.moon)
    mix = me.rules.moon_supply
    return sum(visit_worth(me, Moon(moon)) for moon in mix) / max(1, len(mix))


def visit_worth(me: Race, moon: Moon) -> float:
    match moon:
        case Moon.ARCHIVE:
            return CARD * me.rules.archive_cards
        case Moon.RESCUE:
            return TOKEN * me.warp
        case Moon.TRAP:
            return -TOKEN - MOON
    return 0.0


def ends_game(state: State) -> bool:
    """Whether the offence, or an ally that it has so far, wins the game by this challenge."""
    return any(
        player.side == "offence" and steps_after(player, state.target, player == state.current) == 0
        for player in state.seats
    )


def strength(card: PlayingCard) -> int:
    return card.value if card.is_attack else -1


def best_attack(me: Race) -> int:
    """The highest attack that the bot itself could play, or 0."""
    return max([0, *(strength(card) for card in me.face_down or me.hand)])


def typical_attack(rules: Rules) -> int:
    return int(TYPICAL_DRAWS * rules.gain_from_draw[0])


def expected_best(rules: Rules, cards: int) -> float:
    """About how high the best attack is in an unseen hand, which has lost its finest."""
    best = 0.0
    for _ in range(1 + int(CHOICE_OF_CARDS * cards)):
        best += rules.gain_from_draw[min(MAX_VALUE, int(best))]
    return best if cards > 0 else 0.0


def chance_of_lead(rules: Rules, lead: float) -> float:
    """A rough chance that a lead in totals survives the luck of the cards."""
    return 0.5 + 0.5 * lead / (abs(lead) + 1 + LUCK * rules.gain_from_draw[0])


def attack_worth(me: Race, worth: float, defence: float, allied: bool) -> float:
    """What it is worth to challenge for a prize, against so much besides the card and allies."""
    rules = me.rules
    lead = best_attack(me) + max(1, min(rules.cone_limit, spare_tokens(me)))
    against = typical_attack(rules) + defence + ALLIED_TOKENS * (me.state.players - 2) * allied
    chance = chance_of_lead(rules, lead - against)
    return chance * worth - (1 - chance) * TOKEN * USUAL_TOKENS


def unknown_challenge(me: Race, bonus: float) -> float:
    """What a challenge against a colour yet to be flipped is worth, if a win brings a bonus too."""
    abroad = [place for place in me.state.board if adds_planet(me, place, False)]
    worth = prize(me, abroad[0] if abroad else None, True)
    return attack_worth(me, worth + bonus, USUAL_TOKENS, True)


def offence_chance(me: Race) -> float:
    """How the challenge stands for the offence, as this player sees it."""
    state, low = me.state, lowest_wins(me.state)
    attack = defence = typical_attack(me.rules)
    if state.long_range:
        attack = max(attack, me.rules.range_card)
    if me == state.current and not low:
        attack = best_attack(me)
    lead = attack_total(state.current, attack) - attack_total(state.current.opponent, defence)
    return chance_of_lead(me.rules, -lead if low else lead)


def chance_with(me: Race, value: int) -> float:
    """The chance that a main player's attack wins, from the mix of the deck."""
    rules, opponent, low = me.rules, me.opponent, lowest_wins(me.state)
    floor = attack_total(opponent, 0)
    step = attack_total(opponent, 1) - floor
    total, tie = attack_total(me, value), int(me.side == "defence")
    compromises = rules.share_below[0]
    if step == 0:
        beats_attacks = total < floor + tie if low else total + tie > floor
        return 1.0 if beats_attacks else compromises
    # The opponent's card must be below this value or, where the lowest wins, at least this value.
    edge = (total - floor - tie) // step + 1 if low else -((floor - total - tie) // step)
    below = rules.share_below[max(0, min(MAX_VALUE + 1, edge))]
    if me.state.long_range and me.side == "defence":
        short = rules.share_below[rules.range_card]
        below = (below - short) / (1 - short) if below > short else 0.0
        return 1 - below if low else below
    share = 1 - below + compromises if low else below
    draws = 1 + CHOICE_OF_CARDS * len(opponent.hand)
    chance = math.exp(draws * math.log(share)) if share > 0 else 0.0
    if uses(opponent, Alien.PACIFIST):
        return chance * (1 - compromises)
    meek = min(1.0, MEEKNESS * compromises)
    return meek + (1 - meek) * chance
