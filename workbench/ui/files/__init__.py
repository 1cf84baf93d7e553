"""The Files and Edit tabs, and autosave."""
