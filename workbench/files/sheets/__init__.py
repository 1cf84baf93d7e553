"""Card and component tables, in from CSV, TSV, XLSX and ODS, and out as CSV and XLSX."""

from .cards import CardImport, read_cards
from .export import write_cards
from .schema import tables

__all__ = ["CardImport", "read_cards", "tables", "write_cards"]
