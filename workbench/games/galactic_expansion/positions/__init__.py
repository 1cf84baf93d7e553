"""The table written down, and the check that nothing on it is lost."""
