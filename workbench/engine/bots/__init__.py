"""How bots choose, and the driver that lets them play. It runs both as it is and compiled."""
