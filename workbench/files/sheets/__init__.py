"""Card and component tables, in from CSV, TSV, XLSX and ODS, and out as CSV and XLSX."""

from .cards.importing import CardImport, read_cards
from .cards.schema import tables
from .export import write_cards

__all__ = ["CardImport", "read_cards", "tables", "write_cards"]
