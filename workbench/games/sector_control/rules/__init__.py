"""The rules. turn.py plays a whole game, and leads to the rest."""
