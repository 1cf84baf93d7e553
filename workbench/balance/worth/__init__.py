"""What each card is worth to its holder: the wins that a seat gains by being given it."""
