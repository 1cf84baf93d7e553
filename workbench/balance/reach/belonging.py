"""The rules that a value belongs to, from where the code reads it.

A read belongs to the rule whose `say`, `award` or `refuse` it stands in, or else to the rules that
are logged under the `if` that it decides, or else to one that is logged a line or two away. Failing
those, the question goes to the function's callers.
"""

import ast
import collections
import contextlib
import functools
from collections.abc import Iterator

from workbench.engine.bots.reading import RuleText, rule_functions, rule_titles
from workbench.kit import Game, refuse
from workbench.kit.flow.rewriting.definitions import NoSourceError

_MOST_CALLERS = 3
"""How far up the calls a read is followed."""
_HOLDERS = "rules", "self"
_NO_RULE = ""


class Belonging:
    """One game's code, read once."""

    def __init__(self, game: Game) -> None:
        self._titles = [str(title) for title in rule_titles(game)]
        self._above: dict[ast.AST, ast.AST] = {}
        self._reading: dict[ast.AST, RuleText] = {}
        self._named: dict[str, list[ast.Name | ast.Attribute]] = collections.defaultdict(list)
        self._cites: dict[ast.AST, str] = {}
        logged = set[str]()
        for reading in rule_functions(game):
            with contextlib.suppress(NoSourceError):
                self._note(reading)
                logged |= set(map(reading.cited_by, reading.calls_in_play(reading.node)))
        # A rule that only refuses is never logged, so there is nothing of it to count.
        self._counted = logged & set(self._titles)

    def _note(self, reading: RuleText) -> None:
        for node in ast.walk(reading.node):
            self._reading[node] = reading
            self._above |= dict.fromkeys(ast.iter_child_nodes(node), node)
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
                self._named[node.id if isinstance(node, ast.Name) else node.attr].append(node)
            elif isinstance(node, ast.Call) and (title := reading.cited_by(node, refuse)):
                self._cites[node] = title

    def rules_of(self, field: tuple[str, ...]) -> tuple[tuple[str, ...], bool]:
        """Their titles, and whether every read of the value belongs to one of them."""
        if field in ((), ("players",)):
            return (), False
        reads = [it for it in self._named[field[-1]] if isinstance(it, ast.Attribute)]
        if len(field) == 1:
            reads = [it for it in reads if ast.unparse(it.value).endswith(_HOLDERS)] or reads
        found = {title for read in reads for title in self._belongs(read, _MOST_CALLERS)}
        if not (whole := found <= self._counted):
            found = {title for read in reads for title in self._belongs(read, 0)}
        return tuple(title for title in self._titles if title in found & self._counted), whole

    def _belongs(self, node: ast.AST, callers: int) -> set[str]:
        around = list(self._around(node))
        if cited := [self._cites[outer] for outer in around if outer in self._cites]:
            return {cited[0]}
        if any(isinstance(outer, ast.JoinedStr) for outer in around):
            return set()  # A prompt only tells of the value.
        for inner, outer in zip([node, *around], around):
            decides = inner is getattr(outer, "test", None) and isinstance(outer, ast.stmt)
            if decides and (titles := self._cited(*getattr(outer, "body", ()))):
                return titles
            if isinstance(inner, ast.stmt):
                if titles := self._nearby(inner, outer):
                    return titles
                break
        calls = self._calls_of(self._reading[node]) if callers else []
        return {title for it in calls for title in self._belongs(it, callers - 1)} or {_NO_RULE}

    def _around(self, node: ast.AST) -> Iterator[ast.AST]:
        """All that holds a node in its function, from the inside out."""
        top = self._reading[node].node
        while node is not top:
            yield (node := self._above[node])

    def _cited(self, *code: ast.AST) -> set[str]:
        return {self._cites[it] for top in code for it in ast.walk(top) if it in self._cites}

    def _nearby(self, statement: ast.stmt, holder: ast.AST) -> set[str]:
        """Of the lines that run whenever this one does.

        In the main line of a function of several rules, only one that uses what this line sets.
        """
        blocks = (value for _, value in ast.iter_fields(holder) if isinstance(value, list))
        block = next(each for each in blocks if statement in each)
        at = block.index(statement)
        near = [block[x] for x in (at, at + 1, at - 1, at + 2, at - 2) if 0 <= x < len(block)]
        simple = [line for line in near if not {"body", "cases"} & set(line._fields)]
        if holder is self._reading[statement].node and len(self._cited(holder)) > 1:
            made, later = _variables(statement, ast.Store), block[at + 1 :]
            simple = [x for x in simple if x in later and made & _variables(x, ast.Load)]
        return next(filter(None, map(self._cited, simple)), set())

    def _calls_of(self, called: RuleText) -> list[ast.AST]:
        """Where a function is called or handed on. A method is known only by its name."""
        function = called.function
        return [
            node
            for node in self._named[function.__name__]
            if self._reading[node] is not called
            and (
                self._reading[node].value(node) is function
                or (isinstance(node, ast.Attribute) and "." in function.__qualname__)
            )
        ]


def _variables(code: ast.AST, use: type) -> set[str]:
    return {it.id for it in ast.walk(code) if isinstance(it, ast.Name) and isinstance(it.ctx, use)}


belonging_in = functools.lru_cache(8)(Belonging)
