"""The Espionage Table, its defence, and searching the deck."""

import pytest

import workbench as wb
from tests.games.sector_control.table import (
    DEFAULT,
    END,
    PAIRS,
    at,
    hand,
    melded,
    now,
    play,
    refused,
)
from tests.release.recordings import RELEASE
from workbench.draw import Look

SHARED = {(1, 1): (1, 2), (6, 6): (0, 2)}
SPY = "Spy on Player 2"


def spied(roll, cards=(), **more):
    match = melded("Espionage", SHARED, [list(cards)], **more)
    match.play(SPY, {"dice": [roll - 1]})
    return match


def seen(match, viewer):
    return {card.title for tray in match.scene(Look("", [viewer - 1])).trays for card in tray.cards}


def test_spying_needs_a_shared_sector():
    match = melded("Espionage", {(1, 1): (1,), (1, 2): (0, 1)})
    refused(match, SPY, "share no sector")
    assert match.choices == ["Search the deck"]


def test_infiltration_shows_the_hand_to_the_spy_alone_and_steals_a_chosen_card():
    match = spied(1, ["Empire", "Federation"], players=3)
    assert "Federation" not in seen(match, 1)
    match.play("No defence")
    assert ("Federation" in seen(match, 1), "Federation" in seen(match, 3)) == (True, False)
    match.play("Steal Empire")
    assert (hand(match), hand(match, 2)) == ({"Empire"}, {"Federation"})
    assert ("Federation" in seen(match, 1), "Federation" in seen(match, 3)) == (True, False)


def test_infiltrating_an_empty_hand_does_nothing():
    match = spied(1)
    match.play("No defence")
    assert (match.choices, hand(match)) == ([END], set())


def test_compromise_discards_the_whole_hand():
    match = spied(2, ["Empire", "Federation"])
    match.play("No defence")
    assert hand(match, 2) == set()
    assert {"Empire", "Federation"} <= set(now(match).discards)


def test_neutralize_skips_one_action_phase_but_not_the_draw_or_the_score():
    match = spied(3, rules={"trading": False}, rival_levels={"culture": 20})
    play(match, "No defence", END)
    assert (match.player, match.scores[1], len(hand(match, 2))) == (1, 2 * (2 + 2 + 1), 3)
    match.play(END)
    assert "Automatic Culture meld" in match.choices


def test_insurrection_takes_a_colony_in_a_shared_sector_with_no_culture_defence():
    match = spied(4, PAIRS["Culture"])
    match.play("No defence")
    refused(match, "Insurrection at (6, 6)", "only in a sector that you occupy")
    match.play("Insurrection at (1, 1)")
    assert (at(match, 1, 1), match.player) == ((2, 1), 1)


def test_sabotage_destroys_one_colony_anywhere():
    match = spied(5)
    match.play("No defence")
    refused(match, "Sabotage (3, 3)", "no colony there")
    match.play("Sabotage (6, 6)")
    assert at(match, 6, 6) == (0, 1)


BYSTANDER = {(1, 1): (1, 2, 0), (6, 6): (0, 2, 1), (4, 4): (1, 0, 0)}


def sabotaging(**rules):
    match = melded("Espionage", BYSTANDER, players=3, rules=rules)
    match.play(SPY, {"dice": [4]})
    match.play("No defence")
    return match


def test_by_default_sabotage_hits_only_the_rival_who_was_spied_on():
    assert sabotaging().choices == ["Sabotage (1, 1)", "Sabotage (6, 6)"]


def test_with_the_switch_sabotage_hits_any_rival_and_can_put_them_out():
    match = sabotaging(sabotage="anyone", wipeout="eliminated")
    assert match.choices == ["Sabotage (1, 1)", "Sabotage (6, 6)", "Sabotage Player 3 at (6, 6)"]
    match.play("Sabotage Player 3 at (6, 6)")
    assert at(match, 6, 6) == (0, 2, 0)
    assert [me.out for me in match.state.seats] == [False, False, True]


def test_secret_agenda_draws_four():
    match = spied(6)
    match.play("No defence")
    assert len(hand(match)) == 4


@pytest.mark.parametrize("roll", range(1, 7))
def test_a_defence_of_12_with_the_bonus_stops_every_result(roll):
    match = spied(
        roll, ["Micronization", "Hyper Encryption", "Empire"], rival_levels={"espionage": 5}
    )
    play(match, "Defend with Micronization", "Defend with Hyper Encryption", "Make the defence")
    assert (match.choices, hand(match), hand(match, 2)) == ([END], set(), {"Empire"})
    assert now(match).neutralized == []


@pytest.mark.parametrize(("cards", "level"), [(["Micronization", "Hyper Encryption"], 4), ([], 25)])
def test_neither_11_nor_a_bonus_without_cards_defends(cards, level):
    assert spied(1, cards, rival_levels={"espionage": level}).choices == ["No defence"]


def test_the_defence_comes_after_the_roll_or_before_it():
    assert "Compromise" in spied(2).prompt
    match = spied(2, ["Empire"], rules={"spy_defence": "before"})
    assert "Compromise" not in match.prompt
    match.play("No defence", {"dice": [5]})
    assert (len(hand(match)), hand(match, 2)) == (4, {"Empire"})


def test_a_search_finds_any_card_in_the_deck_and_none_elsewhere():
    match = melded("Espionage", SHARED, [["Empire"]], discards=["Hegemony"])
    match.play("Search the deck")
    absent = {"Empire", "Hegemony", *PAIRS["Espionage"]}
    assert set(match.choices) == {f"Take {name}" for name in DEFAULT["cards"] if name not in absent}
    assert ("Psionics" in seen(match, 1), "Psionics" in seen(match, 2)) == (True, False)
    match.play("Take Psionics")
    assert hand(match) == {"Psionics"}
    assert list(match.state.deck) != sorted(match.state.deck)


def test_a_search_refills_an_empty_deck_without_the_cards_of_its_own_meld():
    others = [name for name in DEFAULT["cards"] if name not in PAIRS["Espionage"]]
    match = melded("Espionage", SHARED, discards=others)
    match.play("Search the deck")
    assert set(match.choices) == {f"Take {name}" for name in others}


def test_there_is_no_search_when_every_card_is_in_a_hand():
    others = [name for name in DEFAULT["cards"] if name not in PAIRS["Espionage"]]
    refused(melded("Espionage", SHARED, [others]), "Search the deck", "both empty")


@pytest.mark.filterwarnings("error")
def test_a_variant_from_before_the_switch_opens_quietly_on_any_computer(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_HOME", str(tmp_path))
    assert wb.load_variant(RELEASE / "variants/sector-control.toml")["sabotage"] == "target"
