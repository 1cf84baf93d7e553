"""The rules. `turn.py` tells a turn from top to bottom, and the other files hold its parts."""
