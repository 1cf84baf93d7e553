"""The course and the teaching tabs, driven through their handlers."""

import pytest

import workbench as wb
from workbench.engine.rulesets.registry import SHIPPED
from workbench.ui.core.session import Session
from workbench.ui.playtest.panel import PlaytestPanel
from workbench.ui.teach.rulebook import RulebookPanel


@pytest.fixture
def session(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = Session(wb.Match(wb.rules("pig")))
    yield made
    made.tasks.cancel_all()


@pytest.mark.parametrize("name", SHIPPED)
def test_every_course_can_be_played_to_its_closing_game(name):
    course = wb.learn(name)
    tutor = course.tutor
    for place in range(len(tutor.course.lessons)):
        for choice in tutor.prepared(place).solution:
            course.choices.handlers["choose"](choice)
        assert "✓ Solved" in course.card.html
        course.card.handlers["begin"](place + 1)
        assert course.session.notice is None
    course.session.tasks.wait()
    assert course.session.match.player == 1 and tutor.offered


def test_a_wrong_try_shows_the_reason_then_the_hint_and_in_the_end_the_answer():
    course = wb.learn("connect-four")
    for _ in range(2):
        assert "Show me" not in course.card.html
        course.card.handlers["begin"](0)
        course.choices.handlers["choose"]("Column 7")
    html = course.card.html
    assert html.index("does not make 4 in a line") < html.index("Column 4 completes your line")
    assert course.tutor.offered == []
    course.card.handlers["show_how"]()
    assert "One answer" in course.card.html and course.tutor.solved == set()


def test_another_try_turns_from_the_rulebook_back_to_the_table():
    course = wb.learn("pig")
    course.session.show_rule("Holding")
    assert course._side.children == (course.rulebook,)
    course.card.handlers["begin"](0)
    assert course._side.children == (course._table,)


def test_a_lesson_that_the_variant_rules_out_says_so_and_can_be_passed():
    course = wb.learn(wb.rules("connect-four").tweak({"line": 2}))
    assert "Not in this variant" in course.card.html and "Next lesson" in course.card.html
    assert "does not apply with this variant's “Discs in a winning line”" in course.contents()
    assert course.contents().startswith("1. Make a line: These rules make this lesson impossible.")


def test_a_game_without_lessons_goes_straight_to_a_game_whose_bot_answers(pig_with):
    course = wb.learn(pig_with())
    while course.session.match.turns < 3:
        course.choices.handlers["choose"]("Roll")
        course.session.tasks.wait()
    assert course.session.match.player == 1


def test_the_rulebook_follows_a_tweak_and_turns_to_a_rule(session):
    panel = RulebookPanel(session)
    session.tweak({"goal": 77})
    session.tasks.wait()
    session.show_rule("Winning")
    wanted = panel.html.partition("<nav")[0]
    assert "<mark>77</mark>" in wanted and "Holding" not in wanted


def test_results_follow_the_variant_and_a_removal_can_be_undone(session):
    panel = PlaytestPanel(session)
    panel.on_show()
    results = panel.results
    results.form.entries.update(winners="5", notes="<b>Ace</b>")
    results.form.handlers["add"]()
    assert "from 1 to 2, not 5" in session.notice.text
    results.form.handlers["enter"]("winners", "2")
    results.form.handlers["add"]()
    assert "&lt;b&gt;Ace" in results.games.html
    results.games.handlers["remove"](1)
    assert "Ace" not in results.games.html
    session.notice.offer[1]()
    session.tweak({"goal": 77})
    assert "0 real games" in results.games.html
    assert "default rules (1)" in results.games.html
    results.games.handlers["turn_to"](0)
    session.tasks.wait()
    assert "Seat 2 won 1 of 1" in results.review.html
