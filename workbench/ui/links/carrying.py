"""Games and variants, carried from earlier code of a game to the code that has just been saved."""

import contextlib
import copy
import dataclasses
from collections.abc import Sequence

from workbench.engine.bots.seats import lineup
from workbench.engine.play.history import Moment
from workbench.engine.play.match import Match
from workbench.engine.play.replay import Reenactment, Replay
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.gamecode.guard import guarded
from workbench.kit import Game

from ..core.merging import in_code_of, merged


@dataclasses.dataclass(frozen=True)
class CarriedGame:
    """`match` has all the play that the new code allows, and stands at `at`."""

    match: Match
    at: Moment
    source: Match
    """The game whose present moment it was to reach."""
    stop: Replay | None
    """Why it did not, if so."""
    sources: Sequence[Match]
    """The games of earlier code that it was made from."""
    left: Sequence[Match]
    """Those of them that hold more play than it does."""

    def is_stopped_at(self, now: Moment) -> bool:
        """Whether the table still shows where the replay broke off."""
        while now is not self.at and now.kind == "tweak" and now.parent:
            now = now.parent
        return self.stop is not None and now is self.at


class Carrier:
    """It remembers its replays, so that they can be made in a thread and caught up on the loop.

    `earlier` has the defaults of each earlier code.
    """

    def __init__(self, defaults: RuleSet, earlier: dict[Game, RuleSet]) -> None:
        self.defaults, self._earlier = defaults, earlier
        self._replays: dict[Match, Reenactment] = {}

    def rules(self, rules: RuleSet) -> RuleSet:
        old = self._earlier.get(rules.game)
        return merged(old, rules, self.defaults) if old else in_code_of(self.defaults, rules)

    def game(self, match: Match, before: CarriedGame | None = None) -> CarriedGame:
        """With the lines of play that the save `before` had cut off. A faulty rule raises."""
        if not (before and before.match is match):
            before = None
        resumes = before is not None and before.is_stopped_at(match.now)
        source = before.source if before and resumes else match
        replay, left = self._replay(match), []
        sources = [*(before.left if before else ()), match]
        for each in sources:
            ends = [x for x in each.root.tree() if not x.children]
            if before and resumes:  # The tweak that put the values in force there is no play.
                ends = [x for x in ends if not before.is_stopped_at(x)]
            if [x for x in ends if replay.follow(x).reason]:
                left.append(each)
        ahead, reached = replay.follow(source.now.line()[-1]), replay.follow(source.now)
        carried, now = copy.copy(reached.match), reached.match.now
        carried.go_to(ahead.match.now)  # Redo leads along the same line as before.
        carried.go_to(now)
        carried.names, carried.bots = list(carried.names), list(carried.bots)
        carried.names[: len(match.names)] = match.names[: len(carried.names)]
        for seat, bot in enumerate(match.bots[: len(carried.bots)]):
            with contextlib.suppress(WorkbenchError):  # The edit may have removed that bot.
                carried.bots[seat] = lineup(self.defaults.game, [bot], [0])[0]
        with guarded():  # Rules that only the screen calls may be the faulty ones.
            carried.scene(), carried.prompt, carried.choices, [x.scores for x in now.line()]
        stop = reached if reached.reason else None
        return CarriedGame(carried, now, source, stop, sources, left)

    def _replay(self, match: Match) -> Reenactment:
        def seated(rules: RuleSet) -> RuleSet:
            return self.rules(rules).tweak({"players": rules.players})

        if match not in self._replays:
            self._replays[match] = Reenactment(match, seated, self.rules(match.rules))
        return self._replays[match]
