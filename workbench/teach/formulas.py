"""The formulas in lessons and rulebooks: arithmetic and tests over plain data.

They are spelt as in Python but never run as Python. Only the forms below exist, a dot looks up a
key and never an attribute, and the work is counted, so a file cannot run code or run for ever.
"""

import ast
import functools
import itertools
import operator
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from workbench.engine.rulesets.titles import ordinal
from workbench.errors import WorkbenchError, suggestion
from workbench.kit import plural
from workbench.kit.flow.rewriting.parsing import syntax_tree

from .glossary import Glossary, Renamed

Names = Mapping[str, Any]
MOST_STEPS = 500_000
LONGEST_FORMULA = 1000
LONGEST_TEXT = 200_000
LARGEST_NUMBER = 10**18
_NO_RENAMES = Glossary({})


class NamedRows(dict[str, Any]):
    """Rows by name. A loop gives the rows, and each knows its `name`."""


class FormulaNames(dict[str, Any]):
    """Names for formulas, with what the variant calls the rows that a text may name."""

    def __init__(self, names: Names, glossary: Glossary) -> None:
        super().__init__(names)
        self.glossary = glossary


def glossary_in(names: Names) -> Glossary:
    return names.glossary if isinstance(names, FormulaNames) else _NO_RENAMES


def extended(names: Names, more: Names) -> FormulaNames:
    return FormulaNames({**names, **more}, glossary_in(names))


def items(value: Any) -> list[Any]:
    if isinstance(value, NamedRows):
        return list(value.values())
    if isinstance(value, list | dict | str):
        return list(value)
    raise WorkbenchError(f"{written(value)} is not a list.")


