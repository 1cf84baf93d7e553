"""The course page, driven as the page drives it."""

import re

import pytest

import workbench as wb
from tests.ui.driving import all_text, buttons, click, enter, plain, press
from workbench.engine.rulesets.registry import SHIPPED
from workbench.teach.lessons.course import course_file

LESSON = """
[[lessons]]
title = "{}"
task = "Roll."
goals = [{{ action = "Roll" }}]
"""


def choose(course, *names):
    for name in names:
        click(course.page.table.choices, "choose", name)


def record(course):
    return re.search(r'data-record="([^"]*)"', course.page.memory.html)[1]


def reloaded(kept, *source):
    course = wb.learn(*source)
    assert "data-record" not in course.page.memory.html
    enter(course.page.memory, "recall", value=kept)
    assert course.session.notice is None
    return course


def play_to_the_end(course):
    course.tutor.begin(len(course.tutor.course.lessons))
    course.tutor.stop()
    course.session.match.finish()
    course.session.changed("match")


@pytest.mark.parametrize("name", SHIPPED)
def test_every_course_can_be_played_to_its_closing_game(name, no_pauses):
    course = wb.learn(name)
    tutor, count = course.tutor, len(course.tutor.course.lessons)
    for place in range(count):
        choose(course, *tutor.prepared(place).solution)
        assert "✓ Solved" in plain(course.page.verdict)
        press(course.page, "Next lesson" if place + 1 < count else "On to a game")
        assert course.session.notice is None
    course.session.tasks.wait()
    assert course.session.match.player == 1 and tutor.offered
    assert f"{count} of {count} solved" in plain(course.page.header)
    assert not re.search("(?i)hover|point at|mouse", course_file(tutor.variant.game).read_text())


@pytest.mark.parametrize("name", SHIPPED)
def test_each_kind_of_first_choice_gets_a_verdict_or_visibly_goes_on(name):
    course = wb.learn(name)
    tutor, page = course.tutor, course.page
    for place in range(len(tutor.course.lessons)):
        tutor.begin(place)
        kinds = {x.action or x.split()[0]: x for x in tutor.offered}
        for choice in kinds.values():
            tutor.begin(place)
            asked = all_text(page.table.choices)
            choose(course, choice)
            if tutor.attempt.moves_made or tutor.attempt.ended:
                assert re.match("✓ Solved|✗ Not quite|Keep going", plain(page.verdict))
            else:
                assert all_text(page.table.choices) != asked and "Undo" in plain(page.verdict)


def test_a_move_that_leaves_no_way_to_the_goal_is_missed_at_once():
    course = wb.learn("sector-control")
    course.tutor.begin(3)
    choose(course, "No offer")
    assert plain(course.page.verdict).startswith("✗ Not quite You made no offer.")
    press(course.page, "Try again")
    choose(course, *course.tutor.prepared(3).solution)
    assert course.tutor.solved == {3}


def test_another_way_to_the_goal_is_left_open():
    course = wb.learn("flood-watch")
    choose(course, "Walk to (2, 1)")
    assert plain(course.page.verdict).startswith("Keep going")
    choose(course, "Walk to (1, 1)", "Bail")
    assert course.tutor.solved == {0}


def test_a_wrong_try_shows_the_reason_then_the_hint_and_in_the_end_the_answer():
    course = wb.learn("connect-four")
    for _ in range(2):
        assert "Show me" not in plain(course.page)
        course.tutor.begin(0)
        choose(course, "Column 7")
    said = plain(course.page.verdict)
    assert said.index("does not make 4 in a line") < said.index("Column 4 completes your line")
    assert course.tutor.offered == [] and "That try is over." in plain(course.page.table)
    press(course.page, "Show me")
    assert "One answer" in plain(course.page) and course.tutor.solved == set()


def test_a_tap_to_read_a_square_is_no_mistake():
    course = wb.learn("sector-control")
    click(course.page.table.board, "square", 0)
    assert course.tutor.attempt.mistakes == 0 and course.session.notice is None


def test_cancel_never_goes_back_past_the_start_of_a_lesson():
    course = wb.learn("sector")
    course.tutor.begin(1)
    assert not course.tutor.can_cancel
    choose(course, "Start at (3, 4)")
    press(course.page.table, "Cancel")
    assert course.session.match.now is course.tutor.attempt.start


def test_another_try_turns_from_the_rulebook_back_to_the_table():
    course = wb.learn("pig")
    course.session.show_rule("Holding")
    assert "Close Rulebook" in all_text(course.page)
    course.tutor.begin(0)
    assert "Close Rulebook" not in all_text(course.page)


def test_a_lesson_that_the_variant_rules_out_says_so_and_can_be_passed():
    course = wb.learn(wb.rules("connect-four").tweak({"line": 2}))
    assert "Not in this variant" in plain(course.page) and "Next lesson" in plain(course.page)
    assert "does not apply with this variant's “Discs in a winning line”" in course.contents()
    assert course.contents().startswith("1. Make a line: These rules make this lesson impossible.")


def test_a_game_without_lessons_goes_straight_to_a_game_whose_bot_answers(pig_with, no_pauses):
    course = wb.learn(pig_with())
    while course.session.match.turns < 3:
        choose(course, "Roll")
        course.session.tasks.wait()
    assert course.session.match.player == 1


def test_the_close_says_how_the_game_went_and_what_was_learnt_and_is_left():
    course = wb.learn("pig")
    titles = [lesson.title for lesson in course.tutor.course.lessons]
    choose(course, "Roll")
    play_to_the_end(course)
    said = plain(course.page.card)
    assert f"you {course.session.match.scores[0]}" in said and "What next" in said
    assert f"What you have learnt {titles[0]} Still to solve" in said
    assert [label for _, label, _ in buttons(course.page.card)] == titles[1:]
    course.tutor.solved.update({1, 2})
    play_to_the_end(course)
    assert "You have finished the course" in plain(course.page.card)
    press(course.page, "Play again")
    assert not course.session.match.over


def test_progress_comes_back_from_the_browsers_record_and_can_be_cleared():
    course = reloaded("", "pig")
    choose(course, "Roll")
    course = reloaded(kept := record(course), "pig")
    assert (course.tutor.solved, course.tutor.place) == ({0}, 1)
    press(course.page, "Start the course again")
    again = reloaded(record(course), "pig")
    assert (again.tutor.solved, again.tutor.place) == (set(), 0)
    course.session.notice.offer[1]()
    assert course.tutor.solved == {0}
    assert reloaded(kept, "connect-four").tutor.solved == set()


@pytest.mark.parametrize("kept", ["...", "0.1.2", "<b>\x00", "a" * 9000, None, [1]], ids=range(6))
def test_a_damaged_record_is_ignored(kept):
    course = reloaded(kept, "pig")
    assert (course.tutor.solved, course.tutor.place) == (set(), 0)


def test_a_tick_follows_its_lesson_and_leaves_one_that_has_become_another(tmp_path):
    path, a, b = tmp_path / "course.toml", LESSON.format("A"), LESSON.format("B")
    path.write_text(a + b)
    course = reloaded("", "pig", path)
    choose(course, "Roll")
    for text, solved in {
        b + a: {1},
        b: set(),
        a + a: {0},
        a + 'hints = ["New"]': {0},
        a + "seed = 5": set(),
    }.items():
        path.write_text(text)
        assert reloaded(record(course), "pig", path).tutor.solved == solved
    names = (
        re.search('data-progress="[^"]*"', x.page.memory.html)[0] for x in (course, wb.learn("pig"))
    )
    assert len(set(names)) == 2
