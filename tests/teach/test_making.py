import pytest

import workbench as wb
from workbench.engine.registry import SHIPPED
from workbench.teach.attempts import Attempt
from workbench.teach.lessons import add_lesson, load_course
from workbench.teach.making import Demonstration
from workbench.teach.solving import prepare

EXACT = "Make exactly these choices"


def banked_eleven(rules):
    match = wb.Match(rules)
    match.play("Roll", {"dice": [5]})
    start = match.now
    match.play("Roll", {"dice": [4]})
    match.play("Hold")
    match.play("Roll")
    return Demonstration(match, start)


def test_the_goals_on_offer_are_what_the_answer_brought_about():
    assert list(banked_eleven(wb.rules("pig")).goals()) == [
        "Raise “Score” to 11 or more",
        "Take the action “Roll”",
        "Take the action “Hold”",
        "Bring the rule “Rolling” into play",
        "Bring the rule “Holding” into play",
        EXACT,
    ]


def test_a_saved_lesson_keeps_its_dice_and_its_variant_and_fails_a_wrong_try(tmp_path):
    rules, path = wb.rules("pig", 3).tweak({"goal": 30}), tmp_path / "mine.toml"
    made = banked_eleven(rules).lesson("<b>Ace</b>", "Bank 11.", ["Raise “Score” to 11 or more"])
    assert [add_lesson(rules.game, made, path) for _ in "12"] == [1, 2]
    attempt = Attempt(load_course(path)[1].lessons[1], wb.rules("pig"))
    assert (attempt.lesson.title, attempt.rules) == ("<b>Ace</b>", rules)
    assert attempt.follow(["Hold"]).text == "Score: 6, and the task needs 11."
    assert attempt.follow(["Roll", "Hold"]).outcome == "solved"


def test_a_file_that_is_no_course_is_not_overwritten(tmp_path):
    rules, path = wb.rules("pig"), tmp_path / "notes.toml"
    path.write_text("my notes")
    with pytest.raises(wb.WorkbenchError):
        add_lesson(rules.game, banked_eleven(rules).lesson("A", "B", [EXACT]), path)
    assert path.read_text() == "my notes"


def test_a_lesson_needs_an_answer_and_a_goal():
    match = wb.Match(wb.rules("pig"))
    with pytest.raises(wb.WorkbenchError, match="Play the answer"):
        Demonstration(match, match.now)
    with pytest.raises(wb.WorkbenchError, match="needs a goal"):
        banked_eleven(wb.rules("pig")).lesson("A", "B", [])


@pytest.mark.parametrize("name", SHIPPED)
def test_a_lesson_can_be_made_at_any_point_of_any_game(name, tmp_path):
    rules, path = wb.rules(name), tmp_path / "mine.toml"
    match, answers = wb.Match(rules, seed=3), []
    while len(answers) < 6 and not match.over:
        for _ in range(len(answers)):
            match.over or match.play_bot()
        start = match.now
        if match.over:
            break
        while match.state.moves == start.state.moves and not match.over:
            match.play_bot()
        shown = Demonstration(match, start)
        add_lesson(rules.game, shown.lesson("A", "B", [EXACT]), path)
        answers.append(shown.solution)
    lessons = load_course(path)[1].lessons
    assert [list(prepare(lesson, rules).solution) for lesson in lessons] == answers
