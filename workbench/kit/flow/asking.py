"""One decision: posing it, and what each errand does there."""

from collections.abc import Callable, Iterable
from typing import Any

from ..bots import MAX_CHOICES, best_of
from ..lists import NONE, Pile, scratch, scratch_pile
from ..narration import only_talk
from ..parts.grids import Grid
from ..parts.knowledge import MOST_CARDS
from ..parts.players import Player
from .options import card_in, code_of, names_a_secret
from .questions import action_for, cell_for, describe, describe_choice
from .rewriting.stops import Stop
from .sketches import draw_up, is_learnt
from .visits import Errand, Trail, Visit, bot_of, has_method, is_shallow, nothing, steward_of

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
        if _posed(me, same_move):
            me._state.asked = stop.name
        if not _goes_on(visit, has_method(stop.chooser, stop.rater)):
            trail.paused = True
            return nothing()
    if trail.errand == Errand.DESCRIBE:
        describe(visit, stop, me, options, texts, unless, click, action, about)
    elif offered := _gathered(visit, me, options(), unless):
        if (bot := _adviser(visit, len(offered))) is not None:
            consult(trail, bot, stop, me, offered, about)
        if (place := _taken(visit, len(offered))) != NONE:
            option = offered[place]
            if _wants_details(visit):
                trail.square, trail.action = cell_for(option, click), action_for(option, action)
            if trail.errand != Errand.INSPECT:
                describe_choice(visit, me, option, options, texts, click, action)
                _go_on(visit, place, card_in(option), secret, names_a_secret(me, option))
                return option
    elif trail.errand == Errand.PLAY or not trail.resuming:
        raise ValueError(f"That is no legal choice at {stop.where}.")
    trail.paused = True
    return nothing()


@only_talk
def _require_a_player(me: Any, stop: Stop, visit: Visit) -> None:
    if not isinstance(me, Player):
        raise TypeError(f"Only a player is asked, and {me!r} is none. Take one from `state.seats`.")
    visit.luggage.question = stop


def _posed(me: Player, same_move: bool) -> bool:
    state = me._state
    if not state.over:
        state.moves += not same_move or state.moves == 0
        state.player = me._index
    return not state.over


def _goes_on(visit: Visit, answerable: bool) -> bool:
    is_open = visit.trail.errand == Errand.DECIDE and not visit.state.over and is_shallow()
    return is_open and steward_of(visit).goes_on(answerable)


def _gathered(visit: Visit, me: Player, options: Iterable[Any], unless: Any) -> list[Any]:
    """The options that the errand concerns. If it lists them, `visit.choices` gets their codes."""
    errand, found, sieve = visit.trail.errand, [], scratch(_SIEVE)
    lists, awaited = errand in (Errand.LIST, Errand.DECIDE), scratch_pile(MAX_CHOICES)
    _prepare(visit, sieve, awaited)
    for option in options:
        if lists and not is_legal(me, option, unless):
            continue
        code = code_of(me, option)
        if lists:
            wanted = _is_new(visit.choices, sieve, code, isinstance(options, range | Grid))
        elif errand == Errand.ADVISE:
            wanted = _is_ticked_off(awaited, sieve, code)
        else:
            wanted = code == visit.trail.choice and is_legal(me, option, unless)
        if wanted:
            found.append(option)
            if errand in (Errand.PLAY, Errand.INSPECT):
                break
    return found


def _prepare(visit: Visit, sieve: list[int], awaited: Pile) -> None:
    """A bot is offered the choices that were listed, without asking again which are legal."""
    if visit.trail.errand == Errand.DECIDE:
        visit.choices.clear()
    elif visit.trail.errand == Errand.ADVISE:
        for code in reversed(visit.choices):
            _is_new(awaited, sieve, code, False)


def _is_new(choices: Pile, sieve: list[int], code: int, surely: bool) -> bool:
    """Add a code, unless it is there. The sieve has a bit for each, which spares most searches."""
    if not surely:
        word, bit = _place_in_sieve(code)
        if sieve[word] & bit and code in choices:
            return False
        sieve[word] |= bit
    choices.add(code)
    return True


def _is_ticked_off(awaited: Pile, sieve: list[int], code: int) -> bool:
    """The codes mostly come in the order of their listing, so the next is on top."""
    word, bit = _place_in_sieve(code)
    if not (awaited and sieve[word] & bit):
        return False
    if awaited.top == code:
        awaited.draw()
    elif code in awaited:
        awaited.remove(code)
    else:
        return False
    return True


def _place_in_sieve(code: int) -> tuple[int, int]:
    return code >> 3 & _SIEVE - 1, 1 << (code >> 7 & 31)


def _adviser(visit: Visit, options: int) -> Any:
    """The bot that is asked, or None."""
    trail = visit.trail
    trail.advised = False
    if trail.errand == Errand.DECIDE and options > 1:
        return steward_of(visit).mind()
    return bot_of(visit) if trail.errand == Errand.ADVISE else None


def _taken(visit: Visit, options: int) -> int:
    """The place of the option that the errand goes on with, or NONE."""
    choices, trail = visit.choices, visit.trail
    if trail.errand != Errand.DECIDE:
        return NONE if trail.errand in (Errand.LIST, Errand.ADVISE) else 0
    if options == 1:
        return 0
    if steward_of(visit).mind() is None:
        return int(steward_of(visit).dice().below(options))
    for place, choice in enumerate(choices):
        if trail.advised and choice == trail.advice:
            return place
    if not trail.resuming:
        raise ValueError("A bot has made a choice that is not allowed.")
    return NONE


def _wants_details(visit: Visit) -> bool:
    errand = visit.trail.errand
    return errand == Errand.INSPECT or (
        errand == Errand.DECIDE and steward_of(visit).wants_details()
    )


def _go_on(visit: Visit, place: int, card: int, secret: bool, names_a_secret: bool) -> None:
    state, trail = visit.state, visit.trail
    state._secret = secret or names_a_secret
    state._chosen = NONE if secret or card == MOST_CARDS else card
    trail.resuming = False
    if trail.errand == Errand.DECIDE:
        steward_of(visit).note(visit.choices[place], trail.square, trail.action)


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


def consult(trail: Trail, bot: Any, stop: Stop, me: Player, offered: list[Any], about: Any) -> None:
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
    trail.advice, trail.advised = code_of(me, best), True
