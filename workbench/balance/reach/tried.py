"""What the bots tried of a tweak, in words, and whether they can judge it at all."""

import dataclasses
import functools
from typing import Any

from workbench.errors import some
from workbench.kit import listed

from ..run.reach import Concern, Concerned, Hits, Reach
from ..stats.intervals import Estimate, rate_of
from ..verdict import percent

HARDLY = 0.05
"""What bots meet in a smaller share of their games, they cannot judge."""
_NOTABLE = 0.1
"""A use that moves by so much is given for both sides."""
_MOST_NAMED = 3
_NONE = "no game"


@dataclasses.dataclass(frozen=True)
class Use:
    """The share of games in which a card is played, or in which a value's rule applies."""

    concern: Concern
    baseline: Estimate
    variant: Estimate
    hits: tuple[Hits, Hits]

    @property
    def name(self) -> str:
        return " or ".join(self.concern.names)

    @property
    def title(self) -> str:
        """For a sentence: "Empire", or "the rule “Moons”"."""
        if self.concern.kind == "card":
            return self.name
        return f"the rule {listed([f'“{name}”' for name in self.concern.names], 'or')}"

    @property
    def verb(self) -> str:
        return "play" if self.concern.kind == "card" else "meet"

    @property
    def most(self) -> float:
        return max(self.baseline.value, self.variant.value)

    @property
    def rare(self) -> bool:
        return self.most < HARDLY and self.concern.whole

    def sentence(self, intervals: bool = True, title: str = "") -> str:
        """To follow "Bots" or "They"."""
        old, new = (share_of_games(it, intervals) for it in (self.baseline, self.variant))
        what = f"{self.verb} {title or self.title}"
        said = f"{what} in {new}" if self.variant.value else f"never {what}{new[len(_NONE) :]}"
        notable = abs(self.variant.value - self.baseline.value) >= _NOTABLE
        return f"{said}, against {old} before." if notable else f"{said}."

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.concern.kind,
            "name": self.name,
            "baseline": self.baseline.value,
            "baseline_ci": self.baseline.ci,
            "variant": self.variant.value,
            "variant_ci": self.variant.ci,
        }


@dataclasses.dataclass(frozen=True)
class Tried:
    scope: Concerned
    reach: Reach
    games: int
    identical: bool

    @property
    def changed(self) -> Estimate:
        return Estimate(0.0, 0.0, 0.0) if self.identical else self._rate(self.reach.changed)

    @property
    def only_names(self) -> bool:
        """Whether nothing but names differs, and no game has gone otherwise for it."""
        return self.scope.only_names and not self.reach.changed.games

    @functools.cached_property
    def uses(self) -> list[Use]:
        """The rarest first. If no card is ever used, the rules do not say when one is."""
        found = [
            Use(concern, self._rate(old), self._rate(new), (old, new))
            for concern, (old, new) in zip(self.scope.concerns, self.reach.met)
            if concern.kind != "card" or self.reach.cards_counted
        ]
        return sorted(found, key=lambda it: it.most)

    def _rate(self, hits: Hits) -> Estimate:
        return rate_of(hits.games, self.games)

    def doubt(self, moved: bool) -> list[str]:
        """Why bots cannot judge the tweak, in a headline's sentences. Empty if they can.

        If some measure has surely `moved`, it is one sentence, to follow the one on that.
        """
        rare, changed = [it for it in self.uses if it.rare], self.changed.value
        cards = [it for it in rare if it.concern.kind == "card"]
        if (
            self.only_names
            or self.identical
            or (changed >= HARDLY and not (cards if moved else rare))
        ):
            return []
        if moved and changed < HARDLY:
            return [f"Only {percent(changed)} of games change, so bots cannot judge it fully."]
        if moved:
            return [f"Bots {_hardly(cards)}, so they cannot judge what that is worth."]
        if self.scope.whole and rare and len(rare) == len(self.scope.concerns):
            return ["Bots cannot judge this.", f"They {_hardly(rare)}."]
        if changed >= HARDLY:
            return ["Bots cannot judge all of this.", f"They {_hardly(rare)}."]
        few = f"only {percent(changed)} of their games" if changed else "none of their games"
        return ["Bots cannot judge this.", f"It changes {few.replace('only under', 'under')}."]

    def about_changes(self, intervals: bool = True) -> str:
        return f"The tweak changes {share_of_games(self.changed, intervals)}."

    @property
    def sentences(self) -> list[str]:
        """With their intervals."""
        if self.identical:
            return []
        said = [self.about_changes(), *(f"Bots {it.sentence()}" for it in self.uses[:_MOST_NAMED])]
        if len(rest := self.uses[_MOST_NAMED:]) == 1:
            said.append(f"Bots {rest[0].sentence()}")
        elif rest:
            said.append(f"They meet the other {len(rest)} cards or rules at least as often.")
        return said


def share_of_games(share: Estimate, intervals: bool = True) -> str:
    """As in "94% of games (93.2% to 94.7%)"."""
    words = {0.0: _NONE, 1.0: "every game"}.get(share.value, f"{percent(share.value)} of games")
    return words + f" ({share.low:.1%} to {share.high:.1%})" * intervals


def _hardly(uses: list[Use]) -> str:
    often = "hardly" if any(it.most for it in uses) else "never"
    verb = uses[0].verb if len({it.verb for it in uses}) == 1 else "meet"
    return f"{often} {verb} {some([it.title for it in uses], 2, ' or ', ' or ')}"
