"""The heuristic and its styles, and how they and the search judge a position."""
