"""Rewrites an `async def` as a plain function that a visit can enter again at any `await`.

The rule keeps its own shape, file and line numbers. A variable `(at)` holds the number of the
`await` that is sought, and each statement on the way there is skipped until it is 0 again:

    (at) = resume(visit)                      # then the kept variables are taken back
    if (at) == 0:
        deck.deal(me.hand)
    if (at) == 0 or (at) == 1:
        card = choose(me, lambda: me.hand, visit)
        if stopped(visit):
            keep(visit)
            return
        (at) = 0
"""

import ast
import collections
import copy
import inspect
import itertools
from collections.abc import Callable, Mapping
from types import CodeType, FunctionType
from typing import Any

from workbench.errors import RuleError

from .definitions import NoSourceError, definition_of
from .hoisting import Hoister, Loop
from .liveness import needed_at_awaits
from .readings import readings_of
from .stops import Lowered, Stop
from .syntax import (
    FLOW,
    VISIT,
    CannotPauseError,
    assign,
    flow,
    load,
    located,
    own_nodes,
    reads,
    sets,
    waits,
)

_AT = "(at)"
FormCall = Callable[[ast.Call, ast.expr], ast.Call]
"""Writes the call of a form, given the designer's call and the name of its `Stop`."""


def lower(function: FunctionType, forms: Mapping[str, FormCall], running: Any) -> Lowered:
    file = function.__code__.co_filename
    try:
        node = definition_of(function)
        assert isinstance(node, ast.AsyncFunctionDef)
        return _Lowering(function, copy.deepcopy(node), forms).lowered(running)
    except NoSourceError as error:
        raise RuleError(f"A rule with `await` is read from its file, and {error}.") from None
    except CannotPauseError as error:
        raise RuleError(f"{file}, line {error.line}, in {function.__name__}: {error}.") from None


