"""Brings a rule to a form in which it can pause: each `await` is a statement `name = await call`.

Whatever Python would have worked out before an `await` is first put in a variable of its own, so
that nothing is run twice. Only `if` and `while` are left to hold an `await`.
"""

import ast
import copy
from collections.abc import Collection

from .syntax import (
    COMPREHENSIONS,
    CannotPauseError,
    assign,
    flow,
    load,
    located,
    renamed,
    sets,
    waits,
)


class Loop(ast.While):
    """What was a `for`. `place` names its count of passes, and `item` its present item."""

    items: ast.expr
    place: str
    item: str


class Hoister:
    """`forms` names the methods whose arguments are worked out anew at each visit."""

    def __init__(self, rule: ast.AST, variables: Collection[str], forms: Collection[str]) -> None:
        self.variables, self.forms = set(variables), forms
        inside = [x for x in ast.walk(rule) if isinstance(x, ast.NamedExpr | ast.Nonlocal)]
        self.shifting = {
            name
            for x in inside
            for name in (x.names if isinstance(x, ast.Nonlocal) else [x.target.id])
        }
        """The variables that may change in the middle of an expression."""
        self.spills: set[str] = set()
        """The variables that hold part of an expression, each named by that part's text."""
        self.out: list[ast.stmt] = []

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        outer, self.out = self.out, []
        for node in statements:
            start = len(self.out)
            if waits(node):
                self._statement(node)
            else:
                self.out.append(node)
            located(self.out[start:], node)
        made, self.out = self.out, outer
        return made

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.If(test, body, orelse):
                test = self._value(test)
                self.out.append(ast.If(test, self.block(body), self.block(orelse)))
            case ast.While(test, body, orelse) if not waits(test):
                self.out.append(ast.While(test, self.block(body), self.block(orelse)))
            case ast.While():
                self._while_asking(node)
            case ast.For():
                self._for(node)
            case ast.Match():
                self._match(node)
            case ast.AugAssign():
                self._augmented(node)
            case ast.Assign(targets, value) if waits(*targets):
                value = self._spilled(self._value(value))
                for target in targets:
                    self.out.append(ast.Assign([self._value(target)], value))
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._statement(ast.copy_location(ast.Assign([target], value), node))
            case ast.Assign(value=value) | ast.Return(ast.expr() as value):
                node.value = self._value(value)
                self.out.append(node)
            case ast.Expr(value):
                if not isinstance(rest := self._value(value), ast.Name):
                    self.out.append(ast.Expr(rest))
            case _:
                word = type(node).__name__.lower().removeprefix("async").removesuffix("star")
                raise CannotPauseError(node, f"a rule cannot `await` inside `{word}`")

    def _while_asking(self, node: ast.While) -> None:
        ended = self._fresh("end of the loop")
        leave = [assign(ended, ast.Constant(True)), ast.Break()]
        head = located([ast.If(node.test, [ast.Pass()], leave)], node)
        self.out.append(assign(ended, ast.Constant(False)))
        self.out.append(ast.While(ast.Constant(True), self.block(head + node.body), []))
        if node.orelse:
            self.out.append(ast.If(load(ended), self.block(node.orelse), []))

    def _for(self, node: ast.For) -> None:
        items: ast.expr = flow("loop_over", self._value(node.iter))
        if not self._counts_by_the_rules(node.iter):
            items = self._kept(items, f"items of {ast.unparse(node.target)}")
        place = self._fresh(f"pass of {ast.unparse(node.target)}")
        advance = ast.NamedExpr(ast.Name(place, ast.Store()), flow("after", items, load(place)))
        take = ast.Assign([node.target], flow("item_at", items, load(place)))
        loop = Loop(
            ast.Compare(advance, [ast.GtE()], [ast.Constant(0)]),
            [take, *self.block(node.body)],
            self.block(node.orelse),
        )
        loop.items, loop.place, loop.item = items, place, ast.unparse(node.target)
        self.out += [assign(place, ast.Constant(-1)), loop]

    def _counts_by_the_rules(self, items: ast.expr) -> bool:
        """Such a range is worked out on each pass, so that a tweak reaches a loop under way."""
        match items:
            case ast.Call(ast.Name("range"), ends, []) if "range" not in self.variables:
                return all(map(self._is_steady_number, ends))
        return False

    def _is_steady_number(self, node: ast.expr) -> bool:
        if isinstance(node, ast.BinOp):
            return self._is_steady_number(node.left) and self._is_steady_number(node.right)
        return self._is_steady(node) and not (
            isinstance(node, ast.Name) and node.id in self.variables
        )

    def _match(self, node: ast.Match) -> None:
        subject, taken = self._value(node.subject), self._fresh("case")
        arms = []
        for number, case in enumerate(node.cases, 1):
            if waits(case.guard):
                raise CannotPauseError(
                    case.pattern, "a rule cannot `await` in the `if` of a `case`"
                )
            test = ast.Compare(load(taken), [ast.Eq()], [ast.Constant(number)])
            arms.append(ast.If(test, self.block(case.body), []))
            case.body = [assign(taken, ast.Constant(number))]
        for arm, following in zip(arms, arms[1:]):  # noqa: RUF007
            arm.orelse = [following]
        self.out += [assign(taken, ast.Constant(0)), ast.Match(subject, node.cases), arms[0]]

    def _augmented(self, node: ast.AugAssign) -> None:
        target = node.target
        if isinstance(target, ast.Name) and target.id not in self.shifting:
            node.value = self._value(node.value)
            self.out.append(node)
            return
        if not isinstance(target, ast.Name):
            self._in_order(_slots(target), to_the_end=True)
        read = copy.copy(target)
        read.ctx = ast.Load()
        old = self._kept(read, ast.unparse(read))
        value = self._value(node.value)
        change = ast.AugAssign(ast.Name(old.id, ast.Store()), node.op, value)
        self.out += [change, ast.Assign([target], old)]

    def _value(self, node: ast.expr) -> ast.expr:
        """An expression without `await`, to follow the statements that this adds."""
        if not waits(node):
            return node
        match node:
            case ast.Await(ast.Call() as call):
                self._prepare_call(call, awaited=True)
                answer = self._fresh("answer")
                self.out += located([assign(answer, node)], node)
                return load(answer)
            case ast.Await():
                raise CannotPauseError(node, "`await` stands directly before a call")
            case ast.Call():
                self._prepare_call(node, awaited=False)
            case ast.IfExp() | ast.BoolOp():
                return self._conditional(node)
            case ast.GeneratorExp():
                raise CannotPauseError(node, "put this in square brackets, as it has an `await`")
            case _ if isinstance(node, COMPREHENSIONS):
                return self._comprehension(node)  # type: ignore[arg-type]
            case ast.Compare(_, ops, [_, *others]) if len(ops) > 1 and waits(*others):
                raise CannotPauseError(node, "put the `await` on a line of its own")
            case _:
                self._in_order(_slots(node), to_the_end=False)
        return node

    def _prepare_call(self, call: ast.Call, awaited: bool) -> None:
        method = isinstance(call.func, ast.Attribute)
        head = _Slot(call.func, "value") if method else _Slot(call, "func")
        arguments = [x for x in _slots(call) if x.value is not call.func]
        is_form = awaited and method and call.func.attr in self.forms  # type: ignore[attr-defined]
        if is_form and not waits(*(slot.value for slot in arguments)):
            arguments = []
        self._in_order([head, *arguments], to_the_end=awaited)

    def _in_order(self, slots: list["_Slot"], to_the_end: bool) -> None:
        last = max((n for n, slot in enumerate(slots) if waits(slot.value)), default=-1)
        for number, slot in enumerate(slots):
            slot.put(self._value(slot.value))
            if number < last or to_the_end:
                slot.put(self._spilled(slot.value))

    def _conditional(self, node: ast.IfExp | ast.BoolOp) -> ast.expr:
        name = self._fresh("outcome")
        if isinstance(node, ast.IfExp):
            made: list[ast.stmt] = [
                ast.If(node.test, [assign(name, node.body)], [assign(name, node.orelse)])
            ]
        else:
            undecided = (
                load(name) if isinstance(node.op, ast.And) else ast.UnaryOp(ast.Not(), load(name))
            )
            made = [assign(name, node.values[-1])]
            for operand in reversed(node.values[:-1]):
                made = [assign(name, operand), ast.If(undecided, made, [])]
        statements = self.block(located(made, node))
        self.out += statements
        return load(name)

    def _comprehension(self, node: ast.ListComp | ast.SetComp | ast.DictComp) -> ast.expr:
        own = {name for clause in node.generators for name in sets(clause.target)}
        first = node.generators[0].iter
        node = renamed(node, {name: self._fresh(f"{name}_", plain=True) for name in own})
        node.generators[0].iter = first
        made = self._fresh("so far")
        if isinstance(node, ast.DictComp):
            key = self._fresh("key")
            place = ast.Subscript(load(made), load(key), ast.Store())
            body: list[ast.stmt] = [assign(key, node.key), ast.Assign([place], node.value)]
            empty: ast.expr = ast.Dict([], [])
        else:
            is_list = isinstance(node, ast.ListComp)
            add = ast.Attribute(load(made), "append" if is_list else "add", ast.Load())
            body = [ast.Expr(ast.Call(add, [node.elt], []))]
            empty = ast.List([], ast.Load()) if is_list else ast.Call(load("set"), [], [])
        for clause in reversed(node.generators):
            for test in reversed(clause.ifs):
                body = [ast.If(test, body, [])]
            body = [ast.For(clause.target, clause.iter, body, [])]
        statements = self.block(located([assign(made, empty), *body], node))
        self.out += statements
        self.spills.add(made)
        return load(made)

    def _is_steady(self, node: ast.expr) -> bool:
        """Whether it may be worked out again: a constant, a name, or one of the rules' values."""
        if isinstance(node, ast.Attribute):
            while isinstance(node, ast.Attribute):
                node = node.value
            return isinstance(node, ast.Name) and (
                node.id == "rules" or node.id not in self.variables
            )
        match node:
            case ast.Call(ast.Name("super"), [], []):
                return True
            case ast.Name(name):
                return name not in self.shifting
        return isinstance(node, ast.Constant | ast.Lambda)

    def _spilled(self, node: ast.expr) -> ast.expr:
        return node if self._is_steady(node) else self._kept(node, ast.unparse(node))

    def _kept(self, node: ast.expr, title: str) -> ast.Name:
        self.spills.add(name := self._fresh(title))
        self.out.append(assign(name, node))
        return load(name)

    def _fresh(self, title: str, plain: bool = False) -> str:
        names = (title + f"_{n}" * (n > 1) for n in range(1, len(self.variables) + 2))
        name = next(x for x in (x if plain else f"({x})" for x in names) if x not in self.variables)
        self.variables.add(name)
        return name


