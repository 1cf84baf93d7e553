"""The variant itself: the Expansion Rule, the reserve, establishment, and who may win."""

from workbench.kit import award, plural, say, who

from .names import ALIEN_NAMES, Rule
from .parameters import Rules
from .places import is_moon, planets_of, system_of
from .state import State


def needs_long_range(state: State, place: int) -> bool:
    """The Expansion Rule: abroad, an expanding player attacks only planets that their owner holds.

    Its two exceptions stand alone: the player's own colour, and a high attack set aside.
    """
    owner = system_of(place)
    if state.races[state.active].established or owner == state.active:
        return False
    return is_moon(place) or not state.races[owner].has_base(place)


def gives_long_range(rules: Rules, card: int) -> bool:
    return rules.attacks[card] >= rules.range_card


def has_long_range(state: State, rules: Rules) -> bool:
    return any(gives_long_range(rules, card) for card in state.hands[state.active])


def earn_reserves(state: State, rules: Rules, player: int) -> None:
    """A main player has won, and may bring in reserves once the challenge is resolved."""
    race = state.races[player]
    race.reinforcements = min(race.reserve, rules.reserve_per_win)


def open_to_reserves(state: State, rules: Rules, player: int) -> int:
    """The set of places where a player's reserves may enter."""
    bases = state.races[player].bases
    return bases | (planets_of(player) & rules.galaxy) if rules.reserve_settles_home else bases


def qualifies(state: State, rules: Rules, player: int) -> bool:
    return state.races[player].reserve == 0 and state.home_bases(player) == rules.planets


def establish(state: State, rules: Rules) -> None:
    """Establishment is for good, whatever is lost later."""
    for player in range(state.players):
        if not state.races[player].established and qualifies(state, rules, player):
            state.races[player].established = True
            say(
                Rule.ESTABLISHMENT,
                f"{who(player)} is established, as {ALIEN_NAMES[state.aliens[player]]}.",
            )


def crown_winners(state: State, rules: Rules) -> None:
    for player in range(state.players):
        bases = state.foreign_bases(player)
        if state.races[player].established and bases >= rules.bases_to_win:
            say(Rule.VICTORY, f"{who(player)} wins with {plural(bases, 'foreign base')}.")
            state.win(player)


def foreign_bases(state: State, rules: Rules, player: int) -> int:
    return state.foreign_bases(player)


def wins_needed(rules: Rules, reserve: int) -> int:
    """The fewest wins that empty a reserve."""
    return (reserve + rules.reserve_per_win - 1) // rules.reserve_per_win


def steps_to_establish(state: State, rules: Rules, player: int) -> int:
    race = state.races[player]
    if race.established:
        return 0
    wins, planets = wins_needed(rules, race.reserve), rules.planets - state.home_bases(player)
    steps = award(Rule.RESERVE, wins, f"for the wins that bring in a reserve of {race.reserve}")
    return steps + award(Rule.ESTABLISHMENT, planets, "for home planets without a base")


def steps_to_win(state: State, rules: Rules, player: int) -> int:
    """The wins, home planets and foreign bases that a player still lacks."""
    bases = max(0, rules.bases_to_win - state.foreign_bases(player))
    return steps_to_establish(state, rules, player) + award(
        Rule.VICTORY, bases, f"for foreign bases short of {rules.bases_to_win}"
    )
