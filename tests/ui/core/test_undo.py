"""Undo takes back the last thing that the designer did, and Redo brings it back."""

import pytest

import workbench as wb
from tests.ui.driving import (
    click,
    drag,
    editor,
    enabled,
    enter,
    hide_hands,
    press,
    set_value,
    turn_to,
)


def standing(bench):
    session = bench.session
    session.tasks.wait()
    match, rules = session.match, session.rules
    return (
        match.seed, match.log, match.scores, match.now.note, list(match.names), list(match.bots),
        set(session.people), rules, rules.name, session.baseline, session.kept,
    )  # fmt: skip


def edit(bench):
    form = editor(bench).form
    enter(form, "type", value="banked = [30, 40]")


def open_saved(bench):
    wb.save_match(wb.Match(wb.rules("pig", 4), seed=9), "four.json")
    opening = turn_to(bench, "Files").opening
    enter(opening.bar, "path", value="four.json")
    press(opening.bar, "Open")


ACTIONS = {
    "a move with the bots' replies": lambda bench: press(bench.table.choices, "Hold"),
    "a round by the bots": lambda bench: press(bench.table.steps, "One round"),
    "a tweak of the same key": lambda bench: set_value(bench, "goal", 70),
    "a tweak that waits": lambda bench: set_value(bench, "players", 3),
    "a dragged slider": lambda b: drag(b.places.tweak.rules, "set", "goal", through=[80, 70, 60]),
    "a reset": lambda bench: press(bench.header.variant, "Reset"),
    "a new baseline": lambda bench: press(bench.places.tweak, "Make this the baseline"),
    "an edit": edit,
    "a new game": lambda bench: press(bench.header, "New game"),
    "an opened game": open_saved,
    "a person's seat": lambda bench: enter(bench.table.players, "seat", 1, value="person"),
    "a bot's seat": lambda bench: enter(bench.table.players, "seat", 1, value="random"),
    "a player's name": lambda bench: enter(bench.table.players, "name", 1, value="Bo"),
    "a variant's name": lambda bench: enter(turn_to(bench, "Files").about, "name", value="A"),
    "a kept variant": lambda bench: press(turn_to(bench, "Files").shelf, "Keep"),
    "a note": lambda bench: enter(bench.table.timeline, "note", value="Bold!"),
    "a dragged timeline": lambda bench: drag(bench.table.timeline, "scrub", through=[1, 0]),
}


@pytest.mark.parametrize("action", ACTIONS)
def test_undo_takes_back_one_action_and_redo_brings_it_back(opened, action):
    match = wb.Match(wb.rules("pig"), seed=1)
    match.play("Roll", {"dice": [4]})
    bench = opened(match)
    first = standing(bench)
    set_value(bench, "goal", 90)
    before = standing(bench)
    ACTIONS[action](bench)
    after = standing(bench)
    assert after != before
    for button, expected in [("undo", before), ("undo", first), ("redo", before), ("redo", after)]:
        click(bench.table.steps, button)
        assert standing(bench) == expected
        assert bench.session.notice is None


def test_undoing_a_cards_copies_leaves_play_where_it_was(opened):
    bench = opened("sector-control")
    bench.play.step("round")
    before = standing(bench)
    set_value(bench, "cards.Empire.count", 3)
    assert "Take back the tweak" in bench.table.steps.html
    click(bench.table.steps, "undo")
    assert standing(bench) == before
    assert bench.session.match.state.rounds == 2


def test_a_refusal_and_a_look_around_are_no_actions(opened):
    bench = opened("pig")
    set_value(bench, "goal", "many")
    press(bench.header, "Files")
    hide_hands(bench)
    assert not enabled(bench.table.steps, "Undo") and not enabled(bench.table.steps, "Redo")


def test_each_edit_is_undone_alone_and_leaves_one_line_of_play(opened):
    bench = opened("pig")
    match, form = bench.session.match, editor(bench).form
    for banked in (10, 20, 30):
        enter(form, "type", value=f"banked = [{banked}, 0]")
    for button, banked in [("undo", 20), ("undo", 10), ("redo", 20)]:
        click(bench.table.steps, button)
        assert (match.scores[0], match.root.children) == (banked, [match.now])


def test_undo_in_a_courses_closing_game_never_returns_to_a_lesson():
    course = wb.learn("connect-four")
    tutor = course.tutor
    course.session.safely(tutor.begin)(len(tutor.course.lessons))
    closing = course.session.match
    course.session.safely(tutor.undo)()
    assert course.session.match is closing
