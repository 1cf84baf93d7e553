"""Loading and running a game's own code, which may be edited, crash or never end."""
