"""The games that a report plays, and the example that it remembers for each figure."""
