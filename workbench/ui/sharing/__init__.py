"""`share`: a game and the panels of ui/page, written as one HTML file."""
