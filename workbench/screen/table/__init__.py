"""The table, as pure functions from plain data to HTML. Their buttons name the calls they make."""
