"""The same moves under other values or code: what would have happened, or where they break off."""

import contextlib
import copy
import dataclasses
from collections.abc import Callable, Iterator

import pydantic

from workbench.errors import CancelledError, RuleError, WorkbenchError
from workbench.gamecode.guard import EngineError
from workbench.kit import Position, who
from workbench.kit.flow.playing import decision_name

from ..rulesets.ruleset import RuleSet
from . import choices, history
from .history import Moment
from .match import Match

_FAULTS = RuleError, EngineError, CancelledError
"""These say that the code is wrong, and not that it forbids a move."""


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
        if start not in self._starts:
            rules = self.rules.tweak({"players": start.rules.players})
            self._starts.setdefault(start, _laid_out(self.match, start, rules))
        return self._starts[start]


class Reenactment:
    """A match's history under other code, with its tweaks, edits and notes, in one new match.

    `values` gives the new rules for those of each moment. If the game cannot be set up as it was,
    the new match is dealt under the rules `otherwise`. A faulty rule raises.
    """

    def __init__(
        self, match: Match, values: Callable[[RuleSet], RuleSet], otherwise: RuleSet
    ) -> None:
        self._values, self._refusal = values, ""
        self._reached: dict[Moment, Moment] = {}
        try:
            self._again = _laid_out(match, match.root, values(match.root.rules))
        except _FAULTS:
            raise
        except WorkbenchError as error:
            self._refusal = error.in_words
            self._again = Match(otherwise, match.seed, number=match.number)

    def follow(self, until: Moment) -> Replay:
        """`until` may also be of another match from the same deal. Equal lines become one."""
        result = Replay(again := copy.copy(self._again), reason=self._refusal)
        for move in () if self._refusal else history.moves(until.past()):
            result.move += move.moments[0].decision is not None
            for moment in move.moments:
                try:
                    if moment not in self._reached:
                        self._make(again, moment)
                except _FAULTS:
                    raise
                except WorkbenchError as error:
                    result.stopped_at, result.reason = moment, str(error)
                    result.rule = getattr(error, "rule", "")
                    return result
                again.now = self._reached.setdefault(moment, again.now)
                again.now.note = moment.note or again.now.note
        return result

    def _make(self, again: Match, moment: Moment) -> None:
        if moment.decision:
            _repeat(again, moment)
        elif moment.parent:
            rules, position = self._values(moment.rules), _position(moment, again.rules)
            for known in again.now.children:
                if (known.kind, known.rules, known.position) == (moment.kind, rules, position):
                    again.now = known
                    return
            again.edit(position, moment.chance) if position else again.tweak(rules)


def _laid_out(match: Match, start: Moment, rules: RuleSet) -> Match:
    return Match(
        rules, match.seed, names=list(map(who, range(rules.players))), number=match.number,
        position=_position(start, rules), chance=start.chance, gift=match.gift,
    )  # fmt: skip


def _position(start: Moment, rules: RuleSet) -> Position | None:
    """What was put on the table, in the class that the code of these rules has for it."""
    position, model = start.position, rules.game.position
    if position is None or start.rules.game is rules.game:
        return position
    data = position.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)
    with contextlib.suppress(pydantic.ValidationError):
        if model:
            return model.model_validate(data)
    raise WorkbenchError("The position that was set up does not fit this code.")


def _repeat(match: Match, moment: Moment) -> None:
    assert moment.decision and moment.parent
    made, asked = moment.decision, moment.parent.state
    if match.over:
        raise WorkbenchError(f"The game would already be over. {match.prompt}")
    # A decision is named after its function, which other code may have renamed.
    renamed = match.rules.game is not moment.rules.game and made.choice in match.choices
    same = renamed or decision_name(match.state) == decision_name(asked)
    if match.state.player != made.player or not same:
        name = match.names[match.player - 1]
        raise WorkbenchError(f"Another decision comes here instead. {name}: {match.prompt}")
    if made.choice not in match.choices:
        for option in match.now.options:
            if option.value == made.choice.value:
                choices.allowed(option, match.names)
        if not any(made.choice in (option, option.label) for option in match.now.options):
            raise WorkbenchError("It is not among the choices there.")
    match.play(made.choice, moment.chance)
