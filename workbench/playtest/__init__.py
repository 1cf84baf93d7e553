"""Taking a variant to the table, and bringing back what happened there."""
