"""Cards that must add up to something: a meld, or the defence that its target may play at once."""

from collections.abc import Iterable
from typing import NamedTuple

from workbench.kit import *

from .names import DEFEND, Attribute, Result, Rule, colonies
from .sectors import bonus
from .state import Civilization, Sector


def values(cards: Iterable[PlayingCard], attribute: Attribute) -> list[int]:
    return [card.value for card in cards if attribute in card.attributes]


def wrong_type(rule: Rule, card: PlayingCard, attribute: Attribute) -> Refusal:
    if attribute in card.attributes:
        return ALLOWED
    return refuse(
        rule, f"{card} counts in {listed(card.attributes, 'or')}, and not in {attribute}."
    )


class Goal(NamedTuple):
    rule: Rule
    attribute: Attribute
    points: int
    fewest_cards: int
    bonus: int = 0
    cards_alone: bool = False

    def missed_by(self, cards: Iterable[PlayingCard], verb: str = "would reach only") -> Refusal:
        counted, rule = values(cards, self.attribute), self.rule
        if (total := self.bonus + sum(counted)) < self.points:
            needs = f"{self.points}{' from cards alone' if self.cards_alone else ''}"
            return refuse(rule, f"{self.attribute} {verb} {total}, and it needs {needs}.")
        if len(counted) < self.fewest_cards:
            return refuse(rule, f"It takes at least {self.fewest_cards} cards, whatever the bonus.")
        return ALLOWED

    def cannot_add(self, me: Civilization, card: PlayingCard) -> Refusal:
        return wrong_type(self.rule, card, self.attribute) or self.missed_by(me.laid + me.hand)

    def progress(self, me: Civilization) -> str:
        """As in "5 bonus + 10 + 8 = 23 of 20"."""
        counted = values(me.laid, self.attribute)
        terms = [f"{self.bonus} bonus"] * (self.bonus > 0) + [str(value) for value in counted]
        working = f"{' + '.join(terms)} = " if len(terms) > 1 else ""
        return f"{working}{self.bonus + sum(counted)} of {self.points}"


def defence_goal(me: Civilization, attribute: Attribute) -> Goal:
    """Ruling: the text limits the other two defences to cards, so a bonus helps against spies."""
    rules = me.rules
    if attribute == Attribute.ESPIONAGE:
        added = bonus(me, attribute)
        return Goal(Rule.DEFENCE, attribute, rules.espionage_defence, rules.defence_cards, added)
    points = rules.military_defence if attribute == Attribute.MILITARY else rules.culture_defence
    return Goal(Rule.DEFENCE, attribute, points, rules.defence_cards, cards_alone=True)


async def defends(
    me: Civilization, attribute: Attribute, sector: Sector | None = None, roll: Result | None = None
) -> bool:
    """The target is asked even when they cannot defend, so that their hand stays secret."""
    while card := await me.may_choose(
        [None, *sorted(me.hand)],
        f"{me.state.current} {danger(me, attribute, sector, roll)}. "
        f"Your {attribute} defence has {defence_goal(me, attribute).progress(me)}.",
        unless=defence_goal(me, attribute).cannot_add, name="defence", label="Defend with {}",
        must=defence_goal(me, attribute).missed_by(me.laid, "stands at") if me.laid else ALLOWED,
        decline="Make the defence" if me.laid else "No defence",
        about=(attribute, sector, roll), action="" if me.laid else DEFEND, same_move=bool(me.laid),
    ):  # fmt: skip
        card.play(me.laid)
    if not me.laid:
        return False
    goal = defence_goal(me, attribute)
    stopped = f"{me.state.current}'s {attribute} meld"
    say(Rule.DEFENCE, f"{me} stops {stopped} with {listed(me.laid)}: {goal.progress(me)}.")
    me.laid.move_all_to(me.state.discards, quietly=True)
    return True


def danger(me: Civilization, kind: Attribute, sector: Sector | None, roll: Result | None) -> str:
    if sector is None:
        return f"spies on you: {roll}" if roll else "spies on you"
    if kind == Attribute.CULTURE:
        return f"would take a colony of yours at {sector}"
    return f"attacks your {colonies(sector.colonies[me])} at {sector}"
