"""The variant: its twelve worked cases in order, then its rulings and switches."""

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
    position,
    race,
    refused,
    reveal,
    send,
    skip_to_cards,
    step,
    table,
    tokens,
)
from workbench.draw import Look
from workbench.engine import views
from workbench.kit import Dice, redeal
from workbench.kit.records import clone
from workbench.kit.secrets import sees

FIVE_FOREIGN = " 2-1:1 2-2:1 3-1:1 3-2:1 4-1:1"


def powers_shown(match, viewer):
    trays = match.scene(Look(viewers=[viewer - 1])).trays
    aliens = {tray.player: tray.cards[0].title for tray in trays if tray.title.endswith("alien")}
    return [aliens.get(seat, "?") for seat in range(match.rules.players)]


def test_each_player_starts_expanding_with_eight_tokens_on_four_planets():
    match = wb.Match(defaults(), seed=3)
    for player in range(1, 5):
        assert tokens(match, player) == {f"{player}-{planet}": 2 for planet in (1, 2, 3, 4)}
        assert (race(match, player).reserve, race(match, player).lucre) == (8, 6)
        assert len(hand(match, player)) == 7
        assert not race(match, player).established


def test_a_power_does_nothing_while_its_owner_is_expanding():
    match = duel("Attack 10", "Attack 12", aliens={1: "Virus"}, established=[])
    assert logged(match, "Player 1 totals 12.")


def test_an_expanding_player_who_has_spent_six_lucre_gets_no_income():
    match = launch(table(lucre=[0, 6], destiny=[2, 3], tweak={"cards_for_sale": 6}))
    play(match, "Buy 6 cards")
    play(reveal(match, "Attack 6", "Attack 8"), "Bring no more")
    assert (match.player, step(match), race(match, 2).lucre) == (2, "regroup", 0)


def test_with_attack_14_only_the_defenders_four_bases_are_targets():
    match = play(table(hands={1: ["Attack 14"]}), "Flip destiny")
    assert match.choices == [f"Aim at planet 2-{planet}" for planet in (1, 2, 3, 4)]
    for place in ("planet 2-5", "moon 2-a", "moon 2-b"):
        refused(match, f"Aim at {place}", "attack of 15 or more")


def test_with_attack_15_all_five_planets_and_both_moons_are_targets():
    match = play(table(hands={1: ["Attack 15"]}), "Flip destiny")
    planets = [f"Aim at planet 2-{planet}" for planet in (1, 2, 3, 4, 5)]
    assert match.choices == [*planets, "Aim at moon 2-a", "Aim at moon 2-b"]


def test_on_its_own_colour_a_player_may_settle_its_empty_planet_with_a_low_hand():
    match = launch(table(hands={1: ["Attack 6"]}, destiny=[1]), "1-5")
    assert tokens(match, 1)["1-5"] == 2
    assert hand(match, 1) == ["Attack 6"]


def test_a_winning_defender_brings_in_two_reserves_and_only_at_its_bases():
    match = duel("Attack 6", "Attack 20", reserve=[8] * 4)
    refused(match, "Bring a reserve to planet 2-5", "has no base on planet 2-5")
    play(match, "Bring a reserve to planet 2-1", "Bring a reserve to planet 2-1")
    assert race(match, 2).reserve == 6
    refused(match, "Bring a reserve to planet 2-1", "not a choice")


def test_a_winning_ally_brings_in_no_reserves():
    match = play(launch(table()), "Invite Player 3", "Invite no more", "Invite no more")
    send(play(match, "Join the offence"), "3-1")
    play(reveal(match, "Attack 8", "Attack 6"), "Bring no more")
    assert tokens(match, 3)["2-1"] == 1
    assert (race(match, 3).reserve, step(match)) == (4, "challenge_again")


def test_with_five_home_planets_the_fourth_win_establishes():
    match = table(
        {1: "1-1:4 1-2:1 1-3:1 1-4:1 1-5:1"},
        {1: ["Attack 15"] * 4, 2: ["Attack 6"] * 4},
        destiny=[2] * 4,
        reserve=[8, 8, 8, 8],
        tweak={"challenges_per_turn": 5, "destiny_copies": 4},
    )
    seen = []
    for planet in (1, 2, 3, 4):
        reveal(launch(match, f"2-{planet}", ["1-1"]), "Attack 15", "Attack 6")
        play(match, *["Bring a reserve to planet 1-1"] * 2)
        seen.append((race(match, 1).reserve, race(match, 1).established))
        if planet < 4:
            play(match, "Challenge again")
    assert seen == [(6, False), (4, False), (2, False), (0, True)]


