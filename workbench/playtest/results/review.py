"""Real games set against simulated ones, and what so few of them can and cannot show."""

import dataclasses
import functools
import math
from collections.abc import Iterator, Sequence
from typing import Any, Literal

import htpy as h
import numpy as np
from scipy import special

from workbench.documents import document
from workbench.documents.display import Displayed
from workbench.documents.document import Block
from workbench.kit import plural

from ..forecast import (
    MARGIN,
    TOP_SCORE,
    TURNS,
    Distribution,
    Forecast,
    score_measures,
    side_labels,
    span,
)
from ..pace import Pace
from .result import Result
from .spread_chart import spread_chart

RISK = 0.05
"""How often a whole review may call a difference where people play just as the bots do."""
EDGE = 0.1
"""An advantage of a seat that designers would want to know of."""
_POWER = 0.8
_TRIALS = 4000
_MEASURES = (TURNS, TOP_SCORE, MARGIN)
Difference = Literal["higher", "lower", "undecided"]


@dataclasses.dataclass(frozen=True)
class Measured:
    """One measure's real values against its simulated spread."""

    name: str
    real: Sequence[int]
    spread: Distribution
    verdict: Difference

    @classmethod
    def of(cls, name: str, real: Sequence[int], spread: Distribution, risk: float) -> "Measured":
        means, mean = spread.means_of(len(real), _TRIALS), sum(real) / len(real)
        above, below = (np.mean(side) for side in (means >= mean - 1e-9, means <= mean + 1e-9))
        return cls(name, real, spread, _verdict(float(above), float(below), risk))

    @property
    def sentence(self) -> str:
        low, high = self.spread.usual
        inside = sum(low <= value <= high for value in self.real)
        judged = f"That is {self.verdict} than chance explains."
        return (
            f"{self.name}: {np.mean(self.real):,.1f} on average at the table, and "
            f"{self.spread.mean:,.1f} simulated. "
            f"{'Chance could explain that.' if self.verdict == 'undecided' else judged} "
            f"{inside} of {len(self.real)} lay within {span((low, high))}, where nine simulated "
            "games in ten do."
        )


@dataclasses.dataclass(frozen=True)
class SeatWins:
    """The wins of a seat, or of the team or the table whose first seat it is.

    A win that rivals share is split, as in simulations. `interval` is the real rate's, at 95%.
    """

    seat: int
    name: str
    wins: float
    games: int
    simulated: float
    interval: tuple[float, float]
    verdict: Difference

    @classmethod
    def of(cls, side: int, games: Sequence[Result], forecast: Forecast, risk: float) -> "SeatWins":
        sides = forecast.simulation.layout.sides
        seat, name = sides.members[side][0] + 1, side_labels(sides)[side]
        wins = sum(1 / len(won) for x in games if side in (won := x.sides_won(sides)))
        count, rate = len(games), forecast.simulation[f"win_rate_{seat}"]
        # Each tail takes the end of the simulation's own interval that is kinder to it.
        above = _at_least(wins, count, rate.high)
        below = _at_least(count - wins, count, 1 - rate.low)
        interval = _lowest_rate(wins, count), 1 - _lowest_rate(count - wins, count)
        return cls(seat, name, wins, count, rate.value, interval, _verdict(above, below, risk))


def _at_least(wins: float, games: int, rate: float) -> float:
    """The binomial's upper tail, in the form that takes split wins."""
    return float(special.betainc(wins, games - wins + 1, rate)) if wins > 1e-9 else 1.0


def _lowest_rate(wins: float, games: int) -> float:
    """Clopper and Pearson's lower bound."""
    return float(special.betaincinv(wins, games - wins + 1, 0.025)) if wins > 1e-9 else 0.0


def _verdict(above: float, below: float, risk: float) -> Difference:
    return "higher" if above < risk / 2 else "lower" if below < risk / 2 else "undecided"


def games_to_show(fair: float, edge: float = EDGE) -> int:
    """The games that reveal such an edge over a fair share four times in five, at the 5% level."""
    better = min(1.0, fair + edge)
    doubt = -special.ndtri(RISK / 2) * math.sqrt(fair * (1 - fair))
    luck = special.ndtri(_POWER) * math.sqrt(better * (1 - better))
    return math.ceil(((doubt + luck) / edge) ** 2)


