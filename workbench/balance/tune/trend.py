"""What a sweep shows of one measure, in a sentence."""

from scipy import special

from workbench.engine.rulesets.wording import value_words
from workbench.kit import listed

from ..charts.model import Matrix, drawable
from ..effects import negligible
from ..stats.intervals import Estimate, apart
from ..stats.measures import SPREADS, Measure
from .sweeps import EVERY_SIDE, Sweep

_TAIL = 0.025


def trend(sweep: Sweep, name: str) -> str:
    return _judged(sweep, name)[1]


def surely_changes(sweep: Sweep, name: str) -> bool:
    """Whether the measure's `trend` tells of a difference between points."""
    return _judged(sweep, name)[0]


def _judged(sweep: Sweep, name: str) -> tuple[bool, str]:
    """It sets the highest point against the lowest, allowing for their being picked from many."""
    if name == EVERY_SIDE:
        name = next((it.name for it in SPREADS if it.name in sweep.measures), "win_rate_1")
    chart, measure = sweep.chart(name), sweep.measures[name]
    if isinstance(chart, Matrix):
        drawn = [cell for row in chart.cells for cell in row]
    else:
        drawn = list(chart.series[0].points)
    found = {place: it for place, it in enumerate(drawn) if it and drawable(it)}
    subject, varied = _subject(measure), listed(f"“{axis.title}”" for axis in sweep.axes)
    if len(found) < 2:
        return False, f"Too few points have a figure to say what happens to {subject}."
    low, high = (pick(found, key=lambda place: found[place].value) for pick in (min, max))
    wider = float(special.ndtri(_TAIL / len(found)) / special.ndtri(_TAIL))
    sure = {place: _widened(it, wider) for place, it in found.items()}
    least = negligible(measure, found[low].value)
    if max(it.high for it in sure.values()) - min(it.low for it in sure.values()) <= least:
        return False, f"No point makes a difference that matters to {subject}."
    if apart(sure[high], sure[low]).low <= 0:
        return False, f"Can't tell yet whether changing {varied} affects {subject}."
    first, second = (low, high) if measure in SPREADS else (high, low)
    where = f"with {_point(sweep, first)} than {_point(sweep, second, again=True)}"
    return True, _difference(measure, where, [found[place].value for place in (first, second)])


def _difference(measure: Measure, where: str, figures: list[float]) -> str:
    name = measure.name
    one, two = map(measure.show, figures)
    if measure in SPREADS:
        gap = f"a gap of {100 * figures[0]:.1f} points, against {100 * figures[1]:.1f}"
        return f"The {name.replace('_spread', 's')} are more even {where}: {gap}."
    if measure.length:
        return f"Games last longer {where}: {one} {name.removeprefix('mean_')}, against {two}."
    if measure.rate and measure.whose:
        return f"{measure.whose.capitalize()} wins more often {where}: {one}, against {two}."
    return f"“{measure.title}” is higher {where}: {one}, against {two}."


def _subject(measure: Measure) -> str:
    if measure in SPREADS:
        return "who wins"
    return "how long games last" if measure.length else f"“{measure.title}”"


def _widened(found: Estimate, times: float) -> Estimate:
    value, low, high = found
    return Estimate(value, value - times * (value - low), value + times * (high - value))


def _point(sweep: Sweep, place: int, again: bool = False) -> str:
    """As in "“Points to win” at 40", or else "at 40" when the one parameter has been named."""
    values, said = sweep.by_place[place].values, []
    for axis in sweep.axes:
        value = value_words(axis.setting, values[axis.key])
        if axis.setting.kind != "bool":
            value = f"at {value}" if axis.numeric else f"set to “{value}”"
        said.append((f"“{axis.title}”", value))
    if again and len(said) == 1:
        return said[0][1]
    return "with " * again + " and ".join(" ".join(pair) for pair in said)
