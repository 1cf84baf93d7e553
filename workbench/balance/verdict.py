"""What a tweak does, in a designer's words: a headline, and the three measures that matter."""

import dataclasses
import functools
import math
from collections.abc import Iterable, Mapping, Sequence

from workbench.kit import listed

from .effects import Effect
from .stats.measures import DRAWS, FINISHED_TURNS, LOSSES, SPREADS, UNFINISHED, Layout

_HIGHLIGHTS = 3
_MOST_NAMED = 4
_FAR_AHEAD = 0.1
_SLIGHT, _MUCH_LONGER = 0.05, 0.1
"""A length that changes by this share is told before a win rate that changes slightly."""
_VAGUE = 0.05
"""A sentence gives rates to the nearest five points if their change is no surer than this."""
_LENGTHS = {"mean_turns": "turn", "mean_rounds": "round", "mean_moves": "move"}
_UNITS = _LENGTHS | {FINISHED_TURNS.name: "turn"}
_MEANS = {
    "mean_margin": ("Games are closer", "Games are less close", "the winning margin is {}"),
    "lead_changes": ("The lead changes less often", "The lead changes more often", "{} a game"),
    "settled_round": ("Games are settled sooner", "Games are settled later", "in round {}"),
}
"""What is said of a fall and of a rise, and how the new figure is given."""
_RATES = {
    DRAWS.name: "Games are drawn",
    LOSSES.name: "Everyone loses",
    "comeback_rate": "The halfway leader is overtaken",
}


@dataclasses.dataclass(frozen=True)
class Highlight:
    """One measure at a glance. `chart` is a key of the comparison's `charts()`, or empty."""

    effect: Effect
    title: str
    figures: str
    words: str
    chart: str


@dataclasses.dataclass(frozen=True)
class _Topic:
    """Measures that answer one question, and so get one sentence between them."""

    name: str
    effects: Sequence[Effect]
    """The one to speak of comes first."""
    chart: str = ""
    minor: bool = False
    """Whether who wins is worth a sentence before it, even with no sure change."""

    @property
    def lead(self) -> Effect:
        return next((it for it in self.effects if _sure(it)), self.effects[0])

    @property
    def sure(self) -> bool:
        return _sure(self.lead)

    @property
    def same(self) -> bool:
        return all(it.verdict == "same" for it in self.effects)


