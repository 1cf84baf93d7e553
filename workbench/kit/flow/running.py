"""What lowered rules call as they run. The compiler has its own form of those with `luggage`."""

import contextvars
import inspect
import sys
import weakref
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any

from workbench.errors import RuleError, WorkbenchError

from ..narration import only_talk
from ..parts.turns import Turns
from . import form_calls
from . import forms as forms
from .rewriting.lowering import lower
from .rewriting.stops import Lowered, Stop
from .rewriting.syntax import VISIT
from .visits import Paused, Visit
from .visits import nothing as nothing

MOST_NESTED = 40
"""Rules that wait for one another at once."""
assumed = contextvars.ContextVar[dict[str, Any] | None]("assumed", default=None)
"""Where to note the item of each loop that a position says nothing of, if anyone asks."""
_by_code: dict[tuple[str, CodeType], Lowered] = {}
_by_function: weakref.WeakKeyDictionary[Any, tuple[CodeType, Any]] = weakref.WeakKeyDictionary()


def lowered_of(rule: FunctionType) -> Lowered:
    key = rule.__code__.co_filename, rule.__code__
    if key not in _by_code:
        _by_code[key] = lower(rule, form_calls.FORMS, sys.modules[__name__])
    return _by_code[key]


def resumable(rule: Any) -> Any:
    """What an `await` really calls. It takes the visit as one more argument."""
    if isinstance(rule, MethodType):
        return MethodType(resumable(rule.__func__), rule.__self__)
    if not isinstance(rule, FunctionType) or not rule.__code__.co_flags & inspect.CO_COROUTINE:
        if VISIT in getattr(getattr(rule, "__code__", None), "co_varnames", ()):
            return rule
        name = getattr(rule, "__name__", repr(rule))
        raise TypeError(f"{name} is no `async def`, so it takes no `await`.")
    code, made = _by_function.get(rule, (None, None))
    if code is not rule.__code__:
        lowered = lowered_of(rule)
        cells = dict(zip(rule.__code__.co_freevars, rule.__closure__ or ()))
        cells |= {name: CellType(value) for name, value in lowered.cells.items()}
        closure = tuple(cells[name] for name in lowered.code.co_freevars)
        made = FunctionType(lowered.code, rule.__globals__, None, rule.__defaults__, closure)
        made.__kwdefaults__, vars(made)["lowered"] = rule.__kwdefaults__, lowered
        made.__annotations__ = rule.__annotations__
        _by_function[rule] = rule.__code__, made
    return made


def resume(visit: Visit, rule: Lowered) -> int:
    """The number of the stop at which a rule was paused, or 0 if it is only now beginning."""
    if not visit.trail.resuming:
        return 0
    luggage = visit.luggage
    paused = luggage.ahead.pop()
    stop = next((x for x in rule.stops if (x.number, x.name) == (paused.stop, paused.name)), None)
    if stop is None or stop.rule != paused.rule:
        raise WorkbenchError(
            f"The game was paused in {paused.rule}, which its rules no longer lead to. "
            "Start a new game."
        )
    luggage.rule, luggage.present = paused.rule, paused.variables
    if luggage.seeking:
        luggage.lacking = rule.lacking(stop.needs, paused.variables)
        visit.trail.resuming = bool(luggage.ahead)
    return stop.number


def has(visit: Visit, name: str) -> bool:
    return name in visit.luggage.present


def kept(visit: Visit, name: str) -> Any:
    return visit.luggage.present[name]


def keep(visit: Visit, stop: Stop) -> None:
    """Keep the calling rule's variables."""
    own = sys._getframe(1).f_locals
    variables = {name: own[name] for name in stop.needs if name in own}
    visit.luggage.left.append(Paused(stop.rule, stop.number, stop.name, stop.needs, variables))


def over(visit: Visit) -> bool:
    return bool(visit.state.over)


def stopped(visit: Visit) -> bool:
    return visit.trail.paused or over(visit)


def pausing(visit: Visit) -> bool:
    if visit.trail.resuming or over(visit):
        return False
    visit.trail.depth += 1
    if visit.trail.depth > MOST_NESTED:
        raise RecursionError(f"More than {MOST_NESTED} rules wait for one another.")
    return True


@only_talk
def texts(words: Any) -> Any:
    return words


def loop_over(items: Any) -> Any:
    """A list is followed as it changes, as in any loop. Anything else is gone through at once."""
    return items if isinstance(items, list | range | Turns) else list(items)


def after(items: Any, place: int) -> int:
    """The next place of a loop, or -1."""
    if isinstance(items, Turns):
        return items.after(place)
    return place + 1 if place + 1 < len(items) else -1


def item_at(items: Any, place: int) -> Any:
    return items.begin(place) if isinstance(items, Turns) else items[place]


# Only a position uses the rest, to enter the rules part of the way through.


def seeking(visit: Visit) -> bool:
    return visit.luggage.seeking


def lacks(visit: Visit, name: str) -> bool:
    return name in visit.luggage.lacking


def sought(
    visit: Visit, items: Any, place_name: str, item_name: str, by_round: bool
) -> tuple[int, Any]:
    """A loop's place and item: as given, or else of this round or this player, or the first."""
    given, state = visit.luggage.present, visit.state
    place = max(0, given.get(place_name, 0))
    if isinstance(items, Turns):
        place += (state.active - items.first) % state.players - place % state.players
        return place, items.seat_at(place)
    if by_round and items and not {place_name, item_name} & {*given}:
        place = max(0, state.rounds - 1) % len(items)
        return place, items[place]
    item = given.get(item_name, state.current if place_name not in given else None)
    if (notes := assumed.get()) is not None and items and not {place_name, item_name} & {*given}:
        notes[f"{visit.luggage.rule}.{item_name}"] = item if item in items else items[0]
    if item in items and not (place < len(items) and items[place] == item):
        return items.index(item), item
    if item_name not in given and place >= len(items):
        raise RuleError(f"The loop over {item_name} has no pass {place + 1} in this position.")
    return place, given[item_name] if item_name in given else items[place]
