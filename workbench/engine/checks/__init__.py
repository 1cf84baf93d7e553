"""Checks of a game's code that run unasked, as it is first played or simulated."""
