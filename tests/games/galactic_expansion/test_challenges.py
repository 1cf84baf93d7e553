"""The stand-in base game: a challenge from the warp to the second challenge."""

from collections import Counter

import pytest

import workbench as wb
from tests.games.galactic_expansion.staging import (
    FIVE_PLANETS,
    FOUR_PLANETS,
    defaults,
    duel,
    hand,
    launch,
    logged,
    play,
    race,
    refused,
    reveal,
    send,
    skip_to_cards,
    step,
    table,
    tokens,
)

EIGHT_CARDS = {
    "cards": {"Attack 6": {"value": 6, "count": 4}, "Attack 8": {"value": 8, "count": 4}}
}


def bargain(**fields):
    match = duel("Compromise", "Compromise", planets=["1-1"], **fields)
    return play(match, "Return to planet 1-1")


def with_allies(offence, defence, **fields):
    """Player 3 attacks with one token, and player 4 defends with two."""
    match = launch(table(hands={1: [offence], 2: [defence]}, **fields))
    play(skip_buying(match), "Invite everyone", "Invite everyone")
    send(play(match, "Join the offence"), "3-1")
    send(play(match, "Join the defence"), "4-1", "4-2")
    return reveal(match, offence, defence)


def skip_buying(match):
    while step(match) == "buy":
        play(match, "Buy nothing")
    return match


def test_the_deck_is_17_compromises_and_55_attacks():
    cards = defaults().values.cards
    attacks = Counter({card.value: card.count for card in cards if card.type == "attack"})
    mix = {1: [1, 13, 16, 17, 18, 19, 30, 40], 2: [4, 5, 9, 11, 14, 20], 4: [7, 15], 5: [12],
           6: [10], 8: [6, 8]}  # fmt: skip
    assert attacks == {value: copies for copies, values in mix.items() for value in values}
    assert sum(card.count for card in cards) - attacks.total() == 17


def test_one_token_leaves_the_warp_free_and_more_cost_a_lucre_each():
    match = table(warp=[3], lucre=[1])
    refused(match, "Flip destiny", "First free a token")
    refused(match, "Free a token to planet 1-5", "no base")
    refused(match, "Free a token to the cone", "Only a player with no base")
    play(match, "Free a token to planet 1-1")
    assert race(match, 1).lucre == 1
    play(match, "Free a token to planet 1-1")
    assert (race(match, 1).lucre, race(match, 1).warp, tokens(match, 1)["1-1"]) == (0, 1, 4)
    refused(match, "Free a token to planet 1-1", "costs 1 lucre")


def test_reserves_cannot_be_bought():
    refused(table(lucre=[6]), "Free a token to planet 1-1", "no token in the warp")


def test_a_player_with_no_base_frees_a_token_into_the_cone():
    match = table({1: ""}, warp=[8])
    play(match, "Free a token to the cone", "Flip destiny", "Aim at planet 2-1", "Send no more")
    assert logged(reveal(match, "Attack 8", "Attack 6"), "Player 1 lands 1 token on planet 2-1")


def test_a_player_with_no_token_to_send_loses_the_turn():
    assert play(table({1: ""}), "Flip destiny").player == 2


def test_only_a_players_own_colour_may_be_flipped_again():
    match = play(table(destiny=[1, 3]), "Flip destiny", "Flip again")
    assert "Aim at planet 3-1" in match.choices
    refused(match, "Flip again", "only on their own colour")


def test_at_home_the_offence_picks_one_rival_and_the_others_stand_by():
    bases = {2: FOUR_PLANETS + " 1-5:1", 3: FOUR_PLANETS + " 1-5:1"}
    match = play(table(bases, destiny=[1]), "Flip destiny")
    refused(match, "Aim at planet 1-1", "a rival's base or an empty place")
    refused(play(match, "Aim at planet 1-5"), "Challenge Player 4", "no base")
    reveal(send(play(match, "Challenge Player 3"), "1-1"), "Attack 8", "Attack 6")
    assert [tokens(match, player).get("1-5") for player in (1, 2, 3)] == [1, 1, None]