def test_five_foreign_bases_do_not_win_while_expanding_and_do_once_established():
    match = table({1: FOUR_PLANETS + FIVE_FOREIGN}, destiny=[2, 1], reserve=[0, 4, 4, 4])
    reveal(launch(match, "2-1", ["1-1"]), "Attack 8", "Attack 6")
    assert (match.scores[0], race(match, 1).established, match.over) == (5, False, False)
    launch(play(match, "Challenge again"), "1-5", ["1-2"])
    assert race(match, 1).established
    assert match.winners == [1]


def test_an_established_player_keeps_status_income_and_free_aim_with_three_home_planets():
    match = table(
        {1: "1-1:2 1-2:2 1-3:2"}, {1: ["Attack 4"]}, destiny=[3, 2], established=[1], turn=4
    )
    play(reveal(launch(match, "3-1", ["4-1"]), "Attack 6", "Attack 8"), "Bring no more")
    assert (match.player, race(match, 1).established, race(match, 1).lucre) == (1, True, 1)
    play(match, "Flip destiny", "Aim at planet 2-5")
    assert step(match) == "send"


def test_only_an_established_player_may_look_at_a_home_moon():
    refused(table(), "Look at moon 1-a", "An expanding player may not look")
    match = table(established=[1], moons=[{"at": "1-a", "kind": "Trap"}])
    refused(match, "Look at moon 2-a", "their own system")
    play(match, "Look at moon 1-a")
    refused(match, "Look at moon 1-a", "already knows")
    scenes = [match.scene(Look(viewers=[viewer])) for viewer in (0, 1)]
    assert ["T" in [text.text for text in scene.texts] for scene in scenes] == [True, False]
    assert ["T: Trap moon" in repr(scene.legend) for scene in scenes] == [True, False]


def test_long_range_sets_a_high_attack_aside_and_plays_it():
    match = play(table(hands={1: ["Attack 6", "Attack 15"]}), "Flip destiny", "Aim at planet 2-5")
    refused(match, "Set aside Attack 6", "15 or more")
    skip_to_cards(send(play(match, "Set aside Attack 15"), "1-1"))
    assert (match.player, hand(match, 1)) == (2, ["Attack 6"])
    assert logged(play(match, "Play Attack 8"), "Player 1 wins, 16 to 8.")


def test_the_card_set_aside_is_discarded_after_an_unopposed_landing():
    match = table(hands={1: ["Attack 6", "Attack 15"]}, moons=[{"at": "2-a", "kind": "Blank"}])
    send(play(match, "Flip destiny", "Aim at moon 2-a", "Set aside Attack 15"), "1-1")
    assert position(match).discards == ("Attack 15",)


def test_trader_cannot_take_the_card_set_aside():
    match = table(hands={1: ["Attack 6", "Attack 40"]}, aliens={2: "Trader"})
    send(play(match, "Flip destiny", "Aim at planet 2-5", "Set aside Attack 40"), "1-1")
    play(skip_to_cards(match), "Swap hands")
    assert match.choices == ["Play Attack 6"]
    assert logged(play(match, "Play Attack 6"), "Player 1 reveals Attack 40")


def test_a_guess_at_the_card_set_aside_is_always_a_high_attack():
    match = table(hands={1: ["Attack 15"]})
    play(match, "Flip destiny", "Aim at planet 2-5", "Set aside Attack 15")
    values = set()
    for seed in range(30):
        guess = clone(match.state)
        redeal(guess, match.rules.values, 1, Dice(seed=seed))
        values.add(guess.seats[0].face_down.top.value)
    assert min(values) >= 15
    assert len(values) > 1


def test_range_card_moves_the_threshold():
    match = play(table(tweak={"range_card": 8}), "Flip destiny")
    assert "Aim at planet 2-5" in match.choices


def test_the_defenders_bases_in_other_systems_are_not_targets():
    match = play(table({2: FOUR_PLANETS + " 3-1:1"}), "Flip destiny")
    refused(match, "Aim at planet 3-1", "Destiny shows the system of Player 2")


def test_a_moon_that_the_defender_holds_still_needs_long_range():
    refused(play(table({2: FOUR_PLANETS + " 2-a:1"}), "Flip destiny"), "Aim at moon 2-a", "15")


def test_a_colour_with_no_legal_target_is_flipped_past():
    match = play(table({2: "3-1:2"}, destiny=[2, 3]), "Flip destiny")
    assert match.choices == [f"Aim at planet 3-{planet}" for planet in (1, 2, 3, 4)]


def test_the_turn_ends_when_no_colour_offers_a_target():
    bases = {1: FIVE_PLANETS, 2: "3-1:2", 3: "4-1:2", 4: "2-1:2"}
    match = play(table(bases, tweak={"moons_per_system": 0}), "Flip destiny")
    assert (match.player, step(match)) == (2, "regroup")


