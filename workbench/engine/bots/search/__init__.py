"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), for any game.

`root` compares the choices open now, `simulation` plays one imagined future for a choice,
`tree` steers the decisions that follow it, and `verdict` says what it is worth to each player.
"""

from .root import ratings, search
from .tree import Node, tree_size

__all__ = ["Node", "ratings", "search", "tree_size"]
