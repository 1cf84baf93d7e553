"""Checks that ten times the games take at most eleven times as long, and a million fit in 1 GB.

python benchmarks/scaling.py [GAME] [--games N] [--jobs N]
"""

import argparse
import multiprocessing
import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import workbench as wb

MOST_RATIO = 11
MOST_BYTES = 10**9
RUNS = ("simulate", "simulate with details", "compare with details")


class Cost(NamedTuple):
    clock: float
    processor: float


def peak_bytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def measure(run: str, game: str, games: int, jobs: int | None) -> tuple[Cost, Cost, int]:
    """The mean cost of a tenth of the games, the cost of them all, and the process's peak memory.

    Five short runs stand on each side of the long one, so a drift in the machine's speed cancels.
    """
    rules = wb.rules(game)
    how = {"jobs": jobs, "details": "details" in run, "progress": False}
    play, sides = wb.simulate, [rules]
    if run.startswith("compare"):
        # The player count is the one key that every game has.
        play, sides = wb.compare, [wb.rules(game, players) for players in rules.player_range[:2]]

    def cost(count: int) -> Cost:
        clock, processor = time.perf_counter(), time.process_time()
        play(*sides, count, **how).to_dict()
        return Cost(time.perf_counter() - clock, time.process_time() - processor)

    cost(1)
    costs = [cost(count) for count in [*[games // 10] * 5, games, *[games // 10] * 5]]
    many = costs.pop(5)
    return Cost(*map(statistics.mean, zip(*costs))), many, peak_bytes()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="pig")
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    runs = RUNS if len(wb.rules(given.game).player_range) > 1 else RUNS[:-1]
    passed = True
    fresh = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, fresh, max_tasks_per_child=1) as processes:
        for run in runs:
            few, many, peak = processes.submit(
                measure, run, given.game, given.games, given.jobs
            ).result()
            # Processor time is judged, since other programs stretch the clock.
            ratio = many.processor / few.processor
            fits = ratio <= MOST_RATIO and peak <= MOST_BYTES
            passed &= fits
            print(
                f"{given.game}, {run}, {given.games:,} games: {many.processor:.1f} s of processor, "
                f"{ratio:.1f} times a tenth of them ({many.clock / few.clock:.1f} on the clock); "
                f"peak {peak / 1e6:.0f} MB. "
                f"{'Passed' if fits else 'FAILED'}."
            )
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
