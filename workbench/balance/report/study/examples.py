"""The game behind a figure: told in a few sentences, or played again move by move."""

import contextlib
import dataclasses
import functools
import os
import threading
from collections.abc import Iterable
from typing import Any

from workbench.balance.moments import Shown, Telling, opening, played
from workbench.balance.stats.measures import Layout
from workbench.engine.bots.seats import bot_title
from workbench.engine.play.history import Moment
from workbench.engine.play.match import Match
from workbench.engine.rulesets.registry import source_of
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.sides import Sides
from workbench.errors import WorkbenchError
from workbench.kit import NONE, Game, plural

from .tasks import Outcome

_CHANGES = {0: "never changes hands", 1: "changes hands once"}


@dataclasses.dataclass(frozen=True)
class ExampleGame:
    caption: str
    rules: RuleSet
    seed: int
    bots: tuple[str, ...]
    outcome: Outcome
    other: Outcome | None = None
    """The same deal on the other side of a comparison."""
    other_named: str = "Under the report's own rules"
    telling: Telling | None = dataclasses.field(default=None, compare=False)

    def match(self, cancel: threading.Event | None = None) -> Match:
        """The game, played to its end."""
        return played(self.rules, self.seed, self.bots, self.outcome.number, cancel)

    def opening(self, match: Match) -> Moment:
        """Where to open what `match` gave."""
        return opening(match, self.telling)

    def shown(self, cancel: threading.Event | None = None) -> Shown:
        match = self.match(cancel)
        match.go_to(self.opening(match))
        return Shown(match, self.caption, self.story)

    @property
    def story(self) -> list[str]:
        sides, outcome = _layout(self.rules).sides, self.outcome
        lines = [_ending(sides, outcome)]
        if outcome.lead and self.rules.game.score and not sides.together:
            lines.append(_lead(sides, outcome, *outcome.lead))
        if self.other:
            lines.append(f"{self.other_named}, on the same deal: {_ending(sides, self.other)}")
        return lines

    @property
    def seats(self) -> list[list[str]]:
        """A table with a heading, and a row for each player."""
        layout, outcome = _layout(self.rules), self.outcome
        columns = [
            ["Seat", *(f"Player {seat + 1}" for seat in range(layout.players))],
            ["Bot", *(bot_title(self.rules.game, name) for name in self.bots)],
        ]
        if layout.sides.kind == "team":
            columns.append(["Team", *(str(side + 1) for side in layout.sides.of_seat)])
        if layout.starts:
            names = dict(enumerate(layout.starts))
            columns.append([layout.start_title, *(names.get(it, "") for it in outcome.starts)])
        if layout.score_title:
            columns.append([layout.score_title, *map(str, outcome.scores)])
        return [list(row) for row in zip(*columns)]

    @property
    def call(self) -> str:
        """Python that opens the game in a notebook."""
        bots = self.bots[0] if len(set(self.bots)) == 1 else ",".join(self.bots)
        how = f"seed={self.seed}, bots={bots!r}, number={self.outcome.number}"
        return (
            f"import workbench as wb\nrules = {_rules_call(self.rules)}\n"
            f"match = wb.Match(rules, {how})\nmatch.finish()\nwb.show(match)"
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "caption": self.caption,
            "players": self.rules.players,
            "tweak": _tweak(self.rules),
            "seed": self.seed,
            "bots": list(self.bots),
            "number": self.outcome.number,
        }


def listed(words: Iterable[str], most: int = 4) -> str:
    """As in "a, b and c", or "a, b, c and 5 more"."""
    names = list(words)
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _ending(sides: Sides, outcome: Outcome) -> str:
    length = plural(outcome.turns, "turn")
    if not outcome.finished:
        return f"The game is stopped unfinished after {length}."
    if outcome.lost or (outcome.winners and sides.kind != "seat"):
        names = Sides.apart(max(2, sides.players)).names
        return f"{sides.ending(outcome.winners, outcome.lost, names)} after {length}."
    if not outcome.winners:
        return f"The game is drawn after {length}."
    winners = listed((str(seat + 1) for seat in outcome.winners), len(outcome.winners))
    if len(outcome.winners) > 1:
        return f"Players {winners} share the win after {length}."
    return f"Player {winners} wins after {length}."


def _lead(sides: Sides, outcome: Outcome, changes: int, halfway: int, settled: int) -> str:
    leader = "nobody leads alone"
    if halfway != NONE:
        leader = f"{sides.names[sides.of_seat[halfway]].lower()} leads"
    moved = _CHANGES.get(changes, f"changes hands {changes} times")
    told = f"Halfway through, {leader}. The lead {moved}."
    if outcome.finished and outcome.winners:
        told += f" It is settled in round {min(settled, outcome.rounds)} of {outcome.rounds}."
    return told


@functools.lru_cache(maxsize=128)
def _layout(rules: RuleSet) -> Layout:
    return Layout.of(rules, details=True)


@functools.lru_cache(maxsize=128)
def _tweak(rules: RuleSet) -> dict[str, Any]:
    """What turns the defaults into these rules: single values, or else whole lists and tables."""
    baseline = rules.baseline()
    brief = {change.key: change.new for change in rules.changes(baseline)}
    with contextlib.suppress(WorkbenchError):
        if baseline.tweak(brief) == rules:
            return brief
    return {key: rules[key] for key in rules.controls() if repr(rules[key]) != repr(baseline[key])}


def _rules_call(rules: RuleSet) -> str:
    source = source_of(rules.game)
    named = "GAME" if isinstance(source, Game) else repr(os.fspath(source))
    tweak = _tweak(rules)
    return f"wb.rules({named}, players={rules.players})" + f".tweak({tweak!r})" * bool(tweak)
