"""The part of a position that says how far the turn's challenge has got."""

from typing import Annotated, Any, Literal, Self

import pydantic

from workbench.errors import suggestion
from workbench.kit import NONE, Piece, Step, WorkbenchError

from . import aftermath, aiming, alliances, deals, showdown, turn
from .names import Side
from .parameters import MAX_CONE, Rules
from .places import WARP, code, each, is_moon, system_of
from .state import Race, State
from .written import Count, place_at, row_named, seat

STEPS: dict[str, tuple[type[Step], str]] = {
    "regroup": (turn.Regroup, ""),
    "aim": (aiming.Aim, "colour"),
    "pick-rival": (aiming.PickRival, "colour target"),
    "set-aside": (aiming.SetAside, "colour target"),
    "launch": (aiming.Launch, "colour target"),
    "buy": (alliances.Buy, "colour target defender"),
    "invite": (alliances.Invite, "colour target defender"),
    "answer": (alliances.Answer, "colour target defender"),
    "commit": (alliances.Commit, "colour target defender"),
    "swap-hands": (showdown.Trade, "colour target defender"),
    "play-card": (showdown.PlayCard, "colour target defender"),
    "reward": (aftermath.Reward, ""),
    "return": (aftermath.Return, ""),
    "request": (deals.Request, "colour target defender"),
    "grant": (deals.Grant, "colour target defender"),
    "respond": (deals.Respond, "colour target defender"),
    "move": (deals.Move, "colour target defender"),
    "forfeit": (deals.Forfeit, "colour target defender"),
    "keep-card": (aftermath.KeepCard, "colour target defender"),
    "reinforce": (aftermath.Reinforce, ""),
    "challenge-again": (turn.ChallengeAgain, ""),
}
"""Each decision, and the keys that must be given with it."""
ANYONE, ALLIES = ("reward", "return", "reinforce"), ("answer", "commit")
UNAIMED = ("regroup", "aim", "challenge-again")
FROM_WARP = "warp"
_PARTS_AS_THEY_ARE = (
    "invited_to_attack", "invited_to_defend", "rewards", "returning", "penalty", "may_keep_card",
    "reinforcements",
)  # fmt: skip
_AS_THEY_ARE = (
    "challenges_this_turn", "freed", "long_range", "offers", "must_bargain", "success",
)  # fmt: skip


class Part(Piece):
    """One player's part in the challenge."""

    player: int
    side: Literal["neither", "offence", "defence"] = "neither"
    sent: Annotated[tuple[str, ...], pydantic.Field(max_length=MAX_CONE)] = ()
    """Where each token in the cone or the ring came from: a place, or "warp"."""
    invited_to_attack: bool = False
    invited_to_defend: bool = False
    face_down: str | None = None
    face_up: str | None = None
    granted: str | None = None
    rewards: Annotated[int, pydantic.Field(ge=0, le=1000)] = 0
    returning: Count = 0
    penalty: Count = 0
    may_keep_card: bool = False
    reinforcements: Count = 0

    @classmethod
    def of(cls, state: State, rules: Rules, player: int) -> Self:
        race, chosen = state.races[player], state.face_down[player]
        found = {
            "side": Side(race.side).name.lower(),
            "sent": tuple(FROM_WARP if place == WARP else code(place) for place in race.cone),
            "face_down": None if chosen == NONE else rules.cards[chosen].name,
            "face_up": None if race.face_up == NONE else rules.cards[race.face_up].name,
            "granted": None if race.granted == NONE else code(race.granted),
            **{name: getattr(race, name) for name in _PARTS_AS_THEY_ARE},
        }
        return cls(player=player + 1, **_unlike_defaults(cls, found))

    def stage(self, state: State, rules: Rules) -> None:
        player = seat(rules, self.player)
        race = state.races[player]
        race.side = Side[self.side.upper()]
        race.granted = NONE if self.granted is None else place_at(rules, self.granted)
        for name in _PARTS_AS_THEY_ARE:
            setattr(race, name, getattr(self, name))
        for at in self.sent:
            race.cone.add(WARP if at == FROM_WARP else place_at(rules, at))
            self._lift(race, race.cone.top, 1)
        self._lift(race, next(each(race.bases), WARP), self.returning)
        if self.reinforcements > race.reserve:
            raise WorkbenchError(f"Player {self.player} has only {race.reserve} in reserve.")
        race.face_up = self._card_from_hand(state, rules, self.face_up)
        state.face_down[player] = self._card_from_hand(state, rules, self.face_down)
        if self.may_keep_card and self.face_up is None:
            raise WorkbenchError(f"Player {self.player} has no face_up card to keep.")

    def _lift(self, race: Race, place: int, count: int) -> None:
        if count > (race.warp if place == WARP else race.tokens[place]):
            where = "the warp" if place == WARP else code(place)
            raise WorkbenchError(
                f"Player {self.player} has too few tokens listed in {where} for those under way."
            )
        if place == WARP:
            race.warp -= count
        else:
            race.take(place, count)

    def _card_from_hand(self, state: State, rules: Rules, name: str | None) -> int:
        """The last of its copies, which is where a position lists it."""
        if name is None:
            return NONE
        hand = state.hands[self.player - 1]
        card = row_named(name, [row.name for row in rules.cards], "card")
        if card not in hand:
            raise WorkbenchError(f"{name} is under way, so list it in player {self.player}'s hand.")
        return hand.take(max(at for at, held in enumerate(hand) if held == card))


