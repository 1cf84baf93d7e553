"""What a run says of how its games were played."""

import dataclasses
from collections import Counter

_MOST_CAUSES_NAMED = 3


@dataclasses.dataclass(frozen=True)
class Notes:
    """Those of several runs add up."""

    remarks: tuple[str, ...] = ()
    games: int = 0
    replayed: Counter[str] = dataclasses.field(default_factory=Counter)
    """How many games compiled code left to plain Python, by line and cause."""

    def __add__(self, other: "Notes") -> "Notes":
        remarks = tuple(dict.fromkeys(self.remarks + other.remarks))
        return Notes(remarks, self.games + other.games, self.replayed + other.replayed)

    def __str__(self) -> str:
        if not (total := self.replayed.total()):
            return " ".join(self.remarks)
        commonest = sorted(self.replayed.items(), key=lambda pair: (-pair[1], pair[0]))
        causes = [
            cause + f" ({count:,})" * (count < total)
            for cause, count in commonest[:_MOST_CAUSES_NAMED]
        ]
        replays = (
            f"{total:,} of {self.games:,} games {'was' if total == 1 else 'were'} played again in "
            f"plain Python, which gives the right result but is much slower. {'; '.join(causes)}."
        )
        return " ".join([*self.remarks, replays])
