"""What each player of Guild Town knows, and how its bots play."""

import pytest

import workbench as wb
from tests.games.guild_town.staging import RULES, counts, played, staged
from workbench.draw import Look
from workbench.kit import Dice, copy_into
from workbench.kit.secrets import redeal


def guess(match, viewer, seed):
    state = type(match.state)()
    copy_into(state, match.state)
    redeal(state, match.rules.values, viewer, Dice(seed=seed))
    return state


def tray(match, viewer, title):
    found = next(
        x for x in match.scene(Look(viewers=[viewer])).trays if match.named(x.title) == title
    )
    return [card.title for card in found.cards], found.face_down


def test_a_guess_never_mixes_one_players_cards_with_anothers():
    match = wb.Match(RULES.tweak({"players": 3}), 4, ["busy", "random", "heuristic"])
    differed = 0
    while not match.over and match.turns < 36:
        match.play_bot()
        viewer = match.player - 1
        guessed = guess(match, viewer, match.now.decisions)
        for real, imagined in zip(match.state.seats, guessed.seats):
            assert counts(imagined.hand + imagined.deck) == counts(real.hand + real.deck)
            assert counts(imagined.discards) == counts(real.discards)
            if counts(imagined.hand) != counts(real.hand):
                assert real.seat != viewer
                differed += 1
    assert differed > 50
    assert len({frozenset(counts(me.all_cards)) for me in match.state.seats}) == 3


def test_nobody_knows_the_order_of_their_own_deck():
    match = staged(hand=[["Penny"]], deck=[["Manor"]])
    tops = {guess(match, 0, seed).seats[0].deck.top.name for seed in range(60)}
    assert tops == {"Manor", "Penny", "Cottage"}


def test_a_rival_sees_the_backs_of_a_hand_and_then_the_guard_that_was_shown():
    match = played(staged(hand=[["Hexer"], ["Watchman", "Crown", "Farm"]]), "Hexer")
    assert tray(match, 0, "Player 2: Hand") == ([], 3)
    assert tray(played(match, "Watchman"), 0, "Player 2: Hand") == (["Watchman"], 2)
    assert all("Watchman" in guess(match, 0, seed).seats[1].hand for seed in range(20))


def test_being_asked_tells_nothing_of_a_hand():
    match = staged(hand=[["Hexer"], ["Penny"]])
    assert (played(match, "Hexer").player, match.choices) == (2, ["No guard"])
    assert (played(match, "No guard", "Buy nothing").player, match.choices) == (2, ["No action"])


def test_the_heuristic_plays_what_gives_actions_first_and_buys_the_best_land():
    match = staged(hand=[["Carter", "Tavern", "Crown", "Crown"]], deck=[["Cottage"]])
    match.play_bot()
    assert counts(match.state.seats[0].in_play) == {"Tavern": 1}
    while match.player == 1:
        match.play_bot()
    assert match.scores == [9, 3]


def test_the_heuristic_guards_and_else_discards_its_land():
    match = played(staged(hand=[["Hexer"], ["Watchman"]]), "Hexer")
    match.play_bot()
    assert match.scores == [3, 3]
    match = staged(hand=[["Bailiff"], ["Manor", "Crown", "Cottage", "Penny", "Scribe"]])
    played(match, "Bailiff")
    while match.player == 2:
        match.play_bot()
    assert counts(match.state.seats[1].discards) == {"Manor": 1, "Cottage": 1}


@pytest.mark.parametrize("seat", [0, 1])
def test_the_heuristic_beats_random_play(seat):
    bots = ["heuristic", "random"][:: -1 if seat else 1]
    assert wb.simulate(RULES, 30, bots, seed=1, jobs=1).to_dict()["win_rate"][seat] > 0.9
