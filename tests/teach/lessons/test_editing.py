"""One lesson of a file is changed or removed, and the rest stays."""

import pytest

from workbench.engine.rulesets.registry import load_game
from workbench.errors import WorkbenchError
from workbench.teach.lessons.course import LessonGoal, add_lesson, load_course
from workbench.teach.lessons.editing import remove_lesson, replace_lesson

PIG = load_game("pig")
FIRST = '''\
[[lessons]]
title = "A"
task = """
[[lessons]]
# No comment."""
[lessons.position]
turn_total = 3
[[lessons.goals]]
action = "Roll"
'''
REST = """\
# About B.
[[ "lessons" ]]  # B.
title = "B"
task = "Go"
goals = [
  # Why.
  { action = "Roll" },
]
[finale]
text = "The end"
"""


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "course.toml").write_text(f"# Top.\n{FIRST}{REST}")
    return path


def lessons(path):
    return load_course(path, PIG)[1].lessons


def test_a_lesson_goes_with_its_tables_and_comes_back_where_it_was(path):
    before = path.read_text()
    put_back = remove_lesson(PIG, path, 0, lessons(path)[0])
    assert path.read_text() == f"# Top.\n{REST}"
    put_back()
    assert path.read_text() == before


def test_putting_back_loses_no_later_change(path):
    a, b = lessons(path)
    put_back = remove_lesson(PIG, path, 0, a)
    add_lesson(PIG, c := b.model_copy(update={"title": "C"}), path)
    put_back()
    assert lessons(path) == (b, c, a)


@pytest.mark.parametrize("place", [0, 1])
def test_keys_are_changed_added_and_dropped_and_comments_stay(path, place):
    old = list(lessons(path))
    change = {"goals": (LessonGoal(win=True),), "idea": 'Say "hi"\n[x]', "position": None}
    replace_lesson(PIG, path, place, old[place], new := old[place].model_copy(update=change))
    old[place] = new
    assert list(lessons(path)) == old
    assert all(x in path.read_text() for x in ("# Top.", "# About B.", "# B.", "# Why.", "The end"))


def test_a_lesson_that_has_moved_is_found_and_one_that_has_changed_is_not_touched(path):
    a, b = lessons(path)
    remove_lesson(PIG, path, 0, b)
    assert lessons(path) == (a,)
    with pytest.raises(WorkbenchError, match="changed or removed"):
        replace_lesson(PIG, path, 0, b, b)


def test_lessons_that_are_not_tables_are_left_alone(path):
    path.write_text(text := 'lessons = [{ title = "A", task = "B", goals = [{ win = true }] }]')
    with pytest.raises(WorkbenchError, match="Edit it as text"):
        remove_lesson(PIG, path, 0, lessons(path)[0])
    assert path.read_text() == text
