"""Asking a game's own bot what it would choose, and what it would choose failing that."""

from typing import Any

from workbench.errors import RuleError
from workbench.kit import Pile, copy_into, legal_choices, redeal
from workbench.kit.flow.playing import advice_of, no_legal_choice
from workbench.kit.flow.sketches import is_learnt

from .learnt.choosing import learnt_choice
from .table import Table


def open_choices(state: Any, rules: Any, choices: Pile) -> None:
    """The legal choices, of which there must be one."""
    legal_choices(state, rules, choices)
    if len(choices) == 0:
        raise RuleError(no_legal_choice(state))


def advice(table: Table, mind: Any, state: Any, rules: Any, choices: Pile) -> int:
    """A bot's choice. Unless it is honest, it gets a guess in place of the state."""
    if hasattr(mind, "_net") and is_learnt(mind):
        return learnt_choice(table, mind, state, rules, choices)
    if not mind.honest:
        copy_into(table.guess, state)
        redeal(table.guess, rules, state.player, mind.dice)
        state = table.guess
    return advice_of(mind, state, rules, choices)


def can_answer_at_once(mind: Any) -> bool:
    """Whether the rules may put a decision straight to the bot's own method."""
    return bool(mind.honest) and not is_learnt(mind)


def take_best(table: Table, mind: Any, state: Any, rules: Any, choices: Pile) -> int:
    """Remove and return the choice that a bot likes best of those left, without its remembering.

    A bot may insist on a choice that has gone. Then any other is as good as the next.
    """
    choice = choices[0]
    if len(choices) > 1:
        copy_into(table.adviser, mind)
        choice = advice(table, table.adviser, state, rules, choices)
        if choice not in choices:
            choice = choices[mind.dice.below(len(choices))]
    choices.remove(choice)
    return choice
