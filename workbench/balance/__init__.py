"""Many bot games, and what can honestly be said of them. docs/balance.md is the manual."""

GAMES = 2000
"""Enough to know a win rate within about two points."""
SECONDS_PER_MOVE = 15
"""At the table, unless real games have been timed."""
