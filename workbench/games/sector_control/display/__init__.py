"""The table on the screen, and on paper."""
