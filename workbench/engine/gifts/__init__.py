"""Giving a seat a card, to measure its worth. Like the driver, this runs plain and compiled."""
