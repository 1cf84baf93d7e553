"""The ten powers and the six kinds of moon."""

import pytest

from tests.games.galactic_expansion.staging import (
    FOUR_PLANETS,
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


def allied(offence, defence, planets=("1-1", "1-2"), **fields):
    """Player 3 attacks and player 4 defends, with one token each."""
    match = launch(table(hands={1: [offence], 2: [defence]}, **fields), planets=planets)
    while step(match) == "buy":
        play(match, "Buy nothing")
    play(match, "Invite everyone", "Invite everyone")
    send(play(match, "Join the offence"), "3-1")
    send(play(match, "Join the defence"), "4-1")
    return reveal(match, offence, defence)


def totals(match):
    lines = [line for line in match.log if " totals " in line.split("[")[0]]
    return [int(line.split(" totals ")[1].split(".")[0]) for line in lines]


def test_macron_sends_one_token_which_counts_four():
    match = play(table(aliens={1: "Macron"}), "Flip destiny", "Aim at planet 2-1")
    assert step(play(match, "Send from planet 1-1")) == "invite"
    assert totals(reveal(match, "Attack 6", "Attack 8")) == [6 + 4, 8 + 2]


def test_macron_defends_with_every_token_and_earns_two_rewards_as_an_ally():
    assert totals(duel("Attack 6", "Attack 8", aliens={2: "Macron"})) == [6 + 2, 8 + 8]
    match = allied("Attack 6", "Attack 8", aliens={4: "Macron"})
    assert (totals(match), match.choices) == ([6 + 2 + 1, 8 + 2 + 4], ["Take 2 cards"])


def test_macron_takes_two_consolation_cards_a_token():
    match = table(hands={1: ["Attack 6"] * 6, 2: ["Compromise"]}, aliens={2: "Macron"})
    assert len(hand(reveal(launch(match), "Attack 6", "Compromise"), 2)) == 4


def test_virus_multiplies_by_its_own_tokens_and_then_adds_allies_and_lucre():
    match = allied("Attack 10", "Attack 8", ["1-1", "1-2", "1-3"], aliens={1: "Virus"}, lucre=[2])
    assert totals(match) == [10 * 3 + 1 + 2, 8 + 2 + 1]


def test_virus_with_no_token_on_the_planet_totals_nothing():
    match = duel("Attack 1", "Attack 40", target="2-5", aliens={1: "Zombie", 2: "Virus"})
    assert totals(match) == [3, 0]


def test_zombie_takes_lost_tokens_back_to_its_bases():
    match = duel("Attack 20", "Attack 6", aliens={2: "Zombie"})
    refused(match, "Return to planet 2-1", "no base")
    play(match, *["Return to planet 2-2"] * 2)
    assert (race(match, 2).warp, tokens(match, 2)["2-2"]) == (0, 4)


def test_zombie_is_saved_from_the_defeat_that_costs_its_third_home_base():
    match = duel("Attack 20", "Attack 6", aliens={2: "Zombie"}, bases={2: "2-1:2 2-2:2 2-3:2"})
    assert (race(match, 2).warp, step(match)) == (0, "return")


def test_clone_may_keep_its_card():
    match = duel("Attack 20", "Attack 6", aliens={1: "Clone"})
    assert hand(play(match, "Keep the card"), 1) == ["Attack 20", "Attack 4"]
    match.undo()
    assert hand(play(match, "Discard the card"), 1) == ["Attack 4"]


def test_against_anti_matter_the_lower_total_wins_and_its_tokens_and_all_allies_subtract():
    match = allied("Attack 8", "Attack 6", aliens={1: "Anti-Matter"}, lucre=[1])
    assert totals(match) == [8 - 2 - 1 + 1, 6 + 2 - 1]
    assert tokens(match, 1)["2-1"] == 2


def test_a_tie_with_anti_matter_still_goes_to_the_defence():
    match = duel("Attack 10", "Attack 6", aliens={1: "Anti-Matter"})
    assert (totals(match), race(match, 1).warp) == ([8, 8], 2)


def test_void_removes_tokens_from_the_game_but_leaves_everyone_five():
    match = allied("Attack 20", "Attack 6", aliens={1: "Void"}, bases={2: "2-1:4 2-2:3"})
    assert (race(match, 2).warp, race(match, 4).warp) == (2, 0)
    assert (sum(tokens(match, 2).values()), sum(tokens(match, 4).values())) == (3, 7)


def test_void_overrides_zombie():
    match = duel("Attack 20", "Attack 6", aliens={1: "Void", 2: "Zombie"})
    assert (sum(tokens(match, 2).values()), race(match, 2).warp) == (6, 0)


def test_pacifist_wins_with_a_compromise_and_bargains_against_another():
    assert tokens(duel("Compromise", "Attack 40", aliens={1: "Pacifist"}), 1)["2-1"] == 2
    assert logged(duel("Compromise", "Compromise", aliens={1: "Pacifist"}), "bargain")


def test_warpish_adds_every_token_in_the_warp():
    match = duel("Attack 6", "Attack 8", aliens={2: "Warpish"}, warp=[0, 1, 3, 2])
    assert totals(match) == [6 + 2, 8 + 2 + 6]


def test_trader_may_swap_hands_before_cards_are_chosen():
    match = skip_to_cards(launch(table(hands={2: ["Attack 40"]}, aliens={1: "Trader"})))
    play(match, "Swap hands")
    assert (hand(match, 1), hand(match, 2)) == (["Attack 40"], ["Attack 6", "Attack 8"])


def test_parasite_may_join_either_side_uninvited():
    match = play(launch(table(aliens={4: "Parasite"})), "Invite no more", "Invite no more")
    assert (match.player, len(match.choices)) == (4, 3)


def test_a_power_is_off_with_fewer_than_three_home_bases():
    bases = {1: "1-1:2 1-2:2 1-a:1 3-1:1"}
    assert totals(duel("Attack 10", "Attack 6", aliens={1: "Virus"}, bases=bases))[0] == 12


def landing_on(kind, **fields):
    match = table(destiny=[1], moons=[{"at": "1-a", "kind": kind}], **fields)
    if race(match, 1).warp:
        play(match, "Free a token to planet 1-4")
    return launch(match, "1-a")


def test_landing_on_a_vacant_moon_spends_no_card_and_turns_it_up():
    match = landing_on("Blank")
    assert (tokens(match, 1)["1-a"], len(hand(match, 1)), step(match)) == (2, 2, "challenge_again")
    assert logged(match, "Moon 1-a is Blank")


def test_an_archive_moon_gives_two_cards():
    assert len(hand(landing_on("Archive"), 1)) == 4


def test_a_rescue_moon_frees_all_of_a_players_tokens():
    match = play(landing_on("Rescue", warp=[4]), *["Return to planet 1-3"] * 3)
    assert (race(match, 1).warp, tokens(match, 1)["1-3"]) == (0, 5)


def test_a_trap_moon_takes_the_landing_tokens():
    match = landing_on("Trap")
    assert (race(match, 1).warp, tokens(match, 1).get("1-a")) == (2, None)
    assert "succe" not in match.prompt
    assert match.choices == ["Challenge again", "End the turn"]


@pytest.mark.parametrize(
    ("kinds", "limit"),
    [(["Wide"], 5), (["Narrow"], 3), (["Wide", "Narrow"], 4), (["Wide", "Wide"], 5)],
)
def test_occupied_moons_set_everyones_cone_limit(kinds, limit):
    moons = [{"at": at, "kind": kind} for at, kind in zip(("3-a", "3-b"), kinds)]
    bases = {1: "1-1:8", 3: " ".join(f"{moon['at']}:1" for moon in moons)}
    match = play(table(bases, moons=moons), "Flip destiny", "Aim at planet 2-1")
    play(match, *["Send from planet 1-1"] * limit)
    assert step(match) == "invite"


def test_an_empty_wide_moon_does_nothing():
    match = table({1: "1-1:8"}, moons=[{"at": "3-a", "kind": "Wide", "face_up": True}])
    assert step(launch(match, planets=["1-1"] * 4)) == "invite"
    assert not logged(match, "Send no more")


def test_an_occupant_defends_its_moon_without_allies_and_the_moon_scores_nothing():
    match = table(
        {3: FOUR_PLANETS + " 2-a:1"},
        aliens={1: "Zombie", 4: "Parasite"},
        moons=[{"at": "2-a", "kind": "Blank"}],
    )
    play(launch(match, "2-a"), "Play Attack 8")
    assert match.player == 3
    assert (tokens(play(match, "Play Attack 6"), 1)["2-a"], match.scores[0]) == (2, 0)
