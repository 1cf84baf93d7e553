"""Positions whose results were worked out from the rule text."""

import pytest

from tests.games.sector_control.table import (
    END,
    at,
    hand,
    incomes,
    meld,
    melded,
    now,
    play,
    refused,
    staged,
)


def test_level_five_with_empire_and_fleet_action_makes_23_and_discards_both():
    match = staged({(1, 1): (3,)}, levels=[{"military": 5}], hands=[["Empire", "Fleet Action"]])
    play(match, "Military meld with Empire", "Add Fleet Action")
    assert "5 bonus + 10 + 8 = 23 of 20" in match.prompt
    play(match, "Make the meld", "Transport from (1, 1)", "Transport to (1, 2)")
    assert now(match).discards == ["Empire", "Fleet Action"]
    assert hand(match) == set()


def test_19_fails_and_a_dual_card_lifts_it_to_21():
    cards = ["Star Gates", "Colony Ship", "Space Scouts"]
    match = staged({(1, 2): (3,)}, levels=[{"exploration": 1}], hands=[cards])
    play(match, "Exploration meld with Star Gates", "Add Colony Ship")
    refused(match, "Make the meld", "stands at 19, and it needs 20")
    match.play("Add Space Scouts")
    assert "= 21 of 20" in match.prompt
    play(match, "Make the meld", "Explore (1, 3)")
    assert at(match, 1, 3) == (1, 0)


def test_one_card_is_no_meld_however_large_the_bonus():
    match = staged({(1, 1): (3,)}, levels=[{"research": 12}], hands=[["High Energy Physics"]])
    refused(match, "Research meld with High Energy Physics", "at least 2 cards")


@pytest.mark.parametrize(
    ("colonies", "vp"),
    [
        ({(1, 3): (3,)}, 6),
        ({(2, 2): (3,)}, 12),
        ({(1, 1): (3, 0), (1, 2): (2, 2), (1, 3): (1, 2)}, 13),
        ({(2, 2): (2, 2)}, 4),
    ],
    ids=["alone", "alone in Strategic", "led, tied and trailing", "tied in Strategic"],
)
def test_the_control_phase_pays_the_active_player_alone(colonies, vp):
    match = staged(colonies)
    assert incomes(match)[0] == vp
    match.play(END)
    assert match.scores == [vp, 0]


def test_logistics_adds_a_draw_a_sector_and_a_place_in_hand_a_colony():
    match = staged({(2, 1): (3,), (3, 4): (1,)}, phase="logistics")
    assert len(hand(match)) == 5
    facts = {fact.title: fact.values[0] for fact in match.scene().facts}
    assert (facts["Cards drawn"], facts["Hand limit"]) == (5, 12)


def attacked(defender):
    match = melded(
        "Military", {(1, 1): (1,), (1, 2): (0, 4)}, [defender], rival_levels={"military": 6}
    )
    match.play("Attack (1, 2)")
    return match


def test_cards_worth_7_do_not_stop_an_attack_whatever_the_level():
    match = attacked(["Space Marines", "Drop Troops"])
    refused(match, "Defend with Drop Troops", "only 7, and it needs 8 from cards alone")
    match.play("No defence")
    assert at(match, 1, 2) == (0, 0)


def test_cards_worth_8_stop_an_attack_and_both_sides_spend_theirs():
    match = attacked(["Space Marines", "Space Cruisers"])
    play(match, "Defend with Space Marines", "Defend with Space Cruisers", "Make the defence")
    assert at(match, 1, 2) == (0, 4)
    assert len(now(match).discards) == 4


def test_a_takeover_turns_2_to_3_into_control():
    match = melded("Culture", {(1, 1): (2, 3)})
    play(match, "Take a colony at (1, 1) from Player 2", "No defence")
    assert at(match, 1, 1) == (3, 2)
    assert incomes(match) == [3 + 2 + 1, 2 + 2]


def test_a_bonus_of_25_gives_an_automatic_meld_and_5_towards_a_second():
    cards = ["Stealth Technology", "Holographic Disguise"]
    match = staged({(1, 5): (5,)}, levels=[{"espionage": 20}], hands=[cards])
    play(match, "Automatic Espionage meld", "Search the deck", "Take Empire")
    assert "Automatic Espionage meld" not in match.choices
    meld(match, "Espionage", *cards)
    assert "Espionage 5 bonus + 7 + 8 = 20" in match.log[-1]


def test_transport_may_abandon_a_sector_but_not_go_diagonally():
    match = melded("Military", {(1, 1): (1,)})
    match.play("Transport from (1, 1)")
    refused(match, "Transport to (2, 2)", "shares no side")
    match.play("Transport to (1, 2)")
    assert (at(match, 1, 1), at(match, 1, 2)) == ((0, 0), (1, 0))


@pytest.mark.parametrize(("vp", "winners"), [(494, [1]), (493, [])])
def test_500_wins_and_499_does_not(vp, winners):
    match = staged({(1, 3): (3,)}, scores=[vp])
    match.play(END)
    assert (match.scores[0], match.winners) == (vp + 6, winners)
