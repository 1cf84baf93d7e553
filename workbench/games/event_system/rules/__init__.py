"""The rules. `turn.py` tells a turn from top to bottom, and the others hold its parts."""
