"""The Analyse place."""
