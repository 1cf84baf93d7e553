"""Beside the map: the phase, each player's figures, and the cards that the viewers have seen."""

from dataclasses import replace

from workbench.draw import Card, Fact, Look, Tray
from workbench.kit import PlayingCard, Zone, plural, zone_tray

from ..position.under_way import attribute_in_use
from ..rules.melds import meld_goal
from ..rules.names import LETTERS, Attribute
from ..rules.sectors import bonus, extra_draw
from ..rules.state import State
from ..rules.sums import defence_goal
from ..rules.turn import hand_limit
from .art import COLORS, card_text


def status(state: State) -> str:
    if state.over:
        return f"The game ended in round {state.rounds}."
    cards = f"Deck {len(state.deck)}, discards {len(state.discards)}."
    return f"Round {state.rounds}. {state.phase} Phase of {state.current}. {cards}"


def facts(state: State) -> list[Fact]:
    seats, attributes = state.seats, list(Attribute)
    found = [Fact("Colonies", [sum(x.colonies[me] for x in state.board) for me in seats])]
    for one, other in zip(attributes[::2], attributes[1::2]):
        both = [f"{bonus(me, one)} · {bonus(me, other)}" for me in seats]
        meaning = f"{one} and {other}: the level plus what sectors give."
        found.append(Fact(f"Bonus {LETTERS[one]} · {LETTERS[other]}", both, meaning))
    both = [f"{x.rules.cards_drawn + extra_draw(x, x.sectors)} · {hand_limit(x)}" for x in seats]
    return [*found, Fact("Draw · keep", both, "Cards drawn each turn, and the hand limit.")]


def trays(state: State, look: Look) -> list[Tray]:
    titles: dict[Zone, str] = {me.offer: f"{me} offers" for me in state.seats if me.offer}
    if (attribute := attribute_in_use(state)) is not None:
        for me in (x for x in state.seats if x.laid):
            goal = meld_goal(me, attribute) if me == state.current else defence_goal(me, attribute)
            open_sum = f": {goal.progress(me)}" * (me != state.current or state.asked == "add")
            titles[me.laid] = (
                f"{attribute} {'meld' if me == state.current else 'defence'}{open_sum}"
            )
    if state.asked == "search" and look.shows(state.active):
        titles[state.deck] = f"The deck: {plural(len(state.deck), 'card')}"
    for me in state.seats:
        titles[me.hand] = f"{me}" + ", neutralized" * me.neutralized + ", eliminated" * me.out
    shown = [zone_tray(zone, look, title, drawn, by_attribute) for zone, title in titles.items()]
    return [
        x if x.player in (None, state.player) or state.asked == "steal" else inert(x) for x in shown
    ]


def inert(tray: Tray) -> Tray:
    return replace(tray, cards=[replace(card, key="") for card in tray.cards])


def drawn(card: PlayingCard) -> Card:
    return Card(card.name, card.detail, card_text(card.sheet_row), COLORS[card.attributes[0]])


def by_attribute(card: PlayingCard) -> tuple[int, int, PlayingCard]:
    return card.attributes[0], -card.value, card
