"""One decision of a learnt bot. It looks only at a redeal, so it cannot peek."""

from typing import Any

from workbench.compiler import fractions, lent
from workbench.kit import NONE, Dice, Pile, Tabletop, copy_into, redeal
from workbench.kit.flow.options import word_code
from workbench.kit.flow.playing import InOrder, advice_of

from .impressions import Impression, forget, named, note
from .looking import decision_key, look
from .network import PLAIN_UNITS, UNITS, add_up, into_odds, list_inputs, product
from .options import MEMORY, see_number, see_parts
from .trying import stock_of, try_out

ABOUT, ALWAYS = word_code("about"), word_code("always")
SHARPNESS = 4.0
"""In play its odds are those of training to this power: nearly always its favourite, but never
quite the same game again and again."""


def learnt_choice(table: Any, mind: Any, state: Any, rules: Any, choices: Pile) -> int:
    table.inputs.clear()
    odds = likings_of(table, mind, state, rules, choices, table.inputs, table.strangers, False)
    into_odds(odds, SHARPNESS)
    return settle_on(mind, state, choices[drawn(mind.dice, odds)])


def drawn(dice: Dice, odds: list[float]) -> int:
    left, place = dice.below(2**30) / 2**30, 0
    while place < len(odds) - 1 and left >= odds[place]:
        left, place = left - odds[place], place + 1
    return place


def settle_on(mind: Any, state: Any, choice: int) -> int:
    """With Steps, a player's own deck may be hidden from them, so it remembers what it chose."""
    if not isinstance(state, Tabletop) and len(mind._chosen) < mind._chosen.capacity:
        mind._chosen.add(named(decision_key(state), choice))
    return choice


def likings_of(
    table: Any, mind: Any, real: Any, rules: Any, choices: Pile, inputs: Pile, strangers: Pile,
    keeps_inputs: bool,
) -> list[float]:  # fmt: skip
    """For each choice. `inputs` gets those of the table, and then those of each choice."""
    state, noted = table.guess, table.noted
    copy_into(state, real)
    redeal(state, rules, state.player, mind.dice)
    at = _see_decision(table, mind, state, rules, choices)
    meant = table.player_meant, table.cell_meant
    of_table, of_choice, likings = fractions(UNITS), fractions(UNITS), []
    _weigh(table, mind, table.seen, inputs, strangers, of_table, 0)
    of_table[0] = 1.0
    # In a card game, trying moves out only teaches greed.
    tries = table.game.board is not None
    before = stock_of(table.game, state, rules, state.player) if tries else []
    for choice in choices:
        forget(noted)
        table.player_meant, table.cell_meant = meant
        at = _see_choice(table, mind, state, rules, choice, at)
        if tries:
            try_out(table, mind.dice, state, rules, choice, before, table.cell_meant != meant[1])
        if not keeps_inputs:
            inputs.clear()
        _weigh(table, mind, noted, inputs, strangers, of_choice, PLAIN_UNITS)
        likings.append(product(of_table, of_choice))
    mind._sketch.clear()
    return likings


def _see_decision(table: Any, mind: Any, state: Any, rules: Any, choices: Pile) -> int:
    """Take in the table and the decision's `about`. Returns where the sketch's options begin."""
    seen = table.seen
    forget(seen)
    look(table, seen, state, rules, state.player)
    note(seen, ALWAYS)
    for chosen in mind._chosen:
        note(seen, named(MEMORY, chosen))
    table.player_meant = table.cell_meant = NONE
    if isinstance(state, Tabletop) and state.step is InOrder:
        advice_of(mind, state, rules, choices)  # A learnt bot gives none, and gets its sketch.
        key = named(decision_key(state), ABOUT)
        return see_parts(table, seen, key, mind._sketch, 0, state, rules)
    return 0


def _see_choice(table: Any, mind: Any, state: Any, rules: Any, choice: int, at: int) -> int:
    key, sketch = decision_key(state), mind._sketch
    if isinstance(state, Tabletop) and state.step is InOrder:
        if at < len(sketch) and sketch[at + 1] == choice:
            return see_parts(table, table.noted, key, sketch, at + 2, state, rules)
    else:
        see_number(table, table.noted, key, state, rules, mind, choice)
    return at


def _weigh(
    table: Any, mind: Any, impression: Impression, inputs: Pile, strangers: Pile,
    units: list[float], plain: int,
) -> None:  # fmt: skip
    start = len(inputs)
    list_inputs(lent(table), mind._net, impression, inputs, strangers)
    add_up(lent(table).weights, inputs, start, units, plain)
