"""Our engine against OpenSpiel's C++, in one run on one core. Needs the `bench` extra.

Each figure is the best of several short runs, taken in turn so that both sides meet the same noise.
"""

import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pyspiel

import workbench as wb
from workbench.engine.rulesets.registry import SHIPPED

ROUNDS, SECONDS = 5, 0.8
SIMULATIONS = 1000
GAMES = SHIPPED[:5]
Work = Callable[[int], tuple[int, float]]
"""Plays so many games, and returns what was counted and the seconds that the playing took."""


def rate(work: Work) -> float:
    """Per second, over a run of about `SECONDS`."""
    size = 1
    while True:
        done, taken = work(size)
        if taken > SECONDS / 2:
            return done / taken
        size = max(size + 1, int(size * min(10, SECONDS / taken)))


def timed(work: Callable[[int], int]) -> Work:
    def with_seconds(games: int) -> tuple[int, float]:
        began = time.perf_counter()
        return work(games), time.perf_counter() - began

    return with_seconds


def ours(game: str, bots: str, counted: str = "games", jobs: int = 1) -> Work:
    rules = wb.rules(game)
    rules = rules.tweak({"players": rules.player_range[-1]})

    def work(games: int) -> tuple[int, float]:
        result = wb.simulate(rules, games, bots, 1, jobs=jobs, progress=False).to_dict()
        return result[counted], result["seconds"]

    return work


def their_games(games: int) -> int:
    """A search of one simulation evaluates only the empty board, by so many rollouts in C++."""
    game, evaluator = pyspiel.load_game("connect_four"), pyspiel.RandomRolloutEvaluator(games, 1)
    root = pyspiel.MCTSBot(game, evaluator, 1.4, 1, 1000, False, 1, False).mcts_search(
        game.new_initial_state()
    )
    assert (root.explore_count, root.children) == (1, [])
    return games


def their_search(games: int) -> int:
    game, simulations = pyspiel.load_game("connect_four"), 0
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 1.4, SIMULATIONS, 1000, False, 1, False)
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            root = bot.mcts_search(state)
            simulations += root.explore_count
            state.apply_action(root.best_child().action)
    return simulations


def command_seconds(game: str, home: str) -> float:
    command = [sys.executable, "-m", "workbench", "simulate", game, "--games", "1", "--json"]
    began = time.perf_counter()
    subprocess.run(
        command, env={**os.environ, "WORKBENCH_HOME": home}, check=True, capture_output=True
    )
    return time.perf_counter() - began


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    return names[0] if names else platform.processor()


def main() -> None:
    print(f"{processor()}, Python {platform.python_version()}\n")
    works = {
        "their games": timed(their_games),
        "our games": ours("connect-four", "random"),
        "their search": timed(their_search),
        "our search": ours("connect-four", f"search:{SIMULATIONS}", "search_simulations"),
        **{game: ours(game, "heuristic") for game in GAMES},
        "two cores": ours(GAMES[0], "heuristic", jobs=2),
    }
    rounds = [{name: rate(work) for name, work in works.items()} for _ in range(ROUNDS)]
    best = {name: max(measured[name] for measured in rounds) for name in works}

    print("| Connect Four, a second | Ours | OpenSpiel | Ratio |\n|---|---|---|---|")
    for title, kind in (("Random games", "games"), ("Search simulations", "search")):
        mine, theirs = best[f"our {kind}"], best[f"their {kind}"]
        print(f"| {title} | {mine:,.0f} | {theirs:,.0f} | {mine / theirs:.1f}× |")

    print("\n| Game | Games a second | Of OpenSpiel's Connect Four | Cold start | Warm start |")
    print("|---|---|---|---|---|")
    for game in GAMES:
        with tempfile.TemporaryDirectory() as home:
            cold, warm = command_seconds(game, home), command_seconds(game, home)
        share = f"1/{best['their games'] / best[game]:.0f}"
        print(f"| {game} | {best[game]:,.0f} | {share} | {cold:.1f} s | {warm:.1f} s |")
    print(f"\nTwo cores against one: {best['two cores'] / best[GAMES[0]]:.2f}×")


if __name__ == "__main__":
    main()