class Reading:
    """The effects of one comparison, read in the order in which they matter to a designer."""

    def __init__(self, effects: Mapping[str, Effect], before: Layout, after: Layout) -> None:
        self._effects, self._layout = effects, Layout.common([before, after])
        # Among more or fewer rivals every share moves, and only their evenness is news.
        self._reseated = len(before.sides) != len(after.sides) and after.spread.name in effects
        self._stopped = any(it.matter for it in effects[UNFINISHED.name].stopped)

    def _among(self, names: Iterable[str]) -> list[Effect]:
        return [self._effects[name] for name in names if name in self._effects]

    @functools.cached_property
    def _wins(self) -> _Topic:
        layout = self._layout
        sides, spread = self._among(it.name for it in layout.wins), [layout.spread.name]
        if self._reseated:
            return _Topic("who wins", self._among(spread), "wins")
        ranked = _by_size(sides) if any(map(_sure, sides)) else sides
        # Seats that all stay the same leave the gap between them so too.
        return _Topic("who wins", [*ranked, *filter(_sure, self._among(spread))], "wins")

    @property
    def _favourite(self) -> list[Effect]:
        """A side that is now far ahead, unless the sentence on who wins already says so."""
        sides = self._among(it.name for it in self._layout.wins)
        best = max(sides, key=lambda it: it.variant)
        ahead = len(sides) > 2 and best.variant > 1 / len(sides) + _FAR_AHEAD
        news = _sure(best) and best.verdict == "higher" and best is not self._wins.lead
        return [best] * (ahead and news and not self._reseated)

    @functools.cached_property
    def _length(self) -> _Topic:
        turns, *others = self._among(_LENGTHS)
        if turns.verdict == "same":  # Then other rounds are only the same turns counted otherwise.
            others = self._among(["mean_moves"])
        return _Topic("length", [turns, *filter(_sure, others)], "length")

    @functools.cached_property
    def _own(self) -> list[_Topic]:
        """The own counts that surely moved, the one that moved most for its size first."""
        moved = [it for it in self._effects.values() if it.measure.own and _sure(it)]
        moved.sort(key=lambda it: -_size(it) / (abs(it.baseline) + abs(it.variant)))
        return [_Topic(continued(it.measure.title), [it], it.measure.name, True) for it in moved]

    @functools.cached_property
    def _topics(self) -> list[_Topic]:
        among, layout = self._among, self._layout
        # A table's losses only mirror its wins.
        unwon = [] if layout.sides.together else [("draws", DRAWS), ("losses for all", LOSSES)]
        endings = [_Topic(name, among([it.name])) for name, it in unwon if it.name in self._effects]
        starts = [it for it in self._effects if it.startswith("win_rate_as_")]
        topics = [
            _Topic("unfinished games", among([UNFINISHED.name])),
            # More draws are fewer wins for every seat, so the larger change is the cause.
            *sorted([self._wins, *endings], key=lambda it: -_size(it.lead)),
            _Topic("who wins most", self._favourite, "wins"),
            self._length,
            _Topic("wins by start", _by_size(among(starts * (not self._reseated)))),
            _Topic("comebacks", among(["comeback_rate"])),
            _Topic("the winning margin", among(["mean_margin"]), minor=True),
            *self._own,
            _Topic("the lead", among(["lead_changes", "settled_round"]), minor=True),
            _Topic("scores", _by_size(among(it.name for it in layout.scores)), "scores", True),
        ]
        return [topic for topic in topics if topic.effects]

    @functools.cached_property
    def _told(self) -> list[_Topic]:
        """What the headline speaks of."""
        sure = [topic for topic in self._topics if topic.sure]
        if self._stopped:
            return [self._topics[0], *(it for it in sure if it is not self._topics[0])][:2]
        if self._wins not in sure:
            sure[1:] = [topic for topic in sure[1:] if not topic.minor]
        told = [*sure, *(it for it in (self._wins, self._length) if not it.sure)][:2]
        turns = self._length.lead
        outweighs = (
            _size(self._wins.lead) < _SLIGHT and _size(turns) >= _MUCH_LONGER * turns.baseline
        )
        return told[::-1] if told == [self._wins, self._length] and outweighs else told

    @property
    def moved(self) -> bool:
        """Whether there is anything to tell but that nothing was seen to change."""
        return self._stopped or any(topic.sure for topic in self._topics)

    @property
    def headline(self) -> list[str]:
        if self._stopped:
            first, *others = self._told
            hidden = "They may hide other changes."
            return [
                _unfinished(first.lead),
                *([self._moved(it) for it in others] or [hidden]),
            ]
        if all(it.verdict == "same" for it in self._effects.values()):
            return ["No change that matters: every measure is about the same."]
        if not any(it.sure or it.same for it in self._told):
            return ["Can't tell yet what this changes."]
        return [self._moved(it) if it.sure else self._unmoved(it) for it in self._told]

    @property
    def remainder(self) -> list[str]:
        """Sentences on what the headline leaves out."""
        rest = [topic for topic in self._topics if topic not in self._told]
        said = []
        if changed := [it.name for it in rest if it.sure]:
            said.append(f"It also changes {listed(changed)}.")
        if self._stopped:
            return said + ["Unfinished games may hide other changes."] * (len(self._told) > 1)
        met = [it for it in rest if it.lead.baseline or it.lead.variant]
        unknown = [it.name for it in met if not (it.sure or it.same)]
        if unknown and any(it.sure or it.same for it in self._told):
            if len(unknown) > _MOST_NAMED:
                unknown[_MOST_NAMED - 1 :] = ["the rest"]
            said.append(f"Can't tell yet about {listed(unknown)}.")
        return said

    @property
    def highlights(self) -> list[Highlight]:
        usual = [self._length, self._wins]
        others = sorted(
            (it for it in self._topics if it not in usual),
            # That games are still not drawn, and still finish, is the least news.
            key=lambda it: (
                it not in self._told,
                not it.sure,
                not it.lead.measure.own,
                it.lead.measure in (UNFINISHED, DRAWS, LOSSES),
                it.name == "wins by start",
            ),
        )
        named = [it for it in others if it in self._told]
        kept = sorted(usual, key=lambda it: not it.sure)[: _HIGHLIGHTS - len(named)]
        shown = [*(it for it in usual if it in kept), *others][:_HIGHLIGHTS]
        return [self._highlight(topic) for topic in shown]

    def _highlight(self, topic: _Topic) -> Highlight:
        # The chart of length is in turns, whatever else changed.
        effect = topic.effects[0] if topic is self._length else topic.lead
        measure = effect.measure
        title = "Length in turns" if measure.name == "mean_turns" else measure.title
        if measure in self._layout.wins:
            title = f"{measure.whose.removeprefix('the ').capitalize()}'s wins"
        elif measure.name.startswith("win_rate_as_"):
            title = f"Wins with {measure.whose.partition(' starts with ')[2]}"
        figures = _percents(effect) if measure.rate else effect.shown
        return Highlight(effect, title, " → ".join(figures), _briefly(effect), topic.chart)

    def _moved(self, topic: _Topic) -> str:
        effect, turns = topic.lead, self._length.effects[0]
        if topic is not self._length or effect is turns:
            return sentence(effect, rough=True)
        unit, way = _LENGTHS[effect.measure.name], "more" if effect.verdict == "higher" else "fewer"
        amount = f"{way} {unit}s"
        if all(map(math.isfinite, effect.ci)):
            amount = "about " * (not effect.exact) + _amount(effect, f"{way} {unit}")
        if turns.verdict == "same":
            return f"Games last as many turns, with {amount}."
        return f"Games take {amount}."

    def _unmoved(self, topic: _Topic) -> str:
        kind = self._layout.sides.kind
        if topic is self._length:
            same, unknown = "Games last about as long", "games get longer or shorter"
        elif self._reseated:
            same, unknown = f"The {kind}s are about as even", f"the {kind}s are as even as before"
        elif self._layout.sides.together:
            who = topic.lead.measure.whose
            same, unknown = f"{who.capitalize()} wins about as often", f"{who} wins more or less"
        else:
            same, unknown = f"The {kind}s win about as often", f"any {kind} gains"
        return f"{same} as before." if topic.same else f"Can't tell yet whether {unknown}."


