"""Documents and scenes on paper."""
