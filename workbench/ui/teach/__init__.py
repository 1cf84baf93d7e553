"""The course, and the Rulebook, Playtest and Lesson tabs."""

from .course import learn
from .maker import LessonMakerPanel
from .playtest import PlaytestPanel
from .rulebook import RulebookPanel

__all__ = ["LessonMakerPanel", "PlaytestPanel", "RulebookPanel", "learn"]
