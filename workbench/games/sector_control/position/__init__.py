"""A position in the game's own words. docs/games/sector-control-reference.md lists its keys."""
