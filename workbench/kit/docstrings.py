"""The docstrings under a class's fields, which Python does not keep."""

import ast
import functools
import inspect
import itertools
import linecache

from .flow.rewriting.definitions import KEPT_SOURCE
from .flow.rewriting.parsing import syntax_tree


def field_docstrings(cls: type) -> dict[str, str]:
    """Call it while the class statement runs. Where the source is not to be had, there are none."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__") != cls.__module__:
        frame = frame.f_back
    if frame is None:
        return {}
    names, file = frame.f_globals, frame.f_code.co_filename
    kept = names.get(KEPT_SOURCE) if names.get("__file__") == file else None
    classes = _classes(kept or "".join(linecache.getlines(file, names)))
    return classes.get((cls.__name__, frame.f_lineno), {})


@functools.lru_cache(8)
def _classes(source: str) -> dict[tuple[str, int], dict[str, str]]:
    """By each class's name and line."""
    try:
        nodes = ast.walk(syntax_tree(source))
    except SyntaxError:
        return {}
    return {(x.name, x.lineno): _documented(x.body) for x in nodes if isinstance(x, ast.ClassDef)}


def _documented(body: list[ast.stmt]) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in itertools.pairwise([*body, None]):
        match pair:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                found[name] = " ".join(text.split())
            case ast.With(body=inner), _:
                found |= _documented(inner)
    return found
