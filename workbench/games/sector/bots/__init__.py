"""The heuristic, its styles, and how the search judges a position."""
