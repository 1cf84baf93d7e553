"""Rules that are written in order, as `async def`, and can still be paused, copied and compiled.

`lowering` rewrites each into a plain function that can be entered again. To pause, every rule under
way keeps its variables in the state and returns. Any question to the paused game is a `Visit`. It
calls down through the same rules, each of which takes its variables back, to the open decision.
"""
