"""The exact figures of highroll.py, by counting every way that a game can go."""

import itertools
from collections import Counter
from fractions import Fraction

from tests.folders import SMALL_GAMES

SOURCE = SMALL_GAMES / "highroll.py"


def exact(players=3, sides=3, head_start=0, hill=0, shared=True):
    sums, seats = Counter(), range(players)
    rolls = list(itertools.product(range(1, sides + 1), repeat=players))
    for hills, first, second in itertools.product(
        itertools.product((True, False), repeat=players), rolls, rolls
    ):
        half = [first[p] + hill * hills[p] + head_start * (p == 0) for p in seats]
        final = [half[p] + second[p] for p in seats]
        early, late = ([p for p in seats if totals[p] == max(totals)] for totals in (half, final))
        winners = late if shared or len(late) == 1 else []
        sums["games"] += 1
        sums["draw_rate"] += not winners
        sums["mean_margin"] += sorted(final)[-1] - sorted(final)[-2]
        sums["lead_changes"] += len(early) == len(late) == 1 and early != late
        sums["on hills"] += sum(hills)
        for player in seats:
            sums[f"mean_score_{player + 1}"] += final[player]
            share = Fraction(player in winners, len(winners) or 1)
            sums[f"win_rate_{player + 1}"] += share
            sums["wins from hills"] += share * hills[player]
        if winners and len(early) == 1:
            sums["led"] += 1
            sums["comebacks"] += early[0] not in winners
    means = {name: float(total / sums["games"]) for name, total in sums.items() if "_" in name}
    wins = [means[f"win_rate_{player + 1}"] for player in seats]
    return means | {
        "seat_spread": max(wins) - min(wins),
        "comeback_rate": sums["comebacks"] / sums["led"],
        "win_rate_as_b_hill_b": float(sums["wins from hills"] / sums["on hills"]),
    }


def timeless(data):
    """A result's dictionary without its timings."""
    if isinstance(data, dict):
        return {key: timeless(value) for key, value in data.items() if key != "seconds"}
    return [timeless(item) for item in data] if isinstance(data, list) else data
