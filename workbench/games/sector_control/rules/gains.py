"""Gaining cards and VP, and losing colonies."""

from workbench.kit import *

from .names import Rule, colonies
from .state import Civilization, Sector, State


def draw(me: Civilization, count: int) -> None:
    """If the deck and the discards both run out, the player draws what there is."""
    note_reshuffle(me.state, count)
    drawn = me.state.deck.deal(me.hand, count, quietly=True)
    say(Rule.DRAW, f"{me} draws {listed(drawn)}.")


def note_reshuffle(state: State, cards_needed: int) -> None:
    if cards_needed > len(state.deck) and state.discards:
        say(Rule.RESHUFFLE, f"{plural(len(state.discards), 'discard')} become the new deck.")


def discard_hand(me: Civilization) -> None:
    me.hand.sort()
    me.hand.move_all_to(me.state.discards)


def gain_vp(me: Civilization, vp: int) -> None:
    me.vp += vp
    if me.vp >= me.rules.vp_goal and me.rules.finish == "immediate":
        say(Rule.VICTORY, f"{me} has {me.vp} VP, and wins.")
        me.state.win(me)


def lose_colonies(rule: Rule, me: Civilization, sector: Sector, count: int, how: str = "") -> None:
    sector.colonies[me] -= count
    say(rule, f"{me} loses {colonies(count)} at {sector}{how}.")
    if not me.sectors and me.rules.wipeout == "stay":
        say(Rule.WIPEOUT, f"{me} has no colony left, and plays on with cards alone.")
    elif not me.sectors:
        say(Rule.WIPEOUT, f"{me} has no colony left, and is out.")
        me.out = True
        discard_hand(me)
        if len(me.state.seats.still_in) == 1:
            say(Rule.VICTORY, f"{me.state.current} is the last survivor, and wins.")
            me.state.win(me.state.current)
