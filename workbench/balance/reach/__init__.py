"""How far a tweak reached into the bots' games: what it concerns, and how often they met that."""
