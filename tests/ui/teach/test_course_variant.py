"""Which values a course's closing game and its rulebook have."""

import pytest

import workbench as wb
from tests.ui.driving import all_text, enter, plain, press
from workbench.cli.launch import voila
from workbench.ui.core.session import Session
from workbench.ui.teach.place import TeachPlace

LESSON = '[[lessons]]\ntitle = "A"\ntask = "B"\ngoals = [{ action = "Roll" }]\n'


@pytest.fixture
def maker(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    place = TeachPlace(Session(wb.Match(wb.rules("pig", 3).tweak({"goal": 37}))))
    place.on_show()
    yield place
    place.session.close()


def make_lesson(maker, **entries):
    press(maker, "Make a lesson")
    press(maker, "Start the lesson here")
    maker.session.match.play("Roll", {"dice": [2]})
    maker.maker.entries.update(title="A", task="B", **entries)
    press(maker, "Save the lesson")
    assert not maker.session.notice.error


def closing(course):
    course.tutor.begin(len(course.tutor.course.lessons))
    course.tutor.stop()
    return course.session.match.rules


def test_the_closing_game_and_the_rulebook_have_the_variant_that_the_course_was_made_under(maker):
    make_lesson(maker)
    course = wb.learn("pig", lessons="pig-lessons.toml")
    assert closing(course) == maker.session.rules
    course.session.show_rule("Winning")
    course.session.tasks.wait()
    assert "<mark>37</mark>" in all_text(course.page.rulebook)


def test_the_page_that_the_command_serves_has_it_too(maker, tmp_path):
    make_lesson(maker)
    served = voila._lay_out(tmp_path, wb.rules("pig"), tmp_path / "pig-lessons.toml")
    *lines, last = voila.nbformat.read(served, 4).cells[0].source.splitlines()
    exec("\n".join(lines), names := {})
    assert closing(eval(last, names)) == maker.session.rules


def test_it_follows_the_last_lesson_and_yields_to_values_that_are_asked_for(maker):
    make_lesson(maker)
    maker.session.tweak({"goal": 44, "sides": 8})
    make_lesson(maker)
    assert closing(wb.learn("pig", "pig-lessons.toml")) == maker.session.rules
    asked = wb.rules("pig", 4).tweak({"goal": 60})
    assert closing(wb.learn(asked, "pig-lessons.toml")) == asked.tweak({"sides": 8})


def test_the_teacher_is_told_when_the_closing_game_has_other_values(maker):
    make_lesson(maker, keep=False)
    make_lesson(maker, keep=True)
    assert "37 → 100" in maker.session.notice.text


@pytest.mark.parametrize("rest", [LESSON, "[finale]\nset = {}"])
def test_a_value_that_is_fixed_for_one_lessons_sake_stays_in_it(tmp_path, rest):
    (path := tmp_path / "typed.toml").write_text(f"{LESSON}set = {{ goal = 5 }}\n{rest}")
    assert closing(wb.learn("pig", path)) == wb.rules("pig")


def test_a_shipped_courses_short_game_yields_to_the_variants_own_goal():
    assert closing(wb.learn("sector-control"))["vp_goal"] == 150
    course = wb.learn(wb.rules("sector-control").tweak({"vp_goal": 77}))
    assert closing(course)["vp_goal"] == 77 and "77 VP" in plain(course.page.card)


def test_a_course_that_is_being_tried_says_when_the_values_have_moved_on(maker):
    make_lesson(maker, keep=False)
    maker.session.notice.offer[1]()
    assert "have changed" not in plain(maker.session.cover)
    maker.session.tweak({"goal": 50})
    assert "37 → 50" in plain(maker.session.cover)
    press(maker.session.cover, "Open it again")
    assert closing(maker.session.cover)["goal"] == 50
    assert "have changed" not in plain(maker.session.cover)


def test_a_course_whose_name_has_a_dot_gets_its_ending(maker):
    enter(maker, "file", value="course v1.2")
    make_lesson(maker)
    assert '--lessons "course v1.2.toml"' in plain(maker)
    assert len(wb.learn("pig", "course v1.2.toml").tutor.course.lessons) == 1
