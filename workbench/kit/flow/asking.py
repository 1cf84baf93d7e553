"""One decision: posing it, and what each errand does there."""

from collections.abc import Callable, Iterable
from typing import Any

from ..bots import best_of
from ..lists import NONE, Pile
from ..narration import only_talk
from ..parts.knowledge import MOST_CARDS
from ..parts.players import Player
from .options import card_in, code_of, names_a_secret
from .questions import action_for, cell_for, describe
from .rewriting.stops import Stop
from .visits import Errand, Visit, nothing

Options = Callable[[], Iterable[Any]]


def ask(
    stop: Stop,
    me: Player,
    options: Options,
    texts: Any,
    unless: Any,
    click: Any,
    action: Any,
    about: Any,
    secret: bool,
    same_move: bool,
    *,
    _visit_: Visit,
) -> Any:
    visit, trail = _visit_, _visit_.trail
    if not trail.resuming:
        _require_a_player(me, stop, visit)
        pose(me, stop.name, same_move)
    elif visit.errand == Errand.PLAY:
        trail.resuming = False
        for option in options():
            if code_of(me, option) == visit.choice and is_legal(me, option, unless):
                note_choice(me, option, secret)
                return option
        raise ValueError(f"That is no legal choice at {stop.where}.")
    elif visit.errand == Errand.LIST:
        for option in options():
            if is_legal(me, option, unless):
                add_once(visit.choices, code_of(me, option))
    elif visit.errand == Errand.INSPECT:
        for option in options():
            if code_of(me, option) == visit.choice:
                trail.square = cell_for(option, click)
                trail.action = action_for(option, action)
                break
    elif visit.errand == Errand.ADVISE:
        consult(visit, visit.bot, stop, me, options, about)
    else:
        describe(visit, stop, me, options, texts, unless, click, action, about)
    trail.paused = True
    return nothing()


@only_talk
def _require_a_player(me: Any, stop: Stop, visit: Visit) -> None:
    if not isinstance(me, Player):
        raise TypeError(f"Only a player is asked, and {me!r} is none. Take one from `state.seats`.")
    visit.luggage.question = stop


def pose(me: Player, name: str, same_move: bool) -> None:
    state = me._state
    if not state.over:
        state.moves += not same_move or state.moves == 0
        state.player, state.asked = me._index, name


def note_choice(me: Player, option: Any, secret: bool) -> None:
    card = card_in(option)
    me._state._secret = secret or names_a_secret(me, option)
    me._state._chosen = NONE if secret or card == MOST_CARDS else card


def is_legal(me: Player, option: Any, unless: Any) -> bool:
    return unless is None or not unless(me, option)


def legal(me: Player, options: Iterable[Any], unless: Any) -> list[Any]:
    """One option for each legal choice."""
    found, codes = [], []
    for option in options:
        if is_legal(me, option, unless) and (code := code_of(me, option)) not in codes:
            found.append(option)
            codes.append(code)
    return found


def add_once(choices: Pile, code: int) -> None:
    if code not in choices:
        choices.add(code)


def consult(visit: Visit, bot: Any, stop: Stop, me: Player, options: Options, about: Any) -> None:
    """The bot's method for this decision, if it has one."""
    if hasattr(bot, stop.chooser):
        best = getattr(bot, stop.chooser)(me, _offered(me, options(), visit.choices), *about())
    elif hasattr(bot, stop.rater):
        best = best_of(
            bot.dice,
            _offered(me, options(), visit.choices),
            lambda option: getattr(bot, stop.rater)(me, option, *about()),
        )
    else:
        return
    visit.trail.advice, visit.trail.advised = code_of(me, best), True


def _offered(me: Player, options: Iterable[Any], choices: Pile) -> list[Any]:
    """One option for each choice, without asking the rules again which are legal."""
    every, found, place = list(options), [], 0
    for choice in choices:
        # They mostly come in the same order, so the search goes on from the last one found.
        for _ in every:
            option, place = every[place], place + 1 if place + 1 < len(every) else 0
            if code_of(me, option) == choice:
                found.append(option)
                break
    return found
