"""The journal: each finished comparison, kept beside the variants and the real playtests."""
