"""The rulebook of Guild Town, rule by rule."""

import pytest

import workbench as wb
from tests.games.guild_town.staging import RULES, counts, played, staged

PENNIES = ["Penny"] * 5
RICH = ["Crown"] * 5


def purse(match):
    return match.state.actions, match.state.buys, match.state.coins


def passed(match, turns):
    return played(match, *["No action", "Buy nothing"] * turns)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_player_draws_five_from_ten_cards_that_are_not_from_the_supply(players):
    state = wb.Match(RULES.tweak({"players": players})).state
    for me in state.seats:
        assert (len(me.hand), counts(me.all_cards)) == (5, {"Penny": 7, "Cottage": 3})
    assert counts(state.supply) == {name: row["count"] for name, row in RULES["cards"].items()}


def test_only_an_action_card_can_be_played_as_an_action():
    match = staged(hand=[["Scribe", "Crown", "Manor", "Blight"]])
    assert set(match.choices) == {"Scribe", "No action"}


@pytest.mark.parametrize(
    ("card", "drawn", "left"),
    [
        ("Watchman", 2, (0, 1, 0)), ("Scribe", 3, (0, 1, 0)), ("Carter", 0, (0, 2, 2)),
        ("Tavern", 1, (2, 1, 0)), ("Fair", 1, (1, 2, 1)),
    ],
)  # fmt: skip
def test_an_action_costs_one_action_and_gives_what_its_columns_say(card, drawn, left):
    match = played(staged(hand=[[card]], deck=[["Cottage"] * 3]), card)
    me = match.state.seats[0]
    assert (len(me.hand), purse(match), counts(me.in_play)) == (drawn, left, {card: 1})


def test_without_an_action_left_the_second_card_stays_in_hand():
    match = played(staged(hand=[["Carter", "Scribe"]]), "Carter")
    assert match.prompt == "Buy a card. You have 2 coins."


def test_a_new_row_of_the_sheet_plays_without_any_code():
    mill = {"type": "action", "cost": 5, "draws": 2, "actions": 3, "buys": 4, "coins": 5}
    match = played(staged({"cards.Mill": mill}, hand=[["Mill"]]), "Mill")
    assert (len(match.state.seats[0].hand), purse(match)) == (2, (3, 5, 5))


def test_all_money_is_played_and_land_is_not():
    match = played(staged(hand=[["Penny", "Shilling", "Crown", "Crown", "Farm"]]), "No action")
    assert counts(match.state.seats[0].hand) == {"Farm": 1}
    assert "Player 1 has 9 coins from" in match.log[-1]


def test_money_gives_its_other_columns_too_and_money_that_it_draws_is_played():
    values = {"cards.Crown.buys": 1, "cards.Crown.draws": 1}
    match = played(staged(values, hand=[["Crown"]], deck=[["Shilling"]]), "No action")
    assert purse(match)[1:] == (2, 5)


def test_a_card_that_costs_more_than_the_coins_left_is_refused():
    match = played(staged(hand=[["Carter", "Penny", "Penny", "Penny"]]), "Carter", "Buy Shilling")
    cheap = {"Penny", "Cottage", "Blight", "Watchman", "nothing"}
    assert set(match.choices) == {f"Buy {name}" for name in cheap}
    with pytest.raises(wb.WorkbenchError, match="It costs 3"):
        match.play("Buy Tavern")


def test_clearing_up_discards_everything_and_carries_nothing_over():
    hand = ["Carter", "Crown", "Farm"]
    match = played(staged(hand=[hand]), "Carter", "Buy Scribe", "Buy nothing")
    me = match.state.seats[0]
    assert counts(me.discards) == dict.fromkeys([*hand, "Scribe"], 1)
    assert (len(me.hand), len(me.in_play), match.state.supply.count("Scribe")) == (5, 0, 7)
    assert (match.player, purse(match)) == (2, (1, 1, 0))


def test_an_empty_deck_is_made_anew_from_the_discards_and_not_the_cards_in_play():
    discards = ["Penny"] * 6 + ["Cottage"] * 3
    match = staged({"cards.Scribe.actions": 1}, hand=[["Scribe"]], discards=[discards])
    me = played(match, "Scribe").state.seats[0]
    assert (len(me.hand), len(me.deck), len(me.discards)) == (3, 7, 0)
    assert counts(me.in_play) == {"Scribe": 1}


def test_with_no_deck_and_no_discards_nothing_more_is_drawn():
    match = staged(hand=[["Tavern", *["Penny"] * 7, *["Cottage"] * 3]])
    assert len(played(match, "Tavern").state.seats[0].hand) == 10


def test_a_levy_has_each_rival_in_turn_choose_discards_down_to_its_power():
    hands = [["Penny", "Cottage", "Farm", "Crown"], ["Bailiff"], ["Cottage", *["Penny"] * 4]]
    match = played(staged({"players": 3}, turn=2, hand=hands), "Bailiff")
    assert match.player == 3
    played(match, "No guard", "Cottage", "Penny")
    assert match.player == 1
    first, _, third = played(match, "No guard", "Farm").state.seats
    assert (counts(first.discards), counts(third.hand)) == ({"Farm": 1}, {"Penny": 3})
    assert (match.player, match.state.coins) == (2, 2)


