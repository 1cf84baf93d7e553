import itertools

import pytest

import workbench as wb
from workbench.engine.rulesets.registry import SHIPPED
from workbench.files.positions import position_from_dict
from workbench.teach.lessons.attempts import Attempt
from workbench.teach.lessons.course import LessonGoal, add_lesson, load_course
from workbench.teach.lessons.demonstration import Demonstration
from workbench.teach.lessons.solver import prepare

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


def made_from(game, answer, goals=(EXACT,), **position):
    rules = wb.rules(game, 2)
    match = wb.Match(rules, position=position_from_dict(rules, position))
    for choice in answer:
        match.play(choice)
    shown = Demonstration(match, match.root)
    return Attempt(shown.lesson("A", "B", goals or list(shown.goals())), rules)


def meld(first, *others, square="(2, 2)"):
    adding = [f"Add {card}" for card in others]
    return [f"Exploration meld with {first}", *adding, "Make the meld", f"Explore {square}"]


EXPLORER = {
    "phase": "action",
    "colonies": [{"player": 1, "at": [1, 2], "count": 1}, {"player": 2, "at": [6, 6], "count": 1}],
    "levels": [{"exploration": 12}],
    "hands": [["Star Gates", "Colony Ship", "Space Scouts"]],
}


@pytest.mark.parametrize("goals", [[EXACT], None], ids=["exact", "every goal"])
def test_a_melds_cards_pass_in_either_order_but_no_other_square_or_cards(goals):
    attempt = made_from("sector-control", meld("Star Gates", "Colony Ship"), goals, **EXPLORER)
    assert attempt.follow(meld("Colony Ship", "Star Gates")).outcome == "solved"
    for wrong in (
        meld("Colony Ship", "Star Gates", square="(1, 3)"),
        meld("Star Gates", "Colony Ship", square="(1, 3)"),
        meld("Star Gates", "Colony Ship", "Space Scouts"),
    ):
        assert attempt.follow(wrong).outcome == "missed"


def test_two_melds_that_do_not_touch_each_other_pass_in_either_order():
    explore = meld("Star Gates", "Colony Ship")
    build = ["Economics meld with Luxury Goods", "Add Weapon Merchants", "Make the meld"]
    build.append("Build at (1, 2)")
    position = EXPLORER | {
        "levels": [{"exploration": 12, "economics": 12}],
        "hands": [["Star Gates", "Colony Ship", "Luxury Goods", "Weapon Merchants"]],
    }
    attempt = made_from("sector-control", [*explore, *build], **position)
    assert attempt.follow([*build, *explore]).outcome == "solved"


def test_a_lines_direction_counts_only_where_the_next_must_start_from_its_end():
    for anchor, outcome in (("any", "solved"), ("latest", "missed")):
        match = wb.Match(rules := wb.rules("sector").tweak({"anchor": anchor}))
        for choice in ("Roll", "Start at (1, 1)", "End at (1, 2)"):
            match.play(choice, {"dice": [1]})
        attempt = Attempt(Demonstration(match, match.root).lesson("A", "B", [EXACT]), rules)
        assert attempt.follow(["Roll", "Start at (1, 2)", "End at (1, 1)"]).outcome == outcome


def test_a_goal_can_ask_for_the_square_alone():
    answer, goals = meld("Star Gates", "Colony Ship"), ["Choose “Explore (2, 2)”"]
    attempt = made_from("sector-control", answer, goals, **EXPLORER)
    assert attempt.follow(meld("Space Scouts", "Star Gates", "Colony Ship")).outcome == "solved"
    assert attempt.follow(meld("Star Gates", "Colony Ship", square="(1, 3)")).outcome == "missed"


def test_a_lesson_with_a_goal_for_each_choice_takes_the_other_order_too():
    made = made_from("sector-control", answer := meld("Star Gates", "Colony Ship"), **EXPLORER)
    goals = tuple(LessonGoal(choice=choice) for choice in answer)
    attempt = Attempt(made.lesson.model_copy(update={"goals": goals}), made.rules)
    assert attempt.follow(meld("Colony Ship", "Star Gates")).outcome == "solved"
    assert attempt.follow(meld("Colony Ship", "Star Gates", square="(1, 3)")).outcome == "missed"


def test_exactly_these_choices_counts_one_that_is_repeated():
    match = wb.Match(rules := wb.rules("pig"))
    for choice in ("Roll", "Roll", "Hold"):
        match.play(choice, {"dice": [3]})
    attempt = Attempt(Demonstration(match, match.root).lesson("A", "B", [EXACT]), rules)
    assert attempt.follow(["Roll", "Hold"]).outcome == "missed"


def whole_moves(match):
    """Each way to finish the move, as its choices."""
    here = match.now
    for choice in match.choices:
        match.go_to(here)
        match.play(choice)
        rests = [()] if match.now.ends_move else whole_moves(match)
        yield from ((choice, *rest) for rest in rests)


@pytest.mark.parametrize(
    ("name", "begins"),
    [("corners", "Swap"), ("galactic-expansion", "Aim"), ("event-system", "Order"), ("sector", "")],
)
def test_in_other_games_only_the_same_squares_pass_in_whatever_order(name, begins):
    match = wb.Match(rules := wb.rules(name), seed=3)
    while True:
        start = match.now
        moves = list(itertools.islice(whole_moves(match), 150))
        moves = [move for move in moves if move[0].startswith(begins) and len(move) > 1]
        match.go_to(start)
        if len(moves) > 2 and sum(choice.square >= 0 for choice in moves[1]) > 1:
            break
        match.play_bot()
        while not match.now.ends_move:
            match.play_bot()

    def parts(move):
        return sorted(str(choice.square) if choice.square >= 0 else choice for choice in move)

    def orders(move):
        return sum(parts(move) == parts(other) for other in moves)

    answer = max(moves, key=orders)
    assert orders(answer) > 1 or name == "event-system"
    for choice in answer:
        match.play(choice)
    attempt = Attempt(Demonstration(match, start).lesson("A", "B", [EXACT]), rules)
    for move in sorted(moves, key=lambda move: parts(move) != parts(answer))[:20]:
        solved = attempt.follow(move).outcome == "solved"
        assert solved == (parts(move) == parts(answer)), move
