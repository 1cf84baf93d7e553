"""Turns an `async def` into a function that can be left at any `await`, and entered there again."""