def side_effects(effects: Sequence[Effect], layout: Layout) -> list[Effect]:
    """Of a remedy's other effects, the sure ones that a designer may not want."""
    fair, together = 1 / len(layout.sides), layout.sides.together

    def uneven(it: Effect) -> bool:
        favoured = it.verdict == "higher" and it.variant > fair + _FAR_AHEAD
        return together or favoured or abs(it.variant - fair) > abs(it.baseline - fair)

    sure = [it for it in effects if _sure(it)]
    wins = _by_size(it for it in sure if it.measure in layout.wins and uneven(it))
    others = [it for it in sure if it.measure not in layout.wins]
    # Of two sides, one's gain is the other's loss. Any other length may be the wrong one.
    worse = [it for it in others if it.verdict == "higher" or not it.measure.rate]
    return [*wins[: 1 if len(layout.sides) == 2 else 2], *worse]


def side_sentences(effects: Sequence[Effect]) -> list[str]:
    openings = ["As a side effect,", *["Also,"] * len(effects)]
    return [f"{start} {continued(sentence(it))}" for start, it in zip(openings, effects)]


def continued(said: str) -> str:
    """One of these sentences, to follow other words."""
    return said[0].lower() + said[1:]


def rounded(value: float, low: float, high: float) -> str:
    """The size of a figure, with the fewest digits that keep it inside its interval."""
    first = -math.floor(math.log10(abs(value))) if value else 0
    places = range(first, max(first + 1, 1) + 1)
    digits = next((it for it in places if low <= round(value, it) <= high), places[-1])
    return f"{abs(round(value, digits)):,.10g}"


def percent(rate: float, digits: int = 0) -> str:
    """A rate that is nearly none or nearly all is never rounded to it."""
    least = 10.0**-digits / 100
    if 0 < rate < least / 2:
        return f"under {least:.{digits}%}"
    return f"over {1 - least:.{digits}%}" if 1 - least / 2 <= rate < 1 else f"{rate:.{digits}%}"


def _sure(effect: Effect) -> bool:
    """Games that stop ending move other figures too, which is no news of its own."""
    if effect.measure.length or not any(it.cloud(effect.measure) for it in effect.stopped):
        return effect.changed
    beyond = min(map(abs, effect.ci)) > max(it.rate for it in effect.stopped)
    return effect.changed and effect.measure.rate and beyond


def _size(effect: Effect) -> float:
    """Of a sure change. Rounded, so that of two seats' equal changes the first's is told."""
    return round(abs(effect.difference), 9) if _sure(effect) else 0.0


def _by_size(effects: Iterable[Effect]) -> list[Effect]:
    return sorted(effects, key=lambda it: -_size(it))


