"""The fields that a table, a player, a square and a figure declare, and how they are stored."""
