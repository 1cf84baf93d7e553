"""`python -m tests.release.transcripts [GAME ...]` writes the transcripts again."""

import itertools
import sys
from pathlib import Path

from tests.release.recordings import GAMES, played_again

FOLDER = Path(__file__).parent / "transcripts"


def transcript(game):
    """Today's log of a recorded game, with the scores after each move that changes them."""
    match, record = played_again(game)
    lines, result = match.log, f"{match.prompt} {match.turns} turns."
    moves = [place for place, line in enumerate(lines) if not line.startswith(" ")]
    outcomes = [entry["then"] for entry in record["moments"]]
    scores = {before["move"]: after["scores"] for before, after in itertools.pairwise(outcomes)}
    # The first of the log's moves is the set-up. `played_again` has checked each score.
    ends, shown = [*moves[2:], len(lines)], outcomes[0]["scores"]
    for end, after in zip(ends, scores.values(), strict=True):
        if after != shown:
            lines[end - 1] += f"\n  = {', '.join(map(str, shown := after))}"
    heading = [f"{game}, {match.rules.players} players", *map(str, match.rules.changes())]
    return "\n".join(["; ".join(heading), "", *lines, "", result, ""])


if __name__ == "__main__":
    for name in sys.argv[1:] or GAMES:
        (FOLDER / f"{name}.txt").write_text(transcript(name), encoding="utf-8", newline="\n")
