"""From Python's syntax to LLVM's text. The modules call each other as the grammar nests."""
