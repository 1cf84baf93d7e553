import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb
from tests.folders import FORMATS
from workbench.teach import checks
from workbench.teach.lessons.attempts import Attempt
from workbench.teach.lessons.course import Lesson, add_lesson, course_of, load_course
from workbench.teach.lessons.finale import GentleMatch
from workbench.teach.lessons.solver import prepare

PIG, FOUR = wb.rules("pig"), wb.rules("connect-four")


def banking(**more):
    """Roll 6 and 3, and bank at least 9. A third roll is a 1."""
    return Lesson.model_validate(
        {
            "title": "Bank", "task": "Bank 9 of {{ goal }}.", "dice": [6, 3, 1], "moves": 3,
            "hints": ["First hint", "Second hint"], "success": "You have {{ after.score }}.",
            "goals": [{"check": "gained >= 9", "otherwise": "Only {{ gained }}."}],
            "solution": ["Roll", "Roll", "Hold"], "wrong": ["Roll", "Hold"], **more,
        }
    )  # fmt: skip


def test_the_dice_are_the_same_in_every_try():
    attempt = Attempt(banking(), PIG)
    for _ in range(2):
        assert attempt.follow(["Roll", "Roll"]).outcome == "open"
        assert attempt.match.state.turn_total == 9
    attempt.undo()
    attempt.choose("Roll")
    assert attempt.choose("Hold").text == "You have 9."


def test_each_wrong_try_gets_its_reason_and_the_next_hint():
    attempt = Attempt(banking(), PIG)
    verdicts = [attempt.follow(["Roll", "Hold"]), *(attempt.follow(["Roll"] * 3) for _ in "12")]
    assert [(x.outcome, x.text, x.hint) for x in verdicts] == [
        ("missed", "Only 6.", "First hint"),
        ("missed", "Only 0.", "Second hint"),
        ("missed", "Only 0.", "Second hint"),
    ]
    with pytest.raises(wb.WorkbenchError, match="try is over"):
        attempt.choose("Roll")


def test_a_refusal_gives_the_rules_own_reason_and_the_try_goes_on():
    attempt = Attempt(banking(), PIG)
    verdict = attempt.choose("Hold")
    assert (verdict.outcome, verdict.rule) == ("refused", "Holding")
    assert "nothing to bank" in verdict.text
    assert attempt.choose("Roll").outcome == "open"


def test_a_try_may_span_turns_with_scripted_replies():
    lesson = banking(dice=[6, 4, 3], moves=4, turns=2, replies=["Roll", "Hold"])
    attempt = Attempt(lesson, PIG)
    assert attempt.follow(["Roll", "Hold", "Roll", "Hold"]).outcome == "solved"
    assert attempt.match.scores == [9, 4]


def test_a_goal_judged_by_the_round_waits_for_the_rival():
    block = course_of(FOUR.game).lessons[1]
    assert Attempt(block, FOUR).follow(["Column 1"]).outcome == "missed"
    hasty = block.model_copy(update={"judge": "move"})
    assert Attempt(hasty, FOUR).follow(["Column 1"]).outcome == "solved"


def test_texts_and_positions_take_the_variants_numbers():
    attempt = Attempt(banking(position={"banked": ["{{ goal - 9 }}"]}), PIG.tweak({"goal": 40}))
    assert attempt.worded(attempt.lesson.task) == "Bank 9 of 40."
    attempt.follow(attempt.lesson.solution)
    assert attempt.match.winners == [1]


def test_another_solution_is_found_when_a_tweak_breaks_the_usual_one():
    lesson = banking(dice=[6, 3, 2], moves=4, position={"banked": [91]}, goals=[{"win": True}])
    assert prepare(lesson, PIG).solution == ["Roll", "Roll", "Hold"]
    prepared = prepare(lesson, PIG.tweak({"goal": 102}))
    assert list(prepared.solution) == ["Roll", "Roll", "Roll", "Hold"]
    assert prepared.attempt.match.now is prepared.attempt.start


def test_a_lesson_that_a_tweak_makes_impossible_says_so():
    lesson = banking(position={"banked": [91]}, goals=[{"win": True}])
    prepared = prepare(lesson, PIG.tweak({"goal": 120}))
    assert not prepared.solution
    assert prepared.obstacle.startswith("These rules make this lesson impossible. No line")


