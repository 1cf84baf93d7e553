"""Who knows which card, and that the bots use it."""

import random

import pytest

import workbench as wb
from tests.games.cards import log_of, tray
from tests.games.harbour_whispers.table import RULES, staged
from tests.kit.tables import names, played
from workbench.kit import Dice, redeal
from workbench.kit.records import clone

HIDDEN = ([], 1)


def seen(match, holder):
    """What each player sees of one hand."""
    players = range(1, match.rules.players + 1)
    return [tray(match, f"Player {holder}: Hand", viewer) for viewer in players]


def test_a_peek_shows_the_card_to_its_player_alone():
    match = played(staged("Lookout Gossip", "Gossip", "Widow"), "Lookout", "Player 3")
    assert seen(match, 3) == [(["Widow"], 0), HIDDEN, (["Widow"], 0)]
    assert "Player 1 sees Widow" in log_of(match, 1)
    assert "Widow" not in log_of(match, 2)


def test_a_comparison_shows_both_cards_to_both_and_the_losers_to_all():
    match = staged("Smuggler Widow", "Gossip", "Ferryman", deck=["Gossip"])
    played(match, "Smuggler", "Player 3")
    assert seen(match, 1) == [(["Widow"], 0), HIDDEN, (["Widow"], 0)]
    assert "Ferryman" in log_of(match, 2) and "Widow" not in log_of(match, 2)


def test_after_a_swap_each_knows_what_they_gave_away():
    match = staged("Ferryman Smuggler", "Gossip", "Widow", deck=["Gossip"])
    played(match, "Ferryman", "Player 3")
    assert seen(match, 1) == [(["Widow"], 0), HIDDEN, (["Widow"], 0)]
    assert seen(match, 3) == [(["Smuggler"], 0), HIDDEN, (["Smuggler"], 0)]
    assert "Widow" not in log_of(match, 2) and "Smuggler" not in log_of(match, 2)


@pytest.mark.parametrize(
    ("drawn", "card", "known"),
    [("Widow", "Widow", (["Lamplighter"], 0)), ("Widow", "Lamplighter", HIDDEN),
     ("Lamplighter", "Lamplighter", HIDDEN)],
)  # fmt: skip
def test_a_card_stays_known_until_its_holder_plays_one_like_it(drawn, card, known):
    match = staged("Lookout Gossip", "Lamplighter", "Gossip", deck=[drawn])
    assert seen(played(match, "Lookout", "Player 2", card), 2)[0] == known


def test_a_new_evening_wipes_what_was_seen():
    match = played(staged("Smuggler Widow", "", "Ferryman"), "Smuggler", "Player 3")
    assert seen(match, 3)[:2] == [HIDDEN, HIDDEN]
    assert [tray(match, "Set aside", viewer)[0] for viewer in (1, 2, 3)] == [["?"]] * 3


def after_seeing(how, seed):
    """Player 1 saw the last player's card a turn ago, and now holds a Gossip.

    The rivals have drawn and played harmless cards. Returns the match and the card's name.
    """
    chance = random.Random(seed)
    players, card = chance.choice([2, 3]), chance.choice(["Lookout", "Smuggler", "Inspector"])
    card = "Inspector" if how == "Smuggler" and card == "Smuggler" else card
    # Equal ranks leave both in, and a swap hands over the card that was kept.
    kept = "Gossip" if how == "Lookout" else card
    theirs = chance.choice(["Lamplighter", "Harbourmaster"]) if how == "Ferryman" else card
    middle, turned_up = ["Gossip"] * (players - 2), [] if players == 3 else ["Gossip"]
    match = staged(
        f"{how} {kept}", *middle, theirs, seed=seed, turned_up=turned_up,
        deck=[*["Lamplighter"] * len(middle), "Widow", "Gossip"],
        favours=[chance.randrange(3) for _ in range(players)],
    )  # fmt: skip
    return played(match, how, f"Player {players}", *["Lamplighter"] * len(middle), "Widow"), card


@pytest.mark.parametrize("bot", ["heuristic", "search:200"])
@pytest.mark.parametrize("how", ["Lookout", "Smuggler", "Ferryman"])
def test_a_bot_names_the_card_that_it_has_seen(how, bot):
    for seed in range(30):
        match, card = after_seeing(how, seed)
        played(match, "Gossip", f"Player {match.rules.players}")
        match.play_bot(match.think(bot))
        assert match.now.decision.choice == card, seed


def test_in_whole_games_both_bots_name_every_card_that_they_know():
    chances = 0
    for seed in range(15):
        match = wb.Match(RULES.tweak({"players": 2 + seed % 3}), seed)
        match.finish()
        for moment in match.now.past():
            if moment.state.over or moment.state.asked != "guess":
                continue
            match.go_to(moment)
            known, _ = tray(match, f"{moment.decision.choice}: Hand", match.player)
            if known not in ([], ["Gossip"]):
                chances += 1
                values = {match.think(bot).value for bot in ("heuristic", "search:200")}
                assert [x for x in match.choices if x.value in values] == known, seed
    assert chances >= 10


@pytest.mark.parametrize("bot", ["heuristic", "search:200"])
def test_a_bot_that_has_seen_nothing_names_a_card_with_the_most_copies_left(bot):
    for seed in range(5):
        laid = [["Lookout"], ["Smuggler"], ["Lamplighter"]]
        match = staged("Gossip Gossip", "Harbourmaster", "Gossip", seed=seed, played=laid)
        played(match, "Gossip", "Player 2").play_bot(match.think(bot))
        assert match.now.decision.choice == "Inspector"


@pytest.mark.parametrize("how", ["Lookout", "Smuggler", "Ferryman"])
def test_every_deal_that_the_search_imagines_keeps_the_card_that_was_seen(how):
    match, card = after_seeing(how, 1)
    held = {0: set(), 1: set()}
    for seed in range(20):
        for viewer, holder in ((0, -1), (1, 0)):
            redeal(guess := clone(match.state), match.rules.values, viewer, Dice(seed=seed))
            held[viewer] |= set(names(guess.seats[holder].hand))
    assert held[0] == {card}
    assert len(held[1]) > 2


def test_the_heuristic_beats_random_play():
    result = wb.simulate(RULES.tweak({"players": 2}), 200, ["random", "heuristic"], 1, jobs=1)
    assert result.to_dict()["win_rate"][1] > 0.7
