"""A handle names one thing in one state, such as a card or a seat, and holds nothing itself.

All that it knows lies in the state's own arrays. So a state is still one flat record, and a paused
rule can hold a handle while the game is copied, undone or redealt.
"""

import collections
from typing import TYPE_CHECKING, Any, TypeVar

from workbench.errors import suggestion

from ..narration import only_talk

H = TypeVar("H", bound="Handle")


class Handle:
    __slots__ = ("_index", "_state")
    _state: Any
    _index: int

    def __init__(self, *arguments: Any, **named: Any) -> None:
        raise TypeError(f"A rule does not make a {type(self).__name__}. It takes one from `state`.")

    def __eq__(self, other: object) -> bool:
        """Also true of the same thing in a copy of the state."""
        return isinstance(other, type(self)) and self._index == other._index

    def __hash__(self) -> int:
        return self._index

    if not TYPE_CHECKING:

        @only_talk
        def __setattr__(self, name, value):
            cls = type(self)
            if not getattr(getattr(cls, name, None), "fset", None):
                settable = [x for x in dir(cls) if getattr(getattr(cls, x), "fset", None)]
                hint = suggestion(name, settable)
                raise AttributeError(f"{cls.__name__} has no field {name} to set. {hint}".strip())
            object.__setattr__(self, name, value)


class Holder(Handle):
    """A player, a square or a figure, which a game subclasses to give it fields."""

    __slots__ = ()

    @property
    def state(self) -> Any:
        return self._state

    @property
    def rules(self) -> Any:
        return rules_of(self._state)


_set_state, _set_index = vars(Handle)["_state"].__set__, vars(Handle)["_index"].__set__


def handle(cls: type[H], state: Any, index: int) -> H:
    """Each is made once for a state, so that `is` tells them apart as `==` does."""
    try:
        made: dict[int, H] = state._handles[cls]
    except AttributeError:
        object.__setattr__(state, "_handles", collections.defaultdict(dict))
        made = state._handles[cls]
    if (found := made.get(index)) is None:
        found = made[index] = object.__new__(cls)
        _set_state(found, state)
        _set_index(found, index)
    return found


def drop_handles(state: Any) -> None:
    """For a state that is laid aside. It and its handles would keep each other alive."""
    getattr(state, "_handles", {}).clear()


def rules_of(state: Any) -> Any:
    """The values in force. Compiled code has only one set of them, so its states hold none."""
    return state._rules


def put_in_force(state: Any, rules: Any) -> None:
    vars(state)["_rules"] = rules
