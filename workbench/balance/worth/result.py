"""What `worth` found: each card's figure, the outliers and their remedies, in words and as data."""

import dataclasses
import functools
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from workbench.documents import document
from workbench.documents.document import Block
from workbench.engine.batch.notes import Notes
from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import value_words
from workbench.errors import WorkbenchError, brief, suggestion
from workbench.kit import listed

from ..charts.model import Dot, Scatter
from ..charts.pictures import picture
from ..display import RunResult, about_bots, bots_named, games_named, laid_out, rules_named
from ..moments import Shown
from ..stats.intervals import Estimate
from .example import example_of
from .line import LEAST_CARDS, Line
from .outlier import WORTH, Outlier, points
from .scales import Giving
from .trials import gifts_a_game

if TYPE_CHECKING:
    import pandas as pd

_MOST_ALL_NAMED = 10
_MANY_UNFINISHED = 0.01


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Worth(RunResult):
    """`result["Empire"]` is a change in win rate: its `value`, with a 95% `low` and `high`."""

    rules: RuleSet
    bots: tuple[str, ...]
    seed: int
    games: int
    """In which each card was given."""
    games_in_all: int
    seconds: float
    method: Giving
    line: Line
    outliers: tuple[Outlier, ...]
    """Those that are too strong come first, and the furthest off first."""
    echoes: tuple[str, ...]
    """Cards that are off the line only while the first outlier is in the game."""
    idle: bool
    unfinished: float
    notes: Notes

    @property
    def note(self) -> str:
        return str(self.notes)

    @functools.cached_property
    def _places(self) -> dict[str, int]:
        return {name: card for card, name in enumerate(self.rules[self.rules.game.cards])}

    @functools.cached_property
    def cards(self) -> dict[str, Estimate]:
        """By name, with the most valuable first."""
        names = list(self._places)
        ranked = sorted(self.line.worth.items(), key=lambda it: -it[1].value)
        return {names[card]: found.estimate() for card, found in ranked}

    @property
    def left_out(self) -> list[str]:
        """The cards that no player can be given."""
        return [name for name in self._places if name not in self.cards]

    def __iter__(self) -> Iterator[str]:
        return iter(self.cards)

    def __getitem__(self, name: str) -> Estimate:
        if not isinstance(name, str):
            raise WorkbenchError(f"A card is asked for by its name, not by {brief(name)}.")
        if name in self.left_out:
            raise WorkbenchError(f"{name} has no worth: it has no copies, or no player holds it.")
        if name not in self.cards:
            raise WorkbenchError(f'No card is named "{name[:60]}". {suggestion(name, self.cards)}')
        return self.cards[name]

    def example(self, name: str = "") -> Match:
        """A finished game with the gift of this card, which changed its result if any game's did.

        By default it is of the first outlier, or else of the most valuable card.
        """
        return self._example(name, None).match

    def shown(self, name: str, cancel: threading.Event | None = None) -> Shown:
        found = self._example(name, cancel)
        found.match.go_to(found.match.root)
        return found

    def _example(self, name: str, cancel: threading.Event | None) -> Shown:
        name = name or next(iter([*(it.name for it in self.outliers), *self.cards]))
        gains, card = self[name].value >= 0, self._places[name]
        rules, way = self.method.setting(self.rules, card)
        example = example_of(rules, way, card, self.bots, self.seed, gains, cancel)
        closed = ["Nobody can buy it in either game."] * (card in self.method.closed)
        return example._replace(story=[*example.story, *closed])

    @property
    def headline(self) -> str:
        if len(self.cards) < LEAST_CARDS:
            return "These are too few cards to call any out of line."
        if not self.outliers:
            return "No card is out of line."
        said = []
        for strong, word in ((True, "strong"), (False, "weak")):
            if names := [it.name for it in self.outliers if it.too_strong == strong]:
                said.append(f"{listed(names)} {'are' if names[1:] else 'is'} too {word}.")
        return " ".join(said)

    @property
    def summary(self) -> str:
        if self.outliers:
            return f"{self.headline} {self.outliers[0].figures}"
        if len(self.cards) == 1:
            return self.about(*self.cards)
        (best, most), *_, (worst, least) = self.cards.items()
        if most.low <= least.high:
            reach = 100 * max(it.high - it.value for it in self.cards.values())
            return f"{self.headline} They cannot be told apart, at {reach:.1f} points either way."
        return (
            f"{self.headline} {best} is worth the most, {points(most, ' points')}, and {worst} "
            f"the least, {points(least)}."
        )

    def about(self, name: str) -> str:
        """One card's figure in a sentence."""
        usual = f"{name} is worth {points(self[name], ' points')} of win rate."
        return next((it.verdict for it in self.outliers if it.name == name), usual)

    @property
    def heading(self) -> str:
        bots = bots_named(self.rules.game, self.bots)
        given = f"each card given in {games_named(self.games)}"
        return f"{rules_named(self.rules)}: {given}, {bots}, seed {self.seed}"

    @property
    def how_given(self) -> str:
        """Exactly what was done."""
        names, way, closed = list(self._places), self.method.way, self.method.closed
        still = listed(names[card] for card in way.on_sale if card not in closed)
        said = [way.words, way.origin * bool(still or not closed)]
        if closed:
            said += [
                "A gift of what anyone can buy is only a head start, so the card's own pile is "
                "closed, with the gift and without, and the gift is then a new copy.",
                f"That would cut the game short for {still}, which stayed on sale." * bool(still),
            ]
        if (a_game := gifts_a_game(self.rules, way)) > 1:
            said.append(
                f"A game has up to {a_game} gifts, to random seats, and a regression tells them "
                "apart. Each deal is also played with none."
            )
        else:
            said.append("Each deal is played with the gift and without, and the seats take turns.")
        return " ".join(filter(None, said))

    @property
    def warnings(self) -> list[str]:
        said = about_bots(self.rules.game, self.bots)
        if self.idle:
            said.append(
                "These gifts changed no game, or kept games from ending, so they may not be real "
                "gifts in this game. `Game(..., give=...)` can say what a gift is."
            )
        if self.unfinished > _MANY_UNFINISHED:
            said.append(f"{self.unfinished:.0%} of games were stopped, and count as nobody's win.")
        if self.echoes:
            first, verb = self.outliers[0].name, "lie" if self.echoes[1:] else "lies"
            said.append(
                f"{listed(self.echoes)} {verb} off the line too, but not once {first} is out of "
                f"the game. Mend {first} first, and measure again."
            )
        return said

    @property
    def basis(self) -> list[str]:
        whose = {"seat": "a player", "team": "a player's team", "table": "the table"}
        left_out = f"No player can be given {listed(self.left_out)}." * bool(self.left_out)
        return [
            f"Worth is the points of win rate that {whose[self.rules.sides.kind]} gains by a gift, "
            f"with its 95% interval. {self.how_given} {left_out}".strip(),
            "It is the worth of an early gift in these bots' hands. A card that matters late, in "
            "pairs, or to a player with a plan for it may be worth more.",
        ]

    @property
    def columns(self) -> dict[str, str]:
        """The keys and titles of the sheet's columns that the line is drawn by."""
        parts = self.rules.setting(self.rules.game.cards).parts
        return {key: parts[key].title for key in (self.line.kind, self.line.axis) if key}

    def cell(self, name: str, column: str) -> str:
        setting = self.rules.setting(self.rules.game.cards).parts[column]
        return value_words(setting, self.line.rows[self._places[name]][column])

    def chart(self) -> Scatter:
        """Worth against cost or value, or else in order."""
        line, odd = self.line, {it.name for it in self.outliers}
        everyone = len(self.cards) <= _MOST_ALL_NAMED and not line.axis
        dots, spans = [], dict[Any, tuple[str, list[float]]]()
        for rank, (name, found) in enumerate(self.cards.items()):
            card = self._places[name]
            group = "" if line.group(card) is None else self.cell(name, line.kind)
            x = line.x(card) if line.axis else rank
            dots.append(Dot(name, x, found, group, everyone or name in odd))
            if line.axis and (group or not line.kind) and (line.priced or name not in odd):
                spans.setdefault(line.group(card), (group, []))[1].append(x)
        lines = [(name, line.corners(kind, min(xs), max(xs))) for kind, (name, xs) in spans.items()]
        return Scatter(WORTH.title, WORTH, self.columns.get(line.axis, ""), dots, lines)

    def to_dict(self) -> dict[str, Any]:
        return {
            "cards": {name: {"worth": it.value, "ci": it.ci} for name, it in self.cards.items()},
            "outliers": [outlier.to_dict() for outlier in self.outliers],
            "left_out": self.left_out, "summary": self.summary, "how_given": self.how_given,
            "against": self.line.axis or None, "games": self.games,
            "games_in_all": self.games_in_all, "bots": list(self.bots), "seed": self.seed,
            "seconds": self.seconds,
        }  # fmt: skip

    def to_frame(self) -> "pd.DataFrame":
        """A row for each card, with the most valuable first."""
        import pandas as pd

        odd = {it.name: it.expected for it in self.outliers}
        rows = [
            {key: self.line.rows[self._places[name]][key] for key in self.columns}
            | {"worth": it.value, "low": it.low, "high": it.high, "outlier": name in odd}
            | {"expected": odd.get(name, self.line.expected(self._places[name]))}
            for name, it in self.cards.items()
        ]
        return pd.DataFrame(rows, index=pd.Index(list(self.cards), name="card"))

    def blocks(self) -> list[Block]:
        odd = {it.name: "too strong" if it.too_strong else "too weak" for it in self.outliers}
        rows = [
            [name, *(self.cell(name, key) for key in self.columns), points(it), odd.get(name, "")]
            for name, it in self.cards.items()
        ]
        head = ["Card", *self.columns.values(), "Worth in points (95% interval)", ""]
        advice = [
            document.item(
                f"{it.name}: " * (not it.change), it.change and f"Try {it.change}. ", it.outcome
            )
            for it in self.outliers
        ]
        parts, remarks = [*advice, *document.table(head, rows)], [*self.warnings, *self.basis]
        return laid_out(self.heading, lambda: picture(self.chart()), parts, remarks, self.summary)