def written(value: Any, last: str = "") -> str:
    """A value as prose: a list with commas, a switch as on or off."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    if isinstance(value, dict):
        return str(value["name"]) if "name" in value and type(value) is dict else written([*value])
    if not isinstance(value, list):
        return "" if value is None else str(value)
    parts, length = [], 0
    for item in value:
        parts.append(f"({written(item)})" if isinstance(item, list) else written(item))
        if (length := length + len(parts[-1]) + 2) > LONGEST_TEXT:
            raise WorkbenchError("The list is too long to write out.")
    if last and len(parts) > 1:
        return f"{', '.join(parts[:-1])} {last} {parts[-1]}"
    return ", ".join(parts)


def _extreme(pick: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *values: pick(values if len(values) > 1 else items(values[0]), default=0)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "len": len,
    "abs": abs,
    "round": lambda number: round(number),
    "sum": lambda values: sum(items(values)),
    "any": lambda values: any(items(values)),
    "all": lambda values: all(items(values)),
    "min": _extreme(min),
    "max": _extreme(max),
    "sorted": lambda values: sorted(items(values)),
    "count": lambda values, item: items(values).count(item),
    "plural": plural,
    "ordinal": ordinal,
    "listed": lambda values, last="and": written(items(values), last),
}
_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul,
    ast.Div: operator.truediv, ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod,
}  # fmt: skip
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge,
    ast.In: lambda item, among: item in among, ast.NotIn: lambda item, among: item not in among,
}  # fmt: skip
_WORDS = {"true": True, "false": False}


@functools.lru_cache(maxsize=4096)
def parsed(formula: str) -> ast.expr:
    if len(formula) > LONGEST_FORMULA:
        raise WorkbenchError(f"A formula has at most {LONGEST_FORMULA:,} characters.")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree: ast.Expression = syntax_tree(f"({formula.strip()}\n)", mode="eval")
            return tree.body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise WorkbenchError(f"Cannot read the formula `{formula.strip()}`.") from None


class Calculator:
    """Works out formulas, which share one allowance of work."""

    def __init__(self) -> None:
        self._steps = 0

    def value(self, formula: str, names: Names) -> Any:
        node = parsed(formula)
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return node.value  # The way to write a word that no rename may touch.
        try:
            return self._of(node, names)
        except WorkbenchError as error:
            raise WorkbenchError(f"In `{formula.strip()}`: {error}") from None
        except (TypeError, ValueError, ArithmeticError, LookupError, RecursionError) as error:
            raise WorkbenchError(f"Cannot work out `{formula.strip()}`: {error}.") from None

    def spend(self, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise WorkbenchError("This takes too much work. Use fewer loops inside loops.")

    def _of(self, node: ast.expr, names: Names) -> Any:
        value = self._worked_out(node, names)
        # Paying for the size of every value also bounds comparisons and written lists.
        self.spend(1 if isinstance(value, dict) else _size(value))
        if isinstance(value, int | float) and not abs(value) <= LARGEST_NUMBER:
            raise WorkbenchError("The number is too large.")
        return value

    def _worked_out(self, node: ast.expr, names: Names) -> Any:
        def of(part: ast.expr) -> Any:
            return self._of(part, names)

        glossary = glossary_in(names)
        match node:
            case ast.Constant(value=str() as text):
                now = "".join(glossary.pieces(text))
                return text if now == text else Renamed(now, text)
            case ast.Constant(value=int() | float() as value):
                return value
            case ast.Name(id=name):
                return _WORDS[name] if name in _WORDS else _part(names, name)
            case ast.Attribute(value=whole, attr=name):
                return _part(of(whole), glossary.name(name))
            case ast.Subscript(value=whole, slice=place):
                return _part(of(whole), of(place))
            case ast.List(elts=parts) | ast.Tuple(elts=parts):
                return [of(part) for part in parts]
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return not of(operand)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return -of(operand)
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                return _arithmetic(op, of(left), of(right))
            case ast.BoolOp(op=op, values=parts):
                return (all if isinstance(op, ast.And) else any)(map(of, parts))
            case ast.Compare(ops=ops) if all(type(op) in _COMPARISONS for op in ops):
                sides = [of(side) for side in (node.left, *node.comparators)]
                pairs = (_as_meant(a, b, glossary) for a, b in itertools.pairwise(sides))
                return all(_COMPARISONS[type(op)](*pair) for op, pair in zip(ops, pairs))
            case ast.IfExp(test=test, body=then, orelse=otherwise):
                return of(then if of(test) else otherwise)
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
                return _part(FUNCTIONS, name)(*map(of, arguments))
            case ast.GeneratorExp() | ast.ListComp():
                return [self._of(node.elt, inner) for inner in self._loop(node.generators, names)]
        raise WorkbenchError(f"`{ast.unparse(node)}` is not something that a formula can do.")

    def _loop(self, loops: list[ast.comprehension], names: Names) -> Iterator[Names]:
        if not loops:
            yield names
            return
        loop = loops[0]
        if not isinstance(loop.target, ast.Name):
            raise WorkbenchError("A loop takes one name, as in `for card in cards`.")
        for item in items(self._of(loop.iter, names)):
            self.spend()
            inner = extended(names, {loop.target.id: item})
            if all(self._of(test, inner) for test in loop.ifs):
                yield from self._loop(loops[1:], inner)


def _size(value: Any) -> int:
    if isinstance(value, list):
        return 1 + sum(map(_size, value))
    return 1 + len(value) // 20 if isinstance(value, str) else 1


def _arithmetic(op: ast.operator, left: Any, right: Any) -> Any:
    if not isinstance(op, ast.Add) and not all(isinstance(x, int | float) for x in (left, right)):
        raise WorkbenchError("Only numbers can be multiplied, divided or subtracted.")
    return _ARITHMETIC[type(op)](left, right)


def _as_meant(left: Any, right: Any, glossary: Glossary) -> tuple[Any, Any]:
    """In `card.kind == "Gold"`, the word may be a kind's as well as a renamed card's."""

    def meant(side: Any, other: Any) -> Any:
        if isinstance(side, list):
            return [meant(item, other) for item in side]
        if not isinstance(side, Renamed) or side.was in glossary.present:
            return side
        others = other if isinstance(other, list | dict) else [other]
        return side.was if side.was in others else side

    return (meant(left, right), meant(right, left)) if glossary else (left, right)


def _part(whole: Any, name: Any) -> Any:
    if isinstance(whole, Mapping):
        if isinstance(name, Renamed) and name not in whole:
            name = name.was
        if name not in whole:
            raise WorkbenchError(f'There is no "{name}". {suggestion(str(name), whole)}')
        return whole[name]
    if isinstance(whole, list | str):
        if not (isinstance(name, int) and 1 <= name <= len(whole)):
            raise WorkbenchError(f"The list has places 1 to {len(whole)}, not {name!r}.")
        return whole[name - 1]
    raise WorkbenchError(f'{written(whole)} is a single value, and has no part "{name}".')
