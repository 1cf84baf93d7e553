"""The values that one parameter is given: a range between two thumbs, or options to tick."""

import functools
import math
from collections.abc import Sequence
from typing import Any

import htpy as h

from workbench.balance.tune.axes import axes_of, single_values
from workbench.engine.rulesets.keys import split_key
from workbench.engine.rulesets.ruleset import RuleSet, shown
from workbench.engine.rulesets.settings import Setting, describe
from workbench.engine.rulesets.wording import key_title, value_words
from workbench.errors import WorkbenchError
from workbench.screen.components import checkbox, field, fold, labelled, slider, soft
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from .rows import Offer

_SHORTEST, _REACH, _RUNGS = 10, 3, 60
"""A track reaches a few times the present value, in at most so many round steps."""
_STEPS = (6, 4, 5, 8, 7)
"""A range is cut into the first of these numbers of steps that divides it."""
_MOST_SHOWN = 12


@functools.lru_cache(4)
def variable(rules: RuleSet) -> Offer:
    """The player count is seldom what someone came to vary, so it is not the first on offer."""
    keys = sorted(single_values(rules), key=lambda key: key == "players")
    return {key: (section_of(rules, key), key_title(rules, key)) for key in keys}


def section_of(rules: RuleSet, key: str) -> str:
    setting, section = describe(rules.game.rules), ""
    for name in split_key(key):
        setting = setting.parts[name]
        section = setting.about.section or section
        if setting.kind != "group":
            break
    return section or (setting.title if setting.kind == "table" else "General")


def values_of(session: Session, key: str, points: bool) -> "Range | Ticks":
    """With `points`, a range is tried at a few of its values. Otherwise any may be."""
    numeric = session.rules.setting(key).kind in ("int", "float")
    return Range(session, key, points) if numeric else Ticks(session, key)


def _fits(rules: RuleSet, key: str, value: Any) -> bool:
    try:
        rules.tweak({key: value})
    except WorkbenchError:
        return False
    return True


class Ticks(LiveHtml):
    def __init__(self, session: Session, key: str) -> None:
        self.session, self.key, self.setting = session, key, session.rules.setting(key)
        self.options = list(self.setting.options or (False, True))
        self.ticked = [_fits(session.rules, key, option) for option in self.options]
        super().__init__(tick=session.safely(self.tick))
        self.paint()

    @property
    def given(self) -> list[Any]:
        if not any(self.ticked):
            title = key_title(self.session.rules, self.key)
            raise WorkbenchError(f'Tick at least one option of "{title}".')
        return [option for option, ticked in zip(self.options, self.ticked) if ticked]

    def tick(self, place: int, ticked: bool) -> None:
        self.ticked[place] = ticked
        self.paint()

    def _name(self, option: Any) -> str:
        words = value_words(self.setting, option)
        return words[:1].upper() + words[1:]

    def paint(self) -> None:
        now = self.session.rules[self.key]
        ticks = [
            h.label[
                checkbox(self.ticked[place], "tick", place), " ", self._name(option),
                option == now and soft(" (now)"),
            ]
            for place, option in enumerate(self.options)
        ]  # fmt: skip
        self.html = h.div(".wb-ticks")[ticks]