class _Lowering:
    def __init__(
        self, function: FunctionType, node: ast.AsyncFunctionDef, forms: Mapping[str, FormCall]
    ) -> None:
        self.function, self.node, self.forms = function, node, forms
        self.stops: list[Stop] = []
        self.loops: list[Loop] = []
        self.surely_set: set[str] = set()
        self.round_counts: set[str] = set()
        self.cells: dict[str, Any] = {}
        self.arguments = {x.arg for x in ast.walk(node.args) if isinstance(x, ast.arg)}

    def lowered(self, running: Any) -> Lowered:
        node, code = self.node, self.function.__code__
        self._require_awaits()
        first, rest = _nested_functions_first(node.body)
        hoister = Hoister(node, {*code.co_varnames, *code.co_cellvars}, self.forms)
        body = hoister.block(rest)
        self.spills = hoister.spills
        self.sources = {
            spill: x.value
            for top in body
            for x in own_nodes(top)
            if isinstance(x, ast.Assign) and (spill := self._spill_of(x))
        }
        self.needed = needed_at_awaits(first + body)
        # An argument that is never set anew is passed again by each visit.
        self.kept = hoister.variables & {name for each in body for name in sets(each)}
        self.kept |= {x for each in first for x in sets(each) if x not in _defined(each)}
        self.kept -= set(code.co_freevars)
        self.readings = readings_of(body, self.kept - self.spills - self.arguments)
        self.names = self._stop_names(body)
        body = self._block(body)
        body = [*first, *self._taking_back(), *body, ast.Return(ast.Constant(None))]
        made = ast.FunctionDef(node.name, _bare(node.args), located(body, node), [], None)
        vars(made).setdefault("type_params", [])
        self.cells[FLOW] = running
        made = ast.copy_location(made, node)
        lowered = Lowered(made, code, self.stops, self.spills, self.readings, self.cells)
        lowered.round_counts = self.round_counts
        self.cells["<rule>"] = lowered
        lowered.code = self._compiled(made)
        return lowered

    def _require_awaits(self) -> None:
        """Without its `await`, a rule would silently not be run."""
        nodes = [x for top in self.node.body for x in own_nodes(top)]
        awaited = {node.value for node in nodes if isinstance(node, ast.Await)}
        for node in nodes:
            if isinstance(node, ast.Yield | ast.YieldFrom):
                raise CannotPauseError(node, "an `async def` cannot `yield`. Return a list")
            match node:
                case ast.Call(ast.Name(name)) if node not in awaited:
                    local = name in self.function.__code__.co_varnames
                    if not local and inspect.iscoroutinefunction(
                        self.function.__globals__.get(name)
                    ):
                        raise CannotPauseError(node, f"write `await` before `{name}(...)`")

    def _stop_names(self, body: list[ast.stmt]) -> dict[ast.AST, str]:
        """A decision without a name takes its rule's, with a number if the rule has several."""
        calls = [x.value for top in body for x in own_nodes(top) if isinstance(x, ast.Await)]
        given = {call: _name_of(call, self._is_form(call)) for call in calls}
        counts, seen = collections.Counter(given.values()), collections.Counter[str]()
        names: dict[ast.AST, str] = {}
        for call, name in given.items():
            seen[name] += 1
            numbered = counts[name] > 1 and not (name and self._is_form(call))
            names[call] = (name or self.node.name) + f"_{seen[name]}" * numbered
        return names

    def _is_form(self, call: Any) -> bool:
        return isinstance(call.func, ast.Attribute) and call.func.attr in self.forms

    def _block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        made: list[ast.stmt] = []
        last = max((n for n, node in enumerate(statements) if waits(node)), default=-1)
        outside = set(self.surely_set)
        for asks, group in itertools.groupby(statements[: last + 1], waits):
            nodes = list(group)
            for node in nodes:
                made += located([self._waiting(node)], node) if asks else []
                self.surely_set |= sets(node) if isinstance(node, ast.Assign) else set()
            if asks:
                continue
            for name, alike in itertools.groupby(nodes, self._set_anew):
                plain = list(alike)
                test = _any(_at(0), flow("lacks", load(VISIT), name)) if name else _at(0)
                made += located([ast.If(test, plain, [])], plain[0])
        self.surely_set = outside
        return made + statements[last + 1 :]

    def _set_anew(self, node: ast.stmt) -> str:
        """The variable that this statement works out again for a position that lacks it."""
        is_plain = isinstance(node, ast.Assign | ast.AnnAssign)
        return self._spill_of(node) or min(
            sets(node) & self.readings.keys() if is_plain else (), default=""
        )

    def _spill_of(self, node: ast.stmt) -> str:
        return next(iter(sets(node) & self.spills), "") if isinstance(node, ast.Assign) else ""

    def _waiting(self, node: ast.stmt) -> ast.stmt:
        first = len(self.stops) + 1
        if isinstance(node, ast.Assign):
            inside = self._await(node)
        elif isinstance(node, ast.If):
            body = self._block(node.body)
            test = _any(self._since(first), _all(_at(0), node.test))
            inside = [ast.If(test, body, self._block(node.orelse))]
        else:
            assert isinstance(node, ast.While)
            inside = self._loop(node, first)
        return ast.If(_any(_at(0), self._since(first)), inside, [])

    def _loop(self, node: ast.While, first: int) -> list[ast.stmt]:
        self.loops += [node] * isinstance(node, Loop)  # type: ignore[list-item]
        body, inside = self._block(node.body), self._since(first)
        seeking: list[ast.stmt] = []
        if isinstance(node, Loop):
            self.loops.pop()
            take: Any = node.body[0]
            if by_round := _begins_a_round(node):
                self.round_counts.add(node.item)
            names = node.place, node.item, ast.Constant(by_round)
            found = flow("sought", load(VISIT), node.items, *names)
            both = ast.Tuple([ast.Name(node.place, ast.Store()), take.targets[0]], ast.Store())
            sought = _all(flow("seeking", load(VISIT)), inside)
            seeking = [ast.If(sought, [ast.Assign([both], found)], [])]
        over = flow("over", load(VISIT))
        test = _any(inside, _all(_at(0), _any(over, node.test)))
        ending = ast.If(_all(_at(0), over), [ast.Return(flow("nothing"))], [])
        return [*seeking, ast.While(test, [ending, *body], self._block(node.orelse))]

    def _await(self, node: ast.Assign) -> list[ast.stmt]:
        call: Any = node.value.value  # type: ignore[attr-defined]
        number, code = len(self.stops) + 1, self.function.__code__
        stop = Stop(
            number,
            self.names[call],
            self.node.name,
            f"{code.co_filename}, line {node.lineno}, in {self.node.name}",
            tuple(sorted(self.needed[node] & self.kept)),
            self.needed[node] & self.kept & self.surely_set,
            self._behind(self.needed[node]),
            None if self._is_form(call) else call.func,
            tuple((loop.place, loop.item) for loop in self.loops),
            self._lost(self.needed[node]),
        )
        self.stops.append(stop)
        self.cells[cell := f"<stop {number}>"] = stop
        if self._is_form(call):
            call = ast.copy_location(self.forms[call.func.attr](call, load(cell)), call)
        if self.function.__module__.startswith("workbench.kit.") or stop.callee is None:
            for inner in ast.walk(call):
                # For the compiler: no variable changes while these lambdas can be called.
                vars(inner)["used_at_once"] = isinstance(inner, ast.Lambda)
        call.func = flow("resumable", call.func)
        call.keywords.append(ast.keyword(VISIT, load(VISIT)))
        keeping = ast.Expr(flow("keep", load(VISIT), load(cell)))
        leaving = [ast.If(flow("pausing", load(VISIT)), [keeping], []), ast.Return(flow("nothing"))]
        return [
            ast.Assign(node.targets, call),
            ast.If(flow("stopped", load(VISIT)), leaving, []),
            assign(_AT, ast.Constant(0)),
        ]

    def _behind(self, needed: frozenset[str]) -> tuple[str, ...]:
        read = {x for spill in needed & self.sources.keys() for x in reads(self.sources[spill])}
        return tuple(sorted(read & self.kept - needed))

    def _lost(self, needed: frozenset[str]) -> dict[str, ast.expr]:
        gone = self.kept - needed - self.spills
        spills = (name for loop in self.loops for name in reads(loop.items) & self.spills)
        return {x: self.sources[x] for x in spills if reads(self.sources[x]) & gone}

    def _since(self, first: int) -> ast.expr:
        """Whether the visit seeks one of the stops from `first` to the latest."""
        ends = [load(_AT), ast.Constant(len(self.stops))]
        return ast.Compare(ast.Constant(first), [ast.LtE(), ast.LtE()], ends)

    def _taking_back(self) -> list[ast.stmt]:
        made: list[ast.stmt] = [assign(_AT, flow("resume", load(VISIT), load("<rule>")))]
        for stop in filter(lambda stop: stop.needs, self.stops):
            each = [_taken_back(name) for name in stop.needs]
            each += [
                ast.If(flow("seeking", load(VISIT)), [_taken_back(x)], []) for x in stop.behind
            ]
            made.append(ast.If(_at(stop.number), each, []))
        return made

    def _compiled(self, made: ast.FunctionDef) -> CodeType:
        """Inside a function whose arguments stand for its closure."""
        code = self.function.__code__
        shared = [ast.arg(name) for name in (*code.co_freevars, *self.cells)]
        # Under its own name, a rule that calls itself would find this function there.
        outer, body = copy.copy(made), copy.copy(made)
        outer.args, outer.body = ast.arguments([], shared, None, [], [], None, []), [body]
        outer.name = body.name = "<lowering>"
        module = ast.Module(located([outer], self.node), [])
        inner = compile(module, code.co_filename, "exec", dont_inherit=True)
        for _ in range(2):
            inner = next(x for x in inner.co_consts if isinstance(x, CodeType))
        return inner.replace(co_name=code.co_name, co_qualname=code.co_qualname)


