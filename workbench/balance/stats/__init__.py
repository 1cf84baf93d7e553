"""What is measured, its exact sums, and the intervals and verdicts that follow from them."""
