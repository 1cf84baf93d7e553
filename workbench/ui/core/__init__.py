"""What the panels of one game share: the session, Undo and work in the background."""