def test_a_search_that_ran_out_claims_no_more_than_it_knows():
    lesson = banking(goals=[{"win": True}])
    assert "may have made" in prepare(lesson, PIG, budget=2).obstacle


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"needs": "sides == 8"}, "sides == 8"),
        ({"position": {"turn": 3}}, "no player 3: they are 1 to 2"),
        ({"before": ["Hold"]}, "nothing to bank"),
        ({"position": {"banked": [100]}}, "over before it starts"),
    ],
)
def test_a_lesson_that_cannot_be_laid_out_gives_the_cause(more, cause):
    prepared = prepare(banking(**more), PIG)
    assert prepared.attempt is None
    assert "impossible" in prepared.obstacle and cause in prepared.obstacle


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ({"solution": ["Roll"]}, "`solution` must solve it"),
        ({"wrong": ["Roll", "Roll", "Hold"]}, "`wrong` must end in a refusal or a miss"),
        ({"wrong": ["Fly"]}, "something that a learner could try"),
        ({"goals": [{"rule": "Holdin"}]}, 'Did you mean "Holding"'),
        ({"idea": "{{ gaol }}"}, 'Did you mean "goal"'),
        ({"layer": "Luck"}, "no heatmap is named"),
        ({"hints": []}, "no hint"),
    ],
)
def test_the_checker_finds_a_faulty_lesson(more, fault):
    assert list(checks.lesson_problems(banking(), PIG)) == []
    assert fault in "\n".join(checks.lesson_problems(banking(**more), PIG))


def test_a_course_of_format_1_opens_and_takes_a_lesson_without_losing_a_comment(tmp_path):
    (path := tmp_path / "course.toml").write_text(
        typed := (FORMATS / "1/course.toml").read_text() + "# My remark"
    )
    game, course = load_course(path)
    assert prepare(course.lessons[0], PIG).solution == ["Roll", "Hold"]
    assert add_lesson(game, course.lessons[0], path) == 2
    assert load_course(path)[1].lessons == course.lessons * 2
    assert path.read_text().startswith(typed)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format_version = 1", "format_version = 2", "newer release"),
        ("hints =", "hnits =", 'Did you mean "hints"'),
        ('"pig"', '"evil.py"', "No game is named"),
        ("{ rule =", "{ win = true, rule =", "a goal has one of"),
    ],
)
def test_a_faulty_course_is_refused_with_its_file_and_the_cause(tmp_path, old, new, message):
    path = tmp_path / "course.toml"
    path.write_text((FORMATS / "1/course.toml").read_text().replace(old, new))
    with pytest.raises(wb.WorkbenchError, match=rf"(?s)course\.toml.*{message}"):
        load_course(path)


VALUES = [
    "0", "-1", "99999999999", "1.5", "true", '""', '"{{ cards }}"', '"{% if %}"', "[]", "{}", "[0]",
    '["{{ 1 / 3 }}"]', '["Hold", "Hold"]', "{ dice = [-5] }", '{ goal = "x" }', '[{ check = "1" }]',
]  # fmt: skip


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.dictionaries(st.sampled_from(list(Lesson.model_fields)), st.sampled_from(VALUES), max_size=2)
)
def test_any_course_is_refused_or_gives_a_solution_or_an_obstacle(tmp_path_factory, changes):
    top, _, lesson = (FORMATS / "1/course.toml").read_text().partition("[[lessons]]\n")
    keys = dict(line.split(" = ", 1) for line in lesson.splitlines()) | changes
    path = tmp_path_factory.getbasetemp() / "any-course.toml"
    path.write_text("\n".join([top, "[[lessons]]", *map(" = ".join, keys.items())]))
    try:
        _, course = load_course(path)
    except wb.WorkbenchError as error:
        assert "any-course.toml" in str(error)
    else:
        prepared = prepare(course.lessons[0], PIG, budget=20)
        assert bool(prepared.solution) != bool(prepared.obstacle)


def test_the_gentle_bot_is_weaker_than_the_heuristic_and_stronger_than_chance():
    def wins_against(rival):
        wins = 0
        for seed in range(30):
            match, seat = GentleMatch(FOUR, seed, 0.3), 1 + seed % 2
            while not match.over:
                match.play_bot(None if match.player == seat else match.think(rival))
            wins += match.winners == [seat]
        return wins

    assert wins_against("heuristic") <= 10
    assert wins_against("random") >= 20
