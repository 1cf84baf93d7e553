"""The ways of asking, which `Player` and `Tabletop` explain. `form_calls` gives every argument."""

import dataclasses
import itertools
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from ..lists import NONE
from ..narration import ALLOWED
from ..parts.knowledge import Seal
from ..parts.players import Player
from ..parts.telling import listed
from .asking import Options, ask, is_legal, legal
from .options import code_of, words_for
from .rewriting.stops import Stop
from .visits import Visit

T = TypeVar("T")
choose: Any = ask


def may_choose(
    stop: Stop, me: Player, options: Options, texts: Any, unless: Any, click: Any, action: Any,
    about: Any, secret: bool, same_move: bool, must: Any, decline_click: Any, decline_action: Any,
    has_none: bool, *, _visit_: Visit,
) -> Any:  # fmt: skip
    def refusal(me: Player, option: Any) -> Any:
        if option is None:
            return ALLOWED if must is None else must()
        return ALLOWED if unless is None else unless(me, option)

    return ask(
        stop, me, options if has_none else lambda: _or_none(options), texts, refusal,
        click if decline_click is None else (click, lambda _: decline_click()),
        action if decline_action is None else (action, decline_action),
        about, secret, same_move, _visit_=_visit_,
    )  # fmt: skip


def _or_none(options: Options) -> Iterator[Any]:
    yield from options()
    yield None


def choose_if_able(
    stop: Stop, me: Player, options: Options, texts: Any, unless: Any, click: Any, action: Any,
    about: Any, secret: bool, same_move: bool, *, _visit_: Visit,
) -> Any:  # fmt: skip
    if not (_visit_.trail.resuming or any(is_legal(me, x, unless) for x in options())):
        return None
    return ask(
        stop, me, options, texts, unless, click, action, about, secret, same_move, _visit_=_visit_
    )


def agrees(
    stop: Stop, me: Player, texts: Any, unless: Any, click: Any, action: Any, about: Any,
    secret: bool, same_move: bool, *, _visit_: Visit,
) -> Any:  # fmt: skip
    return ask(
        stop, me, lambda: (True, False), texts, unless, click, action, about, secret, same_move,
        _visit_=_visit_,
    )  # fmt: skip


async def choose_some(
    stop: Stop, me: Player, options: Options, texts: Any, unless: Any, click: Any, action: Any,
    about: Any, secret: bool, same_move: bool, least: int, most: int, combined: Any,
) -> list[Any]:  # fmt: skip
    """Whoever has fewer than `least` to choose from takes what there is."""
    chosen: list[Any] = []
    while len(chosen) < most and any(is_legal(me, x, unless) for x in _rest(options, chosen)):
        option = await choose(
            stop, me, lambda: _more_or_done(options, chosen, least),
            lambda: _so_far(texts(), me, chosen),
            lambda me, x: _refusal(me, x, options, chosen, least, most, unless, combined),
            click, action if not chosen else "", about, secret, same_move or len(chosen) > 0,
        )  # fmt: skip
        me._state._chosen = NONE
        if option is None:
            break
        chosen.append(option)
    return chosen


def _rest(options: Options, chosen: list[Any]) -> list[Any]:
    rest = list(options())
    for option in chosen:
        if option in rest:
            rest.remove(option)
    return rest


def _more_or_done(options: Options, chosen: list[Any], least: int) -> Iterator[Any]:
    yield from _rest(options, chosen)
    if len(chosen) >= least:
        yield None


def _refusal(
    me: Player, option: Any, options: Options, chosen: list[Any], least: int, most: int,
    unless: Any, combined: Any,
) -> Any:  # fmt: skip
    """An option is refused too if no set with it would do, so nobody is led to a dead end."""
    if option is not None and unless is not None and (refusal := unless(me, option)):
        return refusal
    if combined is None:
        return ALLOWED
    if option is None:
        return combined(me, chosen)
    begun = [*chosen, option]
    rest = [x for x in _rest(options, begun) if is_legal(me, x, unless)]
    fewest = min(max(0, least - len(begun)), len(rest))
    for size in range(fewest, min(most - len(begun), len(rest)) + 1):
        for more in itertools.combinations(rest, size):
            if not combined(me, [*begun, *more]):
                return ALLOWED
    return combined(me, begun + rest[:fewest])


def _so_far(texts: dict[str, Any], me: Player, chosen: list[Any]) -> dict[str, Any]:
    more = f" So far: {listed(words_for(me, option) for option in chosen)}." * bool(chosen)
    return {**texts, "prompt": lambda: f"{texts['prompt']()}{more}"}


@dataclasses.dataclass(frozen=True)
class Sealed(Generic[T]):
    """A choice that has been made in secret. A player has one at a time."""

    player: Any
    _options: list[T]
    _number: int

    def open(self) -> T:
        """What was chosen. From here on it is no secret."""
        state, seat = self.player._state, self.player._index
        if state._seals_made[seat] != self._number:
            raise ValueError("Open a player's sealed choice before they seal another.")
        state._seals[seat] = Seal.NOTHING
        return self._options[int(state._sealed[seat]) % len(self._options)]


async def choose_sealed(
    stop: Stop, me: Player, options: Options, texts: Any, unless: Any, click: Any, action: Any,
    about: Any, secret: bool, same_move: bool,
) -> Sealed[Any]:  # fmt: skip
    option = await choose(stop, me, options, texts, unless, click, action, about, True, same_move)
    offered = legal(me, options(), unless)
    _seal(me, offered.index(option))
    return Sealed(me, offered, me._state._seals_made[me._index])


async def everyone_chooses(
    stop: Stop, state: Any, options: Any, among: Options, texts: Any, unless: Any, click: Any,
    action: Any, about: Any, secret: bool, same_move: bool,
) -> dict[Any, Any]:  # fmt: skip
    """Nothing happens until the last has chosen. Whoever has no legal option is left out."""
    players = [
        me
        for me in (state.seats.still_in if among() is None else among())
        if any(is_legal(me, option, unless) for option in options(me))
    ]
    for me in players:
        option = await choose(
            stop, me, lambda: options(me), texts, unless, click, action, about, True,  # noqa: B023
            same_move or me != players[0],
        )  # fmt: skip
        _seal(me, code_of(me, option))
    return {me: _unsealed(me, list(options(me)), unless) for me in players}


def _seal(me: Player, number: int) -> None:
    me._state._seals[me._index], me._state._sealed[me._index] = Seal.CHOICE, number
    me._state._seals_made[me._index] += 1


def _unsealed(me: Player, options: list[Any], unless: Any) -> Any:
    """A pick that a tweak has taken away since is made as a guess is."""
    state, seat = me._state, me._index
    seal, number = state._seals[seat], state._sealed[seat]
    state._seals[seat], state._sealed[seat] = Seal.NOTHING, 0
    for option in options:
        if seal == Seal.CHOICE and code_of(me, option) == number and is_legal(me, option, unless):
            return option
    offered = legal(me, options, unless)
    return offered[number % len(offered)]
