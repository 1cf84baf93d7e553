"""Fills `{{ formula }}`, `{% if %}` and `{% for %}` into a text."""

import dataclasses
import functools
import itertools
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from workbench.documents.markdown import escaped
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.settings import Setting, describe
from workbench.engine.rulesets.tweaks import row_of
from workbench.errors import WorkbenchError, suggestion

from .formulas import (
    Calculator,
    FormulaNames,
    NamedRows,
    Names,
    extended,
    glossary_in,
    items,
    written,
)
from .glossary import Renamed, glossary_of

# A tag alone on its line takes the line with it, so that lists and tables stay in one piece.
_STATEMENT, _FORMULA = r"\{%((?:(?!%\}|\{%).)*)%\}", r"\{\{((?:(?!\}\}|\{\{)(?s:.))*)\}\}"
_TAG = re.compile(rf"^[ \t]*+{_STATEMENT}[ \t]*+\n|{_STATEMENT}|{_FORMULA}", re.M)
_DEEPEST, _MOST_READINGS = 20, 16
UNKNOWN = "?"
_FAILED = object()
Directives = Mapping[str, Callable[[str], str]]


@dataclasses.dataclass
class _Node:
    word: str
    text: str
    line: int
    body: list["_Node"] = dataclasses.field(default_factory=list)
    """What a loop or a branch holds. An `if` holds its branches."""
    alone: bool = False
    """Whether the tag has a line to itself."""


def values_of(rules: RuleSet) -> FormulaNames:
    """The values in force, as formulas name them."""
    return FormulaNames(_values(rules), glossary_of(rules))


@functools.lru_cache(maxsize=16)
def _values(rules: RuleSet) -> Names:
    def named(setting: Setting, value: Any) -> Any:
        if setting.kind == "table":
            row = row_of(setting)
            return NamedRows({name: {**named(row, x), "name": name} for name, x in value.items()})
        if setting.kind == "group":
            return {name: named(part, value[name]) for name, part in setting.parts.items()}
        return value

    return dict(named(describe(rules.game.rules), rules.to_dict()))


def fill(
    source: str,
    names: Names,
    *,
    escape: Callable[[str], str] = escaped,
    directives: Directives | None = None,
    problems: list[str] | None = None,
    unknown: str = UNKNOWN,
    calculator: Calculator | None = None,
    prose: bool = True,
) -> str:
    """The text with its tags worked out, and with the variant's names for its rows.

    Given `problems`, a failing formula is listed there, and `unknown` stands for its tag. An `if`
    or a `for` on a line of its own is then only left out. Words outside the tags are renamed only
    in `prose`.
    """
    calculator, glossary = calculator or Calculator(), glossary_in(names)

    def value(node: _Node, formula: str, scope: Names) -> Any:
        try:
            found = calculator.value(formula, scope)
            return items(found) if node.word == "for" else found
        except WorkbenchError as error:
            if problems is None:
                raise
            problems.append(f"line {node.line}: {error}")
            return _FAILED

    def run(nodes: list[_Node], scope: Names) -> Iterator[str]:
        for node in nodes:
            calculator.spend(1 + len(node.text) // 20)
            if node.word == "text":
                pieces = glossary.pieces(node.text, source) if prose else [node.text]
                yield from (escape(x) if isinstance(x, Renamed) else x for x in pieces)
            elif node.word == "value":
                found = value(node, node.text, scope)
                yield unknown if found is _FAILED else escape(written(found))
            elif node.word == "if":
                # A test that fails is not false: its `else` could state a wrong rule.
                for branch in node.body:
                    if (found := value(branch, branch.text, scope)) is _FAILED:
                        yield unknown * (not node.alone)
                        break
                    if found:
                        yield from run(branch.body, scope)
                        break
            elif node.word == "for":
                name, _, among = node.text.partition(" in ")
                if (found := value(node, among, scope)) is _FAILED:
                    yield unknown * (not node.alone)
                    continue
                for item in found:
                    calculator.spend()
                    yield from run(node.body, extended(scope, {name.strip(): item}))
            elif directives and node.word in directives:
                calculator.spend(2000)
                yield directives[node.word](node.text)
            else:
                hint = suggestion(node.word, ["if", "for", *(directives or ())])
                raise WorkbenchError(f'line {node.line}: no tag is named "{node.word}". {hint}')

    return "".join(run(_parsed(source), names))


def fill_data(data: Any, names: Names, calculator: Calculator | None = None) -> Any:
    """Nested values with their texts filled. A text that is one `{{ formula }}` is its value."""
    calculator = calculator or Calculator()
    if isinstance(data, Mapping):
        return {key: fill_data(value, names, calculator) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [fill_data(value, names, calculator) for value in data]
    if not isinstance(data, str):
        return data
    match _parsed(data):
        case [_Node(word="value", text=formula)]:
            return calculator.value(formula, names)
    return fill(data, names, escape=str, calculator=calculator, prose=False)


def readings(choice: str, names: Names) -> list[str]:
    """What a choice in a script may be called now, the likeliest first.

    A word in it may only look like a card, as the first does in "Trade Trade".
    """
    parts: list[list[str]] = []
    at = 0
    for tag in [*_TAG.finditer(choice), None]:
        words = choice[at : tag.start() if tag else None]
        for piece in glossary_in(names).pieces(words, choice=True):
            parts.append([literal(piece), piece.was] if isinstance(piece, Renamed) else [piece])
        parts.append([tag[0] if tag else ""])
        at = tag.end() if tag else at
    sources = itertools.islice(itertools.product(*parts), _MOST_READINGS)
    return [fill("".join(source), names, escape=str, prose=False) for source in sources]


def literal(text: str) -> str:
    """A template that gives this very text."""
    return re.sub(r"\{(?=[{%])", "{{ '{' }}", text)


@functools.lru_cache(maxsize=512)
def _parsed(source: str) -> list[_Node]:
    top = _Node("", "", 1)
    opened = [top]
    for node in _pieces(source):
        inner = opened[-1]
        body = inner.body[-1].body if inner.word == "if" else inner.body
        if node.word in ("elif", "else") and inner.word == "if":
            inner.body.append(_Node("elif", node.text or "true", node.line))
        elif inner is not top and node.word == f"end{inner.word}":
            opened.pop()
        elif node.word in ("elif", "else", "endif", "endfor"):
            raise WorkbenchError(f"line {node.line}: this `{node.word}` belongs to nothing.")
        else:
            body.append(node)
        if node.word == "if":
            node.body.append(_Node("elif", node.text, node.line))
        if node.word in ("if", "for"):
            opened.append(node)
        if len(opened) > _DEEPEST:
            raise WorkbenchError(f"line {node.line}: tags nest at most {_DEEPEST} deep.")
    if (inner := opened[-1]) is not top:
        raise WorkbenchError(f"line {inner.line}: this `{inner.word}` needs an `end{inner.word}`.")
    return top.body


def _pieces(source: str) -> Iterator[_Node]:
    at, line = 0, 1
    for found in _TAG.finditer(source):
        if text := source[at : found.start()]:
            yield _Node("text", text, line)
        line += text.count("\n")
        if found[3] is not None:
            yield _Node("value", found[3], line)
        else:
            word, _, rest = (found[1] or found[2] or "").strip().partition(" ")
            word = f"{word}?" if word in ("text", "value") else word
            yield _Node(word, rest.strip(), line, alone=found[1] is not None)
        at, line = found.end(), line + found[0].count("\n")
    if source[at:]:
        yield _Node("text", source[at:], line)
