"""One decision of a learnt bot. It looks only at a redeal, so it cannot use what its seat may not."""

from typing import Any

from workbench.compiler import fractions, lent
from workbench.kit import NONE, Dice, Pile, Tabletop, copy_into, play, redeal
from workbench.kit.flow.options import word_code
from workbench.kit.flow.playing import InOrder, advice_of

from .impressions import forget, named, note, take_away
from .looking import decision_key, look, take_stock
from .network import PLAIN_UNITS, UNITS, add_up, into_odds, list_inputs, product
from .options import MEMORY, see_number, see_parts

ABOUT, ALWAYS = word_code("about"), word_code("always")
SHARPNESS = 4.0
"""In play its odds are those of training to this power: nearly always its favourite, but never
quite the same game again and again."""
MOST_TRIED = 40
"""With more choices than this, it judges each by its looks alone."""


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
    net, state, me, sketch = lent(table), table.guess, real.player, mind._sketch
    copy_into(state, real)
    redeal(state, rules, me, mind.dice)
    key, seen, noted, at = decision_key(state), table.seen, table.noted, 0
    table.player_meant = table.cell_meant = NONE
    forget(seen)
    look(table, seen, state, rules, me)
    note(seen, ALWAYS)
    for chosen in mind._chosen:
        note(seen, named(MEMORY, chosen))
    if isinstance(state, Tabletop) and state.step is InOrder:
        advice_of(mind, state, rules, choices)
        forget(noted)
        at = see_parts(table, noted, named(key, ABOUT), sketch, 0, state, rules)
        for slot in noted.used:
            note(seen, noted.keys[slot], noted.totals[slot])
    forget(table.before)
    if tries := len(choices) <= table.most_tried:
        take_stock(table, table.before, state, rules, me)

    of_table, of_choice, likings, start = fractions(UNITS), fractions(UNITS), [], len(inputs)
    list_inputs(net, mind._net, seen, inputs, strangers)
    add_up(net.weights, inputs, start, of_table, 0)
    of_table[0] = 1.0
    meant = table.player_meant, table.cell_meant
    for choice in choices:
        table.player_meant, table.cell_meant = meant
        forget(noted)
        if isinstance(state, Tabletop) and state.step is InOrder:
            if at < len(sketch) and sketch[at + 1] == choice:
                at = see_parts(table, noted, key, sketch, at + 2, state, rules)
        else:
            see_number(table, noted, key, state, rules, mind, choice)
        if tries:
            copy_into(table.trial, state)
            play(table.trial, rules, choice)
            take_stock(table, noted, table.trial, rules, me)
            take_away(noted, table.before)
        if not keeps_inputs:
            inputs.clear()
        start = len(inputs)
        list_inputs(net, mind._net, noted, inputs, strangers)
        add_up(net.weights, inputs, start, of_choice, PLAIN_UNITS)
        likings.append(product(of_table, of_choice))
    sketch.clear()
    return likings
