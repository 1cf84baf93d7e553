"""The driver's hold on the tally of rules and cards. The compiler has its own form of each."""

from .narration import current_tally


def count_rules(on: bool) -> None:
    """Count only real moves, and not those that a bot imagines."""
    if tally := current_tally.get():
        tally.on = on


def narrate(on: bool) -> None:
    """Mark a real move, which a stepped game would narrate."""
    if tally := current_tally.get():
        tally.real = on


def take_rule_count(rule: str) -> int:
    """How often a rule has applied since it was last asked for."""
    tally = current_tally.get()
    return tally.counts.pop(str(rule), 0) if tally else 0


def take_card_count(row: int) -> int:
    tally = current_tally.get()
    return tally.counts.pop(row, 0) if tally else 0
