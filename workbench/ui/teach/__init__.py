"""The course, and the Rulebook and Lesson tabs."""
