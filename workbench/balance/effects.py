"""What a tweak did to each measure and to each cell of the board, with a verdict on each."""

import dataclasses
import math

import numpy as np

from workbench.draw import EMPTY, Board, Scene, tint
from workbench.draw.palette import GAIN, LOSS

from .run.pairs import Pair, PairTally
from .simulation import Simulation
from .stats import intervals
from .stats.intervals import RISK, SAME_COUNT, SAME_RATE, SAME_SHARE, Caution, Estimate, Verdict
from .stats.measures import SPREADS, Layout, Measure
from .stats.unfinished import CLOUDED, Unfinished

_MAP_SHARE = 0.2
"""The part of a comparison's risk that the heatmap's cells share. The measures share the rest."""
_NO_CHANGE = Estimate(0.0, 0.0, 0.0)
WORDS = {
    "higher": "higher", "lower": "lower", "same": "about the same", "undecided": "can't tell yet",
}  # fmt: skip
_SIGNS = {"higher": "▲", "lower": "▼", "same": "≈", "undecided": "?"}
_FAINT = "30"
"""The opacity of a cell whose change may be chance."""


@dataclasses.dataclass(frozen=True)
class Effect:
    """`ci` is the interval of the `difference`, widened for all else that the comparison shows."""

    measure: Measure
    baseline: float
    variant: float
    change: Estimate
    verdict: Verdict
    stopped: tuple[Unfinished, Unfinished] = (Unfinished(), Unfinished())
    """The baseline's unfinished games, and the variant's."""
    exact: bool = False
    """Whether each side gave one figure in all its games, as a game of fixed length does."""

    @classmethod
    def judged(
        cls,
        measure: Measure,
        sides: tuple[float, float],
        change: Estimate,
        negligible: float,
        stopped: tuple[Unfinished, Unfinished],
        steady: bool = False,
    ) -> "Effect":
        """Unfinished games may hide a change, and a length that counts them may be any longer."""
        old, new = (side.cloud(measure) for side in stopped)
        if measure in SPREADS and (old or new):
            # The seats are no more even for games that nobody wins.
            room = sum(side.rate for side in stopped)
            change = Estimate(change.value, change.low - room, change.high + room)
        if measure.rate:
            change = change._replace(low=max(-1.0, change.low), high=min(1.0, change.high))
        if measure.length:
            low, high = -math.inf if old else change.low, math.inf if new else change.high
            change = Estimate(change.value, low, high)
        verdict = intervals.verdict(change, negligible)
        hidden = verdict == "same" and (old or new)
        verdict = "undecided" if hidden else verdict
        exact = steady and verdict != "undecided" and not (measure.rate or old or new)
        return cls(measure, *sides, change, verdict, stopped, exact)

    @property
    def words(self) -> str:
        """The verdict. More games are no help against unfinished ones."""
        clouded = self.verdict == "undecided" and any(it.cloud(self.measure) for it in self.stopped)
        return CLOUDED if clouded else WORDS[self.verdict]

    @property
    def shown(self) -> list[str]:
        """The baseline's figure and the variant's."""
        return [
            stopped.qualified(self.measure, Estimate(value, value, value)).brief(self.measure)
            for stopped, value in zip(self.stopped, (self.baseline, self.variant))
        ]

    @property
    def difference(self) -> float:
        return self.change.value

    @property
    def ci(self) -> tuple[float, float]:
        return self.change.low, self.change.high

    @property
    def changed(self) -> bool:
        return self.verdict in ("higher", "lower")

    @property
    def change_text(self) -> str:
        if self.measure.length and any(it.matter for it in self.stopped) and self.verdict != "same":
            return "size unknown"
        value, low, high = map(self.measure.show_change, self.change)
        if self.exact:
            return f"{value} in every game"
        if self.changed:  # An end that rounds to nothing keeps the side that it lies on.
            low, high = (x if x.strip("+0.") else value[0] + x[1:] for x in (low, high))
        return f"{value}{' points' * self.measure.rate} ({low} to {high})"

    @property
    def mark(self) -> str:
        """A few letters to stand under a bar."""
        return f"{_SIGNS[self.verdict]} {self.measure.show_change(self.difference)}"

    @property
    def sentence(self) -> str:
        return f"{self.measure.title}: {self.words}. {' → '.join(self.shown)}, {self.change_text}."

    def __repr__(self) -> str:
        return self.sentence


def compared(pair: Pair, before: Simulation, after: Simulation) -> dict[str, Measure]:
    """All that may be asked of both sides."""
    names = {column.measure.name for *_, column in pair.shared}
    names |= {before.layout.spread.name} & before.measures.keys()
    return {name: it for name, it in after.layout.offered.items() if name in names}


