"""From LLVM's text to machine code that can be called."""
