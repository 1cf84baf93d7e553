"""The rulebook and the player aid, as a variant has them."""
