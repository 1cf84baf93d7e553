"""Passing until one's own turn, on a question that keeps coming round in the others' turns."""

import dataclasses

from workbench.engine.play.choices import Choice
from workbench.engine.play.history import Moment
from workbench.kit import NONE


@dataclasses.dataclass(frozen=True)
class StandingPass:
    """Whoever was asked at `since` makes `choice` wherever it is offered, until their turn."""

    since: Moment
    choice: Choice

    @classmethod
    def on_offer(cls, now: Moment) -> "StandingPass | None":
        """To a player who is asked out of turn, and has passed in this way within a round."""
        state, players = now.state, now.rules.players
        if state.active in (NONE, state.player) or players < 3 or not now.ends_move:
            return None
        lately = (x.decision for x in now.past() if x.state.turns >= state.turns - players)
        own = [x.choice for x in lately if x and x.player == state.player]
        return next((cls(now, x) for x in _passes(now) if x in own), None)

    def answers(self, now: Moment) -> bool:
        seat, past = self.since.state.player, now.past()
        if now.state.player != seat or self.since not in past or self.choice not in _passes(now):
            return False
        return all(moment.state.active != seat for moment in past[past.index(self.since) :])


def _passes(now: Moment) -> list[Choice]:
    return [choice for choice in now.options if choice.passes and not choice.refusal]
