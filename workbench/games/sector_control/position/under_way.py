"""The part of a position that says how far the turn has got: offers, melds and their answers."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from workbench.kit import *

from ..rules.espionage import cannot_spy
from ..rules.names import Attribute, Phase, Result
from ..rules.sectors import bonus
from ..rules.state import State

AttributeName = Literal["exploration", "economics", "culture", "military", "espionage", "research"]
SPYING = {
    "steal": Result.INFILTRATION, "insurrection": Result.INSURRECTION, "sabotage": Result.SABOTAGE,
}  # fmt: skip
USING = {
    "explore": Attribute.EXPLORATION, "build": Attribute.ECONOMICS, "culture": Attribute.CULTURE,
    "military": Attribute.MILITARY, "transport": Attribute.MILITARY,
}  # fmt: skip


def attribute_in_use(state: State) -> Attribute | None:
    """That of the meld under way."""
    if state.phase != Phase.ACTION or state.asked == "meld" or state.over:
        return None
    if state.asked in ("add", "defence"):
        return Attribute(asked_about(state)[0])
    return USING.get(state.asked, Attribute.ESPIONAGE)


class ByAttribute(Piece):
    exploration: Count = 0
    economics: Count = 0
    culture: Count = 0
    military: Count = 0
    espionage: Count = 0
    research: Count = 0

    @classmethod
    def of(cls, numbers: Sequence[int]) -> Self:
        return cls(**{name: number for name, number in zip(cls.model_fields, numbers) if number})

    def put(self, numbers: list[int]) -> None:
        for attribute in Attribute:
            numbers[attribute] = getattr(self, _name(attribute))


class Proposal(Piece):
    """It waits for the partner's answer or, with cards `returned`, for the trader's last word."""

    partner: int
    cards: Annotated[list[str], Field(min_length=1)]
    wanted: AttributeName | None = None
    returned: list[str] = Field(default=[])

    @classmethod
    def of(cls, state: State) -> Self:
        asked, (other, wanted) = state.seats[state.player], asked_about(state)
        trader, partner = (asked, other) if state.asked == "close" else (other, asked)
        back = partner.offer if state.asked == "close" else []
        wanted = None if wanted is None else _name(wanted)
        return cls.read_off(
            state, partner=partner, cards=trader.offer, wanted=wanted, returned=back
        )

    def stage(self, state: State) -> None:
        trader = state.seats[(state.active + state.offers_passed) % state.players]
        if (partner := seated(state, self.partner)) == trader:
            raise WorkbenchError(f"Player {self.partner} cannot make an offer to themselves.")
        _lay_out(self.cards, trader.offer).show_to(partner, quietly=True)
        _lay_out(self.returned, partner.offer).show_to(trader, quietly=True)
        wanted = self.wanted and Attribute[self.wanted.upper()]
        enter(state, "close" if self.returned else "answer", {"partner": partner, "wanted": wanted})


class Aimed(Piece):
    """A meld against a rival. It waits for their defence, unless a spy has `got_through`."""

    attribute: Literal["culture", "military", "espionage"]
    cards: list[str] = Field(default=[])  # An automatic meld has none.
    rival: int
    at: tuple[int, int] | None = None
    roll: Annotated[int, Field(ge=1, le=len(Result))] | None = None
    got_through: bool = False

    @classmethod
    def of(cls, state: State) -> Self:
        if roll := SPYING.get(state.asked):
            aim = {"attribute": "espionage", "rival": asked_about(state)[0], "got_through": True}
        else:
            kind, sector, roll = asked_about(state)
            aim = {"attribute": _name(kind), "rival": state.player + 1, "at": sector}
        return cls.read_off(state, cards=state.current.laid, roll=roll, **aim)

    def stage(self, state: State) -> None:
        me, rival = state.current, seated(state, self.rival)
        kind = Attribute[self.attribute.upper()]
        sector, is_spy = self.at and square_at(state, self.at), kind == Attribute.ESPIONAGE
        if rival == me:
            raise WorkbenchError(f"Player {self.rival} cannot aim a meld at themselves.")
        if not is_spy and not (sector and sector.colonies[rival]):
            raise WorkbenchError(f"The meld must be `at` a colony of player {self.rival}.")
        if is_spy and (refusal := cannot_spy(me, rival)):
            raise WorkbenchError(f"The meld cannot be made. {refusal.text}")
        if self.got_through and not (is_spy and self.roll in SPYING.values()):
            raise WorkbenchError("Only a spy who rolled 1, 4 or 5 has got_through to a choice.")
        _lay_out(self.cards, me.laid)
        state.so_far.automatic_made[kind] += not self.cards
        variables = {"attribute": kind, "rival": rival, "sector": sector, "choice": (sector, rival)}
        place = "spy_on" if self.got_through else f"use_{self.attribute} > defence"
        enter(state, place, variables | {"roll": self.roll and Result(self.roll)})


class UnderWay(Piece):
    """Its cards are listed in their players' hands too, so a position stands without it."""

    offers_passed: Count = 0
    offer: Proposal | None = None
    card_melds: Count = 0
    bonus_spent: list[AttributeName] = Field(default=[])
    opening_bonuses: ByAttribute | None = None
    meld: Aimed | None = None

    @classmethod
    def of(cls, state: State) -> Self:
        if state.phase == Phase.TRADE and not state.over:
            offer = Proposal.of(state) if state.asked in ("answer", "close") else None
            return cls(offers_passed=state.offers_passed, offer=offer)
        if state.phase == Phase.END or state.over:
            return cls()
        so_far, me, aimed = state.so_far, state.current, state.asked in ("defence", *SPYING)
        risen = list(so_far.opening_bonuses) != [bonus(me, each) for each in Attribute]
        return cls(
            # A meld that has yet to take effect is taken back, and does not count.
            card_melds=so_far.card_melds - (bool(me.laid) and not aimed and state.asked != "add"),
            bonus_spent=[_name(each) for each in Attribute if so_far.bonus_spent[each]],
            opening_bonuses=ByAttribute.of(so_far.opening_bonuses) if risen else None,
            meld=Aimed.of(state) if aimed else None,
        )

    def stage(self, state: State, phase: str, automatic_made: ByAttribute) -> None:
        if not (self.offers_passed or self.offer):
            enter(state, "turn" if phase == "logistics" else f"{phase}_phase", moves=1)
        elif phase != "trade":
            raise WorkbenchError('Offers are under way only with phase = "trade".')
        else:
            state.phase, state.offers_passed = Phase.TRADE, self.offers_passed
            if self.offer:
                self.offer.stage(state)
            else:
                enter(state, "trade")
        if self.meld and state.asked != "meld":
            raise WorkbenchError('A meld is under way only with phase = "action".')
        if phase == "action":
            automatic_made.put(state.so_far.automatic_made)
        state.so_far.card_melds = self.card_melds
        for name in self.bonus_spent:
            state.so_far.bonus_spent[Attribute[name.upper()]] = True
        if self.opening_bonuses:
            self.opening_bonuses.put(state.so_far.opening_bonuses)
        if self.meld:
            self.meld.stage(state)


def _name(attribute: Attribute) -> Any:
    return attribute.name.lower()


def _lay_out(cards: Sequence[str], table: Zone) -> Zone:
    hand = f"the hand of player {table.owner.seat + 1}"
    for card in take(list(table.owner.hand), cards, "card under way", source=hand):
        card.move_to(table, quietly=True)
    return table
