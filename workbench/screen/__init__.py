"""What a page is made of: design tokens, components and the table. None of it needs a kernel."""
