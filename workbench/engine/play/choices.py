"""The choices of one decision, by name, with the reason for each that is refused."""

import collections
from collections.abc import Iterator
from typing import Any, Self

from workbench.errors import IllegalChoiceError, suggestion
from workbench.gamecode.guard import guarded
from workbench.kit import NONE, GameState, Refusal
from workbench.kit.flow.playing import InOrder
from workbench.kit.flow.questions import Offer
from workbench.kit.narration import with_names
from workbench.kit.records import clone

from ..checks.soundness import untouched_question


class Choice(str):
    """One option. It is a text, its `name`, with players called "Player 1" and so on.

    `label` and `detail` keep their `who` marks, for showing with the players' own names.
    """

    value: int
    label: str
    detail: str
    square: int
    card: str
    action: str
    refusal: Refusal
    passes = False
    """Whether it declines a choice that the rules leave optional."""

    def __new__(cls, label: str) -> Self:
        choice = super().__new__(cls, with_names(label))
        choice.label = label
        return choice

    @property
    def name(self) -> str:
        return str(self)

    @property
    def card_keys(self) -> set[str]:
        """Of the cards on the table that play it."""
        return {self.card, self.label} - {""}


def options(state: GameState, rules: Any) -> tuple[Choice, ...]:
    """All that the player might try, legal or not. No two legal choices share a name."""
    if state.over:
        return ()
    made: list[Choice] = []
    seen: collections.Counter[str] = collections.Counter()
    in_order = state.step is InOrder
    for offer in untouched_question(state).offers if in_order else _of_step(state, rules):
        label = offer.label
        if not offer.refusal:
            seen[label] += 1
            label = label if seen[label] == 1 else f"{label} ({seen[label]})"
        made.append(choice_of(offer, label))
    return tuple(made)


def choice_of(offer: Offer, label: str) -> Choice:
    vars(choice := Choice(label)).update(vars(offer), label=label)
    return choice


def legal_under(state: GameState, rules: Any) -> dict[int, Choice]:
    """By their values, the choices that a position would allow if other rules were in force."""
    other = clone(state)
    with guarded():
        other.refresh(rules)
        return {choice.value: choice for choice in options(other, rules) if not choice.refusal}


def _of_step(state: GameState, rules: Any) -> Iterator[Offer]:
    step = state.step()
    for value in step.options(state, rules):
        refusal = step.refusal(state, rules, value)
        yield Offer(
            int(value),
            step.label(state, rules, value),
            "" if refusal else step.detail(state, rules, value),
            step.card(state, rules, value),
            int(step.square(state, rules, value)),
            "" if refusal else step.action(state, rules, value),
            refusal,
        )


def by_name(offered: tuple[Choice, ...], name: str, names: list[str]) -> Choice:
    """The legal choice of this name. Anything else is refused with its reason."""
    legal_first = sorted(offered, key=lambda choice: bool(choice.refusal))
    loosely = name.strip().casefold()
    matches = [choice for choice in legal_first if choice == name] or [
        choice
        for choice in legal_first
        if loosely in (choice.casefold(), with_names(choice.label, names).casefold())
    ]
    if not matches:
        legal = [choice for choice in offered if not choice.refusal]
        raise IllegalChoiceError(f'"{name}" is not a choice now. {suggestion(name, legal)}')
    return allowed(matches[0], names)


def allowed(choice: Choice, names: list[str]) -> Choice:
    if choice.refusal:
        label, why = (with_names(text, names) for text in (choice.label, choice.refusal.text))
        error = IllegalChoiceError(f"{label} is not allowed. {why}", choice.refusal.rule)
        raise error.worded(f"“{label}” is not allowed. {why}")
    return choice


def pointed_at(offered: tuple[Choice, ...], square: int = NONE, card: str = "") -> list[Choice]:
    """The legal choices on a square or a card, or else the refused ones."""
    there = [c for c in offered if (card in c.card_keys if card else c.square == square != NONE)]
    return [choice for choice in there if not choice.refusal] or there
