"""The same moves under other values: what would have happened, or where the game breaks off."""

import copy
import dataclasses
from collections.abc import Iterator

from workbench.errors import WorkbenchError
from workbench.kit import who
from workbench.kit.flow.playing import decision_name

from ..rulesets.ruleset import RuleSet
from . import choices, history
from .history import Moment
from .match import Match


@dataclasses.dataclass
class Replay:
    """`match` goes as far as the moves can be followed. `stopped_at` is the first that cannot."""

    match: Match
    stopped_at: Moment | None = None
    move: int = 0
    """The number of the last move tried, from 1."""
    reason: str = ""
    rule: str = ""


class Replayer:
    """Replays one match under one rule set, at the match's own player count.

    It remembers where each moment led, so that following a game costs only its new moves.
    Players' names stay `who` marks in its texts, since they may change meanwhile.
    """

    def __init__(self, match: Match, rules: RuleSet) -> None:
        self.match, self.rules = match, rules
        self._starts: dict[Moment, Match] = {}
        self._reached: dict[Moment, Moment] = {}

    def follow(self, until: Moment) -> Iterator[Replay]:
        """Yields after each move, so that the caller can give up. The last is the result."""
        line = until.past()
        start = max(place for place, x in enumerate(line) if x.kind in ("start", "edit"))
        result = Replay(again := copy.copy(self._set_up(line[start])))
        for move in history.moves([moment for moment in line[start:] if moment.decision]):
            result.move += 1
            for moment in move.moments:
                try:
                    if moment not in self._reached:
                        _repeat(again, moment)
                    again.now = self._reached.setdefault(moment, again.now)
                except WorkbenchError as error:
                    result.stopped_at, result.reason = moment, str(error)
                    result.rule = getattr(error, "rule", "")
                    yield result
                    return
            yield result
        yield result

    def _set_up(self, start: Moment) -> Match:
        match, seats = self.match, range(start.rules.players)
        if start not in self._starts:
            again = Match(
                self.rules.tweak({"players": len(seats)}), match.seed, names=list(map(who, seats)),
                number=match.number, position=start.position, chance=start.chance, gift=match.gift,
            )  # fmt: skip
            self._starts.setdefault(start, again)
        return self._starts[start]


def _repeat(match: Match, moment: Moment) -> None:
    assert moment.decision and moment.parent
    made, asked = moment.decision, moment.parent.state
    if match.over:
        raise WorkbenchError(f"The game would already be over. {match.prompt}")
    if (match.state.player, decision_name(match.state)) != (made.player, decision_name(asked)):
        name = match.names[match.player - 1]
        raise WorkbenchError(f"Another decision comes here instead. {name}: {match.prompt}")
    if made.choice not in match.choices:
        for option in match.now.options:
            if option.value == made.choice.value:
                choices.allowed(option, match.names)
        if not any(made.choice in (option, option.label) for option in match.now.options):
            raise WorkbenchError("It is not among the choices there.")
    match.play(made.choice, moment.chance)
