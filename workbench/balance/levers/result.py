"""The values that move a measure, strongest first."""

import dataclasses
import functools
import math
import threading
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import htpy as h

from workbench.documents import document
from workbench.documents.document import Block, Run
from workbench.draw import GREY, tint
from workbench.draw.palette import css
from workbench.engine.batch.notes import Notes
from workbench.engine.bots.recipes import recipes_in
from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.titles import in_sentence
from workbench.engine.rulesets.wording import key_title
from workbench.errors import WorkbenchError, some, suggestion
from workbench.kit import plural

from ..charts.model import VARIANT_COLOR, whiskers
from ..display import RunResult, about_bots, bots_named, games_named, rules_named
from ..moments import Shown, played
from ..stats.intervals import finite
from ..stats.measures import Measure
from ..stats.unfinished import Unfinished
from ..tune.goals import usual_goals
from ..verdict import percent, rounded
from .nudges import Nudge
from .pulls import IDLE, LIKELY, MOVES, SAME, UNCLEAR, Lever, Pull

if TYPE_CHECKING:
    import pandas as pd

_MOST_SHOWN, _MOST_NAMED = 12, 5
_ROUNDING = 0.05


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Levers(RunResult):
    """`result[0]` is the strongest `Lever`, and `result["goal"]` the one with that key."""

    rules: RuleSet
    measure: Measure
    now: float
    stopped: Unfinished
    pulls: Sequence[Pull]
    stumbles: Mapping[Nudge, str]
    stuck: Mapping[str, str]
    """The keys that cannot change alone, each with the reason."""
    games: int
    played: int
    bots: tuple[str, ...]
    seed: int
    notes: Notes

    @property
    def note(self) -> str:
        return str(self.notes)

    @functools.cached_property
    def levers(self) -> list[Lever]:
        """By the size of their effects, with those that changed no game last."""
        by_key: dict[str, list[Pull]] = {}
        for pull in sorted(self.pulls, key=lambda it: (not it.sure, not it.confirmed, it.rank)):
            by_key.setdefault(pull.nudge.key, []).append(pull)
        found = (Lever(key, key_title(self.rules, key), pulls) for key, pulls in by_key.items())
        return sorted(found, key=lambda it: it.pulls[0].rank)

    def __len__(self) -> int:
        return len(self.levers)

    def __getitem__(self, lever: int | str) -> Lever:
        if not isinstance(lever, str):
            return self.levers[lever]
        by_key = {it.key: it for it in self.levers}
        if lever not in by_key:
            raise WorkbenchError(f'No lever has the key "{lever}". {suggestion(lever, by_key)}')
        return by_key[lever]

    @functools.cached_property
    def shown(self) -> list[Pull]:
        """The sure nudges of the strongest values, value by value. Of two that are alike, the
        stronger stands for both."""
        found: dict[tuple[str, int, bool], Pull] = {}
        for pull in (it for lever in self.levers[:_MOST_SHOWN] for it in lever.pulls if it.sure):
            found.setdefault((pull.nudge.key, pull.nudge.sign, pull.effect.difference > 0), pull)
        return list(found.values())

    @functools.cached_property
    def aim(self) -> float | None:
        """What a fair game would have, if that is plain."""
        usual = usual_goals(self.rules).get(self.measure.name)
        return float(usual.removesuffix("%")) / 100 if usual else None

    @functools.cached_property
    def helpful(self) -> list[Pull]:
        """The sure nudges that bring the measure nearer to its `aim`, the best first."""
        if (aim := self.aim) is None:
            return []

        def left(pull: Pull) -> float:
            return abs(self.now + pull.effect.difference - aim)

        return sorted((x for x in self.shown if left(x) < abs(self.now - aim)), key=left)

    def example(self, lever: int | str | Pull = 0, cancel: threading.Event | None = None) -> Match:
        """A finished game under a lever's nudge, on a deal where it made its usual difference."""
        pull = lever if isinstance(lever, Pull) else self[lever].pulls[0]
        return played(pull.nudge.rules, self.seed, self.bots, pull.example, cancel)

    def shown_game(self, pull: Pull, cancel: threading.Event | None = None) -> Shown:
        match = self.example(pull, cancel)
        match.go_to(match.root)
        story = f"On this deal the step made its usual difference. {self.sentence(pull)}"
        return Shown(match, f"{self.named(pull)}.", [story])

    def named(self, pull: Pull) -> str:
        return f"{key_title(self.rules, pull.nudge.key)} {pull.nudge.words}"

    def sentence(self, pull: Pull, subject: str = "") -> str:
        change, rate = pull.effect.change, self.measure.rate
        value = abs(change.value) * (100 if rate else 1)
        size = rounded(value, value * (1 - _ROUNDING), value * (1 + _ROUNDING))
        points = f" point{'s' * (size != '1')}" * rate
        way = "rises" if change.value > 0 else "falls"
        subject = subject or f"“{self.measure.title}”"
        return f"{self.named(pull)}: {subject} {way} by {size}{points}."

    @property
    def summary(self) -> str:
        return " ".join(self.headline)

    @property
    def headline(self) -> list[str]:
        if not self.levers:
            return ["This game has no value that can be changed alone."]
        if not self.shown:
            return [f"No single value clearly moves “{self.measure.title}”."]
        lead = self.shown[0]
        said = [self.sentence(lead)]
        if self.helpful and lead not in self.helpful:
            said.append(f"For a fairer game, try {self.sentence(self.helpful[0], 'it')}")
        elif others := [it.title for it in self.levers if it.verdict == MOVES][1:3]:
            quoted = " and ".join(f"“{title}”" for title in others)
            said.append(f"Next come{'s' * (len(others) == 1)} {quoted}.")
        return said

    @property
    def heading(self) -> str:
        now = f", now about {self.measure.show(self.now)}" * math.isfinite(self.now)
        bots = bots_named(self.rules.game, self.bots)
        return (
            f"What moves “{self.measure.title}”{now}? {rules_named(self.rules)}: "
            f"{games_named(self.played)}, {bots}, seed {self.seed}"
        )

    @property
    def warnings(self) -> list[str]:
        said = about_bots(self.rules.game, self.bots)
        if math.isnan(self.now):
            said.append("No game under these rules had a case of this measure.")
        if self.stopped.cloud(self.measure):
            what = "count as far as they got" if self.measure.length else "may hide effects"
            said.append(f"Unfinished games ({percent(self.stopped.rate)}) {what}.")
        else:
            said += [
                f"{self.named(it)} leaves {percent(it.stopped.rate)} of games unfinished."
                for it in self.shown
                if it.stopped.cloud(self.measure)
            ]
        for reason in dict.fromkeys(self.stumbles.values()):
            nudges = [x for x, why in self.stumbles.items() if why == reason]
            names = [f"{key_title(self.rules, x.key)} {x.words}" for x in nudges]
            said.append(f"Left out: {some(names, _MOST_NAMED, '; ', '; and ')}. {reason}")
        more = len(said) - _MOST_NAMED
        return said[:_MOST_NAMED] + [f"There are {more} more such remarks."] * (more > 0)

    @property
    def remainder(self) -> list[str]:
        """Sentences on the values that are not `shown`."""

        def among(verdict: str) -> list[Lever]:
            unshown = self.levers[_MOST_SHOWN * (verdict == MOVES) :]
            return [it for it in unshown if it.verdict == verdict]

        games = min((it.games for lever in among(IDLE) for it in lever.pulls), default=0)
        groups = {
            "Likely, but more games are needed": [self.named(it.pulls[0]) for it in among(LIKELY)],
            "Weaker, but sure": [it.title for it in among(MOVES)],
            "No clear effect, though more games may find one": [it.title for it in among(UNCLEAR)],
            "No effect that matters": [it.title for it in among(SAME)],
            f"Changed nothing in {games:,} or more games": [it.title for it in among(IDLE)],
            "Cannot be changed alone": [key_title(self.rules, key) for key in self.stuck],
        }
        return [
            f"{what} ({plural(len(titles), 'value')}): {some(titles, _MOST_NAMED, '; ', '; and ')}."
            for what, titles in groups.items()
            if titles
        ]

    @property
    def method(self) -> list[str]:
        screened = "A figure marked * is from screening alone, and may be overstated. "
        return [
            f"{self.measure.title}: {in_sentence(self.measure.definition)}",
            "Each number was moved up and down by about a fifth, and each switch and option was "
            f"tried. The leaders were confirmed on {games_named(self.games)} each, on fresh deals. "
            + screened * any(not it.confirmed for it in self.shown)
            + "The intervals hold together at 95%.",
            "It cannot tell what a larger step would do, or two values together, or what people "
            "would do that these bots do not."
            + " A learnt bot played every step as it learnt the original rules."
            * bool(recipes_in(self.rules.game, self.bots)),
        ]

    def change_text(self, pull: Pull) -> str:
        return pull.effect.change_text + "*" * (not pull.confirmed)

    def bar(self, pull: Pull) -> h.Element:
        """Its change and interval about a line at none, on one scale for all that are shown."""
        reach = max(abs(end) for it in self.shown for end in whiskers(it.effect.change))
        value, (low, high) = pull.effect.difference, whiskers(pull.effect.change)

        def at(change: float) -> str:
            return f"{50 + 49 * change / reach:.1f}%"

        width, color = f"{49 * abs(value) / reach:.1f}%", css(tint(VARIANT_COLOR, 0.7))
        box = h.svg(width="100%", height=16, style="min-width:80px", aria_hidden="true")
        return box[
            h.rect(x=at(min(0, value)), y=2, width=width, height=12, rx=2, fill=color),
            h.line(x1=at(low), x2=at(high), y1=8, y2=8, stroke="currentColor"),
            h.line(x1=at(0), x2=at(0), y1=0, y2=16, stroke=css(GREY)),
        ]  # fmt: skip

    def blocks(self) -> list[Block]:
        rows = [
            [
                key_title(self.rules, it.nudge.key) * (it is self[it.nudge.key].pulls[0]),
                it.nudge.words, self.change_text(it), (Run("", screen=self.bar(it)),),
            ]
            for it in self.shown
        ]  # fmt: skip
        keys = (f"In Python: {it.nudge.key}" for it in self.shown)
        table = document.table(["Value", "Step", "Change (interval)", ""], rows, keys)  # type: ignore[arg-type]
        return [
            document.paragraph(Run(self.heading, bold=True)),
            document.paragraph(" ".join(self.headline)),
            *(table if rows else []),
            *map(document.paragraph, [*self.warnings, *self.remainder]),
            *document.small_print(*self.method[1:]),
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "measure": self.measure.name, "now": finite(self.now),
            "summary": self.summary, "games": self.games, "games_played": self.played,
            "bots": list(self.bots), "seed": self.seed,
            "levers": [
                {
                    "key": it.key, "title": it.title, "now": it.now, "tried": it.tried,
                    "effect": it.effect, "ci": [*map(finite, it.ci)], "verdict": it.verdict,
                    "steps": [pull.to_dict() for pull in it.pulls],
                }
                for it in self.levers
            ],
            "left_out": [
                *({"key": x.key, "tried": x.tried, "reason": y} for x, y in self.stumbles.items()),
                *({"key": key, "tried": None, "reason": why} for key, why in self.stuck.items()),
            ],
        }  # fmt: skip

    def to_frame(self) -> "pd.DataFrame":
        """A row for each value."""
        import pandas as pd

        columns = ["key", "title", "now", "tried", "effect", "low", "high", "verdict", "games"]
        rows = [
            (it.key, it.title, it.now, it.tried, it.effect, *it.ci, it.verdict, it.pulls[0].games)
            for it in self.levers
        ]
        return pd.DataFrame(rows, columns=columns).set_index("key")
