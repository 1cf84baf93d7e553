"""Lessons, the rulebook, the printed kit, and results from the table."""
