"""Writes `await me.choose(...)` and its kin as calls of `forms`.

Options and texts become lambdas. So they are worked out at each visit, and only if it needs them.
"""

import ast
import functools
import inspect
from typing import Any

from workbench.errors import suggestion

from ..parts.players import Player
from ..parts.tabletop import Tabletop
from .rewriting.syntax import FLOW, CannotPauseError, flow, later, load

_STUBS: dict[str, Any] = {
    stub.__name__: stub
    for stub in (
        Player.choose, Player.may_choose, Player.choose_if_able, Player.agrees, Player.choose_some,
        Player.choose_sealed, Tabletop.everyone_chooses,
    )
}  # fmt: skip
_TEXTS = ("prompt", "label", "detail", "decline")


def _call(name: str, call: ast.Call, stop: ast.expr) -> ast.Call:
    given = _arguments(name, call)
    given.pop("name")
    texts = {key: given.pop(key) for key in _TEXTS if key in given}
    texts["prompt"] = later(texts["prompt"])
    given["texts"] = flow(
        "texts", later(ast.Dict(list(map(ast.Constant, texts)), list(texts.values())))
    )
    about = given["about"]
    given["about"] = later(
        about if isinstance(about, ast.Tuple) else ast.Tuple([about], ast.Load())
    )
    if name == "may_choose":
        given["has_none"] = ast.Constant(_lists_none(given["options"]))
    for key in ("options", "among"):
        if key in given and (name, key) != ("everyone_chooses", "options"):
            given[key] = later(given[key])
    for key in ("must", "decline_click"):
        if key in given and any(keyword.arg == key for keyword in call.keywords):
            given[key] = later(given[key])
    holder = call.func.value  # type: ignore[attr-defined]
    named = [ast.keyword(key, value) for key, value in given.items()]
    form = ast.Attribute(ast.Attribute(load(FLOW), "forms", ast.Load()), name, ast.Load())
    return ast.Call(form, [stop, holder], named)


def _lists_none(options: ast.expr) -> bool:
    """Then the options need no pass added, which is faster. A second None would change nothing."""
    items = options.elts if isinstance(options, ast.List | ast.Tuple) else []
    return any(isinstance(item, ast.Constant) and item.value is None for item in items)


def _arguments(name: str, call: ast.Call) -> dict[str, ast.expr]:
    """Every form also takes the keywords of `choose`."""
    own, shared = (inspect.signature(x).parameters for x in (_STUBS[name], Player.choose))
    known = {key: x for key, x in shared.items() if x.kind == x.KEYWORD_ONLY}
    known |= {key: x for key, x in own.items() if key not in ("self", "more")}
    ordered = [key for key, x in known.items() if x.kind == x.POSITIONAL_OR_KEYWORD]
    if len(call.args) > len(ordered) or any(isinstance(x, ast.Starred) for x in call.args):
        raise CannotPauseError(
            call, f"`{name}` takes {' and '.join(ordered)}, and the rest by name, as `unless=...`"
        )
    given = dict(zip(ordered, call.args))
    for keyword in call.keywords:
        if (key := keyword.arg or "**") not in known:
            hint = suggestion(key, known).rstrip(".?")
            raise CannotPauseError(call, f"`{name}` takes no `{key}`. {hint}")
        given[key] = keyword.value
    for key, parameter in known.items():
        if key not in given and parameter.default is parameter.empty:
            raise CannotPauseError(call, f"`{name}` needs its {key}")
        default = parameter.default
        given.setdefault(key, ast.Tuple([], ast.Load()) if default == () else ast.Constant(default))
    return given


FORMS = {name: functools.partial(_call, name) for name in _STUBS}