@dataclasses.dataclass(frozen=True)
class CountReview:
    """The games of one player count."""

    forecast: Forecast
    pace: Pace
    games: Sequence[Result]
    seats: Sequence[SeatWins]
    measures: Sequence[Measured]

    @classmethod
    def of(
        cls, games: Sequence[Result], forecast: Forecast, pace: Pace, risk: float
    ) -> "CountReview":
        sides = forecast.simulation.layout.sides
        real = {TURNS: [game.turns for game in games if game.turns]}
        if scores := [game.scores for game in games if game.scores]:
            real |= {
                name: x.tolist() for name, x in score_measures(sides, np.array(scores)).items()
            }
        names = [name for name in _MEASURES if real.get(name) and name in forecast.spreads]
        if forecast.simulation.stopped.matter and TURNS in names:
            names.remove(TURNS)  # Real games would be judged against the cap on length.
        decided = [game for game in games if game.winners is not None]
        seats = range(len(sides)) if decided else ()
        each = risk / max(1, len(names) + len(seats))
        return cls(
            forecast, pace, games,
            [SeatWins.of(seat, decided, forecast, each) for seat in seats],
            [Measured.of(name, real[name], forecast.spreads[name], each) for name in names],
        )  # fmt: skip

    @property
    def minutes(self) -> float:
        """The simulated length at the table's pace."""
        return self.forecast.spreads[TURNS].mean * self.pace.minutes_per_turn

    def statement(self) -> Iterator[str]:
        count, sides = plural(len(self.games), "game"), self.forecast.simulation.layout.sides
        found = [f"{x.name.lower()}'s win rate is {x.verdict}" for x in self.seats if _differs(x)]
        found += [f"{x.name.lower()}: {x.verdict}" for x in self.measures if _differs(x)]
        if found:
            yield (
                f"In {count}, the table differs from the simulation by more than chance explains "
                f"({'; '.join(found)}). Either people play otherwise than these bots, or a rule "
                "was played differently."
            )
        else:
            yield (
                f"In {count}, nothing differs from the simulation by more than chance explains. "
                "That does not show that the simulation is right."
            )
        needed = games_to_show(1 / max(2, len(sides)))
        if self.seats and self.seats[0].games < needed:
            best = max(self.seats, key=lambda seat: seat.wins)
            question, gap = f"that the {sides.kind}s are fair", "an edge"
            if sides.together:
                question, gap = "how hard the game is", "a difference"
            yield (
                f"So few games cannot show {question}. {best.name} won "
                f"{round(best.wins, 2):g} of {best.games}, which fits any true rate from "
                f"{best.interval[0]:.0%} to {best.interval[1]:.0%}. It takes about "
                f"{round(needed, -1)} games to detect {gap} of {100 * EDGE:.0f} points. A few "
                "games can show a length or a score that is far off, and how long a turn takes."
            )

    def blocks(self) -> Iterator[Block]:
        yield document.heading(plural(self.forecast.rules.players, "player"), 3)
        if not self.games:
            yield from self.forecast.predictions(self.pace)
            return
        yield from map(document.paragraph, self.statement())
        charts = [functools.partial(spread_chart, x.name, x.spread, x.real) for x in self.measures]
        yield document.on_screen(h.div[charts])
        yield from (document.item(measure.sentence) for measure in self.measures)
        usual = (round(x * self.pace.minutes_per_turn) for x in self.forecast.spreads[TURNS].usual)
        yield document.item(
            f"Length: a simulated game would take {self.minutes:,.0f} minutes on average, and nine "
            f"in ten {span(usual)}. {self.pace.basis}"
        )
        rows = [
            [
                x.name, f"{round(x.wins, 2):g} of {x.games}",
                "{:.0%} to {:.0%}".format(*x.interval), f"{x.simulated:.0%}",
                x.verdict if _differs(x) else "can't tell",
            ]
            for x in self.seats
        ]  # fmt: skip
        if rows:
            yield from document.table(["", "Won", "95% interval", "Simulated", "Difference"], rows)
        simulation = self.forecast.simulation
        yield document.paragraph(
            " ".join([f"Simulated: {simulation.run_named}.", *simulation.warnings])
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "players": self.forecast.rules.players,
            "games": len(self.games),
            "statement": " ".join(self.statement()) if self.games else "",
            "seats": [dataclasses.asdict(seat) for seat in self.seats],
            "measures": {
                x.name.lower().replace(" ", "_"): {
                    "real": list(x.real), "simulated": x.spread.mean,
                    "usual": list(x.spread.usual), "verdict": x.verdict,
                }
                for x in self.measures
            },
            "timed_games": self.pace.games,
            "minutes_per_turn": self.pace.minutes_per_turn,
            "minutes": self.minutes,
        }  # fmt: skip


def _differs(finding: Measured | SeatWins) -> bool:
    return finding.verdict != "undecided"


@dataclasses.dataclass(frozen=True, repr=False)
class Review(Displayed):
    tables: Sequence[CountReview]

    @classmethod
    def of(cls, results: Sequence[Result], forecasts: Sequence[tuple[Forecast, Pace]]) -> "Review":
        tables = []
        for forecast, pace in forecasts:
            games = [game for game in results if game.players == forecast.rules.players]
            tables.append(CountReview.of(games, forecast, pace, RISK / len(forecasts)))
        return cls(tables)

    def to_dict(self) -> dict[str, Any]:
        return {"tables": [table.to_dict() for table in self.tables]}

    def blocks(self) -> list[Block]:
        return [block for table in self.tables for block in table.blocks()]
