"""The course page, the Teach place and the Rulebook sheet."""