def _percents(effect: Effect) -> list[str]:
    """Whole, unless that would hide a sure change."""
    rates = effect.baseline, effect.variant
    if not all(map(math.isfinite, rates)):
        return effect.shown
    hidden = effect.changed and percent(rates[0]) == percent(rates[1])
    return [percent(rate, int(hidden)) for rate in rates]


def _from(effect: Effect, old: str) -> str:
    return f"{'up' if effect.verdict == 'higher' else 'down'} from {old}"


def _rates(effect: Effect, rough: bool) -> str:
    old, new = _percents(effect)
    rates, (low, high) = (effect.baseline, effect.variant), effect.ci
    if rough and high - low > 2 * _VAGUE and all(_VAGUE <= rate <= 1 - _VAGUE for rate in rates):
        before, after = (f"{round(20 * rate) / 20:.0%}" for rate in rates)
        old, new = (old, new) if before == after else (f"about {before}", f"about {after}")
    return f"{new}, {_from(effect, old)}"


def _means(effect: Effect) -> list[str]:
    """Both figures, to the place that the interval of their difference reaches."""
    (low, high), sides = effect.ci, (effect.baseline, effect.variant)
    digits = min(max(0, -round(math.log10(high - low))), 1 if max(map(abs, sides)) < 10 else 0)
    while round(sides[0], digits) == round(sides[1], digits):
        digits += 1
    return [f"{side:z,.{digits}f}" for side in sides]


def _amount(effect: Effect, unit: str) -> str:
    size = rounded(*([effect.difference] * 3 if effect.exact else effect.change))
    return f"{size} {unit}{'s' * (size != '1')}"


def _unfinished(effect: Effect) -> str:
    old, new = _percents(effect)
    if not effect.variant:
        return f"Every game finishes, where {old} were stopped unfinished."
    before = _from(effect, old) if effect.changed else f"against {old} before"
    return f"{new.capitalize()} of games are stopped unfinished, {before}."


def sentence(effect: Effect, rough: bool = False) -> str:
    """Of a sure change. If it is `rough`, rates that are far from sure go by fives."""
    measure, rose = effect.measure, effect.verdict == "higher"
    whose = measure.whose[:1].upper() + measure.whose[1:]
    if measure is UNFINISHED:
        return _unfinished(effect)
    if unit := _UNITS.get(measure.name):
        if not all(map(math.isfinite, effect.ci)):
            old, new = effect.shown
            return f"Games are {'longer' if rose else 'shorter'}: {new} {unit}s, against {old}."
        if effect.exact:
            old, new = (f"{side:,.0f}" for side in (effect.baseline, effect.variant))
            return f"Every game lasts {new} {unit}{'s' * (new != '1')}, {_from(effect, old)}."
        amount = f"about {_amount(effect, unit)}"
        return f"Games last {amount} longer." if rose else f"Games end {amount} sooner."
    if measure in SPREADS:
        sides, even = measure.name.replace("_spread", "s"), "less" if rose else "more"
        gap = _rates(effect, rough).replace("%", " points", 1).replace("%", "")
        return f"The {sides} are {even} even: best and worst differ by {gap}."
    if measure.rate:
        subject = _RATES.get(measure.name, f"{whose} wins")
        return f"{subject} {'more' if rose else 'less'} often: {_rates(effect, rough)}."
    if measure.own:
        old, new = effect.shown if max(map(abs, effect.ci)) < 1 else _means(effect)
        old, new = _means(effect) if old == new else (old, new)
        return f"{measure.title}: {new} a game, {_from(effect, old)}."
    *claims, figure = _MEANS.get(
        measure.name, (f"{whose} scores less", f"{whose} scores more", "{}")
    )
    old, new = _means(effect)
    return f"{claims[rose]}: {figure.format(new)}, {_from(effect, old)}."


def _briefly(effect: Effect) -> str:
    if not effect.changed:
        return effect.words.capitalize()
    measure, rose = effect.measure, effect.verdict == "higher"
    if measure in SPREADS:
        words = "Less even" if rose else "More even"
    elif measure.rate:
        words = "More often" if rose else "Less often"
    elif not measure.length:
        words = effect.verdict.capitalize()
    elif all(map(math.isfinite, effect.ci)):
        part = abs(effect.difference) / effect.baseline if effect.baseline else 0
        size = f"{part:,.0%}" if round(part, 2) else _amount(effect, "turn")
        words = f"{size} {'longer' if rose else 'shorter'}"
    else:
        words = "Longer" if rose else "Shorter"
    return f"{'▲' if rose else '▼'} {words}"
