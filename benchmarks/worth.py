"""How long the worth of Sector Control's 63 cards takes on two cores. It fails above a minute.

Compiling is left out. `--alone` also gives the cards of value 10 and 3 one at a time, to show how
far several gifts in a game bend the figures.
"""

import statistics
import sys
import time

import workbench as wb
from workbench.balance.run.dispatch import run, workers_for
from workbench.balance.worth.result import Worth
from workbench.balance.worth.trials import GiftTrial

CORES, LIMIT_SECONDS, LIMIT_POINTS = 2, 60, 1.1
ALONE_GAMES = 3500


def main() -> None:
    rules = wb.rules("sector-control")
    wb.simulate(rules, 1, progress=False)
    clock, cpu = time.perf_counter(), time.process_time()
    result = wb.worth(rules, jobs=CORES, progress=False)
    clock, cpu = time.perf_counter() - clock, time.process_time() - cpu
    reach = 100 * max(it.high - it.value for it in result.cards.values())
    print(result.summary)
    print(
        f"{len(result.cards)} cards to within {reach:.2f} points, in {result.games_in_all:,} games."
    )
    print(f"{clock:.0f} seconds, and {cpu:.0f} of processor time.", flush=True)
    if "--alone" in sys.argv:
        for value in (10, 3):
            alone(result, value)
    if clock > LIMIT_SECONDS or reach > LIMIT_POINTS:
        sys.exit(f"The aim is {LIMIT_SECONDS} seconds and {LIMIT_POINTS} points.")


def alone(result: Worth, value: int) -> None:
    rows = enumerate(result.rules["cards"].items())
    cards = {card: name for card, (name, row) in rows if row["value"] == value}
    trial = GiftTrial(result.rules, result.method.way, list(cards), result.bots, 77, ALONE_GAMES)
    with workers_for(CORES) as workers:
        found = trial.worth(run(trial, trial.games, workers).summary)
    together = statistics.fmean(result[name].value for name in cards.values())
    singly = statistics.fmean(it.value for it in found.values())
    print(f"Value {value}: {100 * together:+.1f} points together, and {100 * singly:+.1f} alone.")


if __name__ == "__main__":
    main()
