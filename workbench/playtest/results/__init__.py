"""The results of games that people played, and their review against the simulation."""
