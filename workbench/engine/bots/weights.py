"""A style with other weights, which its name carries: "heuristic:teamwork=3:late=5"."""

import ast
import contextlib
import functools
import inspect
import re
import textwrap
from collections.abc import Mapping

from workbench.errors import WorkbenchError, suggestion
from workbench.kit import Bot, Game
from workbench.kit.flow.rewriting.parsing import syntax_tree
from workbench.kit.parameters import readable
from workbench.kit.records import clone, fields

Weights = Mapping[str, float]
LARGEST = 10**9
_SWITCH = {"true": True, "false": False}


@functools.cache
def weight_kinds(game: Game) -> Mapping[str, type]:
    """The fields of the game's bot that are weights, each an int, a float or a bool.

    A field that the bot's methods assign to is its memory, unless the styles begin it differently.
    """
    bots = list(game.bots.values())
    if not bots:
        return {}
    memory = _assigned(type(bots[0]))
    return {
        name: field.item
        for name, field in fields(type(bots[0])).items()
        if field.item in (int, float, bool) and not field.declared.lengths
        if name not in memory or len({getattr(bot, name) for bot in bots}) > 1
    }


def _assigned(bot: type) -> set[str]:
    names = set()
    for base in bot.__mro__:
        for method in filter(inspect.isfunction, vars(base).values()):
            with contextlib.suppress(OSError, SyntaxError):
                for node in ast.walk(syntax_tree(textwrap.dedent(inspect.getsource(method)))):
                    match node:
                        case ast.Attribute(ast.Name("self"), name, ast.Store()):
                            names.add(name)
    return names


def weights_in(game: Game, name: str) -> dict[str, float]:
    """The checked weights that follow the style in a bot's name."""
    kinds, found = weight_kinds(game), dict[str, float]()
    if not kinds:
        raise WorkbenchError(f'"{name}" sets a weight, but the bots of {game.name} have none.')
    for part in name.split(":")[1:]:
        key, equals, text = (word.strip() for word in part.partition("="))
        if not equals:
            example = f"{name.partition(':')[0]}:{next(iter(kinds))}=1"
            raise WorkbenchError(f'In "{name}", write each weight as in "{example}".')
        if key not in kinds:
            hint = suggestion(key, kinds)
            raise WorkbenchError(f'The bots of {game.name} have no weight named "{key}". {hint}')
        if key in found:
            raise WorkbenchError(f'"{name}" sets {key} twice.')
        found[key] = _read(text.lower(), kinds[key], f'In "{name}", {key}')
    return found


def _read(text: str, kind: type, where: str) -> float:
    if kind is bool:
        if text not in _SWITCH:
            raise WorkbenchError(f"{where} must be true or false.")
        return _SWITCH[text]
    whole = kind is int
    if not re.fullmatch(r"[-+]?[0-9]+" if whole else r"[-+]?[0-9]*\.?[0-9]+(e[-+]?[0-9]+)?", text):
        raise WorkbenchError(f"{where} must be a {'whole ' * whole}number.")
    if abs(number := float(text)) > LARGEST:
        raise WorkbenchError(f"{where} must be between -{LARGEST:,} and {LARGEST:,}.")
    return int(number) if whole else number


def reweighted(style: Bot, weights: Weights) -> Bot:
    """A copy, since every seat that plays a style shares it."""
    bot = clone(style)
    for key, value in weights.items():
        setattr(bot, key, value)
    return bot


def weighted_name(style: str, weights: Weights) -> str:
    return ":".join([style, *(f"{key}={str(value).lower()}" for key, value in weights.items())])


def weights_in_words(name: str) -> str:
    """As in "teamwork 3, hunts vessels on". The name may be of a bot that is gone."""
    parts = (part.lower().partition("=") for part in name.split(":")[1:])
    switches = {"true": "on", "false": "off"}
    return ", ".join(f"{readable(k).lower()} {switches.get(v, v)}" for k, _, v in parts)
