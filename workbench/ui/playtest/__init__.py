"""The Playtest place."""
