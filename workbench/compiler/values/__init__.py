"""What the compiler knows of a value, and how values lie in memory."""