def test_the_cone_takes_one_to_four_tokens():
    match = play(table(), "Flip destiny", "Aim at planet 2-1")
    refused(match, "Send no more", "at least one")
    refused(match, "Send from planet 1-5", "no base")
    play(match, *(f"Send from planet 1-{planet}" for planet in (1, 2, 3, 4)))
    assert step(match) == "invite"


def test_cards_cost_a_lucre_each_and_a_main_player_gets_four_at_most():
    match = launch(table(lucre=[6, 2]))
    assert len(match.choices) == 5
    refused(play(match, "Buy 4 cards"), "Buy 3 cards", "costs 3 lucre, and Player 2 has 2")
    assert (race(match, 1).lucre, len(hand(match, 1))) == (2, 6)


def test_allies_answer_clockwise_and_only_where_invited():
    match = launch(table(destiny=[1], turn=3), "1-1", ["3-1"])
    refused(match, "Invite Player 1", "the other main player")
    refused(play(match, "Invite Player 2"), "Invite Player 2", "already invited")
    play(match, "Invite no more", "Invite Player 4", "Invite no more")
    assert (match.player, match.choices) == (4, ["Join the defence", "Stay out"])
    refused(match, "Join the offence", "Player 3 has not invited Player 4")
    assert (play(match, "Stay out").player, match.choices) == (2, ["Join the offence", "Stay out"])


def test_a_total_is_card_plus_the_sides_tokens_plus_the_main_players_lucre_which_is_kept():
    match = with_allies("Attack 10", "Attack 6", lucre=[3, 1, 5, 5])
    assert logged(match, f"Player 1 wins, {10 + 2 + 1 + 3} to {6 + 2 + 2 + 1}.")
    assert race(match, 1).lucre == 3


def test_without_lucre_adds_lucre_counts_for_nothing():
    match = duel("Attack 10", "Attack 8", lucre=[0, 6], tweak={"lucre_adds": False})
    assert logged(match, "Player 1 wins, 12 to 10.")


def test_a_tie_goes_to_the_defence():
    match = duel("Attack 8", "Attack 8")
    assert (race(match, 1).warp, tokens(match, 2)["2-1"]) == (2, 2)


def test_winning_attackers_land_and_the_defending_side_goes_to_the_warp():
    match = with_allies("Attack 20", "Attack 6")
    assert [tokens(match, player).get("2-1") for player in (1, 2, 3, 4)] == [2, None, 1, None]
    assert [race(match, player).warp for player in (1, 2, 3, 4)] == [0, 2, 0, 2]


def test_winning_defensive_allies_go_home_with_a_card_or_token_for_each_token():
    match = with_allies("Attack 6", "Attack 20", warp=[0, 0, 0, 1])
    refused(match, "Take 2 tokens", "has 1 in the warp")
    play(match, "Take 1 card and 1 token", *["Return to planet 4-4"] * 3)
    assert (len(hand(match, 4)), tokens(match, 4)["4-4"], race(match, 4).warp) == (3, 5, 0)
    assert [race(match, player).warp for player in (1, 3)] == [2, 1]


def test_returning_tokens_with_no_base_go_to_the_warp():
    match = duel("Compromise", "Compromise", planets=["1-1"], bases={1: "1-1:1"})
    assert (race(match, 1).warp, step(match)) == (1, "request")


def test_a_losing_compromise_takes_a_card_for_each_of_its_own_tokens():
    match = table({2: "2-1:3"}, {1: ["Attack 1", *["Attack 6"] * 5], 2: ["Compromise"]})
    reveal(launch(match), "Attack 1", "Compromise")
    assert (hand(match, 1), hand(match, 2)) == (["Attack 6"] * 2, ["Attack 6"] * 3)


def test_a_defender_with_no_token_on_the_planet_still_defends():
    match = duel("Attack 6", "Attack 20", target="2-5", established=[1])
    assert logged(match, "Player 2 wins, 20 to 8.")


