"""Entering the rules part of the way through, as a position does.

A place is the name of a decision, or of an `async def` to enter at its start. If both have the
name, it means the decision, and "name()" the start. Where several ways lead there the shortest is
taken, and names of rules on the way, joined by ">", ask for another.
"""

import ast
import collections
import contextlib
import inspect
from collections.abc import Iterator, Mapping
from types import FunctionType
from typing import Any

from workbench.errors import WorkbenchError, suggestion

from ..lists import NONE, scratch_pile
from ..parts.turns import Turns
from .form_calls import FORMS
from .frames import taken_out
from .playing import new_visit, play_of, run
from .rewriting.stops import Stop
from .running import lowered_of
from .visits import Paused, Trail

Route = tuple[Stop, ...]
"""From the game's first rule inwards."""


def enter(
    state: Any, place: str, variables: Mapping[str, Any] | None = None, *, moves: int = 0
) -> None:
    """Go on from a place in the rules. `each_turn` goes on with the turn of `state.active`.

    `variables` gives what the rules under way had worked out by then, as `"card"` or `"turn.card"`.
    So many `moves` count as begun before it.
    """
    route, given = route_to(state, place), variables or {}
    state.moves = moves
    visit = new_visit(state, Trail(), scratch_pile(0))
    visit.luggage.seeking, visit.luggage.ahead = True, []
    for stop, prefix in zip(route, prefixes(route), strict=True):
        wanted = {*stop.needs, *stop.behind, *(item for _, item in stop.loops)}
        keys = {x: next((k for k in (f"{prefix}.{x}", x) if k in given), None) for x in wanted}
        found = {name: given[key] for name, key in keys.items() if key}
        # Endless turns go on from the active player, whoever began them.
        found |= {x: Turns(state, 0, NONE) for x, made in stop.lost.items() if _is_endless(made)}
        visit.luggage.ahead.insert(0, Paused(stop.rule, stop.number, stop.name, stop.needs, found))
    run(visit)


def _is_endless(items: ast.expr) -> bool:
    match items:
        case ast.Call(_, [ast.Call(ast.Attribute(_, "each_turn"), given, named)]):
            return len(given) < 2 and all(keyword.arg == "first" for keyword in named)
    return False


def prefixes(route: Route) -> list[str]:
    """A rule that is under way twice is `turn` and then `turn#2`."""
    seen, found = collections.Counter[str](), []
    for stop in route:
        seen[stop.rule] += 1
        found.append(stop.rule + f"#{seen[stop.rule]}" * (seen[stop.rule] > 1))
    return found


def route_to(state: Any, place: str) -> Route:
    names = [name.strip().removesuffix("()") for name in place.split(">")]
    first = play_of(state)
    waiting = collections.deque([((), first, 0)])
    seen = {(first, 0)}
    while waiting:
        route, rule, passed = waiting.popleft()
        for stop in lowered_of(rule).stops:
            reached = passed + (stop.name == names[passed])
            if reached == len(names):
                inner = (x for each in callees(state, rule, stop) for x in lowered_of(each).stops)
                if ")" not in place and any(x.name == stop.name and not x.callee for x in inner):
                    return route_to(state, f"{place} > {stop.name}")
                return (*route, stop)
            for callee in callees(state, rule, stop):
                further = reached + (reached == passed and callee.__name__ == names[passed])
                if further < len(names) and (callee, further) not in seen:
                    seen.add((callee, further))
                    waiting.append(((*route, stop), callee, further))  # type: ignore[arg-type]
    hint = suggestion(names[-1], [stop.name for stop in all_stops(state)])
    raise WorkbenchError(f'The rules have no decision or place "{place[:200]}". {hint}')


def callees(state: Any, rule: FunctionType, stop: Stop) -> list[FunctionType]:
    """The rules that an `await` may call, as far as its text tells."""
    if stop.callee is None:
        return []
    # A variable may hold any rule that its function mentions.
    cells = zip(rule.__code__.co_freevars, rule.__closure__ or ())
    outer = rule.__globals__ | {name: cell.cell_contents for name, cell in cells}
    is_variable = isinstance(stop.callee, ast.Name) and stop.callee.id not in outer
    text = lowered_of(rule).node if is_variable else stop.callee
    names = {node.id for node in ast.walk(text) if isinstance(node, ast.Name)}
    holders = [outer.get(name) for name in sorted(names)]
    if isinstance(stop.callee, ast.Attribute):
        classes = (type(state), state._player_class, state._square_class, state._figure_class)
        holders += [getattr(x, stop.callee.attr, None) for x in (*holders, *classes)]
    return list(dict.fromkeys(found for holder in holders for found in _rules_in(holder)))


def _rules_in(value: Any) -> Iterator[FunctionType]:
    if isinstance(value, FunctionType) and inspect.iscoroutinefunction(value):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _rules_in(item)


def all_rules(state: Any) -> list[FunctionType]:
    """Each `async def` that the game can be seen to reach."""
    rules = [play_of(state)]
    for rule in rules:
        for stop in lowered_of(rule).stops:
            rules += [x for x in callees(state, rule, stop) if x not in rules]
    return rules


def all_stops(state: Any) -> list[Stop]:
    return [stop for rule in all_rules(state) for stop in lowered_of(rule).stops]


def place_of(state: Any) -> tuple[str, Route, list[Paused]]:
    """The open decision's shortest name, the way there, and the game's own rules under way.

    The name is empty if no way can be told from the rules' text.
    """
    paused = [x for x in reversed(taken_out(state)) if x.rule not in FORMS]
    for length in range(1, len(paused) + 1):
        place = " > ".join(x.name for x in paused[-length:])
        with contextlib.suppress(WorkbenchError):
            route = route_to(state, place)
            if [(x.rule, x.number) for x in route] == [(x.rule, x.stop) for x in paused]:
                return place, route, paused
    return "", (), []


def unset(state: Any) -> list[str]:
    """The variables that the rules under way will read, and that a real game would have set."""
    _, route, paused = place_of(state)
    lacking = (stop.requires - rule.variables.keys() for stop, rule in zip(route, paused))
    return [name for names in lacking for name in sorted(names)]
