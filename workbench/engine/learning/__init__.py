"""Training the `learnt` bot, and keeping what it has learnt."""
