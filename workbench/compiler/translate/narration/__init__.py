"""Compiled code leaves narration out, so narration must change nothing."""
