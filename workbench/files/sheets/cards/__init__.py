"""A game's table, such as its cards, as the reader's subject."""
