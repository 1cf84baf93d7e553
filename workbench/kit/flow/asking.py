"""One decision: posing it, and what each errand does there."""

from collections.abc import Callable, Iterable
from typing import Any

from ..bots import best_of
from ..lists import NONE, Pile, scratch
from ..narration import only_talk
from ..parts.knowledge import MOST_CARDS
from ..parts.players import Player
from ..rule_counts import count_rules, narrate
from .options import card_in, code_of, names_a_secret
from .questions import action_for, cell_for, describe
from .rewriting.stops import Stop
from .sketches import draw_up, is_learnt
from .visits import Errand, Visit, nothing

Options = Callable[[], Iterable[Any]]
_SIEVE = 16
"""Words, of 32 bits each."""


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
    elif visit.errand == Errand.DESCRIBE:
        describe(visit, stop, me, options, texts, unless, click, action, about)
    else:
        offered = _gathered(visit, me, options(), unless)
        if (place := _taken(visit, stop, me, offered, about)) != NONE:
            option = offered[place]
            if visit.errand == Errand.INSPECT or trail.detailed:
                trail.square, trail.action = cell_for(option, click), action_for(option, action)
            if trail.traced:
                trail.choice = visit.choices[place]
            if visit.errand != Errand.INSPECT:
                _go_on(visit, me, option, secret)
                return option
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


def _gathered(visit: Visit, me: Player, options: Iterable[Any], unless: Any) -> list[Any]:
    """The options that the errand concerns. If it lists them, `visit.choices` gets their codes."""
    errand, found, sieve = visit.errand, [], scratch(_SIEVE)
    for option in options:
        if errand == Errand.ADVISE:
            found.append(option)
        elif errand in (Errand.PLAY, Errand.INSPECT):
            if code_of(me, option) == visit.choice and is_legal(me, option, unless):
                return [option]
        elif is_legal(me, option, unless) and _is_new(visit.choices, sieve, code_of(me, option)):
            found.append(option)
    return found


def _is_new(choices: Pile, sieve: list[int], code: int) -> bool:
    """Add a code, unless it is there. The sieve has a bit for each, which spares most searches."""
    word, bit = code >> 3 & _SIEVE - 1, 1 << (code >> 7 & 31)
    if sieve[word] & bit and code in choices:
        return False
    sieve[word] |= bit
    choices.add(code)
    return True


def _taken(visit: Visit, stop: Stop, me: Player, offered: list[Any], about: Any) -> int:
    """The place of the option that the errand goes on with, or NONE."""
    errand, choices, trail = visit.errand, visit.choices, visit.trail
    if errand == Errand.PLAY and not offered:
        raise ValueError(f"That is no legal choice at {stop.where}.")
    if errand == Errand.LIST or not offered:
        return NONE
    if errand != Errand.ADVISE and len(offered) == 1:
        return 0
    if visit.bot is None:
        return int(visit.dice.below(len(offered)))
    asked = _matching(me, offered, choices) if errand == Errand.ADVISE else offered
    consult(visit, visit.bot, stop, me, asked, about)
    if errand == Errand.DECIDE and trail.advised and trail.advice in choices:
        return choices.index(trail.advice)
    return NONE


def _go_on(visit: Visit, me: Player, option: Any, secret: bool) -> None:
    card = card_in(option)
    me._state._secret = secret or names_a_secret(me, option)
    me._state._chosen = NONE if secret or card == MOST_CARDS else card
    visit.trail.resuming = False
    if visit.trail.real:
        count_rules(visit.trail.traced)
        narrate(True)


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


def consult(visit: Visit, bot: Any, stop: Stop, me: Player, offered: list[Any], about: Any) -> None:
    """The bot's method for this decision, if it has one. It gets a list that is its own."""
    if hasattr(bot, "_net") and is_learnt(bot):
        draw_up(bot._sketch, me, offered, about())
        return
    if hasattr(bot, stop.chooser):
        best = getattr(bot, stop.chooser)(me, list(offered), *about())
    elif hasattr(bot, stop.rater):
        best = best_of(bot.dice, offered, lambda x: getattr(bot, stop.rater)(me, x, *about()))
    else:
        return
    visit.trail.advice, visit.trail.advised = code_of(me, best), True


def _matching(me: Player, every: list[Any], choices: Pile) -> list[Any]:
    """One option for each choice, without asking the rules again which are legal."""
    found, place = [], 0
    for choice in choices:
        # They mostly come in the same order, so the search goes on from the last one found.
        for _ in every:
            option, place = every[place], place + 1 if place + 1 < len(every) else 0
            if code_of(me, option) == choice:
                found.append(option)
                break
    return found
