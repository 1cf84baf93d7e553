"""The variant itself: the Expansion Rule, the reserve, establishment, and who may win."""

from workbench.kit import *

from .names import Rule
from .parameters import Rules
from .state import Place, Race, State, gives_long_range


def needs_long_range(me: Race, place: Place) -> bool:
    """The Expansion Rule: abroad, an expanding player attacks only planets that their owner holds.

    Its two exceptions stand alone: the player's own colour, and a high attack set aside.
    """
    if me.established or place.owner == me:
        return False
    return place.is_moon or not place.owner.has_base(place)


def has_long_range(me: Race) -> bool:
    return any(gives_long_range(me.rules, card) for card in me.hand)


def earn_reserves(me: Race) -> None:
    """A main player has won, and may bring in reserves once the challenge is resolved."""
    me.reinforcements = min(me.reserve, me.rules.reserve_per_win)


def qualifies(me: Race) -> bool:
    return me.reserve == 0 and me.home_bases == me.rules.planets


def establish(state: State) -> None:
    """Establishment is for good, whatever is lost later."""
    for player in state.seats:
        if not player.established and qualifies(player):
            player.established = True
            say(Rule.ESTABLISHMENT, f"{player} is established, as {player.alien}.")


def crown_winners(state: State, rules: Rules) -> None:
    for player in state.seats:
        if player.established and player.foreign_bases >= rules.bases_to_win:
            say(Rule.VICTORY, f"{player} wins with {plural(player.foreign_bases, 'foreign base')}.")
            state.win(player)
    if not state.over and state.challenges >= rules.challenge_limit:
        say(Rule.VICTORY, f"Nobody has won after {plural(state.challenges, 'challenge')}.")
        state.stop_unfinished()


def wins_needed(rules: Rules, reserve: int) -> int:
    """The fewest wins that empty a reserve."""
    return (reserve + rules.reserve_per_win - 1) // rules.reserve_per_win


def steps_to_establish(me: Race) -> int:
    if me.established:
        return 0
    wins, planets = wins_needed(me.rules, me.reserve), me.rules.planets - me.home_bases
    steps = award(Rule.RESERVE, wins, f"for the wins that bring in a reserve of {me.reserve}")
    return steps + award(Rule.ESTABLISHMENT, planets, "for home planets without a base")


def steps_to_win(state: State, rules: Rules, me: Race) -> int:
    """The wins, home planets and foreign bases that a player still lacks."""
    steps, bases = steps_to_establish(me), max(0, rules.bases_to_win - me.foreign_bases)
    return steps + award(Rule.VICTORY, bases, f"for foreign bases short of {rules.bases_to_win}")
