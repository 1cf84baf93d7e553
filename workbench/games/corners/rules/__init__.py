"""The rules of Corners. Begin with `turn.py`."""
