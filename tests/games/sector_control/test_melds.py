"""Making melds, and what Exploration, Economics, Military, Culture and Research do."""

import pytest

from tests.games.sector_control.table import (
    END,
    PAIRS,
    at,
    hand,
    meld,
    melded,
    now,
    play,
    refused,
    staged,
)

HOME = {(1, 1): (3,)}
CULTURE = ["Assimilation", "Ambassadors", "Hegemony", "Artistic Achievements"]
"""Two pairs worth 13 each."""


def meld_for_vp(match, *cards):
    meld(match, "Culture", *cards)
    match.play("Take the VP")


def test_a_card_of_another_attribute_is_refused():
    match = staged(HOME, hands=[[*PAIRS["Exploration"], "Empire"]])
    match.play("Exploration meld with Star Gates")
    refused(match, "Add Empire", "counts in Military, and not in Exploration")


def test_a_dual_card_begins_either_meld_and_serves_only_one():
    cards = ["Astroguard", "Empire", "Assimilation"]
    match = staged(HOME, hands=[cards], levels=[{"military": 8, "culture": 8}])
    assert {"Military meld with Astroguard", "Culture meld with Astroguard"} <= set(match.choices)
    meld_for_vp(match, "Astroguard", "Assimilation")
    assert match.choices == [END]


def test_copies_of_a_card_are_one_choice_and_meld_together():
    match = staged(HOME, rules={"cards.Assimilation.count": 2}, hands=[["Assimilation"] * 2])
    assert match.choices == ["Culture meld with Assimilation", END]
    meld_for_vp(match, "Assimilation", "Assimilation")
    assert match.scores[0] == 5


@pytest.mark.parametrize(("use", "second"), [("every", True), ("once", False)])
def test_whether_a_small_bonus_helps_a_second_meld(use, second):
    match = staged(HOME, rules={"bonus_use": use}, hands=[CULTURE], levels=[{"culture": 7}])
    meld_for_vp(match, *CULTURE[:2])
    assert ("Culture meld with Hegemony" in match.choices) is second


def test_a_meld_that_does_not_need_the_bonus_leaves_it():
    cards = [*CULTURE, "Federation"]
    match = staged(HOME, rules={"bonus_use": "once"}, hands=[cards], levels=[{"culture": 7}])
    meld_for_vp(match, "Assimilation", "Ambassadors", "Federation")
    assert "Culture meld with Hegemony" in match.choices


@pytest.mark.parametrize(("surplus", "second"), [("one", False), ("every", True)])
def test_whether_a_surplus_helps_a_second_card_meld(surplus, second):
    match = staged(HOME, rules={"surplus": surplus}, hands=[CULTURE], levels=[{"culture": 27}])
    meld_for_vp(match, *CULTURE[:2])
    assert ("Culture meld with Hegemony" in match.choices) is second


@pytest.mark.parametrize(("level", "legal"), [(19, True), (20, False)])
def test_19_helps_cards_more_than_20(level, legal):
    match = staged(HOME, hands=[CULTURE[:2]], levels=[{"culture": level}])
    assert ("Culture meld with Assimilation" in match.choices) is legal


@pytest.mark.parametrize(
    ("level", "cap", "melds"), [(19, "none", 0), (39, "none", 1), (40, "none", 2), (40, "1", 1)]
)
def test_automatic_melds_come_one_for_each_full_20(level, cap, melds):
    match = staged(HOME, rules={"auto_cap": cap}, levels=[{"culture": level}])
    while "Automatic Culture meld" in match.choices:
        play(match, "Automatic Culture meld", "Take the VP")
    assert match.scores[0] == 5 * melds


def test_automatic_melds_are_counted_as_the_phase_opens_and_never_banked():
    match = staged(
        HOME, rules={"trading": False, "cards_drawn": 0}, levels=[{"research": 20, "culture": 19}]
    )
    match.play("Automatic Research meld", {"dice": [2]})
    assert match.choices == [END]
    play(match, END, END, END, END, "Automatic Culture meld", "Take the VP")
    assert match.choices == ["Automatic Research meld", END]


def test_a_turn_stops_at_the_limit_of_card_melds():
    match = staged(HOME, rules={"meld_limit": 1}, hands=[CULTURE], levels=[{"culture": 7}])
    meld_for_vp(match, *CULTURE[:2])
    refused(match, "Culture meld with Hegemony", "stops at 1 card meld")


def test_exploring_needs_a_new_neighbouring_sector_that_is_no_hazard():
    match = melded("Exploration", {(1, 3): (1,), (1, 2): (1,), (1, 4): (0, 2)})
    assert set(match.choices) == {"Explore (1, 1)", "Explore (2, 2)", "Explore (1, 4)"}
    refused(match, "Explore (2, 3)", "Hazard")
    refused(match, "Explore (1, 2)", "occupy it already")
    refused(match, "Explore (2, 4)", "shares no side")
    match.play("Explore (1, 4)")
    assert (at(match, 1, 4), match.player) == ((1, 2), 1)