def test_a_deal_moves_tokens_to_planets_where_the_granter_has_a_base():
    match = bargain(bases={2: FOUR_PLANETS + " 2-a:1"})
    refused(match, "Ask for planet 2-5", "no base")
    refused(match, "Ask for moon 2-a", "never moons")
    play(match, "Ask for planet 2-3", "Offer planet 1-4", "Accept the deal")
    refused(match, "Move no more", "at least one")
    play(match, *(f"Move from planet 1-{planet}" for planet in (1, 1, 2, 3)))
    play(match, "Move from planet 2-1", "Move no more")
    assert (tokens(match, 1)["2-3"], tokens(match, 2)["1-4"], match.scores) == (4, 1, [1, 1, 0, 0])
    assert step(match) == "challenge_again"


def test_a_deal_must_make_a_new_base():
    match = play(bargain(bases={1: FOUR_PLANETS + " 2-1:1"}), "Ask for planet 2-1")
    refused(match, "Offer nothing", "at least one player a new base")


def test_the_defence_may_counter_once():
    match = play(bargain(), "Ask for planet 2-1", "Offer nothing", "Make a counter-offer")
    play(match, "Ask for planet 1-1", "Offer planet 2-2")
    assert match.player == 1
    refused(match, "Make a counter-offer", "ends after 2 offers")


def test_without_a_deal_each_main_player_loses_three_tokens_and_the_turn_ends():
    match = play(bargain(), "Ask for planet 2-1", "Offer nothing", "Break off")
    for planet in ("1-1", "1-2", "1-3", "2-1", "2-1", "2-2"):
        play(match, f"Lose a token from planet {planet}")
    assert (race(match, 1).warp, race(match, 2).warp, match.player) == (3, 3, 2)


def test_a_turn_has_at_most_two_challenges():
    match = launch(table(destiny=[1, 2]), "1-5")
    launch(play(match, "Challenge again"), "2-1", ["1-3"])
    play(reveal(match, "Attack 8", "Attack 6"), "Bring no more")
    assert (match.player, match.turns) == (2, 2)


def test_an_offence_out_of_cards_ends_its_turn_and_the_next_player_draws_seven():
    match = table(hands={1: ["Attack 20"], 2: ["Attack 6"]})
    play(reveal(launch(match), "Attack 20", "Attack 6"), "Bring no more")
    assert (match.player, len(hand(match, 1)), len(hand(match, 2))) == (2, 0, 7)


def test_a_defender_out_of_cards_draws_seven():
    assert len(hand(launch(table(hands={2: []})), 2)) == 7


def test_the_discards_are_reshuffled_when_the_deck_runs_out():
    match = table(hands={2: []}, discards=["Attack 6", "Attack 8"],
                  tweak={**EIGHT_CARDS, "hand_size": 2})  # fmt: skip
    assert hand(launch(match), 2) == ["Attack 6", "Attack 8"]


def test_tokens_return_and_the_turn_ends_if_the_defender_cannot_get_a_card():
    hands = {2: [], 3: ["Attack 6", "Attack 8"] * 2}
    match = skip_to_cards(launch(table(hands=hands, tweak={**EIGHT_CARDS, "hand_size": 2})))
    play(match, *["Return to planet 1-1"] * 2)
    assert (match.player, sum(tokens(match, 1).values())) == (2, 8)


def test_players_who_reach_five_foreign_bases_together_share_the_win():
    four = FIVE_PLANETS + " 2-2:1 2-3:1 4-3:1 4-4:1"
    match = with_allies(
        "Attack 20", "Attack 6", bases={1: four, 3: four}, aliens={1: "Zombie", 3: "Virus"}
    )
    assert match.winners == [1, 3]


@pytest.mark.parametrize(
    ("tweak", "message"),
    [
        ({"hand_size": 20}, "need 80 cards, and the deck has 72"),
        ({"planets": 3}, "start_planets is 4"),
        ({"players": 6, "moons.trap": 0}, "need 12 moons"),
        ({"players": 6} | {f"aliens.{a}": False for a in
                           ("void", "virus", "clone", "zombie", "trader")}, "only 5"),
        ({"cards": {f"Card {n}": {"count": 100} for n in range(11)}}, "0 to 1,000, and not 1,100"),
    ],
)  # fmt: skip
def test_values_that_do_not_fit_together_are_refused(tweak, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        defaults().tweak(tweak)