def listed_measures(pair: Pair, before: Simulation, after: Simulation) -> list[str]:
    """Those that a comparison shows, and that share its risk."""
    common = Layout.common([before.layout, after.layout])
    wanted = {*before.measures, *after.measures, *(it.name for it in common.wins + common.scores)}
    return [name for name in compared(pair, before, after) if name in wanted]


def measure_effects(
    pair: Pair, tally: PairTally, before: Simulation, after: Simulation, streaming: bool
) -> dict[str, Effect]:
    measures, spread = compared(pair, before, after), after.layout.spread.name
    family = len(listed_measures(pair, before, after))
    caution = Caution(RISK * (1 - _MAP_SHARE), streaming).shared(family)
    names = [column.measure.name for *_, column in pair.shared]
    scales = np.array([column.scale for *_, column in pair.shared], float)
    changes = dict(zip(names, intervals.differences(tally.sums, scales, caution)))
    if spread in measures:
        pairs = math.comb(max(len(before.layout.sides), len(after.layout.sides)), 2)
        # Each gap has three intervals: before, after and its change.
        caution = caution.shared(3 * pairs)
        errors = caution.errors(np.array(float(after.games)))
        old, new = (
            intervals.gaps(side.layout, side.tally.sums, errors) for side in (before, after)
        )
        moved = dict(zip(names, intervals.differences(tally.sums, scales, caution)))
        changes[spread] = intervals.spread_difference(old, new, moved)

    effects, stopped = {}, (before.stopped, after.stopped)
    for name, measure in measures.items():
        sides = before[name].value, after[name].value
        steady = all(side[name].low == side[name].high for side in (before, after))
        effects[name] = (
            Effect(measure, *sides, _NO_CHANGE, "same", stopped)
            if pair.identical
            else Effect.judged(
                measure, sides, changes[name], negligible(measure, sides[0]), stopped, steady
            )
        )
    return effects


def negligible(measure: Measure, baseline: float) -> float:
    """The largest change that is called none."""
    share = SAME_SHARE * abs(float(np.nan_to_num(baseline)))
    return SAME_RATE if measure.rate else max(share, SAME_COUNT * measure.own)


def cell_effects(
    pair: Pair,
    tally: PairTally,
    board: Board,
    title: str,
    streaming: bool,
    stopped: tuple[Unfinished, Unfinished],
) -> list[dict[int, Effect]]:
    """By cell, for all players together and then for each."""
    layers = pair.players + 1
    caution = Caution(RISK * _MAP_SHARE, streaming).shared(layers * len(board.cells))
    changes = intervals.differences(tally.presence, np.array(1.0), caution)
    before, after = (tally.presence.ratio(side)[0].reshape(layers, -1).tolist() for side in (0, 1))
    measure, span = Measure("presence", title, ""), len(changes) // layers
    found: list[dict[int, Effect]] = [{} for _ in range(layers)]
    for layer, effects in enumerate(found):
        # Measured against the busiest cell, or an empty one could never be called the same.
        least = SAME_SHARE * max(map(abs, before[layer]))
        for cell in filter(span.__gt__, board.cells):
            sides = before[layer][cell], after[layer][cell]
            effects[cell] = (
                Effect(measure, *sides, _NO_CHANGE, "same")
                if pair.identical
                else Effect.judged(measure, sides, changes[layer * span + cell], least, stopped)
            )
    return found


def moved_scene(board: Board, effects: dict[int, Effect], whose: str) -> Scene:
    """Sure changes are strong and signed. Colours are scaled so that noise stays faint."""
    scene = Scene(board)
    reach = max(abs(end) for effect in effects.values() for end in effect.ci)
    largest = max(abs(effect.difference) for effect in effects.values())
    for cell, effect in effects.items():
        color = GAIN if effect.difference > 0 else LOSS
        if effect.changed:
            scene.fills[cell] = tint(color, 0.25 + 0.75 * abs(effect.difference) / largest)
            scene.write(scene.at(cell), _SIGNS[effect.verdict], 0.4 * board[cell].size)
        elif effect.verdict == "undecided" and abs(effect.difference) > reach / 4:
            scene.fills[cell] = color + _FAINT
        before, after = map(effect.measure.show, (effect.baseline, effect.variant))
        scene.hover[cell] = [
            f"{effect.measure.title}, {whose}: {before} → {after}",
            f"Change {effect.change_text}",
            effect.words.capitalize(),
        ]
    verdicts = [effect.verdict for effect in effects.values()]
    counts = [f"{words} on {verdicts.count(it)}" for it, words in WORDS.items() if it in verdicts]
    title = next(iter(effects.values())).measure.title
    scene.status = f"{title} at the end, {whose}: {', '.join(counts)} of {len(verdicts)} cells."
    scene.legend = [
        (tint(GAIN, 0.8), "▲ Higher"),
        (tint(LOSS, 0.8), "▼ Lower"),
        (EMPTY, "Unmarked: the same, or can't tell yet"),
    ]
    return scene
