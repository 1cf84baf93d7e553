"""Varying parameters: sweeps over their values, and the search for a designer's goals."""
