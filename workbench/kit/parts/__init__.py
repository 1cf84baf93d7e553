"""What lies on the table: players, cards in zones, and a board with pieces."""
