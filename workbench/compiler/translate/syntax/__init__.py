"""The grammar: statements, expressions, assignments and patterns."""
