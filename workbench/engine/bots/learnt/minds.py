"""A game whose bots can also be learnt ones. Only a table that seats one is laid for that game."""

import dataclasses
import functools
from typing import Any

from workbench.kit import Game, Pile, Tabletop, pile
from workbench.kit.bots import MAX_CHOICES
from workbench.kit.flow.sketches import SKETCH_WORDS
from workbench.kit.records import clone

from ..seats import styles
from .impressions import MOST_NOTES, Impression
from .sight import sight_of

_REMEMBERED = 128


@functools.cache
def with_learning(game: Game) -> Game:
    """A mind's `_net` marks its rows among the table's weights. It is 0 in any other bot."""
    own = styles(game)
    members = {
        "__annotations__": {"_net": int, "_sketch": Pile, "_chosen": Pile},
        "_sketch": pile(SKETCH_WORDS),
        "_chosen": pile(_REMEMBERED),
    }
    mind = type("Learner", (type(own["heuristic"]),), members)
    bots = {name: mind() for name in own}
    for name, bot in bots.items():
        vars(bot).update(vars(clone(own[name])))
    return dataclasses.replace(game, bots=bots)


def learns(game: Game) -> bool:
    return hasattr(styles(game)["heuristic"], "_net")


def table_members(game: Game) -> tuple[dict[str, Any], dict[str, Any]]:
    """What a learning game's table needs besides: its fields' types, and its class's attributes."""
    if not learns(game):
        return {}, {}
    types = {
        **dict.fromkeys(("seen", "noted"), Impression),
        **dict.fromkeys(("inputs", "strangers", "sequels", "rest"), Pile),
        **dict.fromkeys(("begun", "ended"), game.state),
        "tries": int,
        # The last that the decision or the choice at hand has named.
        "player_meant": int,
        "cell_meant": int,
    }
    return types, {
        "inputs": pile(2 * MOST_NOTES + 1),
        "strangers": pile(1),
        "sequels": pile(MAX_CHOICES),
        "rest": pile(MAX_CHOICES),
        "game": game,
        "sight": sight_of(game),
        "has_zones": issubclass(game.state, Tabletop) and bool(game.state._sites),
    }
