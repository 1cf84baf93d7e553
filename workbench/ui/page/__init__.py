"""The panels of a shared page. They run in the reader's browser, with no kernel and no threads."""
