"""Many bot games, and what can honestly be said of them. docs/balance.md is the manual."""

GAMES = 2000
"""Enough to know a win rate within about two points."""
