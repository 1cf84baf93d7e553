"""A game with the values in force: finding it, describing its parameters and tweaking them."""