def test_a_levy_takes_nothing_from_a_small_hand():
    match = played(staged(hand=[["Bailiff"], ["Penny", "Penny"]]), "Bailiff", "No guard")
    assert (match.player, len(match.state.seats[1].hand)) == (1, 2)


def test_a_hex_gives_blight_clockwise_while_it_lasts():
    values = {"players": 4, "cards.Blight.count": 3, "cards.Hexer.power": 2}
    match = played(staged(values, hand=[["Hexer"]]), "Hexer", *["No guard"] * 3)
    assert [me.discards.count("Blight") for me in match.state.seats] == [0, 2, 1, 0]
    assert match.scores == [3, 1, 2, 3]


def test_a_guard_saves_its_holder_alone_and_stays_in_hand():
    match = staged({"players": 3}, hand=[["Hexer"], ["Watchman", "Penny"]])
    played(match, "Hexer", "Watchman", "No guard")
    assert match.scores == [3, 3, 2]
    assert "Watchman" in match.state.seats[1].hand


def test_a_guard_that_is_not_shown_or_not_in_hand_does_nothing():
    assert played(staged(hand=[["Hexer"], ["Watchman"]]), "Hexer", "No guard").scores == [3, 2]
    match = played(staged(hand=[["Hexer"]], discards=[[], ["Watchman"]]), "Hexer")
    assert match.choices == ["No guard"]


@pytest.mark.parametrize("power", [0, 2, 3])
def test_an_encore_carries_a_card_out_as_often_as_its_power(power):
    match = staged({"cards.Foreman.power": power}, hand=[["Foreman", "Carter"]])
    assert purse(played(match, "Foreman", "Carter")) == (0, 1 + power, 2 * power)


def test_an_encore_may_be_left_unused():
    assert purse(played(staged(hand=[["Foreman", "Carter"]]), "Foreman", "No action")) == (0, 1, 0)


def test_an_encore_of_an_encore_plays_two_cards_twice_each():
    match = staged(hand=[["Foreman", "Foreman", "Carter", "Bailiff"], ["Penny"]])
    played(match, "Foreman", "Foreman", "Carter", "Bailiff", "No guard", "No guard")
    assert purse(match) == (0, 3, 8)


def test_an_attack_that_is_repeated_must_be_guarded_each_time():
    match = staged(hand=[["Foreman", "Hexer"], ["Watchman"]])
    assert played(match, "Foreman", "Hexer", "Watchman", "No guard").scores == [3, 2]


def test_vp_count_wherever_the_cards_lie():
    match = staged(hand=[["Manor"]], deck=[["Farm"]], discards=[["Blight", "Blight"]])
    assert match.scores == [6 + 3 - 2 + 3, 3]


def test_the_round_of_the_last_manor_is_played_out():
    match = staged({"cards.Manor.count": 1, "players": 3}, hand=[RICH])
    assert not passed(played(match, "No action", "Buy Manor"), 1).over
    assert (passed(match, 1).over, match.winners) == (True, [1])


@pytest.mark.parametrize(("farm", "ends"), [(3, False), (6, True), (7, True)])
def test_any_pile_with_the_highest_vp_ends_the_game(farm, ends):
    match = staged({"cards.Farm.count": 1, "cards.Farm.vp": farm}, hand=[PENNIES])
    assert passed(played(match, "No action", "Buy Farm"), 1).over == ends


def test_a_card_that_is_left_out_of_the_supply_is_no_empty_pile():
    values = {"cards.Manor.count": 0, "cards.Farm.count": 1, "empty_piles": 1}
    assert not passed(staged(values), 2).over
    match = staged(values | {"empty_piles": 3}, hand=[PENNIES])
    assert passed(played(match, "No action", "Buy Farm"), 1).over


@pytest.mark.parametrize(("third", "ends"), [("Scribe", True), ("Shilling", False)])
def test_the_third_empty_pile_ends_the_game(third, ends):
    match = staged({"cards.Scribe.count": 1}, hand=[RICH], discards=[[], ["Fair", "Hexer"] * 8])
    assert passed(played(match, "No action", f"Buy {third}"), 1).over == ends


def test_the_last_round_ends_the_game_and_a_tie_is_shared():
    match = passed(staged({"most_rounds": 5}), 9)
    assert not match.over
    assert (passed(match, 1).over, match.winners) == (True, [1, 2])


def test_play_goes_on_clockwise_from_a_typed_turn():
    match = staged({"players": 3}, turn=2)
    assert [passed(match, 1).player for _ in range(3)] == [3, 1, 2]


def test_more_cards_than_a_game_can_hold_are_refused():
    with pytest.raises(wb.WorkbenchError, match="1024 at most"):
        RULES.tweak(
            {f"cards.{name}.{key}": most for name in RULES["cards"]
             for key, most in (("count", 60), ("start", 10))}
        )  # fmt: skip


def test_a_hand_with_no_action_card_is_told_so_and_why_its_cards_are_refused():
    assert staged(hand=[["Scribe", "Penny"]]).prompt == "Play an action card."
    match = staged(hand=[["Penny", "Cottage"]])
    assert match.prompt == "You hold no action card. Go on to buy."
    for card, reason in {"Penny": "money is played for you", "Cottage": "at the end"}.items():
        with pytest.raises(wb.WorkbenchError, match=reason):
            match.play(card)
