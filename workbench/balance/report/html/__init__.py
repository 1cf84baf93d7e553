"""The report's charts, and the page that holds it."""
