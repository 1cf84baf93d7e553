"""The way in to a game's rules from Python."""

from .engine.rulesets.registry import GameSource
from .engine.rulesets.ruleset import RuleSet


def rules(game: GameSource, players: int | None = None) -> RuleSet:
    """A game's default rules. `game` is a name, the path of a rule module, or a `Game`."""
    made = RuleSet.default(game)
    return made if players is None else made.tweak({"players": players})
