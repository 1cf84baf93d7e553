"""Rule sets, matches and batches of games, for any game written with the kit."""
