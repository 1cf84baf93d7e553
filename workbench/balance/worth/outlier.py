"""A card that is out of line, and the tweak that mends it."""

import dataclasses
from typing import Any

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import change_words

from ..stats.intervals import Estimate
from ..stats.measures import Measure
from .remedies import Remedy

WORTH = Measure(
    "worth",
    "Worth to its holder",
    "The points of win rate that a player gains by being given the card, on the same deals.",
    rate=True,
)


def points(found: Estimate, unit: str = "") -> str:
    """As in "+4.2 (+3.1 to +5.3)"."""
    value, low, high = map(WORTH.show_change, found)
    return f"{value}{unit} ({low} to {high})"


@dataclasses.dataclass(frozen=True, repr=False)
class Outlier:
    """A card that is worth far more or far less than `expected`. `tweak` brings it into line."""

    rules: RuleSet
    name: str
    worth: Estimate
    expected: float
    remedy: Remedy | None
    fair_cost: float | None
    """The cost that its worth would have on the line."""

    @property
    def too_strong(self) -> bool:
        return self.worth.value > self.expected

    @property
    def tweak(self) -> dict[str, float]:
        """For `rules.tweak`. Empty if no one value helps."""
        return {self.remedy.key: self.remedy.value} if self.remedy else {}

    @property
    def worth_after(self) -> Estimate | None:
        """With the tweak, on fresh deals."""
        return self.remedy.worth.estimate() if self.remedy else None

    @property
    def figures(self) -> str:
        usual = "its cost" if self.fair_cost is not None else "the other cards"
        return (
            f"{self.name} is worth {points(self.worth, ' points')}, where "
            f"{WORTH.show_change(self.expected)} would be in line with {usual}."
        )

    @property
    def verdict(self) -> str:
        rest = self.figures.removeprefix(self.name)
        return f"{self.name} is too {'strong' if self.too_strong else 'weak'}. It{rest}"

    @property
    def change(self) -> str:
        """As in "Carter's coins: 6 → 2"."""
        changes = self.rules.tweak(self.tweak).changes(self.rules)
        return "".join(change_words(self.rules, change) for change in changes)

    @property
    def outcome(self) -> str:
        """What the check of the tweak showed."""
        if not self.remedy:
            return "No one number of the card was found to mend it, though more games may find one."
        fits = "within" if self.remedy.in_line else "nearer, but still outside"
        worth = points(self.remedy.worth.estimate())
        return (
            f"On fresh deals it is then worth {worth}, and the line is then at "
            f"{WORTH.show_change(self.remedy.expected)}. That is {fits} the usual scatter."
        )

    def __repr__(self) -> str:
        return " ".join(
            filter(None, [self.verdict, self.change and f"Try {self.change}.", self.outcome])
        )

    def to_dict(self) -> dict[str, Any]:
        after = self.worth_after
        return {
            "name": self.name, "too_strong": self.too_strong, "expected": self.expected,
            "fair_cost": self.fair_cost, "tweak": self.tweak, "text": repr(self),
            "worth_after": after and after.value, "ci_after": after and after.ci,
            "in_line_after": bool(self.remedy and self.remedy.in_line),
        }  # fmt: skip
