"""How strong `learnt` is after training from nothing, against look-ahead and the game's own bot.

Each deal is played once with the learnt bot on each side, on seeds that training never meets.
"""

import argparse
import dataclasses
import tempfile
import time
from pathlib import Path
from unittest import mock

import workbench as wb
from workbench.balance.stats.intervals import Estimate
from workbench.balance.training import Training
from workbench.engine.bots.recipes import recipe_in
from workbench.engine.learning import keeping
from workbench.engine.learning.companies import table_for
from workbench.engine.rulesets.ruleset import RuleSet

STEPS = Path(__file__).parents[1] / "tests" / "small_games"
SMALL = (
    "guild-town", "night-market", "harbour-whispers", STEPS / "builders.py", STEPS / "picnic.py",
    "pig", "flood-watch", "connect-four",
)  # fmt: skip
BIG = {"sector-control": 6, "corners": 4, "sector": 1.2, "galactic-expansion": 7, "event-system": 4}
"""Each with an effort that takes up to five minutes on two cores."""
HEADING = (
    "| Game | Players | Effort | Seconds | Against look-ahead | Against the game's own bot |\n"
    "|---|---|---|---|---|---|"
)


def shown(rules: RuleSet, found: Training) -> str:
    """Among rivals, a multiple of a fair share. For a table, its wins and those of the others."""
    result = found.to_dict()
    if rules.sides.together:
        return "{:.0%} ({:.0%} to {:.0%}), against {:.0%}".format(
            *found.win_rate, result["their_win_rate"]
        )
    share = Estimate(*(end * len(rules.sides) for end in found.win_rate))
    return "{:.2f} ({:.2f} to {:.2f})".format(*share)


def measure(game: str | Path, effort: float, games: int, seed: int) -> str:
    """A row of the table. The seconds are on the clock, and leave out compiling."""
    rules, name = wb.rules(game), f"learnt:effort={effort:g}"
    if game in BIG:
        rules = rules.tweak({"players": rules.player_range[0]})
    table_for(rules, recipe := recipe_in(name), 1).code.prepare()
    began = time.perf_counter()
    net = keeping.net_for(rules, recipe)
    seconds = time.perf_counter() - began
    own = wb.train(rules, games, seed=seed, learner=name, progress=False)
    # Without its bots a game's `heuristic` looks one decision ahead. The same weights play there.
    bare = wb.rules(dataclasses.replace(rules.game, bots={})).tweak({"players": rules.players})
    with mock.patch.object(keeping, "net_for", lambda *_: net):
        ahead = None if game in BIG else wb.train(bare, games, seed=seed, progress=False)
    cells = rules.game.name, rules.players, f"{effort:g}", f"{seconds:.0f}"
    cells += shown(bare, ahead) if ahead else "", shown(rules, own)
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=[*SMALL, *BIG], help="names or rule modules")
    parser.add_argument("--effort", type=float, help="by default 1, or more in a big game")
    parser.add_argument("--games", type=int, dest="count", default=2000, help="for each figure")
    parser.add_argument("--seed", type=int, default=2027)
    asked = parser.parse_args()
    print(HEADING)
    with tempfile.TemporaryDirectory() as empty, mock.patch.object(keeping, "shelf") as shelf:
        shelf.return_value = Path(empty)
        for game in asked.games:
            effort = asked.effort or BIG.get(game, 1)
            print(measure(game, effort, asked.count, asked.seed), flush=True)


if __name__ == "__main__":
    main()
