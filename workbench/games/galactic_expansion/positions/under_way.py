"""The part of a position that says how far the turn's challenge has got."""

from typing import Self

from pydantic import Field

from workbench.kit import *

from ..rules.aiming import defenders_at
from ..rules.deals import COUNTER
from ..rules.parameters import MAX_CONE
from ..rules.state import WARP, Place, Race, Side, State, code

UNAIMED = ("regroup", "aim", "challenge-again")
OFFENCE = (*UNAIMED, "pick-rival", "set-aside", "launch")
DEALING = ("request", "grant", "respond", "move", "forfeit")
MAIN = ("buy", "invite", "swap-hands", "play-card", *DEALING, "keep-card")
ALLIES, ANYONE = ("answer", "commit"), ("reward", "return", "reinforce")
STEPS = (*OFFENCE, *MAIN, *ALLIES, *ANYONE)
"""The decisions, by who makes them."""
SENDING = {"launch": "send", "commit": "answer > send"}
"""The rules ask these in one place. Every other step has a decision of its own name."""
FROM_WARP = "warp"


class Part(Piece):
    """One player's part in the challenge."""

    player: int
    side: Side = mirror("neither")
    sent: tuple[str, ...] = Field(default=(), max_length=MAX_CONE)
    """Where each token in the cone or the ring came from: a place, or "warp"."""
    invited_to_attack: bool = mirror(False)
    invited_to_defend: bool = mirror(False)
    face_down: str | None = None
    face_up: str | None = None
    granted: str | None = None
    rewards: int = mirror(0, ge=0, le=1000)
    returning: Count = mirror(0)
    penalty: Count = mirror(0)
    may_keep_card: bool = mirror(False)
    reinforcements: Count = mirror(0)

    @classmethod
    def of(cls, me: Race) -> Self:
        sent = [FROM_WARP if cell == WARP else code(cell) for cell in me.cone]
        cards = {key: card for key in ("face_down", "face_up") for card in getattr(me, key)}
        granted = me.granted and code(me.granted.cell)
        return cls.read_off(me, player=me, sent=sent, granted=granted, **cards)

    def stage(self, state: State) -> None:
        self.put_on(me := seated(state, self.player))
        me.granted = None if self.granted is None else place_at(state, self.granted)
        for at in self.sent:
            me.cone.add(self._lift(me, None if at == FROM_WARP else place_at(state, at), 1))
        self._lift(me, next(iter(me.bases), None), self.returning)
        if self.reinforcements > me.reserve:
            raise WorkbenchError(f"Player {self.player} has only {me.reserve} in reserve.")
        for name, zone in ((self.face_up, me.face_up), (self.face_down, me.face_down)):
            if name is not None:
                what = f"card in the hand of player {self.player}"
                named({card.name: card for card in me.hand}, name, what).move_to(zone, quietly=True)
        if self.may_keep_card and self.face_up is None:
            raise WorkbenchError(f"Player {self.player} has no face_up card to keep.")

    def _lift(self, me: Race, place: Place | None, count: int) -> int:
        """Take tokens off a place, or else out of the warp, and give its cell."""
        if count > (place.tokens[me] if place else me.warp):
            where = code(place.cell) if place else "the warp"
            raise WorkbenchError(
                f"Player {self.player} has too few tokens listed in {where} for those under way."
            )
        if place:
            place.tokens[me] -= count
        else:
            me.warp -= count
        return place.cell if place else WARP


