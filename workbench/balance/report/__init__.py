"""The balance report. docs/report.md describes it.

A topic orders parts from the `Study` when it is made, and turns their results into a `Section` once
all are played. `markup` writes the sections as HTML, for the file and for the panel alike.
"""

from .result import Report
from .schedule import report

__all__ = ["Report", "report"]
