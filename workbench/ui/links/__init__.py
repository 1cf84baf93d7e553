"""Linked files: a save in a spreadsheet or an editor is applied, and set against the one before."""
