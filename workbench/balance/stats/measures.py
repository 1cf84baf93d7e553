"""What is measured of a run of games: each measure's name, definition and value in one game."""

import dataclasses
import functools
import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

import numpy as np

from workbench.engine.batch.outcomes import Batch, Numbers
from workbench.engine.bots.own_counts import OwnCount, own_counts
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.sides import Sides
from workbench.errors import WorkbenchError, suggestion
from workbench.gamecode.guard import guarded
from workbench.kit import NONE
from workbench.kit.parameters import readable
from workbench.kit.rule_counts import COUNTED_ROUNDS
from workbench.kit.state import MAX_PLAYERS

WHOLE_WIN = math.lcm(*range(1, MAX_PLAYERS + 1))
"""A win counts this much, so that any share of one is a whole number."""
_ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"


@dataclasses.dataclass(frozen=True)
class Measure:
    name: str
    title: str
    definition: str
    rate: bool = False
    """Whether it runs from 0 to 1, and is shown as a percentage."""
    length: bool = False
    """Whether it says how long a game is, which an unfinished game cannot tell."""
    whose: str = ""
    """Of wins or a score, for a sentence: "the first seat"."""
    own: bool = False
    """Whether it is the mean of a count that the designer's rules keep."""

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
    "Gap between seats",
    "The best seat's win rate less the worst seat's. It is 0 when the seats are even.",
    rate=True,
)
TEAM_SPREAD = Measure(
    "team_spread",
    "Gap between teams",
    "The best team's win rate less the worst team's. It is 0 when the teams are even.",
    rate=True,
)
SPREADS = SEAT_SPREAD, TEAM_SPREAD
TABLE_WINS = Measure(
    "table_win_rate",
    "The table wins",
    "The share of all games that the table wins.",
    rate=True,
    whose="the table",
)
DRAWS = Measure("draw_rate", "Draws", "The share of all games that end with no winner.", rate=True)
LOSSES = Measure(
    "loss_rate",
    "Everyone loses",
    "The share of all games that everyone loses. Such a game is no draw.",
    rate=True,
)
UNFINISHED = Measure(
    "unfinished_rate",
    "Unfinished games",
    "The share of all games that were stopped at the game's limit on length.",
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
    """From the games, and the share of the win for each player's side, by player and game."""
    cases: Callable[[Batch], Numbers] | None = None
    """By default, each game is one case."""
    scale: int = 1
    gap: bool = False
    """One side's win rate less another's: not shown, but the spread's interval needs it."""
    listed: bool = True
    """If not, it says nothing new of such a game, and is given only to whoever names it."""


@dataclasses.dataclass(frozen=True)
class Layout:
    """All that decides which measures a run has."""

    sides: Sides
    score_title: str
    """Empty in a game without scores."""
    details: bool = False
    start_title: str = ""
    starts: tuple[str, ...] = ()
    own: tuple[OwnCount, ...] = ()

    @classmethod
    def of(
        cls, rules: RuleSet, details: bool = False, own: tuple[OwnCount, ...] | None = None
    ) -> "Layout":
        """Whoever has read the game's `own` counts passes them, as reading takes a while."""
        game = rules.game
        score_title = game.score_title if game.score else ""
        own = own_counts(game) if own is None else own
        if not (details and game.start):
            return cls(rules.sides, score_title, details, own=own)
        with guarded():
            starts = tuple(game.start.names(rules.values))
        return cls(rules.sides, score_title, details, game.start.title, starts, own)

    @staticmethod
    def common(layouts: Sequence["Layout"]) -> "Layout":
        """The terms in which to set runs side by side: seat by seat, if their sides are unlike."""
        fullest = max(reversed(layouts), key=lambda it: (len(it.sides), it.players))
        if all(it.sides.kind == fullest.sides.kind for it in layouts):
            return fullest
        seats = max(2, *(it.players for it in layouts))
        return dataclasses.replace(fullest, sides=Sides.apart(seats))

    @property
    def players(self) -> int:
        return self.sides.players

    @property
    def wins(self) -> list[Measure]:
        """Each side's win rate. These are the first columns."""
        return [column.measure for column in _side_wins(self.sides)]

    @property
    def scores(self) -> list[Measure]:
        return [column.measure for column in _side_scores(self.sides, self.score_title)]

    @property
    def seated(self) -> list[OwnCount]:
        """The own counts that are worth showing seat by seat."""
        return [count for count in self.own if count.by_seat and self.players > 1]

    @property
    def spread(self) -> Measure:
        """It is among the measures only if there are rivals."""
        return TEAM_SPREAD if self.sides.kind == "team" else SEAT_SPREAD

    @property
    def columns(self) -> tuple[Column, ...]:
        return _columns(self)

    @property
    def measures(self) -> dict[str, Measure]:
        """Those that are always listed, by name, in the order in which they are shown."""
        return self._named(column for column in self.columns if column.listed)

    @property
    def offered(self) -> dict[str, Measure]:
        """All that may be asked for by name."""
        return self._named(self.columns)

    def _named(self, columns: Iterable[Column]) -> dict[str, Measure]:
        found = (self.spread if column.gap else column.measure for column in columns)
        return {measure.name: measure for measure in found if measure is not FINISHED_TURNS}

    def terms(self, games: Batch) -> tuple[Numbers, Numbers]:
        """The values and the cases, by column and game."""
        winners = np.ascontiguousarray(games.winners.T) * games.over
        sharing = sum(winners[seats[0]] for seats in self.sides.members)
        shares = winners * (WHOLE_WIN // np.maximum(sharing, 1))
        values = np.empty((len(self.columns), len(games)), np.int64)
        cases = np.ones_like(values)
        for place, column in enumerate(self.columns):
            values[place] = column.value(games, shares)
            if column.cases:
                cases[place] = column.cases(games)
                values[place] *= cases[place] > 0
        return values, cases


def curve_terms(games: Batch) -> tuple[Numbers, Numbers]:
    """The terms of each own count in each round. A case is a game that reached the round."""
    values = np.ascontiguousarray(games.round_counts.reshape(len(games), -1).T)
    rounds = np.arange(len(values)) % COUNTED_ROUNDS
    cases = (rounds[:, None] < np.maximum(games.rounds, 1)).astype(np.int64)
    return values * cases, cases


def known(name: str, measures: Mapping[str, object], rules: RuleSet) -> str:
    """The name, if it is among these measures of a run under these rules."""
    if name in measures:
        return name
    if name in Layout.of(rules, details=True).offered.keys() - Layout.of(rules).offered.keys():
        raise WorkbenchError(f'"{name}" is measured only with details: pass details=True.')
    own = {key for key, measure in Layout.of(rules).offered.items() if measure.own}
    listed = sorted(measures, key=lambda it: it not in own)
    raise WorkbenchError(f'No measure is named "{name}". {suggestion(str(name), listed)}')


def needs_details(rules: RuleSet, names: Iterable[str]) -> bool:
    """Whether measuring these takes a detailed run. An unknown name is refused."""
    every, usual = Layout.of(rules, details=True).offered, Layout.of(rules).offered
    # Other values may seat more players, or put them in other teams.
    most, possible = rules.player_range[-1], dict(every)
    seatings = [Sides.apart(most), Sides.apart(rules.player_range[0])]
    if rules.game.team:
        seatings += [Sides((0,) * most), Sides((0, *range(most - 1)))]
    for sides in seatings:
        possible |= dataclasses.replace(Layout.of(rules), sides=sides).offered
    checked = [known(name, possible, rules) for name in names]
    return any(name in every and name not in usual for name in checked)


@functools.lru_cache(maxsize=64)
def _columns(layout: Layout) -> tuple[Column, ...]:
    sides, title = layout.sides, layout.score_title
    # A seat's own figures are what runs with unlike sides have in common.
    seats = range(layout.players * (sides.kind != "seat"))
    unlisted = functools.partial(dataclasses.replace, listed=False)
    columns = [*_side_wins(sides), *_gaps(sides), *(unlisted(_wins(seat)) for seat in seats)]
    columns += [*endings(sides), *_side_scores(sides, title)]
    columns += [unlisted(_score(seat, title)) for seat in seats if title]
    if title and not sides.together:
        columns += [_margin(sides), *(_LEADS if layout.details else ())]
    if layout.details:
        columns += [*_LENGTHS, *_starts(layout)]
    return (*columns, *_own(layout))


def own_measure(name: str, seat: int | None = None) -> Measure:
    """Of a count that the rules keep with `measure`: in all, or for one seat."""
    title, definition = readable(name), f'The mean in a game of what the rules count as "{name}"'
    if seat is None:
        return Measure(f"mean_{name}", title, f"{definition}.", own=True)
    number = seat + 1
    return Measure(
        f"mean_{name}_{number}",
        f"{title}, player {number}",
        f"{definition}, for this seat.",
        own=True,
    )


def _own(layout: Layout) -> Iterator[Column]:
    def column(place: int, name: str, seat: int | None) -> Column:
        return Column(
            own_measure(name, seat),
            lambda x, _: x.counts[:, place] if seat is None else x.seat_counts[:, seat, place],
            listed=seat is None,
        )

    for place, count in enumerate(layout.own):
        for seat in (None, *range(layout.players * count.by_seat)):
            yield column(place, count.name, seat)


def seat_named(seat: int) -> str:
    return f"the {_ORDINALS[seat]} seat" if seat < len(_ORDINALS) else f"seat {seat + 1}"


def _wins(player: int) -> Column:
    measure = Measure(
        f"win_rate_{player + 1}",
        f"Player {player + 1} wins",
        "This seat's share of all games, with a shared win split among its winners.",
        rate=True,
        whose=seat_named(player),
    )
    return Column(measure, lambda _, shares: shares[player], scale=WHOLE_WIN)


def _side_wins(sides: Sides) -> Iterator[Column]:
    for side, seats in enumerate(sides.members):
        column = _wins(seats[0])
        team = Measure(
            f"team_win_rate_{side + 1}",
            f"Team {side + 1} wins",
            "This team's share of all games. Teams that win the same game split it.",
            rate=True,
            whose=f"team {side + 1}",
        )
        measures = {"seat": column.measure, "team": team, "table": TABLE_WINS}
        yield dataclasses.replace(column, measure=measures[sides.kind])


def _gaps(sides: Sides) -> Iterator[Column]:
    def gap(first: int, second: int) -> Column:
        measure = Measure(f"{sides.kind}_gap_{first + 1}_{second + 1}", "", "")
        one, other = sides.members[first][0], sides.members[second][0]
        return Column(measure, lambda _, won: won[one] - won[other], scale=WHOLE_WIN, gap=True)

    return itertools.starmap(gap, itertools.combinations(range(len(sides)), 2))


def _score(player: int, title: str) -> Column:
    measure = Measure(
        f"mean_score_{player + 1}",
        f"{title}, player {player + 1}",
        "This seat's mean score when play stops.",
        whose=seat_named(player),
    )
    return Column(measure, lambda games, _: games.scores[:, player])


def side_scores(sides: Sides, scores: Numbers) -> Numbers:
    """By side and game: the mean of its members' scores, times `WHOLE_WIN` to keep it whole."""
    return np.array([scores[:, x].sum(axis=1) * (WHOLE_WIN // len(x)) for x in sides.members])


def _side_scores(sides: Sides, title: str) -> list[Column]:
    def mean(side: int) -> Column:
        name, whose = f"team_score_{side + 1}", f"{title}, team {side + 1}"
        measure = Measure(
            *(("table_score", title) if sides.together else (name, whose)),
            f"The mean score of this {sides.kind}'s players when play stops.",
            whose=TABLE_WINS.whose if sides.together else f"team {side + 1}",
        )
        return Column(measure, lambda x, _: side_scores(sides, x.scores)[side], scale=WHOLE_WIN)

    places = range(len(sides) if title else 0)
    return [_score(side, title) if sides.kind == "seat" else mean(side) for side in places]


def _starts(layout: Layout) -> Iterator[Column]:
    words = [re.sub(r"\W+", "_", name.casefold()).strip("_") for name in layout.starts]
    for kind, (start, word) in enumerate(zip(layout.starts, words)):
        measure = Measure(
            f"win_rate_as_{word if word and words.count(word) == 1 else f'{word}_{kind + 1}'}",
            f"{layout.start_title}: {start} wins",
            "The win rate of the players who began this way, in whichever seat.",
            rate=True,
            whose=f"a player who starts with {start}",
        )
        yield _start(measure, kind)


def _start(measure: Measure, kind: int) -> Column:
    return Column(
        measure,
        lambda games, shares: (shares * (kind == games.starts.T)).sum(axis=0),
        lambda games: (games.starts == kind).sum(axis=1),
        WHOLE_WIN,
    )


def _margin(sides: Sides) -> Column:
    teams = sides.kind == "team"

    def gap(games: Batch, _: Numbers) -> Numbers:
        ranked = np.sort(side_scores(sides, games.scores).T if teams else games.scores, axis=1)
        return ranked[:, -1] - ranked[:, -2]

    return Column(_MARGIN, gap, scale=WHOLE_WIN if teams else 1)


def was_won(games: Batch) -> Numbers:
    return games.over * games.winners.any(axis=1)


def _comeback(games: Batch, shares: Numbers) -> Numbers:
    leaders_share = shares[np.maximum(games.halfway_leader, 0), np.arange(len(games))]
    return np.where(leaders_share > 0, 0, 1)


def endings(sides: Sides) -> tuple[Column, ...]:
    """A table cannot draw. Whether rivals can all lose shows only when their games are played."""
    return (
        Column(DRAWS, lambda x, _: x.over - was_won(x) - x.lost, listed=not sides.together),
        Column(LOSSES, lambda games, _: games.lost, listed=sides.together),
        *_STOPS,
    )


_STOPS = (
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
_MARGIN = Measure(
    "mean_margin", "Winning margin", "The mean gap between the two highest final scores."
)
_LEADS = (
    Column(
        Measure(
            "lead_changes",
            "Lead changes",
            "How often in a game the highest score passes to a rival, looked at as each round "
            "ends.",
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
            "Winner leads from round",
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
