"""The Report and Sweep tabs."""
