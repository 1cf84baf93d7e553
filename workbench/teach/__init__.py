"""A game's lessons and its rulebook, and the templates and staged positions that both use."""
