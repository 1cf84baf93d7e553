import functools
import gc
import itertools
import json
import sys

import pytest

from tests.files.releases import release
from workbench import Match, WorkbenchError
from workbench.engine.rulesets.registry import SHIPPED
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.files.positions import position_of
from workbench.files.saved_games import load_match, save_match


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def outline(match):
    """All that a designer can see of a match's tree."""
    moments = list(match.root.tree())
    return [
        (
            moment.kind, moment.decision, moment.note, list(moment.events), moment.scores,
            moment.rules.to_dict(), moment.state.turns, len(moment.children),
            moment.latest and moments.index(moment.latest), moment is match.now,
        )
        for moment in moments
    ]  # fmt: skip


@pytest.fixture
def race(path):
    """Ann sprints 6, 1 and 5 to reach 12, while Bob walks."""
    match = Match(RuleSet.default(release()), names=["Ann", "Bob"])
    for choice, pips in [("Sprint", 6), ("Walk", 0), ("Sprint", 1), ("Walk", 0), ("Sprint", 5)]:
        match.play(choice, {"dice": [pips - 1]})
    save_match(match, path)
    return match


@pytest.mark.parametrize("game", SHIPPED)
def test_a_game_comes_back_with_its_branches_notes_and_edits(game, path):
    match = Match(RuleSet.default(game), seed=5, bots="random", names=["<b>Ünï</b>"], number=3)
    for _ in range(6):
        match.play_bot()
    match.now.note = 'A "turning"\npoint'
    first_line = match.now
    match.undo()
    match.undo()
    match.edit(position_of(match.rules, match.state))
    while match.now.decisions < 25 and not match.over:
        match.play_bot()
    match.go_to(first_line)
    match.undo()
    save_match(match, path)

    back = load_match(path)
    assert back.differences == []
    assert outline(back) == outline(match)
    assert (back.names, back.bots, back.log) == (match.names, match.bots, match.log)


def test_tweaks_come_back_and_the_dice_go_on_as_they_would_have(path):
    match = Match(RuleSet.default("pig").named("Quick", "Why not"), seed=3)
    for _ in range(10):
        match.play_bot()
    match.tweak({"goal": 30})
    save_match(match, path)
    back = load_match(path)
    assert (back.root.rules["goal"], back.rules["goal"], back.rules.name) == (100, 30, "Quick")
    match.finish()
    back.finish()
    assert back.log == match.log


def test_the_file_holds_names_chance_narration_and_positions(race, path):
    data = json.loads(path.read_text(encoding="utf-8"))
    assert data["rules"][0]["values"] == {"players": 2, "goal_at": 12, "stride": 1}
    assert data["moments"][1] == {
        "parent": 0, "player": 1, "choice": "Sprint", "chance": {"dice": [5]},
        "log": [{"rule": "Running", "text": "runs", "points": 6}],
        "then": {"move": 2, "turn": 2, "round": 1, "to_decide": 2, "scores": [6, 0]},
        "position": {"places": [6, 0]},
    }  # fmt: skip


@pytest.mark.parametrize(
    ("later", "difference"),
    [
        ({"bonus": 6}, "Turn 1, move 1 (Ann: Sprint): Today the scores would be 12, 0, not 6, 0."),
        ({"no_sprints": True}, "(Ann: Sprint): Sprint is not allowed. Sprints are banned."),
        ({"word": "hops"}, 'Today the log would read "+6 hops". The moves are the same.'),
        ({"goal": 5, "highest_goal": 5}, "cannot take its values for goal_at"),
    ],
)
def test_after_a_correction_it_opens_whole_and_says_where_it_differs(race, path, later, difference):
    back = load_match(path, release(2, **later))
    assert "played by version 1" in back.differences[0]
    assert difference in back.differences[1]
    assert (back.log, back.winners, back.scores, back.turns) == (race.log, [1], [12, 2], 5)
    boards = [list(moment.state.places) for moment in back.now.past()]
    assert boards == [[0, 0], [6, 0], [6, 1], [7, 1], [7, 2], [12, 2]]


@pytest.mark.parametrize("game", SHIPPED)
def test_a_line_that_today_is_illegal_can_be_viewed_at_every_moment(game, path):
    match = Match(RuleSet.default(game), seed=4, bots="random")
    while match.now.decisions < 20 and not match.over:
        match.play_bot()
    save_match(match, path)
    data = json.loads(path.read_text(encoding="utf-8"))
    data["moments"][2]["choice"] = "A move since abolished"
    path.write_text(json.dumps(data))
    back = load_match(path)
    assert ["abolished" in difference for difference in back.differences] == [True]
    for recorded, moment in zip(match.now.past(), back.now.past(), strict=True):
        back.go_to(moment)
        assert (back.scores, list(moment.events)) == (recorded.scores, list(recorded.events))
        scene = back.scene()
        assert scene.board.cells if match.rules.game.board else any(x.cards for x in scene.trays)
        assert back.over or back.choices


def test_a_changed_default_does_not_touch_a_saved_game(race, path):
    back = load_match(path, release(goal=50))
    assert (back.differences, back.rules["goal_at"], back.winners) == ([], 12, [1])


def test_saving_again_after_a_correction_keeps_the_record(race, path):
    before = path.read_bytes()
    save_match(load_match(path, release(2, no_sprints=True)), path)
    assert path.read_bytes() == before


def test_playing_a_corrected_move_again_branches_under_todays_rules(race, path):
    back = load_match(path, release(2, bonus=1))
    back.go_to(back.root)
    back.play("Sprint", {"dice": [5]})
    save_match(back, path)
    again = load_match(path, release(2, bonus=1))
    assert [moment.scores for moment in again.root.children] == [[6, 0], [7, 0]]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format_version":1', '"format_version":7', "newer release"),
        ('"parent":2', '"parent":4', "damaged: moment 3"),
        ('"now":5', '"now":6', "damaged"),
        ("\n]}", "", "cut off"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(race, path, old, new, message):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(WorkbenchError, match=message):
        load_match(path, release())


def work_of(action):
    """The calls that an action makes, and the times that the collector searches meanwhile."""
    calls, searches = itertools.count(), []
    gc.collect()
    gc.callbacks.append(note := lambda phase, _: phase == "start" and searches.append(phase))
    sys.setprofile(lambda *_: next(calls))
    try:
        action()
    finally:
        sys.setprofile(None)
        gc.callbacks.remove(note)
    return next(calls), len(searches)


def test_saving_and_opening_take_work_in_step_with_the_moves(path):
    work = {}
    for moves in (250, 1000):
        match = Match(RuleSet.default("pig"))
        for move in range(moves):
            match.play("Roll", {"dice": [0]})
            if move % 25 == 0:
                match.tweak({"goal": 200 + move // 25})
                match.undo()
        work[moves] = [
            work_of(functools.partial(save_match, match, path)),
            work_of(functools.partial(load_match, path)),
        ]
    for (few, _), (many, searches) in zip(work[250], work[1000]):
        assert many <= 4.1 * few
        assert searches <= 2  # Each search may go through all the moments so far.


def test_the_collector_is_left_as_it_was_found(write):
    with pytest.raises(WorkbenchError):
        load_match(write("{"))
    assert gc.isenabled()
