"""Python's built-ins, written in the Python that compiles. Nothing here is ever run as it is.

A function is inlined where it is used, unless it is marked `apart`.
"""
