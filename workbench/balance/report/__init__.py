"""The balance report. docs/report.md describes it.

A topic orders parts from the `Study` when it is made, and turns their results into a `Section` once
all are played. `writer` makes a document of the sections, for the file and the panel alike.
"""

from .result import Report
from .schedule import report

__all__ = ["Report", "report"]
