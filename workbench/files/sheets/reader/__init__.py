"""The one reader of tables in sheets. A `Subject` tells it what the rows are: cards, or games.

It takes a tab, a column or a row unasked only where no other reading is plausible. Each such
decision is also a question with a key, so any of them can be corrected.
"""
