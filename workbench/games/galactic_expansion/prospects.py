"""How the search bot judges a position in which it stops looking ahead.

The weights are hundredths of the log-odds of winning, rounded from a regression of who won on the
positions in heuristic bots' games of three and of five players.
"""

from workbench.kit import NONE

from .expansion import gives_long_range, wins_needed
from .judging import steps_after
from .parameters import Rules
from .state import State

DECISIVE_LEAD = 110
ESTABLISHED, POWER = 140, 45
FOREIGN_BASE, EARLY_BASE = 22, 2
MISSING_HOME_BASE, MISSING_WIN = 50, 24
LUCRE, EARLY_LUCRE = 16, 34
LOST_TOKEN = 12
LONG_RANGE = 25
HIGH_POINT = 4
"""For each point by which an attack in hand beats the deck's average."""
NEARNESS = 100
"""Divided by the steps to victory, of which the last matter most."""


def prospects(state: State, rules: Rules, player: int) -> int:
    race, hand = state.races[player], state.hands[player]
    bases, home = min(state.foreign_bases(player), rules.bases_to_win), state.home_bases(player)
    lucre = race.lucre * rules.lucre_adds
    if race.established:
        worth = ESTABLISHED + FOREIGN_BASE * bases + LUCRE * lucre
        worth += POWER * (home >= rules.power_bases)
    else:
        worth = EARLY_BASE * bases + EARLY_LUCRE * lucre
        worth += LONG_RANGE * any(gives_long_range(rules, card) for card in hand)
        worth -= MISSING_HOME_BASE * (rules.planets - home)
        worth -= MISSING_WIN * wins_needed(rules, race.reserve)
    average = int(rules.gain_from_draw[0])
    worth += HIGH_POINT * sum(max(0, rules.attacks[card] - average) for card in hand)
    worth += NEARNESS // max(1, steps_after(state, rules, player, NONE, False))
    return worth - LOST_TOKEN * (race.warp + race.gone)
