"""The same moves under other values: what would have happened, or where the game breaks off."""

import dataclasses
from collections.abc import Iterator

from workbench.errors import WorkbenchError

from . import choices, history
from .history import Moment
from .match import Match
from .rules import RuleSet


@dataclasses.dataclass
class Replay:
    """`match` goes as far as the moves can be followed. `stopped_at` is the first that cannot."""

    match: Match
    stopped_at: Moment | None = None
    move: int = 0
    """The number of the last move tried, from 1."""
    reason: str = ""
    rule: str = ""


def replay(match: Match, rules: RuleSet, until: Moment | None = None) -> Replay:
    """Replay a match up to a moment, by default the present one, with the same dice and cards."""
    *_, result = replaying(match, rules, until)
    return result


def replaying(match: Match, rules: RuleSet, until: Moment | None = None) -> Iterator[Replay]:
    """`replay`, yielding after each move so that the caller can give up."""
    line = (until or match.now).past()
    start = max(place for place, moment in enumerate(line) if moment.kind in ("start", "edit"))
    again = Match(
        rules, match.seed, names=match.names, number=match.number,
        position=line[start].position, chance=line[start].chance,
    )  # fmt: skip
    result = Replay(again)
    for move in history.moves([moment for moment in line[start:] if moment.decision]):
        result.move += 1
        for moment in move.moments:
            try:
                _repeat(again, moment)
            except WorkbenchError as error:
                result.stopped_at, result.reason = moment, str(error)
                result.rule = getattr(error, "rule", "")
                yield result
                return
        yield result
    yield result


def _repeat(match: Match, moment: Moment) -> None:
    assert moment.decision and moment.parent
    made, asked = moment.decision, moment.parent.state
    if match.over:
        raise WorkbenchError(f"The game would already be over. {match.prompt}")
    if (match.state.player, match.state.step.__name__) != (made.player, asked.step.__name__):
        name = match.names[match.player - 1]
        raise WorkbenchError(f"Another decision comes here instead. {name}: {match.prompt}")
    if made.choice not in match.choices:
        for option in match.now.options:
            if option.value == made.choice.value:
                choices.allowed(option, match.names)
    match.play(made.choice, moment.chance)
