"""Many bot games, and what can honestly be said of them. docs/balance.md is the manual."""