def test_building_needs_a_colony_there():
    match = melded("Economics", {(1, 1): (1, 5)})
    refused(match, "Build at (1, 2)", "no colony there")
    match.play("Build at (1, 1)")
    assert at(match, 1, 1) == (2, 5)


def test_an_attack_reaches_own_and_neighbouring_sectors():
    match = melded("Military", {(1, 1): (2, 1), (1, 2): (0, 1), (2, 2): (0, 1)})
    refused(match, "Attack (2, 2)", "neither that sector nor one next to it")
    refused(match, "Attack (2, 1)", "No rival")
    assert "Attack (1, 2)" in match.choices
    play(match, "Attack (1, 1)", "No defence")
    assert at(match, 1, 1) == (2, 0)


def test_each_rival_defends_their_own_colonies_clockwise():
    hands = [[], [], ["Battle Star", "Drop Troops"]]
    match = melded("Military", {(1, 1): (1, 2, 0, 3)}, hands, players=4)
    match.play("Attack (1, 1)")
    assert match.player == 2
    match.play("No defence")
    assert match.player == 4
    play(match, "Defend with Battle Star", "Defend with Drop Troops", "Make the defence")
    assert (at(match, 1, 1), match.player) == ((1, 0, 0, 3), 1)


@pytest.mark.parametrize(("fewest", "legal"), [(2, False), (1, True)])
def test_whether_one_card_defends(fewest, legal):
    match = melded(
        "Military", {(1, 1): (1, 1)}, [["Fleet Action"]], rules={"defence_cards": fewest}
    )
    match.play("Attack (1, 1)")
    assert ("Defend with Fleet Action" in match.choices) is legal


@pytest.mark.parametrize("allowed", [False, True])
def test_whether_transport_enters_a_hazard(allowed):
    match = melded("Military", {(1, 3): (2,)}, rules={"hazard_transport": allowed})
    match.play("Transport from (1, 3)")
    assert ("Transport to (2, 3)" in match.choices) is allowed


def test_a_colony_in_a_hazard_cannot_be_built_on():
    match = staged({(2, 3): (1,)}, rules={"hazard_transport": True}, levels=[{"economics": 20}])
    refused(match, "Automatic Economics meld", "no sector to build in")


def test_a_takeover_needs_a_shared_sector_and_culture_cards_stop_it():
    colonies = {(1, 1): (1, 1), (1, 2): (0, 1)}
    match = melded("Culture", colonies, [["Ambassadors", "Xeno Politics", "Empire"]])
    refused(match, "Take a colony at (1, 2) from Player 2", "only in a sector that you occupy")
    match.play("Take a colony at (1, 1) from Player 2")
    refused(match, "Defend with Empire", "not in Culture")
    match.play("Defend with Xeno Politics")
    refused(match, "Make the defence", "stands at 5")
    play(match, "Defend with Ambassadors", "Make the defence")
    assert (at(match, 1, 1), hand(match, 2)) == ((1, 1), {"Empire"})


@pytest.mark.parametrize(
    ("roll", "attribute"),
    list(
        enumerate(["exploration", "economics", "culture", "military", "espionage", "research"], 1)
    ),
)
def test_research_rolls_on_the_advance_table(roll, attribute):
    levels = now(melded("Research", HOME, dice=[roll])).levels[0].model_dump()
    levels["research"] -= 1
    assert {name: level for name, level in levels.items() if level} == {attribute: 1}


def test_without_colonies_only_culture_espionage_and_research_melds_remain():
    match = staged({(1, 1): (0, 3)}, levels=[{name.lower(): 20 for name in PAIRS}])
    kinds = ["Culture", "Espionage", "Research"]
    assert match.choices == [*(f"Automatic {kind} meld" for kind in kinds), END]


def test_a_tweak_that_spoils_a_half_made_meld_takes_it_back():
    match = staged(HOME, hands=[PAIRS["Exploration"]])
    play(match, "Exploration meld with Star Gates", "Add Terraforming")
    match.tweak({"meld_threshold": 30})
    assert (match.choices, hand(match)) == ([END], set(PAIRS["Exploration"]))


def test_a_tweak_of_a_card_in_hand_changes_what_it_can_meld():
    match = staged({(1, 1): (3,)}, hands=[["Assimilation", "Hegemony"]])
    refused(match, "Culture meld with Hegemony", "would reach only 19")
    match.tweak({"cards.Hegemony.value": 12})
    play(match, "Culture meld with Hegemony", "Add Assimilation", "Make the meld")
    assert "Take the VP" in match.choices
