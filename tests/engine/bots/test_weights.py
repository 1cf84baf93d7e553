import pytest

import workbench as wb
from workbench.engine.batch.job import Job
from workbench.engine.bots.seats import bot_title, seat_for
from workbench.engine.bots.weights import weight_kinds
from workbench.errors import WorkbenchError
from workbench.files.saved_games import load_match, save_match


def test_a_name_with_a_styles_weights_plays_that_styles_games():
    pig = wb.rules("pig")
    named, timid = Job(pig, "bold:total=10,heuristic"), Job(pig, "timid,heuristic")
    assert named.fingerprint == timid.fingerprint != Job(pig, "bold,heuristic").fingerprint


def test_a_name_changes_only_the_weights_that_it_gives_and_only_in_its_own_seat():
    game = wb.rules("event-system").game
    before = repr(game.bots["sniper"])
    _, bot = seat_for(game, "sniper:bounty=-3:hunts_vessels=true")
    assert (bot.bounty, bot.hunts_vessels) == (-3, True)
    assert bot.caution == game.bots["sniper"].caution
    assert repr(game.bots["sniper"]) == before


def test_a_bots_memory_is_no_weight():
    kinds = weight_kinds(wb.rules("corners").game)
    assert "patience" in kinds
    assert not {"move", "picked", "completion", "dice"} & set(kinds)


def test_a_saved_game_keeps_its_bots_weights(tmp_path):
    match = wb.Match(wb.rules("pig"), 3, "heuristic:total=7,bold")
    match.finish()
    save_match(match, tmp_path / "game.json")
    loaded = load_match(tmp_path / "game.json")
    assert (loaded.bots, loaded.differences) == (["heuristic:total=7", "bold"], [])


def test_the_title_gives_the_weights_in_words():
    title = bot_title(wb.rules("event-system").game, "sniper:bounty=3:hunts_vessels=true")
    assert title == "Sniper bot (bounty 3, hunts vessels on)"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("sniper:cauton=3", 'Did you mean "caution"'),
        ("sniper:planned_hex=3", "no weight named"),
        ("sniper:caution", "write each weight as in"),
        ("sniper:", "write each weight as in"),
        ("sniper:caution=1.5", "must be a whole number"),
        ("sniper:caution=" + "9" * 400, "must be between"),
        ("sniper:caution=1:caution=2", "sets caution twice"),
        ("sniper:hunts_vessels=2", "must be true or false"),
        ("random:caution=1", "No bot is named"),
    ],
)
def test_a_bad_weight_is_explained(name, message):
    with pytest.raises(WorkbenchError, match=message):
        seat_for(wb.rules("event-system").game, name)
