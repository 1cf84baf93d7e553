"""Play logs as people keep them, read into results."""
