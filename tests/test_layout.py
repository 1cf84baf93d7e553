"""The rules of the house that import-linter cannot hold. docs/architecture.md gives them."""

import ast
import re
from collections import Counter, defaultdict
from pathlib import Path

import workbench as wb

PACKAGE = Path(wb.__file__).parent
# Every game, the starter included, has its own State and Rules.
SOURCES = {
    path.relative_to(PACKAGE): ast.parse(path.read_bytes())
    for path in PACKAGE.rglob("*.py")
    if PACKAGE / "games" not in path.parents and path.name != "starter.py"
}


def test_a_folder_holds_at_most_fifteen_files():
    sizes = Counter(path.parent for path in SOURCES)
    assert {folder: size for folder, size in sizes.items() if size > 15} == {}


def test_a_class_name_means_one_thing():
    homes = defaultdict(list)
    for path, tree in SOURCES.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(path)
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def test_no_f_string_writes_html():
    """The one exception is plotly's own markup, which has a function that escapes for it."""
    found = [
        path.as_posix()
        for path, tree in SOURCES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.JoinedStr) and re.search(r"</\w+>|<\w+ [\w-]+=", ast.unparse(node))
    ]
    assert found == ["draw/figure.py"]