class _Slot:
    """Where in a node one of its expressions stands."""

    def __init__(self, node: ast.AST, field: str, place: int | None = None) -> None:
        self._node, self._field, self._place = node, field, place

    @property
    def value(self) -> ast.expr:
        found = getattr(self._node, self._field)
        return found if self._place is None else found[self._place]  # type: ignore[no-any-return]

    def put(self, value: ast.expr) -> None:
        if self._place is None:
            setattr(self._node, self._field, value)
        else:
            getattr(self._node, self._field)[self._place] = value


def _slots(node: ast.AST) -> list[_Slot]:
    """The expressions directly within a node, in the order in which Python works them out."""
    if isinstance(node, ast.Dict):
        pairs = (_Slot(node, side, n) for n in range(len(node.keys)) for side in ("keys", "values"))
        return [slot for slot in pairs if slot.value]
    slots = []
    for field, inner in ast.iter_fields(node):
        for place, child in enumerate(inner) if isinstance(inner, list) else [(None, inner)]:
            if isinstance(child, ast.keyword | ast.Starred | ast.FormattedValue | ast.Slice):
                slots += _slots(child)
            elif isinstance(child, ast.expr) and not isinstance(
                getattr(child, "ctx", None), ast.Store
            ):
                slots += [] if field == "format_spec" else [_Slot(node, field, place)]
    return slots