def test_reserves_may_go_to_the_planet_just_won_and_to_a_moon():
    match = duel("Attack 20", "Attack 6", bases={1: FOUR_PLANETS + " 1-a:1"})
    play(match, "Bring a reserve to planet 2-1", "Bring a reserve to moon 1-a")
    assert (tokens(match, 1)["2-1"], tokens(match, 1)["1-a"]) == (3, 2)


def test_beating_a_compromise_is_a_win():
    assert step(duel("Attack 6", "Compromise")) == "reinforce"


def test_an_unopposed_landing_releases_no_reserves():
    assert step(launch(table(destiny=[1]), "1-5")) == "challenge_again"


def test_a_winner_with_no_base_brings_in_no_reserves():
    match = table({2: ""}, {1: ["Attack 15"], 2: ["Attack 40"]})
    send(play(match, "Flip destiny", "Aim at planet 2-1", "Set aside Attack 15"), "1-1")
    reveal(match, "Attack 40")
    assert (race(match, 2).reserve, step(match)) == (4, "regroup")


def test_reserve_settles_home_opens_the_empty_home_planet():
    match = duel("Attack 20", "Attack 6", tweak={"reserve_settles_home": True})
    refused(match, "Bring a reserve to planet 3-5", "no base")
    refused(match, "Bring a reserve to moon 1-a", "no base")
    assert tokens(play(match, "Bring a reserve to planet 1-5"), 1)["1-5"] == 1


@pytest.mark.parametrize(("switch", "asked"), [(False, []), (True, [1, 2])])
def test_a_deal_releases_reserves_only_with_deal_is_win(switch, asked):
    match = duel("Compromise", "Compromise", planets=["1-1"], tweak={"deal_is_win": switch})
    play(match, "Return to planet 1-1", "Ask for planet 2-1", "Offer nothing")
    play(match, "Accept the deal", "Move from planet 1-1", "Move no more")
    reinforcing = []
    while step(match) == "reinforce":
        reinforcing.append(match.player)
        play(match, "Bring no more")
    assert reinforcing == asked


def test_a_deal_can_establish_a_player_in_anothers_turn():
    match = table({1: FOUR_PLANETS + " 3-5:1"}, {1: ["Compromise"], 3: ["Compromise"]},
                  destiny=[3], reserve=[4, 4, 0, 4])  # fmt: skip
    reveal(launch(match, "3-1", ["1-1"]), "Compromise", "Compromise")
    play(match, "Return to planet 1-1", "Ask for nothing", "Offer planet 3-5")
    play(match, "Accept the deal", "Move from planet 3-1", "Move no more")
    assert race(match, 3).established


def test_start_tokens_twelve_puts_three_on_each_of_four_planets():
    match = wb.Match(defaults().tweak({"start_tokens": 12}))
    assert list(tokens(match, 1).values()) == [3, 3, 3, 3]
    assert race(match, 1).reserve == 8


def test_a_power_is_secret_until_its_owner_is_established():
    match = table(aliens={3: "Virus"})
    assert powers_shown(match, 1) == ["Clone", "?", "Virus", "?"]
    assert [sees(match.state, 0, "seats__alien", player) for player in range(4)] == [1, 0, 1, 0]


def test_without_hidden_powers_every_power_is_open_even_in_mid_game():
    match = table()
    match.tweak({"hidden_powers": False})
    assert "?" not in powers_shown(match, 1)
    assert all(sees(match.state, 0, "seats__alien", player) for player in range(4))


def test_without_the_variant_everyone_starts_established_with_twenty_tokens_and_four_lucre():
    match = wb.Match(defaults().tweak({"expansion": False}))
    for player in range(1, 5):
        assert tokens(match, player) == {f"{player}-{planet}": 4 for planet in range(1, 6)}
        assert (race(match, player).reserve, race(match, player).established) == (0, True)
    # The first player has already collected one.
    assert position(match).lucre == (5, 4, 4, 4)


def test_a_game_stops_unfinished_at_the_challenge_limit():
    assert defaults()["challenge_limit"] == 1000
    match = play(duel("Attack 6", "Attack 20", tweak={"challenge_limit": 1}), "Bring no more")
    assert (match.over, match.unfinished, match.winners) == (True, True, [])


def test_the_standing_counts_wins_home_planets_and_foreign_bases_still_needed():
    match = table({2: FOUR_PLANETS + " 1-1:1 1-a:1"}, reserve=[8, 3, 0, 0], established=[4])
    steps = [value for value, _ in views.standing(match.rules, match.state)]
    assert steps == [4 + 1 + 5, 2 + 1 + 4, 0 + 1 + 5, 5]