class Range(LiveHtml):
    """The thumbs stand on rungs of a ladder, and may pass each other. What is typed overrides."""

    def __init__(self, session: Session, key: str, points: bool) -> None:
        self.session, self.key, self._points = session, key, points
        setting, now = session.rules.setting(key), session.rules[key]
        self.ladder, self.typed = ladder(setting, now), ""
        half = max(abs(now) / 2, 3 if setting.kind == "int" else self.ladder[-1] / 6)
        self.thumbs = [self._rung(now - half), self._rung(now + half)]
        super().__init__(drag=session.safely(self.move), type=session.safely(self.type))
        self.paint()

    @property
    def given(self) -> str:
        low, high = sorted(self.thumbs)
        if self.typed or not self._points:
            return self.typed or f"{_plain(self.ladder[low])}..{_plain(self.ladder[high])}"
        steps = next((x for x in _STEPS if (high - low) % x == 0), _STEPS[0])
        steps = high - low if 0 < high - low <= max(_STEPS) else steps
        rungs = dict.fromkeys(low + round((high - low) * x / steps) for x in range(steps + 1))
        values = [self.ladder[rung] for rung in rungs]
        fitting = [x for x in values if _fits(self.session.rules, self.key, x)]
        return ", ".join(map(_plain, fitting or values))

    def move(self, thumb: int, rung: str) -> None:
        self.thumbs[thumb], self.typed = min(max(0, int(rung)), len(self.ladder) - 1), ""
        self.paint()

    def type(self, typed: str) -> None:
        self.typed = typed.strip()
        self.paint()

    def paint(self) -> None:
        rules, given, last = self.session.rules, self.given, max(1, len(self.ladder) - 1)
        title, now = key_title(rules, self.key), rules[self.key]
        values: Sequence[float] = ()
        try:
            values = axes_of(rules, {self.key: given})[0].values
        except WorkbenchError as error:
            said: h.Node = h.span(".wb-refused")[error.in_words]
        else:
            ends = (
                (values[0], values[-1]) if isinstance(values, range) else (min(values), max(values))
            )
            if self.typed:
                self.thumbs = [self._rung(end) for end in ends]
            said = self._tried(values, ends, listed=self._points or ".." not in given)
        low, high = sorted(self.thumbs)
        names = ("Lowest", "Highest")[:: 1 if self.thumbs[0] == low else -1]
        thumbs = [
            slider(
                f"{name}: {title}",
                rung,
                (0, last, 1),
                "drag",
                thumb,
                aria_valuetext=shown(self.ladder[rung]),
            )
            for thumb, (name, rung) in enumerate(zip(names, self.thumbs))
        ]
        rungs = {self._rung(x) for x in values[:_RUNGS]} if self._points else set()
        dots = [h.i(style=f"left:{rung / last:.1%}") for rung in sorted(rungs)]
        chosen = h.b(style=f"left:{low / last:.1%};right:{1 - high / last:.1%}")
        typed = field(given, "type", aria_label=f"Exact values of {title}")
        self.html = [
            h.div(".wb-range")[
                h.small[shown(self.ladder[0])],
                h.div[h.span[chosen, dots], thumbs],
                h.small[shown(self.ladder[-1])],
            ],
            h.p(".wb-tried")[said, " ", soft(f"It is now {shown(now)}.")],
            fold(
                "Type exact values",
                labelled("A list such as 5, 10, 20, or a range such as 5..20", typed),
            ),
        ]

    @staticmethod
    def _tried(values: Sequence[float], ends: tuple[float, float], listed: bool) -> h.Node:
        if not listed:
            return "Anything from ", h.b[shown(ends[0])], " to ", h.b[shown(ends[1])], "."
        more = len(values) - _MOST_SHOWN
        first = ", ".join(map(shown, values[:_MOST_SHOWN]))
        return "It will try ", h.b[first], f" and {more:,} more." if more > 0 else "."

    def _rung(self, value: float) -> int:
        return min(range(len(self.ladder)), key=lambda rung: abs(self.ladder[rung] - value))


def ladder(setting: Setting, now: float) -> list[float]:
    """Round values within a parameter's limits, and those limits if they are within reach."""
    whole, about = setting.kind == "int", setting.about
    reach = max(_SHORTEST if whole else 1, _REACH * abs(now))
    low = max(about.low, -reach) if about.low is not None else -reach * (now < 0)
    high = min(about.high, reach) if about.high is not None else reach
    least = (high - low) / _RUNGS or 1
    unit = 10.0 ** math.floor(math.log10(least))
    step = next(x * unit for x in (1, 2, 2.5, 5, 10) if x * unit >= least * (1 - 1e-9))
    step = math.ceil(step) if whole else step
    rungs = [round(step * x, 10) for x in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return sorted({math.ceil(x) if whole else float(x) for x in (low, *rungs, high)})


def _plain(number: float) -> str:
    """With no exponent, which a typed range cannot have."""
    return f"{number:.10f}".rstrip("0").rstrip(".")
