"""The part of a position that says how far the turn has got: offers, melds and their answers."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self, get_args

from pydantic import Field

from workbench.kit import NONE, Piece, Pile, Step, WorkbenchError

from . import effects, espionage, melds, trade
from .attributes import Attribute
from .cards import move_from_hand
from .defence import Defend
from .parameters import Rules
from .state import Phase, State
from .written import ByAttribute, Count, card_named, seat, square_at, written

AttributeName = Literal["exploration", "economics", "culture", "military", "espionage", "research"]
DEFENCES: dict[int, type[Step]] = {
    Attribute.MILITARY: effects.DefendSector,
    Attribute.CULTURE: effects.DefendColony,
    Attribute.ESPIONAGE: espionage.DefendSecrets,
}
SPY_STEPS: dict[int | None, type[Step]] = {
    espionage.Result.INFILTRATION: espionage.Infiltrate,
    espionage.Result.INSURRECTION: espionage.Insurrection,
    espionage.Result.SABOTAGE: espionage.Sabotage,
}


class Offer(Piece):
    """It waits for the partner's answer or, with cards `returned`, for the trader's last word."""

    partner: int
    cards: Annotated[list[str], Field(min_length=1)]
    wanted: AttributeName | None = None
    returned: list[str] = Field(default=[])

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        return cls(
            partner=state.partner + 1,
            cards=_names(rules, state.offered),
            wanted=None if state.wanted == NONE else _name(state.wanted),
            returned=_names(rules, state.returned) if state.step is trade.CloseTrade else [],
        )

    def stage(self, state: State, rules: Rules) -> None:
        state.partner = seat(rules, self.partner, "The offer")
        if state.partner == state.trader:
            raise WorkbenchError(f"Player {self.partner} cannot make an offer to themselves.")
        state.wanted = NONE if self.wanted is None else Attribute[self.wanted.upper()]
        _lay_out(state, rules, state.trader, self.cards, state.offered)
        _lay_out(state, rules, state.partner, self.returned, state.returned)
        if self.returned:
            state.ask(state.trader, trade.CloseTrade)
        else:
            state.ask(state.partner, trade.AnswerOffer)


class Threat(Piece):
    """A meld against a rival. It waits for their defence, unless a spy has `got_through`."""

    attribute: Literal["culture", "military", "espionage"]
    cards: list[str] = Field(default=[])
    """An automatic meld has none."""
    rival: int
    at: tuple[int, int] | None = None
    roll: Annotated[int, Field(ge=1, le=len(espionage.Result))] | None = None
    got_through: bool = False

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        return cls.model_validate({
            "attribute": _name(state.attribute),
            "cards": _names(rules, state.meld),
            "rival": state.target + 1,
            "at": None if state.square == NONE else written(rules, state.square),
            "roll": None if state.spy_result == NONE else state.spy_result,
            "got_through": not issubclass(state.step, Defend),
        })  # fmt: skip

    def stage(self, state: State, rules: Rules) -> None:
        state.attribute = Attribute[self.attribute.upper()]
        state.target = seat(rules, self.rival, "The meld")
        if state.target == state.active:
            raise WorkbenchError(f"Player {self.rival} cannot aim a meld at themselves.")
        _lay_out(state, rules, state.active, self.cards, state.meld)
        state.automatic_made[state.attribute] += not self.cards
        if state.attribute == Attribute.ESPIONAGE:
            state.spy_result = self.roll or NONE
            if refusal := espionage.espionage_refusal(state, rules, state.target):
                raise WorkbenchError(f"The meld cannot be made. {refusal.text}")
        else:
            state.square = NONE if self.at is None else square_at(rules, self.at)
            if state.square == NONE or not state.sectors[state.square].occupied_by(state.target):
                raise WorkbenchError(f"The meld must be `at` a colony of player {self.rival}.")
        if not self.got_through:
            state.ask(state.target, DEFENCES[state.attribute])
        elif state.spy_result in SPY_STEPS:
            espionage.carry_out(state, rules)
        else:
            raise WorkbenchError("Only a spy who rolled 1, 4 or 5 has got_through to a choice.")


class UnderWay(Piece):
    """Its cards are listed in their players' hands too, so a position stands without it."""

    offers_passed: Count = 0
    """The chances to make an offer that went by before the present one."""
    offer: Offer | None = None
    card_melds: Count = 0
    bonus_spent: list[AttributeName] = Field(default=[])
    opening_bonuses: ByAttribute | None = None
    """The bonuses as the Action Phase opened, which give the automatic melds."""
    meld: Threat | None = None

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self | None:
        """None at the start of a phase."""
        made = cls()
        if state.phase == Phase.TRADE:
            shown = state.step in (trade.AnswerOffer, trade.CloseTrade)
            offer = Offer.of(state, rules) if shown else None
            made = cls(offers_passed=state.offers_passed - 1, offer=offer)
        elif state.phase == Phase.ACTION:
            aimed = issubclass(state.step, Defend) or state.step in SPY_STEPS.values()
            # A meld that has yet to take effect is taken back, and does not count.
            taken_back = not aimed and len(state.meld) > 0 and state.step is not melds.AddToMeld
            opening = list(state.opening_bonuses)
            risen = opening != [state.bonus(state.active, each) for each in Attribute]
            made = cls(
                card_melds=state.card_melds - taken_back,
                bonus_spent=[_name(each) for each in Attribute if state.bonus_spent[each]],
                opening_bonuses=ByAttribute.of(opening) if risen else None,
                meld=Threat.of(state, rules) if aimed else None,
            )
        return None if state.over or made == cls() else made

    def stage(self, state: State, rules: Rules) -> None:
        """On a state at the start of its phase or, if `trading`, before any phase."""
        if self.trading:
            self._stage_trade(state, rules)
        if self.meld and state.step is not melds.BeginMeld:
            raise WorkbenchError('A meld is under way only with phase = "action".')
        state.card_melds = self.card_melds
        for name in self.bonus_spent:
            state.bonus_spent[Attribute[name.upper()]] = True
        for each, bonus in enumerate(
            self.opening_bonuses.numbers() if self.opening_bonuses else ()
        ):
            state.opening_bonuses[each] = bonus
        if self.meld:
            self.meld.stage(state, rules)

    def _stage_trade(self, state: State, rules: Rules) -> None:
        state.phase, state.offers_passed = Phase.TRADE, self.offers_passed + 1
        state.trader = (state.active + self.offers_passed) % state.players
        if self.offer:
            self.offer.stage(state, rules)
        elif state.hands[state.trader]:
            state.ask(state.trader, trade.ChoosePartner)
        else:
            trade.next_offer(state, rules)

    @property
    def trading(self) -> bool:
        return bool(self.offers_passed or self.offer)


def _name(attribute: int) -> AttributeName:
    name: AttributeName = get_args(AttributeName)[attribute]
    return name


def _names(rules: Rules, cards: Pile) -> list[str]:
    return [rules.cards[card].name for card in cards]


def _lay_out(state: State, rules: Rules, player: int, names: Sequence[str], table: Pile) -> None:
    for name in names:
        if (card := card_named(rules, name)) not in state.hands[player]:
            raise WorkbenchError(f"{name} is under way, so list it in player {player + 1}'s hand.")
        move_from_hand(state, rules, player, card, table)
