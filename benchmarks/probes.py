"""One measurement each, through what both today's workbench and the release offer.

`speed.py` runs `python probes.py NAME ARGUMENTS…` with either side's Python, in that side's tree,
and reads the last line of its output as JSON. A probe uses one core. A browser gets the others.
"""

import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SECONDS = 0.8
CORES = sorted(os.sched_getaffinity(0))
EDITED_RULE = "rules/sectors.py", "return vp + award(", "return {} + vp + award("


def best_rate(work):
    """`work(size)` gives what it counted and the seconds that took. The best of three runs."""
    size = 1
    while (taken := work(size)[1]) < SECONDS / 2:
        size = max(size + 1, int(size * min(10, SECONDS / taken)))
    return max(done / seconds for done, seconds in (work(size) for _ in range(3)))


def rate(game, bots, counted, players=0):
    """Games, decisions or search simulations a second, in optimised code. By default, all seats."""
    import workbench as wb

    rules = wb.rules(game)
    rules = rules.tweak({"players": int(players) or rules.player_range[-1]})
    optimise(rules)

    def work(games):
        result = wb.simulate(rules, games, bots, 1, jobs=1, progress=False).to_dict()
        return result[counted], result["seconds"]

    return best_rate(work)


def optimise(rules):
    """The release has only optimised code."""
    with contextlib.suppress(ModuleNotFoundError):
        from workbench.engine.batch.job import Job

        Job(rules).prepare(fully=True)


def open_spiel(simulations):
    """Connect Four inside C++: random games a second or, with `simulations`, those of a search."""
    import pyspiel

    game = pyspiel.load_game("connect_four")

    def rollouts(games):
        # A search of one simulation evaluates only the empty board, by so many rollouts.
        evaluator = pyspiel.RandomRolloutEvaluator(games, 1)
        bot = pyspiel.MCTSBot(game, evaluator, 1.4, 1, 1000, False, 1, False)
        root = bot.mcts_search(game.new_initial_state())
        assert (root.explore_count, root.children) == (1, [])
        return games

    def searches(games):
        evaluator, done = pyspiel.RandomRolloutEvaluator(1, 1), 0
        bot = pyspiel.MCTSBot(game, evaluator, 1.4, int(simulations), 1000, False, 1, False)
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                done += (root := bot.mcts_search(state)).explore_count
                state.apply_action(root.best_child().action)
        return done

    return best_rate(lambda games: timed(searches if int(simulations) else rollouts, games))


def timed(work, *arguments):
    began = time.perf_counter()
    return work(*arguments), time.perf_counter() - began


def command(*arguments, **environment):
    line = [sys.executable, "-m", "workbench", *map(str, arguments)]
    subprocess.run(line, env=os.environ | environment, check=True, capture_output=True)


def first_simulation(game):
    """The whole of `workbench simulate GAME --games 1`, with an empty cache."""
    with tempfile.TemporaryDirectory() as home:
        line = "simulate", game, "--games", 1, "--json"
        return timed(lambda: command(*line, WORKBENCH_HOME=home))[1]


def to_the_end(game, compiled):
    """`Match.finish`, as the mean of five games. An open workbench has `compiled` the game."""
    import workbench as wb

    rules = wb.rules(game)
    if int(compiled):
        wb.simulate(rules, 1, progress=False)
    return statistics.mean(timed(wb.Match(rules, seed=seed).finish)[1] for seed in range(5))


def save_to_estimate():
    """From saving an edited rule in a copy of Sector Control, to the first estimate."""
    import workbench as wb

    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        command("new", "mine", "--from", "sector-control")
        (file,) = Path(folder).rglob(EDITED_RULE[0])
        shell, text = wb.show(str(file.parents[1])), file.read_text()
        optimise(shell.rules)
        shell.bench.session.tasks.wait()
        before, began = shell.rules.game, time.perf_counter()
        # An edit that no cache has met.
        file.write_text(
            text.replace(EDITED_RULE[1], EDITED_RULE[2].format(f"1 + 0 * {time.time_ns()}"))
        )
        while shell.rules.game is before or not shell.comparison:
            time.sleep(0.02)
        seconds = time.perf_counter() - began
        shell.close()
        return seconds


@contextlib.contextmanager
def browser_apart():
    """Chromium, on the cores that the workbench does not use."""
    from playwright.sync_api import sync_playwright

    from tests.browser.driving import launch

    os.sched_setaffinity(0, CORES[1:] or CORES)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as home:
        browser = launch(playwright)
        os.sched_setaffinity(0, CORES[:1])
        yield browser, Path(home)


def click_to_repaint(*games):
    """For each game, the median of ten clicks on the board, in seconds."""
    import workbench as wb
    from benchmarks.browser import clicks
    from tests.browser.driving import open_page, started_lab

    for game in games:
        optimise(wb.rules(game))
    with browser_apart() as (browser, home), started_lab(home) as lab:
        page, medians = open_page(browser, lab), []
        for game in games:
            code = f"import workbench as wb; bench = wb.show('{game}'); "
            lab.run(page, code + "bench.bench.session.people = set(); await bench.settled(); bench")
            page.wait_for_timeout(3000)
            medians.append(statistics.median(clicks(lab, page, game)) / 1000)
        return medians


def first_lab(bytecode):
    """From `workbench lab` to the drawn heatmap. `bytecode` has the standard library's alone."""
    from tests.browser.driving import open_page, started_lab

    with browser_apart() as (browser, home):
        os.environ |= {"PYTHONPYCACHEPREFIX": bytecode, "WORKBENCH_HOME": str(home)}
        began = time.perf_counter()
        with started_lab(home) as lab:
            open_page(browser, lab)
            return time.perf_counter() - began


if __name__ == "__main__":
    os.sched_setaffinity(0, CORES[:1])
    sys.path[0] = str(Path.cwd())
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
