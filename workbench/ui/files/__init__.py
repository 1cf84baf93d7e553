"""Opening and saving files, edit mode, and autosave."""

from .autosaver import Autosaver
from .edit import EditPanel
from .panel import FilesPanel

__all__ = ["Autosaver", "EditPanel", "FilesPanel"]
