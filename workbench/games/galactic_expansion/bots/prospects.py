"""How the search bot judges a position in which it stops looking ahead.

The weights are hundredths of the log-odds of winning, rounded from a regression of who won on the
positions in heuristic bots' games of three and of five players.
"""

from ..rules.expansion import has_long_range, wins_needed
from ..rules.parameters import Rules
from ..rules.powers import has_power
from ..rules.state import Race, State
from .judging import steps_after, strength

DECISIVE_LEAD = 110
ESTABLISHED, POWER = 140, 45
FOREIGN_BASE, EARLY_BASE = 22, 2
MISSING_HOME_BASE, MISSING_WIN = 50, 24
LUCRE, EARLY_LUCRE = 16, 34
LOST_TOKEN, LONG_RANGE = 12, 25
HIGH_POINT = 4  # For each point by which an attack in hand beats the deck's average.
NEARNESS = 100  # Divided by the steps to victory, of which the last matter most.


def prospects(state: State, rules: Rules, me: Race) -> int:
    bases, lucre = min(me.foreign_bases, rules.bases_to_win), me.lucre * rules.lucre_adds
    if me.established:
        worth = ESTABLISHED + FOREIGN_BASE * bases + LUCRE * lucre + POWER * has_power(me)
    else:
        worth = EARLY_BASE * bases + EARLY_LUCRE * lucre + LONG_RANGE * has_long_range(me)
        worth -= MISSING_HOME_BASE * (rules.planets - me.home_bases)
        worth -= MISSING_WIN * wins_needed(rules, me.reserve)
    average = int(rules.gain_from_draw[0])
    worth += HIGH_POINT * sum(max(0, strength(card) - average) for card in me.hand)
    worth += NEARNESS // max(1, steps_after(me, None, False))
    return worth - LOST_TOKEN * (me.warp + me.gone)
