"""Which variables a rule still needs after each `await`. Only those are kept while it is paused."""

import ast

from .syntax import SCOPES, reads, sets

Names = frozenset[str]


def needed_at_awaits(body: list[ast.stmt]) -> dict[ast.stmt, Names]:
    """For a body that `hoisting` has been through."""
    # A nested function may be called at any time, and reads its variables then.
    closures = [x for top in body for x in ast.walk(top) if _outlasts_its_line(x)]
    always = frozenset(name for node in closures for name in reads(node))
    found: dict[ast.stmt, Names] = {}
    _before(body, Names(), (Names(), Names()), found)
    return {node: names | always for node, names in found.items()}


def _outlasts_its_line(node: ast.AST) -> bool:
    kept = isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
    return kept or (isinstance(node, SCOPES) and not isinstance(node, ast.Lambda))


def _before(
    block: list[ast.stmt], live: Names, loop: tuple[Names, Names], found: dict[ast.stmt, Names]
) -> Names:
    """What is needed before a block, from what is needed after it, `break` and `continue`."""
    for node in reversed(block):
        match node:
            case ast.Break() | ast.Continue():
                live = loop[isinstance(node, ast.Continue)]
            case ast.Return() | ast.Raise():
                live = Names(reads(node))
            case ast.If(test, body, orelse):
                arms = _before(body, live, loop, found) | _before(orelse, live, loop, found)
                live = arms | reads(test)
            case ast.While() | ast.For():
                live = _before_loop(node, live, loop, found)
            case ast.Match(subject, cases):
                arms = live | reads(subject)
                for case in cases:
                    inside = _before(case.body, live, loop, found) | reads(
                        case.guard or case.pattern
                    )
                    arms |= inside - sets(case.pattern) | reads(case.pattern)
                live = arms
            case ast.Assign(targets, value):
                live = live - {name for x in targets for name in sets(x)} | reads(node)
                if isinstance(value, ast.Await):
                    found[node] = live
            case ast.AnnAssign(target, _, ast.expr() as value):
                live = live - sets(target) | reads(value) | reads(target)
            case ast.Try() | ast.With():
                live = live | loop[0] | loop[1] | reads(node)
            case _:
                live |= reads(node)
    return live


def _before_loop(
    node: ast.While | ast.For,
    after: Names,
    outer: tuple[Names, Names],
    found: dict[ast.stmt, Names],
) -> Names:
    tested = reads(node.test) if isinstance(node, ast.While) else set()
    taken = sets(node.target) if isinstance(node, ast.For) else set()
    endless = isinstance(node, ast.While) and getattr(node.test, "value", None) is True
    head = (Names() if endless else _before(node.orelse, after, outer, found)) | tested
    while not (more := _before(node.body, head, (after, head), found) - taken) <= head:
        head |= more
    return head | reads(node.iter) if isinstance(node, ast.For) else head
