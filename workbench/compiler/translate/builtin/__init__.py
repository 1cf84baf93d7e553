"""The functions that the compiler knows by heart, of Python and of the kit."""
