"""The rules. Start with `turn.py`."""
