"""Designers' own files: variants, card sheets, positions and saved games. See docs/files.md."""
