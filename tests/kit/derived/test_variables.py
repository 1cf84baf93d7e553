"""A typed position gives the rules' own variables in the plainest way, or leaves them out."""

import pytest

import workbench as wb
from tests.docs.pages import staged
from tests.kit.tables import names, rules_for


async def sale(state, rules):
    state.deck.fill()
    state.deck.shuffle()
    for me in state.each_turn():
        lot = state.deck.draw(state.market)
        buyer = me.left
        for _ in range(2):
            if await buyer.agrees(f"Buy {lot}?"):
                lot.move_to(buyer.front)
                break
            buyer = buyer.left


async def seasons(state, rules):
    for year in range(1901, 1905):
        state.begin_round()
        await state.seats[0].agrees(f"Harvest in {year}?")
    state.all_win()


async def eras(state, rules):
    for _ in range(2):
        for _ in range(3):
            state.begin_round()
            await state.seats[0].agrees("Go on?")
    state.all_win()


def test_the_only_card_where_the_first_lot_lay_is_the_lot():
    match = staged(rules_for(sale), "Yes", market=["Elk"])
    assert names(match.state.seats[1].front) == ["Elk"]


def test_a_number_is_a_player_and_a_name_a_card_where_the_variable_holds_one():
    given = {"lot": "dog", "buyer": 1}
    match = staged(rules_for(sale), "Yes", turn=2, market=["Elk", "Dog"], variables=given)
    assert names(match.state.seats[0].front) == ["Dog"]


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"market": ["Elk", "Dog"]}, 'need a value for "lot".*card = "Its name"'),
        ({"turn": 2}, 'need a value for "buyer".*player = 2'),
        (
            {"market": ["Dog"], "discards": ["Dog"], "variables": {"lot": "Dog"}},
            "Dog lies in discards and market",
        ),
    ],
)
def test_what_could_be_read_in_two_ways_is_asked_for(position, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        staged(rules_for(sale), **position)


def test_a_loop_that_begins_rounds_goes_on_from_the_positions_round():
    match = staged(rules_for(seasons), rounds=4)
    assert match.prompt == "Harvest in 1904?"
    match.play("Yes")
    assert match.over
    assert staged(rules_for(eras), "Yes", "Yes", rounds=5, variables={"(pass of _)": 1}).over
