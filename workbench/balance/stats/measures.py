"""What is measured of a run of games: each measure's name, definition and value in one game."""

import dataclasses
import functools
import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping

import numpy as np

from workbench.engine.batch.outcomes import Batch, Numbers
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError, suggestion
from workbench.gamecode.guard import guarded
from workbench.kit import NONE
from workbench.kit.state import MAX_PLAYERS

WHOLE_WIN = math.lcm(*range(1, MAX_PLAYERS + 1))
"""A win counts this much, so that any share of one is a whole number."""


@dataclasses.dataclass(frozen=True)
class Measure:
    name: str
    title: str
    definition: str
    rate: bool = False
    """Whether it runs from 0 to 1, and is shown as a percentage."""
    length: bool = False
    """Whether it says how long a game is, which an unfinished game cannot tell."""

    def show(self, value: float) -> str:
        if not math.isfinite(value):
            return "?"
        return f"{value:z.1%}" if self.rate else f"{value:z,.{2 if abs(value) < 10 else 1}f}"

    def show_change(self, change: float) -> str:
        """A difference, which for a rate is in points."""
        if not math.isfinite(change):
            return "?"
        if self.rate:
            return f"{100 * change:+z.1f}"
        return f"{change:+z,.{2 if abs(change) < 10 else 1}f}"


SEAT_SPREAD = Measure(
    "seat_spread",
    "Seat spread",
    "The best seat's win rate less the worst seat's. It is 0 when the seats are even.",
    rate=True,
)
UNFINISHED = Measure(
    "unfinished_rate",
    "Unfinished",
    "The share of all games that were stopped at the decision cap.",
    rate=True,
)
FINISHED_TURNS = Measure(
    "finished_turns",
    "Turns",
    "The mean length of the games that finished, counting each player's turn as one.",
)
"""It is not listed among a run's measures, since it differs only when games are unfinished."""


@dataclasses.dataclass(frozen=True)
class Column:
    """A measure is the total of `value` over the total of `cases`, divided by `scale`."""

    measure: Measure
    value: Callable[[Batch, Numbers], Numbers]
    """From the games, and each player's share of the win by player and game."""
    cases: Callable[[Batch], Numbers] | None = None
    """By default, each game is one case."""
    scale: int = 1
    gap: bool = False
    """One seat's win rate less another's: not shown, but the seat spread's interval needs it."""


