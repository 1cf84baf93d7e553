"""Today's workbench beside the release and beside OpenSpiel, on one core. It runs on Linux.

    python -m benchmarks.speed [games] [yardstick] [waits] [browser]

It needs the `bench` extra and Chromium. The release is installed in `.release` on first use. The
sides take turns, so that they meet the same noise, and each figure is the best of its rounds.
A click's time is the median of one round, as a round of clicks takes minutes.
"""

import dataclasses
import json
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from workbench.engine.rulesets.registry import SHIPPED, name_title

RELEASE, ROUNDS, SIMULATIONS = "ffaf693", 3, 1000
TOP = Path(__file__).resolve().parents[1]
CARD_GAMES = [("harbour-whispers", 4, 55), ("night-market", 4, 129), ("guild-town", 2, 65)]


@dataclasses.dataclass
class Side:
    python: Path
    tree: Path
    home: Path

    def probe(self, *arguments):
        environment = os.environ | {"WORKBENCH_HOME": str(self.home)}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        line = [self.python, Path(__file__).with_name("probes.py"), *map(str, arguments)]
        said = subprocess.check_output(line, cwd=self.tree, env=environment, text=True)
        return json.loads(said.splitlines()[-1])


def installed_release(home):
    tree = TOP / ".release"
    python, done = tree / ".venv" / "bin" / "python", tree / "installed"
    if not done.exists():
        tree.mkdir(exist_ok=True)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=TOP)
        subprocess.run(["tar", "-x"], input=archive, cwd=tree, check=True)
        subprocess.run([sys.executable, "-m", "venv", tree / ".venv"], check=True)
        install = [python, "-m", "pip", "install", "--quiet", "--editable", tree, "playwright"]
        subprocess.run(install, check=True)
        done.touch()
    return Side(python, tree, home)


def in_turns(best, *works):
    return [best(found) for found in zip(*([work() for work in works] for _ in range(ROUNDS)))]


def both(sides, best, *arguments):
    return in_turns(best, *(lambda side=side: side.probe(*arguments) for side in sides))


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*titles):
    print()
    row(*titles)
    row("---", *["--:"] * (len(titles) - 1))


def games(sides):
    heading("Games a second, heuristic bots", "Today", "The release", "Ratio", "Target")
    for game in SHIPPED[:5]:
        ours, theirs = both(sides, max, "rate", game, "heuristic", "games")
        row(name_title(game), f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}", "0.8")


def yardstick(sides):
    def compare(title, target, simulations, *ours):
        mine, theirs = in_turns(
            max,
            lambda: sides[0].probe("rate", *ours),
            lambda: sides[0].probe("open_spiel", simulations),
        )
        row(title, f"{mine:,.0f}", f"{theirs:,.0f}", f"{mine / theirs:.1f}", str(target))

    heading("A second", "Today", "OpenSpiel's Connect Four", "Ratio", "Target")
    compare("Connect Four, random games", 10, 0, "connect-four", "random", "games")
    search = "connect-four", f"search:{SIMULATIONS}", "search_simulations"
    compare("Connect Four, search simulations", 8, SIMULATIONS, *search)
    for game, players, target in CARD_GAMES:
        title = f"{name_title(game)}, random decisions of {players} players"
        compare(title, target, 0, game, "random", "decisions", players)


def wait_row(title, ours, theirs, target):
    row(title, f"{ours:.3g}", f"{theirs:.3g}", f"{ours / theirs:.2f}", target)


def waits(sides):
    heading("Seconds, in Sector Control", "Today", "The release", "Ratio", "Target")
    game = SHIPPED[0]
    wait_row("First simulation", *both(sides, min, "first_simulation", game), "0.5")
    wait_row("To the end", *both(sides, min, "to_the_end", game, 1), "0.33")
    wait_row(
        "To the end, before the game is compiled", *both(sides, min, "to_the_end", game, 0), ""
    )
    (seconds,) = both(sides[:1], min, "save_to_estimate")
    row("A saved rule, to the first estimate", f"{seconds:.3g}", "", "", "3 s")


def browser(sides):
    heading("Seconds, in JupyterLab", "Today", "The release", "Ratio", "Target")
    clicks = [side.probe("click_to_repaint", *SHIPPED[:5]) for side in sides]
    for game, ours, theirs in zip(SHIPPED, *clicks):
        wait_row(f"Click to repaint, {name_title(game)}", ours, theirs, "0.5")
    standard = sides[0].home / "bytecode"
    compiling = [sys.executable, "-m", "compileall", "-qq", "-x", "site-packages|/tests?/"]
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(standard)}
    subprocess.run([*compiling, sysconfig.get_path("stdlib")], env=environment, check=False)

    def first_lab(side):
        with tempfile.TemporaryDirectory() as folder:
            return side.probe("first_lab", shutil.copytree(standard, Path(folder, "bytecode")))

    seconds = in_turns(min, *(lambda side=side: first_lab(side) for side in sides))
    wait_row("First `workbench lab`, to a live board", *seconds, "0.5")


def processor():
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    return names[0] if names else platform.machine()


def main():
    parts = {part.__name__: part for part in (games, yardstick, waits, browser)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"No part is named {min(unknown)}. There are: {', '.join(parts)}.")
    print(f"{processor()}, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
        sides = Side(Path(sys.executable), TOP, Path(ours)), installed_release(Path(theirs))
        for name in sys.argv[1:] or parts:
            parts[name](sides)


if __name__ == "__main__":
    main()
