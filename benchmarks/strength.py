"""How often `search` beats `heuristic` bots, at the fewest players, on one core.

Each deal is played once with the search in each seat. The intervals treat a deal as one trial.
"""

import argparse
import time

import numpy as np
from scipy import stats

import workbench as wb
from workbench.engine.batch.job import Job
from workbench.engine.rulesets.registry import SHIPPED

DEALS = {
    "sector-control": 71,
    "corners": 30,
    "sector": 80,
    "galactic-expansion": 30,
    "event-system": 40,
    "pig": 100,
    "connect-four": 200,
}
OTHER_DEALS = 100
HEADING = (
    "| Game | Players | Simulations | Games | Wins | Of a fair share (95%) | CPU a decision |\n"
    "|---|---|---|---|---|---|---|"
)


def has_rivals(game: str) -> bool:
    rules = wb.rules(game)
    return not rules.tweak({"players": rules.player_range[0]}).sides.together


def measure(game: str, budget: int | None, deals: int, seed: int) -> str:
    """A row of the table. A draw or an unfinished game is no win, and a shared win is split."""
    rules = wb.rules(game)
    players = rules.player_range[0]
    rules = rules.tweak({"players": players})
    budget = budget or rules.game.search.simulations
    wins, seconds, searches = np.zeros(deals), 0.0, 0.0
    for seat in range(players):
        bots = ["heuristic"] * players
        bots[seat] = f"search:{budget}"
        job = Job(rules, bots, seed)
        job.prepare(fully=True)
        began = time.process_time()
        batch = job.play(0, deals)
        seconds += time.process_time() - began
        searches += batch.simulations.sum() / budget
        wins += batch.winners[:, seat] / np.maximum(1, batch.winners.sum(axis=1))
    # Fair play wins one game of each deal, so the wins in a deal are a multiple of the fair share.
    share, reach = wins.mean(), stats.t.ppf(0.975, deals - 1) * stats.sem(wins)
    return (
        f"| {game} | {players} | {budget:,} | {deals * players:,} | {share / players:.0%} "
        f"| {share:.2f} ({share - reach:.2f} to {share + reach:.2f}) "
        f"| {1000 * seconds / max(1, searches):.2f} ms |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    rivalries = [game for game in SHIPPED if has_rivals(game)]
    parser.add_argument("games", nargs="*", default=rivalries, help="names or rule modules")
    parser.add_argument("--budgets", type=int, nargs="+", help="in place of each game's default")
    parser.add_argument("--deals", type=int, help="for each row")
    parser.add_argument("--seed", type=int, default=2026)
    asked = parser.parse_args()
    if asked.deals is not None and asked.deals < 2:
        parser.error("an interval needs at least 2 deals")
    if together := [game for game in asked.games if not has_rivals(game)]:
        parser.error(f"{together[0]} has no rival for the search to beat")
    print(HEADING)
    for game in asked.games:
        deals = asked.deals or DEALS.get(game, OTHER_DEALS)
        for budget in asked.budgets or [None]:
            print(measure(game, budget, deals, asked.seed), flush=True)


if __name__ == "__main__":
    main()
