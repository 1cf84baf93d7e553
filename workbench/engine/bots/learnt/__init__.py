"""How a bot that has learnt a game chooses. Like the driver, it runs both as it is and compiled."""
