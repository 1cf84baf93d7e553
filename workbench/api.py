"""The way in to a game's rules from Python."""

from .engine.rulesets.registry import GameSource, load_game
from .engine.rulesets.ruleset import RuleSet


def rules(game: GameSource, players: int | None = None) -> RuleSet:
    """A game's default rules. `game` is a name, the path of a rule module, or a `Game`."""
    made = RuleSet.from_files(load_game(game))
    return made if players is None else made.tweak({"players": players})
