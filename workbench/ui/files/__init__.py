"""The Files sheet, setting up a position, and autosave."""
