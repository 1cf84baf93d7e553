"""How far a learner has come, as a short record that their browser keeps."""

import collections
import hashlib
import json

from .course import Course

GAME = "game"
"""The mark of the closing game."""
_ONLY_WORDS = {"idea", "hints", "success", "wrong", "layer"}


def mark(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:8]


class Progress:
    """A record is the marks, with dots between, of the lesson in hand and then of the solved ones.

    A lesson's mark comes from its title, task, table and goals, and not from its place. So a lesson
    that is moved keeps its tick, and one that has become another puzzle loses it.
    """

    def __init__(self, course: Course) -> None:
        seen = collections.Counter[str]()
        self.marks = []
        for lesson in course.lessons:
            puzzle = mark(
                lesson.model_dump(mode="json", exclude=_ONLY_WORDS, exclude_defaults=True)
            )
            seen[puzzle] += 1
            self.marks.append(mark(puzzle, seen[puzzle]))
        self.marks.append(GAME)
        self.solved: set[int] = set()
        """Places, from 0. That after the last lesson is the closing game, played to its end."""

    def record(self, place: int) -> str:
        return ".".join(self.marks[x] for x in (place, *sorted(self.solved)))

    def recall(self, record: str) -> int | None:
        """Take up a record's ticks, and return where to go on. What it cannot read is ignored."""
        places = {x: place for place, x in enumerate(self.marks)}
        here, *solved = (places.get(x) for x in record.split("."))
        self.solved |= {place for place in solved if place is not None}
        if here is not None:
            return self.next_open(here)
        return self.next_open(0) if self.solved else None

    def next_open(self, place: int) -> int:
        """The first from here on that is not solved, or else the closing game."""
        last = len(self.marks) - 1
        return next((x for x in range(place, last) if x not in self.solved), last)
