"""What goes into a shared page: the browser's Python, the workbench, and one game."""
