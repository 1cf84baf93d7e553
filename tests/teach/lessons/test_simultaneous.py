"""Lessons and examples in a game where all choose at once, as one move."""

import pytest

import workbench as wb
from tests.kit.tables import deal, played, rules_for
from workbench.documents.text import as_text
from workbench.teach.lessons.attempts import Attempt
from workbench.teach.lessons.course import Lesson
from workbench.teach.lessons.demonstration import EXACT, Demonstration
from workbench.teach.rulebook.examples import WorkedExample, worked


async def picking(state, rules):
    deal(state, "Ant Cat", "Elk Bee", "Ant Dog")
    while state.seats[0].hand:
        state.begin_turn(0)
        for me, card in (await state.everyone_chooses(lambda me: me.hand)).items():
            card.play(me.front)
            me.points += card.value
    state.highest_wins(lambda me: me.points)


RULES = rules_for(picking)


@pytest.mark.parametrize("judge", ["move", "turn", "round"])
def test_the_others_make_their_part_of_a_move_before_it_is_judged(judge):
    lesson = Lesson.model_validate(
        {
            "title": "Pick", "task": "Score 3.", "judge": judge, "replies": ["Bee", "Dog"],
            "goals": [{"check": "gained == 3", "otherwise": "Only {{ gained }}."}],
            "solution": ["Cat"],
        }
    )  # fmt: skip
    attempt = Attempt(lesson, RULES)
    assert attempt.follow(["Ant"]).text == "Only 1."
    assert (attempt.follow(["Cat"]).outcome, attempt.match.scores) == ("solved", [3, 2, 4])


def test_a_lesson_is_made_of_a_pick_once_all_have_picked():
    match = played(wb.Match(RULES), "Cat")
    with pytest.raises(wb.WorkbenchError, match="Finish the move"):
        Demonstration(match, match.root)
    shown = Demonstration(played(match, "Bee", "Dog"), match.root)
    assert list(shown.goals()) == ["Raise “Score” to 3 or more", EXACT]
    lesson = shown.lesson("Pick", "Score 3.", [EXACT])
    assert (lesson.solution, lesson.replies) == (("Cat",), ("Bee", "Dog"))


def test_an_example_names_no_rule_for_a_line_that_has_none():
    example = WorkedExample(play=("Cat", "Bee", "Dog"), show=("log",))
    assert as_text(worked("pick", example, RULES)).strip().endswith("Player 3 plays Dog.")