class UnderWay(Piece):
    """Its cards and tokens are listed in the hands and bases too, so a position stands alone."""

    step: str = "regroup"
    decides: int | None = None
    """By default, the player whose turn it is."""
    challenges_this_turn: Count = mirror(0)
    freed: Count = mirror(0)
    colour: int | None = mirror(None)
    target: str | None = None
    defender: int | None = mirror(None)
    long_range: bool = mirror(False)
    room: int = mirror(0, ge=0, le=MAX_CONE)
    offers: Count = mirror(0)
    must_bargain: bool = mirror(False)
    moved: Count = mirror(0)
    success: bool = mirror(False)
    parts: tuple[Part, ...] = ()

    @classmethod
    def of(cls, state: State) -> Self | None:
        """None at the start of a turn."""
        decides = None if state.player == state.active else state.player + 1
        step = state.asked.replace("_", "-").replace("send", "commit" if decides else "launch")
        parts = tuple(x for x in map(Part.of, state.seats) if x != Part(player=x.player))
        target = state.target and code(state.target.cell)
        found = cls.read_off(state, step=step, decides=decides, target=target, parts=parts)
        return found if found.model_fields_set and not state.over else None

    def stage(self, state: State) -> None:
        if self.step not in STEPS:
            raise WorkbenchError(f'No step is named "{self.step}". {suggestion(self.step, STEPS)}')
        needs = {
            "colour": self.step not in ("regroup", "challenge-again", *ANYONE),
            "target": self.step not in (*UNAIMED, *ANYONE),
            "defender": self.step in (*MAIN, *ALLIES),
        }
        if lacking := [key for key in needs if needs[key] and getattr(self, key) is None]:
            raise WorkbenchError(f'The step "{self.step}" also needs {" and ".join(lacking)}.')
        self.put_on(state)
        state.target = None if self.target is None else place_at(state, self.target)
        once((f"player {part.player}" for part in self.parts), "parts")
        for part in self.parts:
            part.stage(state)
        me = state.current if self.decides is None else seated(state, self.decides)
        problem = self._wrong_step(state, me) or _wrong_sides(state) or self._wrong_cards(state, me)
        if not problem:
            self._enter(state, me)
        if not problem and not (offers(state) and state.player == me.seat):
            problem = f"player {me.seat + 1} would have no legal choice"
        if problem:
            raise WorkbenchError(f"The challenge under way cannot go on: {problem}.")

    def _enter(self, state: State, me: Race) -> None:
        """The variables are those of the rules that may be waiting for this decision."""
        variables = {
            "player": me,
            "begun": False,
            "colour": state.colour,
            "target": state.target,
            "host": state.current if me.side == "offence" else state.defender,
            "proposer": me.opponent if self.step == "respond" else me,
            "reply": COUNTER,
        }
        enter(state, SENDING.get(self.step, self.step.replace("-", "_")), variables, moves=1)

    def _wrong_step(self, state: State, me: Race) -> str:
        may_decide = {
            **dict.fromkeys(OFFENCE, me == state.current),
            **dict.fromkeys(MAIN, me in state.main_players),
            **dict.fromkeys(ALLIES, me not in state.main_players),
        }
        owed = {
            "return": me.returning, "forfeit": me.penalty, "reinforce": me.reinforcements,
            "keep-card": me.may_keep_card, "move": me.granted,
        }  # fmt: skip
        if not (may_decide.get(self.step, True) and owed.get(self.step, True)):
            return f'player {me.seat + 1} has no "{self.step}" to decide'
        if self.step in ("aim", "pick-rival", "set-aside") and not (me.bases or me.cone):
            return f"player {me.seat + 1} has no token to send"
        too_soon = self.step in UNAIMED and state.target
        return f'the step "{self.step}" comes before there is a target' if too_soon else ""

    def _wrong_cards(self, state: State, me: Race) -> str:
        """Only the offence's card ever waits face down: for long range, or for the defence's."""
        second_card = self.step == "play-card" and me == state.defender
        waits = bool(state.current.face_down)
        if not waits and (second_card or (state.long_range and state.current.cone)):
            return "the offence needs a card face_down"
        due = second_card or (state.long_range and self.step not in ("play-card", "set-aside"))
        too_soon = sum(len(player.face_down) for player in state.seats) > (waits and due)
        return "a card lies face_down too soon" if too_soon else ""


def _wrong_sides(state: State) -> str:
    offence, target, defender = state.current, state.target, state.defender
    if target and (target.owner != state.colour or offence.side != "offence"):
        return "a target lies in the system of its colour, and needs the offence on its side"
    if state.must_bargain and not defender:
        return "a bargain needs a defender"
    if defender and not (target and defender.side == "defence"):
        return "a defender needs a target, and the side of the defence"
    if defender and defender.cone:
        return "the defender sends no tokens"
    if target and target.is_moon and defenders_at(offence, target) not in ([], [defender]):
        return "a moon is defended by whoever occupies it"
    return ""


def place_at(state: State, at: str) -> Place:
    return named({code(place.cell): place for place in state.board}, at, "planet or moon")
