"""How Corners looks, on the screen and in print."""
