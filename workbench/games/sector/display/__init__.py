"""The board on the screen, and the parts to print."""
