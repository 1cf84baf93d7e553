"""One game, stepped in plain Python, with its history."""
