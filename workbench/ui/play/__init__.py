"""The table: the board, the choices, the players, the log and the timeline."""
