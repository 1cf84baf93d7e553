"""The playtest kit as PDF."""
