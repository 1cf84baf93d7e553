"""The shipped games, one folder each. Only the engine's registry loads them."""
