"""The heuristic bot and its styles. Begin with `strategist.py`."""
