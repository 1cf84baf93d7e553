"""The bots' strength, their plans and their use of the rules, over seeded games."""

import numpy as np
import pytest

from tests.games.event_system.staging import RULES, blue, draw, ordering, red
from workbench.engine.batch.job import Job
from workbench.games.event_system import GAME

pytestmark = pytest.mark.slow


def share_against(bot, rival, rules=RULES, games=200):
    first = Job(rules, [bot, rival], seed=1).play(0, games).winners[:, 0]
    second = Job(rules, [rival, bot], seed=2).play(0, games).winners[:, 1]
    return np.concatenate([first, second]).mean()


def habits(bot):
    batch = Job(RULES, [bot, "heuristic"], seed=1, detailed=True).play(0, 200)
    return dict(zip(GAME.actions, batch.actions[:, 0].mean(axis=0)))


def test_the_rules_compile():
    assert Job(RULES).note == ""


@pytest.mark.parametrize("events", [True, False])
def test_heuristic_games_finish_before_the_turn_limit(events):
    batch = Job(RULES.tweak({"events": events}), seed=1).play(0, 500)
    assert (batch.over.astype(bool) & (batch.turns < 200)).mean() >= 0.99


@pytest.mark.parametrize("bot", GAME.bots)
def test_each_style_wins_well_over_its_share_against_random(bot):
    assert share_against(bot, "random") >= 1.4 / 2


@pytest.mark.parametrize("style", ["brawler", "sniper", "bounty-hunter"])
def test_the_heuristic_holds_even_with_each_style(style):
    """Even, less two standard errors of 600 games."""
    assert share_against("heuristic", style, games=300) >= 0.46


def test_the_heuristic_makes_every_kind_of_move():
    assert all(habits("heuristic").values())


def test_the_styles_pursue_different_plans():
    seen = {bot: habits(bot) for bot in GAME.bots}
    close = [seen[bot]["Close combat"] for bot in ("sniper", "heuristic", "brawler")]
    assert close == sorted(close)
    assert max(seen, key=lambda bot: seen[bot]["Spend a star"]) == "bounty-hunter"


def test_the_heuristic_closes_in_more_when_nothing_strikes_back():
    def close_attacks(rules):
        batch = Job(rules, seed=1, detailed=True).play(0, 100)
        return batch.actions[:, :, GAME.actions.index("Close combat")].sum()

    assert close_attacks(RULES.tweak({"strike_back": False})) > 2 * close_attacks(RULES)


def test_the_heuristic_shoots_at_the_unit_that_it_can_finish():
    match = ordering(
        red("Battleship", "05-05"), blue("Cruiser", "05-07"), blue("Cruiser", "05-03", 5)
    )
    match.play("Order Battleship on 05-05")
    match.play("Stay on 05-05")
    match.play_bot()
    assert match.now.decision.choice == "Attack Cruiser on 05-03"


def test_the_heuristic_turns_a_vessel_on_the_opponent():
    match, _ = draw("TF cruiser", [7, 7], red("Cruiser", "07-07"), blue("Fighter", "07-09"))
    match.play_bot()
    match.play_bot()
    assert match.now.decision.choice == "Send it at Fighter on 07-09"
