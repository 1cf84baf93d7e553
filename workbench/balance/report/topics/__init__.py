"""The report's questions. Each orders its games, and turns their results into a section."""
