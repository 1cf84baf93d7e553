"""A game may keep its own name for the sheet, its own log, and its own cards to click."""

import workbench as wb
from tests.kit.tables import BEASTS, Beast, State, names
from workbench.kit import *


class Zoo(Parameters):
    beasts: tuple[Beast, ...] = param("Beasts", default=BEASTS)

    @property
    def cards(self):
        return self.beasts


async def visit(state, rules):
    state.deck.fill()
    for me in state.each_turn():
        await me.choose(["Draw"], click=lambda word: "pile")
        state.deck.top.play(state.discards, quietly=True)


def test_a_card_of_a_sheet_with_another_key_is_clicked_by_a_word_and_played_quietly():
    match = wb.Match(wb.rules(Game("zoo", Zoo, State, visit, cards="beasts")))
    assert [choice.card for choice in match.choices] == ["pile"]
    match.play("Draw")
    assert (names(match.state.discards), list(match.now.events)) == (["Elk"], [])
