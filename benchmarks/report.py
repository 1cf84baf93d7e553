"""How long a default report takes for each game, on two cores. It fails above two minutes.

Nothing is resumed. Compiling is left out: a report of one game a part comes first.
"""

import sys
import tempfile
import time
from pathlib import Path

import workbench as wb
from workbench.engine.rulesets.registry import SHIPPED

CORES, LIMIT_SECONDS = 2, 120


def main() -> None:
    print("| Game | Games played | Seconds | CPU seconds | Page, kB |\n|---|--:|--:|--:|--:|")
    slowest = 0.0
    for game in sys.argv[1:] or SHIPPED:
        rules = wb.rules(game)
        wb.report(rules, 1, progress=False)
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "report.html")
            clock, cpu = time.perf_counter(), time.process_time()
            report = wb.report(rules, jobs=CORES, progress=False, resume=False)
            report.save(page)
            clock, cpu = time.perf_counter() - clock, time.process_time() - cpu
            size = page.stat().st_size / 1000
        games = report.to_dict()["games_in_all"]
        print(f"| {game} | {games:,} | {clock:.0f} | {cpu:.0f} | {size:.0f} |", flush=True)
        slowest = max(slowest, clock)
    if slowest > LIMIT_SECONDS:
        sys.exit(f"A report took {slowest:.0f} s, which is over {LIMIT_SECONDS} s.")


if __name__ == "__main__":
    main()
