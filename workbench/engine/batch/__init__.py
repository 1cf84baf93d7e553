"""Many bot games, which come back as arrays."""
