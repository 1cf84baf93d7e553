"""A step is one kind of decision, with its options, its refusals and its effect side by side."""

import inspect
from collections.abc import Iterable
from typing import Any, ClassVar

from .lists import NONE, Pile
from .narration import ALLOWED, Refusal


class Step:
    """Subclass this for each decision. A choice is a whole number that means what the step likes.

    `options`, `refusal`, `apply`, `square` and `action` are compiled. The rest only run when
    stepping, and may use any Python. Only `apply` changes the state.
    """

    secret: ClassVar[bool] = False
    """Whether other players must not learn which choice was made."""

    def options(self, state: Any, rules: Any) -> Iterable[int]:
        """The choices that a player might try, each once. Return them, or yield them."""
        raise NotImplementedError(f"{type(self).__name__} has no options method.")

    def refusal(self, state: Any, rules: Any, choice: Any, /) -> Refusal:
        """Why an option is illegal now, or `ALLOWED`."""
        return ALLOWED

    def apply(self, state: Any, rules: Any, choice: Any, /) -> None:
        """Carry out a legal choice, then say who decides next, or end the game."""
        raise NotImplementedError(f"{type(self).__name__} has no apply method.")

    def is_secret(self, state: Any, rules: Any, choice: Any, /) -> bool:
        """Override this if only some of the step's choices are `secret`."""
        return self.secret

    def square(self, state: Any, rules: Any, choice: Any, /) -> int:
        """The cell of the board that a person clicks for this choice, or NONE."""
        return NONE

    def action(self, state: Any, rules: Any, choice: Any, /) -> str:
        """Which of the game's `actions` this choice begins, if any."""
        return ""

    def card(self, state: Any, rules: Any, choice: Any, /) -> str:
        """The `key` of the card that a person clicks for this choice, if any."""
        return ""

    def label(self, state: Any, rules: Any, choice: Any, /) -> str:
        """The choice's name. Saved games hold it, so leave out numbers that a tweak may change."""
        return str(choice)

    def detail(self, state: Any, rules: Any, choice: Any, /) -> str:
        """A remark to show beside the name, such as a card's present value."""
        return ""

    def prompt(self, state: Any, rules: Any) -> str:
        """The question put to the player: by default, the first line of the docstring."""
        return inspect.cleandoc(type(self).__doc__ or "Choose.").splitlines()[0]

    def list_legal(self, state: Any, rules: Any, choices: Pile) -> None:
        for choice in self.options(state, rules):
            if not self.refusal(state, rules, choice):
                choices.add(choice)


def legal_choices(state: Any, rules: Any, choices: Pile) -> None:
    """Fill a pile with the choices that are legal now."""
    choices.clear()
    list_legal(state, rules, choices)


# The compiler turns each function below into a switch over the game's steps.


def list_legal(state: Any, rules: Any, choices: Pile) -> None:
    state.step().list_legal(state, rules, choices)


def play(state: Any, rules: Any, choice: int) -> None:
    """Carry out a legal choice. Bots call it on a copy of the state, to look ahead."""
    state.step().apply(state, rules, choice)


def square_of(state: Any, rules: Any, choice: int) -> int:
    return int(state.step().square(state, rules, choice))


def action_of(state: Any, rules: Any, choice: int) -> str:
    action: str = state.step().action(state, rules, choice)
    return action
