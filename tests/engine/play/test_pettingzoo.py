"""PettingZoo's own checks, and what a seat is shown."""

import copy
import pickle
import shutil

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import workbench as wb
from tests.folders import SMALL_GAMES
from tests.slow import slow_but
from workbench.kit import Dice, redeal

# Its advice on spaces and names, which its own classic games are exempted from by name.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("game", slow_but("connect-four", "harbour-whispers"))
def test_the_environment_passes_pettingzoos_checks(game):
    rules = wb.rules(game)
    api_test(wb.pettingzoo_env(rules), num_cycles=25)
    seed_test(lambda: wb.pettingzoo_env(rules), num_cycles=25)


def test_connect_fours_actions_are_its_columns_and_the_winner_is_rewarded():
    env = wb.pettingzoo_env(wb.rules("connect-four"))
    env.reset(seed=1)
    for column in (0, 1, 0, 1, 0, 1, 0):
        env.step(column)
    assert env.action_space("player_1").n == 7
    assert env.rewards == {"player_1": 1, "player_2": 0}
    assert all(env.terminations.values())


def test_a_seat_is_shown_only_what_it_may_see():
    env = wb.pettingzoo_env(wb.rules("sector-control", players=2))
    env.reset(seed=1)
    while env.match.state.turns < 3:
        env.step(int(np.flatnonzero(env.last()[0]["action_mask"])[0]))
    before = [env.observe(agent)["observation"] for agent in env.agents]
    redeal(env.match.state, env.rules.values, 0, Dice(seed=5))
    after = [env.observe(agent)["observation"] for agent in env.agents]
    assert np.array_equal(before[0], after[0])
    assert not np.array_equal(before[1], after[1])


def test_what_a_seat_is_shown_does_not_depend_on_the_games_folder(tmp_path):
    def shown(file):
        (env := wb.pettingzoo_env(wb.rules(file))).reset(seed=1)
        return env.last()[0]["observation"].tolist()

    assert shown(file := SMALL_GAMES / "picnic.py") == shown(shutil.copy(file, tmp_path))


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copied_environment_plays_on_by_itself(copied):
    env = wb.pettingzoo_env(wb.rules("connect-four"))
    env.reset(seed=1)
    for _ in range(6):
        env.step(0)
    other = copied(env)
    assert other.last()[0]["action_mask"].tolist() == [0, 1, 1, 1, 1, 1, 1]
    for column in (1, 2, 1, 2, 1, 2, 1):
        other.step(column)
    assert (other.rewards["player_1"], env.rewards["player_1"]) == (1, 0)
