"""The Teach place: making, trying, editing and removing lessons."""

from pathlib import Path

import pytest

import workbench as wb
from tests.ui.driving import buttons, click, enter, plain, press
from workbench.teach.lessons.course import LessonGoal, course_of, load_course

FILE = Path("pig-lessons.toml")
TYPED = """\
game = "pig"  # Ours.

# The first.
[[lessons]]
title = "Bank"  # Short.
task = "Hold."
hints = ["One\\nhint"]
goals = [{ action = "Hold" }]
solution = ["Hold"]
dice = [4]
position = { banked = ["{{ goal - 90 }}", 0], turn_total = 9 }

[[lessons]]
title = "Go"
task = "Roll."
goals = [{ action = "Roll" }]
"""


@pytest.fixture
def place(opened):
    bench = opened("pig")
    FILE.write_text(TYPED)
    bench.session.show_place("Teach")
    yield bench.places.panel("Teach")


def lessons():
    return load_course(FILE)[1].lessons


def test_try_it_gives_the_course_the_whole_screen_and_a_way_back(opened):
    bench = opened("pig")
    bench.session.show_place("Teach")
    press(bench, "Try it")
    assert "Your task" in plain(bench) and "Make a lesson" not in plain(bench)
    assert bench.session.cover.memory is None
    press(bench, "Back to Teach")
    assert "Make a lesson" in plain(bench)


def test_editing_words_and_goals_changes_nothing_else(place):
    press(place, "Edit")
    enter(place.maker, "enter", "title", value="Bank it")
    enter(place.maker, "enter", "goal: Bring the rule “Holding” into play", value=True)
    press(place, "Save the lesson")
    goals = 'goals = [{ action = "Hold" }'
    assert FILE.read_text() == TYPED.replace(
        'title = "Bank"  # Short.', '# Short.\ntitle = "Bank it"'
    ).replace(goals, goals + ', { rule = "Holding" }')


def test_a_new_answer_keeps_the_lessons_table_and_gives_back_the_designers_game(place):
    session, (old, other) = place.session, lessons()
    own = session.match
    press(place, "Edit")
    press(place, "Play a new answer")
    session.match.play("Roll", {"dice": [3]})
    session.match.play("Hold")
    press(place, "Save the lesson")
    new = old.model_copy(update={"solution": ("Roll", "Hold"), "moves": 2})
    assert lessons() == (new, other) and session.match is own


def test_a_new_answer_that_misses_a_goal_is_refused_until_that_is_unticked(place):
    press(place, "Edit")
    press(place, "Play a new answer")
    place.session.match.play("Roll", {"dice": [5]})
    press(place, "Save the lesson")
    assert "Untick “Take the action “Hold””" in place.session.notice.text
    assert FILE.read_text() == TYPED
    for action, ticked in ("Hold", False), ("Roll", True):
        enter(place.maker, "enter", f"goal: Take the action “{action}”", value=ticked)
    press(place, "Save the lesson")
    assert (lessons()[0].goals, lessons()[0].dice) == ((LessonGoal(action="Roll"),), (6,))


@pytest.mark.parametrize(("name", "typed"), [("title", " "), ("idea", "{{ nothing }}")])
def test_a_bad_edit_is_refused_and_what_was_typed_stays(place, name, typed):
    press(place, "Edit")
    enter(place.maker, "enter", name, value=typed)
    press(place, "Save the lesson")
    assert place.session.notice.error and FILE.read_text() == TYPED
    assert place.maker.entries[name] == typed


def test_a_second_click_on_remove_takes_no_other_lesson_and_all_can_be_put_back(place):
    call = next(call for _, label, call in buttons(place) if label == "Remove")
    for _ in "12":
        place.receive({"click": call})
    assert [lesson.title for lesson in lessons()] == ["Go"]
    press(place, "Remove")
    assert "[[lessons]]" not in FILE.read_text() and "# The first." in FILE.read_text()
    place.session.notice.offer[1]()
    press(place, "Put back")
    assert FILE.read_text() == TYPED


def test_a_shipped_lesson_is_edited_as_a_copy(place):
    shipped = course_of(place.session.game)
    press(place, "Edit a copy")
    press(place, "Save the lesson")
    assert lessons()[2] == shipped.lessons[0] and course_of(place.session.game) == shipped
    assert len(wb.learn("pig", FILE).tutor.course.lessons) == 3


def test_a_damaged_file_is_named_and_left_alone(place):
    FILE.write_text("title = ")
    place.on_show()
    assert "The lesson file cannot be read" in plain(place)
    click(place, "make")
    press(place, "Start the lesson here")
    place.session.match.play("Roll")
    place.maker.entries.update(title="A", task="B")
    press(place, "Save the lesson")
    assert place.session.notice.error and FILE.read_text() == "title = "
    assert place.maker.entries["title"] == "A"
