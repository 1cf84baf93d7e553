"""Findings put in a form that other bots can bear out or deny."""

import dataclasses
import math
from collections.abc import Callable

from workbench.balance.stats.intervals import Estimate
from workbench.balance.stats.measures import Measure
from workbench.balance.verdict import percent

from ..contents import Claim, Judgement, agreement
from ..study.examples import listed
from ..study.parts import Part
from ..study.study import Cast, Study, fair_share


def recast(study: Study, bots: str) -> Cast:
    """Fresh deals, since a finding was picked for standing out on the first ones."""
    return dataclasses.replace(study.cast, bots=(bots,), seed=study.cast.other_seed(-1))


def level_claim(
    study: Study, part: Part, measure: Measure, level: float | None, subject: str
) -> Claim:
    """That a measure of a census lies on its side of a level, by default the fair share."""

    def gap(played: Part) -> Estimate:
        middle = fair_share(played, measure) if level is None else level
        return Estimate(*(end - middle for end in played.estimate(measure.name)))

    def judge(again: Part) -> Judgement:
        found = again.estimate(measure.name)
        told = f"{subject} {rate_words(found)}"
        old, new = (f"{fair_share(it, measure):.0%}" for it in (part, again))
        if level is None and new != old:
            told += f", where {new} would be even"
        return agreement(gap(part), gap(again), 0), told, found.text(measure)

    return Claim(lambda bots: [study.census(part.rules, recast(study, bots))], judge)


def change_claim(
    study: Study, part: Part, order: Callable[[Cast], Part], measure: Measure
) -> Claim:
    """That a paired measure moves in the direction in which it did."""

    def judge(again: Part) -> Judgement:
        if again.failure:
            return "undecided", "the rules fail", ""
        effect = again.effect(measure)
        sides = effect.baseline, effect.variant
        if measure.rate:
            subject = f"{measure.whose}'s wins go" if measure.whose else "the rate goes"
            told = f"{subject} from {' to '.join(map(percent, sides))}"
        else:
            told = "games go from {:,.0f} to {:,.0f} turns".format(*sides)
        agreed = agreement(part.effect(measure).change, effect.change, 0)
        return agreed, told, "" if effect.exact else f"a change of {effect.change_text}"

    return Claim(lambda bots: [order(recast(study, bots))], judge)


def absence_claim(study: Study, names: dict[str, str]) -> Claim:
    """That none of these measures, with their titles, ever counts anything."""

    def judge(again: Part) -> Judgement:
        if seen := [title for name, title in names.items() if name in again.seen.picks]:
            told = f"{listed(seen)} {'does' if len(seen) == 1 else 'do'} come up"
            return "disagrees" if len(seen) == len(names) else "partly", told, ""
        return "agrees", f"not once in {again.games:,} games", ""

    return Claim(lambda bots: [study.census(study.rules, recast(study, bots))], judge)


def rate_words(found: Estimate) -> str:
    return "unknown" if math.isnan(found.value) else percent(found.value)


def points(rate: float) -> float:
    return 0.0 if math.isnan(rate) else 100 * abs(rate)
