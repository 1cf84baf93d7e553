"""Until all have picked, nothing that another seat can reach depends on a pick."""

import pytest

import workbench as wb
from tests.games.cards import log_of, tray
from tests.games.night_market.table import RULES, staged
from tests.kit.tables import played
from workbench.draw import Look
from workbench.engine.play import history
from workbench.kit import Dice, play, redeal
from workbench.kit.records import clone

FIRST = ["Bao", "Lantern String", "Mango Ice"]
HANDS = [FIRST, ["Lantern Pair", "Skewer", "Tofu"], ["Noodles", "Lantern", "Roast Duck"]]


def picked(card, seed=0):
    """Player 1 has picked. The others know that hand, as they would late in a night."""
    seen = [{"player": player, "zone": "hand 1", "places": [1, 2, 3]} for player in (2, 3)]
    return played(staged(3, seed=seed, hand=HANDS, seen=seen), card)


def sight(match, viewer):
    scene = vars(match.scene(Look(viewers=[viewer - 1]))) | {"board": None}
    return repr((scene, log_of(match, viewer), match.scores, match.prompt, match.choices))


@pytest.mark.parametrize("viewer", [2, 3])
def test_the_table_and_the_log_are_the_same_whatever_was_picked(viewer):
    assert len({sight(picked(card), viewer) for card in FIRST}) == 1
    assert len({sight(played(picked(card), "Tofu"), viewer) for card in FIRST}) == 1


def test_a_player_reads_their_own_pick_and_all_read_it_once_the_last_has_picked():
    match = picked("Bao")
    assert "Bao" in log_of(match, 1) and "Bao" not in log_of(match, 2)
    assert "Player 1 plays Bao." in log_of(played(match, "Tofu", "Noodles"), 2)
    assert tray(match, "Player 1: Table", 2) == (["Bao"], 0)


def test_a_saved_game_keeps_the_pick_and_its_secret(tmp_path):
    sights = set()
    for card in FIRST:
        wb.save_match(picked(card), tmp_path / "saved.json")
        back = wb.load_match(tmp_path / "saved.json")
        sights.add(sight(back, 2))
        assert tray(played(back, "Tofu", "Noodles"), "Player 1: Hand")[0] == [
            "Roast Duck",
            "Lantern",
        ]
        assert f"Player 1 plays {card}." in log_of(back, 2)
    assert sights == {sight(picked("Bao"), 2)}


def test_a_saved_position_holds_no_pick(tmp_path):
    texts = set()
    for card in FIRST:
        match = picked(card)
        position = match.rules.game.position.of(match.state, match.rules.values)
        wb.save_position(match.rules, position, tmp_path / "now.toml")
        texts.add((tmp_path / "now.toml").read_text(encoding="utf-8"))
    assert len(texts) == 1


def imagined(match, seed):
    """Player 1's pick as it comes out in one of Player 2's guesses."""
    guess, values = clone(match.state), match.rules.values
    redeal(guess, values, 1, Dice(seed=seed))
    while guess.turns == match.turns:
        play(guess, values, history.options(guess, values)[0].value)
    return (guess.seats[0].table + guess.seats[0].desserts)[0].name


def test_a_bot_imagines_every_pick_and_the_same_whatever_was_picked():
    guesses = {tuple(imagined(picked(card), seed) for seed in range(15)) for card in FIRST}
    assert [set(each) for each in guesses] == [set(FIRST)]


@pytest.mark.parametrize("bot", ["heuristic", "search:30"])
def test_a_bot_thinks_the_same_whatever_was_picked(bot):
    first, *others = (picked(card).think(bot) for card in FIRST)
    assert [(x.value, x.ratings) for x in others] == [(first.value, first.ratings)] * 2


def test_an_agent_observes_the_same_whatever_was_picked():
    observed = set()
    for action in range(3):
        env = wb.pettingzoo_env(RULES)
        env.reset(seed=1)
        env.step(action)
        observed.add(env.observe("player_2")["observation"].tobytes())
    assert len(observed) == 1


def test_all_the_picks_are_one_move_and_one_turn():
    match = picked("Bao")
    start = match.root.state
    for pick in ("Tofu", "Noodles"):
        assert (match.state.moves, match.turns) == (start.moves, start.turns)
        match.play(pick)
    assert (match.state.moves, match.turns) == (start.moves + 1, start.turns + 1)
    _, move = history.moves(match.now.past())
    assert match.named(move.title()) == "Player 1: Bao; Player 2: Tofu; Player 3: Noodles"


def test_a_player_knows_the_hand_that_they_passed_and_no_other():
    match = played(staged(3, hand=HANDS), "Bao", "Tofu", "Noodles")
    assert tray(match, "Player 2: Hand", 1) == (["Lantern String", "Mango Ice"], 0)
    assert tray(match, "Player 3: Hand", 1) == ([], 2)
    assert "Skewer" not in log_of(match, 1)
    played(match, "Lantern", "Mango Ice", "Skewer")
    assert tray(match, "Player 3: Hand", 1) == (["Lantern String"], 0)