def _begins_a_round(loop: Loop) -> bool:
    """Whether each pass does, before it asks anything."""
    for node in itertools.takewhile(lambda node: not waits(node), loop.body):
        match node:
            case ast.Expr(ast.Call(ast.Attribute(_, "begin_round"))):
                return True
    return False


def _nested_functions_first(body: list[ast.stmt]) -> tuple[list[ast.stmt], list[ast.stmt]]:
    """A function cannot be kept over a pause, so each visit defines it anew."""
    nodes = [x for top in body for x in own_nodes(top) if isinstance(x, ast.stmt)]
    simple = [x for x in nodes if not hasattr(x, "body") or _defined(x)]
    times = collections.Counter(name for node in simple for name in sets(node))
    early: list[ast.stmt] = [x for x in nodes if isinstance(x, ast.Nonlocal | ast.Global)]
    early += [x for x in nodes if any(times[name] == 1 for name in _defined(x))]

    class Lifter(ast.NodeTransformer):
        def visit(self, node: Any) -> Any:
            if node in early:
                return ast.copy_location(ast.Pass(), node)
            return node if _defined(node) else self.generic_visit(node)

    return early, [Lifter().visit(node) for node in body]


def _defined(node: ast.AST) -> set[str]:
    """The name of a function that depends on nothing but its closure."""
    match node:
        case ast.FunctionDef(name, given, _, []) | ast.AsyncFunctionDef(name, given, _, []):
            pass
        case ast.Assign([ast.Name(name)], ast.Lambda(given)):
            pass
        case _:
            return set()
    defaults = [x for x in (*given.defaults, *given.kw_defaults) if x]
    return {name} if all(isinstance(x, ast.Constant) for x in defaults) else set()


def _name_of(call: Any, is_form: bool) -> str:
    if not is_form:
        return str(getattr(call.func, "attr", None) or ast.unparse(call.func)).strip("()")
    match next((x.value for x in call.keywords if x.arg == "name"), ast.Constant("")):
        case ast.Constant(str(name)) if not name or name.isidentifier():
            return name
    raise CannotPauseError(call, 'write a decision\'s name out as one word, as in `name="play"`')


def _bare(given: ast.arguments) -> ast.arguments:
    """The function object supplies the defaults."""
    for node in ast.walk(given):
        if isinstance(node, ast.arg):
            node.annotation = None
    given.kwonlyargs.append(ast.arg(VISIT))
    given.defaults, given.kw_defaults = [], [None] * len(given.kwonlyargs)
    return given


def _taken_back(name: str) -> ast.stmt:
    return ast.If(
        flow("has", load(VISIT), name), [assign(name, flow("kept", load(VISIT), name))], []
    )


def _at(number: int) -> ast.expr:
    return ast.Compare(load(_AT), [ast.Eq()], [ast.Constant(number)])


def _any(*tests: ast.expr) -> ast.expr:
    return ast.BoolOp(ast.Or(), list(tests))


def _all(*tests: ast.expr) -> ast.expr:
    return ast.BoolOp(ast.And(), list(tests))
