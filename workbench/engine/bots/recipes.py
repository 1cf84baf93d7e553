"""What the name of a learnt bot says of its training: "learnt:effort=2:against=heuristic"."""

import dataclasses
import re
from collections.abc import Iterable

from workbench.errors import WorkbenchError, suggestion
from workbench.kit import Game

LEARNT = "learnt"
_NUMBER = r"[0-9]{0,3}\.?[0-9]{1,4}"
_SETTINGS = {
    "effort": (_NUMBER, float, "a number above 0, where 1 is the usual"),
    "seed": ("[0-9]{1,18}", int, "a whole number"),
    "adapt": (_NUMBER, float, "a number, where 0 is none"),
}


@dataclasses.dataclass(frozen=True)
class Recipe:
    effort: float = 1.0
    """How long it trains, as a multiple of the usual."""
    seed: int = 0
    adapt: float = 0.25
    """The share of that effort for which it goes on under a tweak."""
    against: str = ""
    """The one bot that it learns to beat. Otherwise it plays itself."""


def recipe_in(name: str) -> Recipe | None:
    """That of the bot, or of its guide if it is a search. None for a bot that learns nothing."""
    if not (found := re.fullmatch(rf"(?:search:(?:[^:]*:)?)??{LEARNT}(:.*)?", name, re.DOTALL)):
        return None
    settings, is_against, against = (found[1] or "").partition(":against=")
    if is_against and not against:
        raise WorkbenchError(f'"{name}" needs a bot to learn against, as in "against=heuristic".')
    values = {}
    for part in settings.split(":")[1:]:
        key, _, text = part.partition("=")
        if key not in _SETTINGS:
            hint = suggestion(key, [*_SETTINGS, "against"])
            raise WorkbenchError(f'A learnt bot has no setting "{key}". {hint}')
        pattern, kind, wanted = _SETTINGS[key]
        if not re.fullmatch(pattern, text) or (key == "effort" and not float(text)):
            raise WorkbenchError(f'In "{name}", {key} must be {wanted}.')
        values[key] = kind(text)
    return Recipe(**values, against=against)


def recipes_in(game: Game, names: Iterable[str]) -> list[Recipe]:
    """A game's own bot of that name goes first."""
    ours = (name for name in names if name.partition(":")[0] not in game.bots)
    return list(dict.fromkeys(filter(None, map(recipe_in, ours))))


def unadapted(game: Game, name: str) -> str:
    """The same bot, but one that learns plays any tweak as it learnt the defaults."""
    if not any(recipe.adapt for recipe in recipes_in(game, [name])):
        return name
    own, is_against, against = name.partition(":against=")
    return f"{own}:adapt=0{is_against}{against}"
