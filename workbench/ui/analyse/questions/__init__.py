"""The tabs that each answer one of a designer's questions."""
