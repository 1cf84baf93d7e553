"""Stepping, history, tweaks and replay, on the tutorial games."""

import copy
import pickle

import numpy as np
import pytest

import workbench as wb
from tests.folders import SMALL_GAMES
from tests.small_games.stepped_pig import GAME as STEPPED_PIG
from workbench.engine.batch.job import Job
from workbench.engine.play.replay import Replayer


def roll(match, *pips):
    for pip in pips:
        match.play("Roll", {"dice": [pip - 1]})


@pytest.fixture(params=["pig", STEPPED_PIG], ids=["in order", "steps"])
def pig(request):
    match = wb.Match(wb.rules(request.param), seed=1)
    roll(match, 6, 5)
    match.play("Hold")
    return match


def test_a_refused_choice_gives_its_reason_and_changes_nothing(pig):
    before = pig.now
    with pytest.raises(wb.WorkbenchError, match="nothing to bank") as caught:
        pig.play("Hold")
    with pytest.raises(wb.WorkbenchError, match='Did you mean "Roll"'):
        pig.play("Rol")
    assert (caught.value.rule, pig.now, pig.player, pig.scores) == ("Holding", before, 2, [11, 0])


def test_undo_restores_and_a_branch_keeps_the_first_line(pig):
    held = pig.now
    pig.undo()
    assert (pig.scores, pig.player, pig.state.turn_total) == ([0, 0], 1, 11)
    roll(pig, 1)
    assert pig.scores == [0, 0]
    pig.go_to(held)
    assert pig.scores == [11, 0]
    assert len(held.parent.children) == 2


def test_the_same_choice_after_an_undo_rolls_the_same(pig):
    pig.play("Roll")
    first = pig.now
    pig.undo()
    pig.play("Roll")
    assert pig.now is first


def test_play_goes_on_under_a_tweak_and_the_tweak_can_be_undone(pig):
    pig.tweak({"goal": 4})
    roll(pig, 4)
    pig.play("Hold")
    assert pig.winners == [2]
    for _ in range(3):
        pig.undo()
    assert pig.rules["goal"] == 100


def test_a_dragged_slider_leaves_one_tweak(pig):
    before = pig.now
    for goal in (90, 80, 70):
        pig.retweak(pig.rules.tweak({"goal": goal}))
    assert (before.children, pig.rules["goal"]) == ([pig.now], 70)
    pig.retweak(pig.rules.tweak({"goal": 100}))
    assert (pig.now, before.children) == (before, [])


def test_a_tweak_that_needs_a_new_game_says_so(pig):
    with pytest.raises(wb.WorkbenchError, match="players needs a new game"):
        pig.tweak({"players": 3})
    assert pig.rules.players == 2


def replay(match, rules):
    *_, result = Replayer(match, rules).follow(match.now)
    return result


def test_a_replay_gives_the_new_result_or_the_first_move_that_fails(pig):
    assert replay(pig, pig.rules.tweak({"goal": 11})).match.winners == [1]
    roll(pig, 3)
    broken = replay(pig, pig.rules.tweak({"goal": 11}))
    assert (broken.move, broken.stopped_at) == (4, pig.now)
    assert "already be over" in broken.reason


def test_names_stay_text_in_a_notebook():
    match = wb.Match(wb.rules("connect-four"), names=["<b>Ace</b>"])
    assert "<b>Ace" not in match._repr_html_()
    assert "&lt;b&gt;Ace" in match._repr_html_()


def test_a_match_is_the_simulated_game_of_its_number():
    rules = wb.rules("pig", players=3)
    batch = Job(rules, "heuristic,random,search:20", seed=5).play(0, 4)
    match = wb.Match(rules, 5, "heuristic,random,search:20", number=3)
    match.finish()
    assert (match.scores, match.turns) == (batch.scores[3].tolist(), batch.turns[3])


@pytest.mark.parametrize("game", ["pig", "connect-four", STEPPED_PIG])
def test_compiled_and_plain_jobs_record_the_same_details(game):
    compiled, plain = (
        Job(wb.rules(game), "random,search:10", 2, detailed=True, plain=plain).play(7, 2)
        for plain in (False, True)
    )
    assert compiled.rules.sum() > 0
    for name, recorded in vars(compiled).items():
        assert name == "seconds" or np.array_equal(recorded, getattr(plain, name)), name


def test_a_seat_that_may_not_hold_never_wins_at_pig():
    batch = Job(wb.rules("pig"), forbid=(0, "Hold"), detailed=True).play(0, 50)
    assert batch.winners.sum(axis=0).tolist() == [0, 50]
    assert batch.actions[:, 0, 1].sum() == 0


@pytest.mark.parametrize(
    ("bots", "message"),
    [
        ("heuristc", 'Did you mean "heuristic"'),
        ("search:0", "needs 1 to"),
        ("random,random,random", "3 bots"),
    ],
)
def test_a_wrong_bot_is_named(bots, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        wb.Match(wb.rules("pig"), bots=bots)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
@pytest.mark.parametrize("game", ["connect-four", "corners", SMALL_GAMES / "stepped_pig.py"])
def test_a_copied_match_plays_on_as_the_original_does(game, copied):
    match = wb.Match(wb.rules(game), seed=3, bots="random")
    match.play_bot()
    legal = list(map(str, match.choices))
    other = copied(match)
    assert list(map(str, other.choices)) == legal != []
    for each in (match, other):
        each.finish()
    assert other.log == match.log
