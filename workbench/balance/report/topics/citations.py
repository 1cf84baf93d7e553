"""Which named rules can fire at all. One that only refuses choices never reaches the log."""

import ast
import inspect
from pathlib import Path

from workbench.kit import Game
from workbench.kit.flow.rewriting.parsing import syntax_tree

_PACKAGE_MARK = "__init__.py"


def only_refusing(game: Game) -> set[str]:
    """The titles of the rules that the source names nowhere but as the reason for a refusal, or in
    narration that simulations skip. Without source to read, there are none."""
    rules = game.named_rules
    if rules is None:
        return set()
    try:
        file = Path(inspect.getfile(inspect.unwrap(game.setup)))
        files = file.parent.rglob("*.py") if (file.parent / _PACKAGE_MARK).exists() else [file]
        trees = [syntax_tree(path.read_bytes()) for path in files]
    except (OSError, SyntaxError, TypeError, ValueError):
        return set()
    cited: dict[bool, set[str]] = {True: set(), False: set()}

    def visit(node: ast.AST, silent: bool) -> None:
        match node:
            case ast.Attribute(value=ast.Name(id=rules.__name__), attr=member):
                cited[silent].add(member)
            case ast.If(test=ast.Call(func=ast.Name(id="narrating"))):
                for child in ast.iter_child_nodes(node):
                    visit(child, silent or child not in node.orelse)
            case _:
                refusing = isinstance(node, ast.Call) and ast.unparse(node.func).endswith("refuse")
                for child in ast.iter_child_nodes(node):
                    visit(child, silent or refusing)

    for tree in trees:
        visit(tree, False)
    return {str(rule) for rule in rules if rule.name in cited[True] - cited[False]}