class UnderWay(Piece):
    """Its cards and tokens are listed in the hands and bases too, so a position stands alone."""

    step: str = "regroup"
    decides: int | None = None
    """By default, the player whose turn it is."""
    challenges_this_turn: Count = 0
    freed: Count = 0
    colour: int | None = None
    target: str | None = None
    defender: int | None = None
    long_range: bool = False
    room: Annotated[int, pydantic.Field(ge=0, le=MAX_CONE)] = 0
    offers: Count = 0
    must_bargain: bool = False
    moved: Count = 0
    success: bool = False
    parts: tuple[Part, ...] = ()

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self | None:
        """None at the start of a turn."""
        parts = (Part.of(state, rules, player) for player in range(state.players))
        found = {
            "step": next(name for name, (step, _) in STEPS.items() if step is state.step),
            "decides": None if state.player == state.active else state.player + 1,
            "colour": None if state.colour == NONE else state.colour + 1,
            "target": None if state.target == NONE else code(state.target),
            "defender": None if state.defender == NONE else state.defender + 1,
            "room": state.room * issubclass(state.step, alliances.Send),
            "moved": state.moved * (state.step is deals.Move),
            "parts": tuple(part for part in parts if part != Part(player=part.player)),
            **{name: getattr(state, name) for name in _AS_THEY_ARE},
        }
        given = _unlike_defaults(cls, found)
        return cls(**given) if given and not state.over else None

    def stage(self, state: State, rules: Rules) -> None:
        if self.step not in STEPS:
            raise WorkbenchError(f'No step is named "{self.step}". {suggestion(self.step, STEPS)}')
        step, needs = STEPS[self.step]
        if lacking := [key for key in needs.split() if getattr(self, key) is None]:
            raise WorkbenchError(f'The step "{self.step}" also needs {" and ".join(lacking)}.')
        for name in (*_AS_THEY_ARE, "room", "moved"):
            setattr(state, name, getattr(self, name))
        state.colour = NONE if self.colour is None else seat(rules, self.colour)
        state.target = NONE if self.target is None else place_at(rules, self.target)
        state.defender = NONE if self.defender is None else seat(rules, self.defender)
        if len({part.player for part in self.parts}) < len(self.parts):
            raise WorkbenchError("A player has two parts in the challenge under way.")
        for part in self.parts:
            part.stage(state, rules)
        state.ask(state.active if self.decides is None else seat(rules, self.decides), step)
        if problem := self._contradiction(state, rules):
            raise WorkbenchError(f"The challenge under way cannot go on: {problem}.")

    def _contradiction(self, state: State, rules: Rules) -> str:
        main, race, step = (state.active, state.defender), state.races[state.player], state.step()
        may_decide = {
            *(main if "defender" in STEPS[self.step][1] else main[:1]),
            *(range(state.players) if self.step in ANYONE else ()),
        }
        if self.step in ALLIES:
            may_decide = set(range(state.players)) - may_decide
        owed = {
            "return": race.returning, "forfeit": race.penalty, "reinforce": race.reinforcements,
            "keep-card": race.may_keep_card, "move": race.granted != NONE,
        }  # fmt: skip
        if state.player not in may_decide or not owed.get(self.step, True):
            return f'player {state.player + 1} has no "{self.step}" to decide'
        if problem := _wrong_sides(state) or _wrong_cards(state, self.step):
            return problem
        if self.step in UNAIMED and state.target != NONE:
            return f'the step "{self.step}" comes before there is a target'
        if all(step.refusal(state, rules, choice) for choice in step.options(state, rules)):
            return f"player {state.player + 1} would have no legal choice"
        return ""


def _wrong_sides(state: State) -> str:
    offence, target, defender = state.races[state.active], state.target, state.defender
    if target != NONE and (system_of(target) != state.colour or offence.side != Side.OFFENCE):
        return "a target lies in the system of its colour, and needs the offence on its side"
    if defender == NONE and state.must_bargain:
        return "a bargain needs a defender"
    if defender != NONE and (target == NONE or state.races[defender].side != Side.DEFENCE):
        return "a defender needs a target, and the side of the defence"
    if defender != NONE and state.races[defender].cone:
        return "the defender sends no tokens"
    if target != NONE and is_moon(target) and state.first_rival_at(target) not in (NONE, defender):
        return "a moon is defended by whoever occupies it"
    return ""


def _wrong_cards(state: State, step: str) -> str:
    """Only the offence's card ever waits face down: for long range, or for the defence's."""
    second_card = step == "play-card" and state.player == state.defender
    waits = state.face_down[state.active] != NONE
    if not waits and (second_card or (state.long_range and state.races[state.active].cone)):
        return "the offence needs a card face_down"
    due = second_card or (state.long_range and step not in ("play-card", "set-aside"))
    if sum(card != NONE for card in state.face_down) > (waits and due):
        return "a card lies face_down too soon"
    return ""


def _unlike_defaults(kind: type[Piece], values: dict[str, Any]) -> dict[str, Any]:
    """So that a file shows only what is going on."""
    return {key: value for key, value in values.items() if value != kind.model_fields[key].default}