@dataclasses.dataclass(frozen=True)
class Layout:
    """All that decides which measures a run has."""

    players: int
    score_title: str
    """Empty in a game without scores."""
    details: bool = False
    start_title: str = ""
    starts: tuple[str, ...] = ()

    @classmethod
    def of(cls, rules: RuleSet, details: bool = False) -> "Layout":
        game = rules.game
        score_title = game.score_title if game.score else ""
        if not (details and game.start):
            return cls(rules.players, score_title, details)
        with guarded():
            starts = tuple(game.start.names(rules.values))
        return cls(rules.players, score_title, details, game.start.title, starts)

    @property
    def columns(self) -> tuple[Column, ...]:
        return _columns(self)

    @property
    def measures(self) -> dict[str, Measure]:
        """By name, in the order in which they are shown."""
        listed = (SEAT_SPREAD if column.gap else column.measure for column in self.columns)
        return {measure.name: measure for measure in listed if measure is not FINISHED_TURNS}

    def terms(self, games: Batch) -> tuple[Numbers, Numbers]:
        """The values and the cases, by column and game."""
        winners = np.ascontiguousarray(games.winners.T) * games.over
        shares = winners * (WHOLE_WIN // np.maximum(winners.sum(axis=0), 1))
        values = np.empty((len(self.columns), len(games)), np.int64)
        cases = np.ones_like(values)
        for place, column in enumerate(self.columns):
            values[place] = column.value(games, shares)
            if column.cases:
                cases[place] = column.cases(games)
                values[place] *= cases[place] > 0
        return values, cases


def known(name: str, measures: Mapping[str, object], rules: RuleSet) -> str:
    """The name, if it is among these measures of a run under these rules."""
    if name in measures:
        return name
    if name in Layout.of(rules, details=True).measures.keys() - Layout.of(rules).measures.keys():
        raise WorkbenchError(f'"{name}" is measured only with details: pass details=True.')
    raise WorkbenchError(f'No measure is named "{name}". {suggestion(str(name), measures)}')


def needs_details(rules: RuleSet, names: Iterable[str]) -> bool:
    """Whether measuring these takes a detailed run. An unknown name is refused."""
    every, usual = Layout.of(rules, details=True).measures, Layout.of(rules).measures
    fullest = dataclasses.replace(Layout.of(rules), players=rules.player_range[-1]).measures
    checked = [known(name, fullest | every, rules) for name in names]
    return any(name in every and name not in usual for name in checked)


@functools.lru_cache(maxsize=64)
def _columns(layout: Layout) -> tuple[Column, ...]:
    seats = range(layout.players)
    columns = [*map(_wins, seats), *itertools.starmap(_gap, itertools.combinations(seats, 2))]
    columns += ENDINGS
    if layout.score_title:
        columns += [_score(player, layout.score_title) for player in seats]
    if layout.score_title and layout.players > 1:
        columns += [_MARGIN, *(_LEADS if layout.details else ())]
    if layout.details:
        columns += [*_LENGTHS, *_starts(layout)]
    return tuple(columns)


def _wins(player: int) -> Column:
    measure = Measure(
        f"win_rate_{player + 1}",
        f"Player {player + 1} wins",
        "This seat's share of all games, with a shared win split among its winners.",
        rate=True,
    )
    return Column(measure, lambda _, shares: shares[player], scale=WHOLE_WIN)


def _gap(first: int, second: int) -> Column:
    measure = Measure(f"gap_{first + 1}_{second + 1}", "", "")
    return Column(measure, lambda _, won: won[first] - won[second], scale=WHOLE_WIN, gap=True)


def _score(player: int, title: str) -> Column:
    measure = Measure(
        f"mean_score_{player + 1}",
        f"{title}, player {player + 1}",
        "This seat's mean score when play stops.",
    )
    return Column(measure, lambda games, _: games.scores[:, player])


def _starts(layout: Layout) -> Iterator[Column]:
    words = [re.sub(r"\W+", "_", name.casefold()).strip("_") for name in layout.starts]
    for kind, (start, word) in enumerate(zip(layout.starts, words)):
        measure = Measure(
            f"win_rate_as_{word if word and words.count(word) == 1 else f'{word}_{kind + 1}'}",
            f"{layout.start_title}: {start} wins",
            "The win rate of the players who began this way, in whichever seat.",
            rate=True,
        )
        yield _start(measure, kind)


def _start(measure: Measure, kind: int) -> Column:
    return Column(
        measure,
        lambda games, shares: (shares * (kind == games.starts.T)).sum(axis=0),
        lambda games: (games.starts == kind).sum(axis=1),
        WHOLE_WIN,
    )


def _margin(games: Batch, _: Numbers) -> Numbers:
    ranked = np.sort(games.scores, axis=1)
    return ranked[:, -1] - ranked[:, -2]


def was_won(games: Batch) -> Numbers:
    return games.over * games.winners.any(axis=1)


def _comeback(games: Batch, shares: Numbers) -> Numbers:
    leaders_share = shares[np.maximum(games.halfway_leader, 0), np.arange(len(games))]
    return np.where(leaders_share > 0, 0, 1)


ENDINGS = (
    Column(
        Measure("draw_rate", "Draws", "The share of all games that end with no winner.", True),
        lambda games, shares: games.over * ~shares.any(axis=0),
    ),
    Column(UNFINISHED, lambda games, _: 1 - games.over),
    Column(
        Measure(
            "mean_turns",
            "Turns",
            "The mean length, counting each player's turn as one. An unfinished game counts as "
            "far as it got.",
            length=True,
        ),
        lambda games, _: games.turns,
    ),
    Column(FINISHED_TURNS, lambda games, _: games.turns, lambda games: games.over),
)
_MARGIN = Column(
    Measure("mean_margin", "Winning margin", "The mean gap between the two highest final scores."),
    _margin,
)
_LEADS = (
    Column(
        Measure(
            "lead_changes",
            "Lead changes",
            "How often in a game the highest score passes to another player, looked at as each "
            "round ends.",
        ),
        lambda games, _: games.lead_changes,
    ),
    Column(
        Measure(
            "comeback_rate",
            "Comebacks",
            "Of the won games with one leader halfway through, the share which that leader lost.",
            rate=True,
        ),
        _comeback,
        lambda games: was_won(games) * (games.halfway_leader != NONE),
    ),
    Column(
        Measure(
            "settled_round",
            "Settled in round",
            "In games that were won, the mean round from whose end on a winner always led.",
        ),
        lambda games, _: games.settled,
        was_won,
    ),
)
_LENGTHS = (
    Column(
        Measure(
            "mean_rounds", "Rounds", "The mean number of times that play goes round.", length=True
        ),
        lambda games, _: games.rounds,
    ),
    Column(
        Measure(
            "mean_moves",
            "Moves",
            "The mean number of moves, answers out of turn included.",
            length=True,
        ),
        lambda games, _: games.moves,
    ),
)
