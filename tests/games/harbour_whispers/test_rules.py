import collections

import pytest

import workbench as wb
from tests.games.harbour_whispers.table import RULES, hands, staged, still_in
from tests.kit.tables import names, played

DECK = {
    "Gossip": 5, "Lookout": 2, "Smuggler": 2, "Lamplighter": 2, "Inspector": 2, "Ferryman": 1,
    "Widow": 1, "Harbourmaster": 1,
}  # fmt: skip


def last_turn(*held, aside="Gossip", **more):
    """The deck is empty, as all the other cards lie before Player 1."""
    rest = collections.Counter(DECK) - collections.Counter([aside, *" ".join(held).split()])
    match = staged(*held, set_aside=[aside], played=[list(rest.elements())], **more)
    assert not match.state.deck
    return match


@pytest.mark.parametrize(("players", "turned_up", "deck"), [(2, 3, 9), (3, 0, 11), (4, 0, 10)])
def test_the_deal_gives_one_each_and_the_first_player_draws(players, turned_up, deck):
    match = wb.Match(RULES.tweak({"players": players}))
    state = match.state
    assert collections.Counter(names(state.all_cards)) == DECK
    assert (len(state.set_aside), len(state.turned_up), len(state.deck)) == (1, turned_up, deck)
    assert [len(spy.hand) for spy in state.seats] == [2] + [1] * (players - 1)
    assert match.player == 1


def test_a_right_guess_puts_the_rival_out_and_play_passes_them_by():
    match = staged("Gossip Lookout", "Widow", "Smuggler", deck=["Inspector"])
    played(match, "Gossip", "Player 2", "Widow")
    assert (still_in(match), match.player) == ([1, 3], 3)
    assert hands(match) == ["Lookout", "", "Inspector Smuggler"]
    assert [names(spy.played) for spy in match.state.seats] == [["Gossip"], ["Widow"], []]
    assert played(match, "Smuggler").choices == ["Player 1"]


def test_a_wrong_guess_does_nothing():
    match = played(staged("Gossip Lookout", "Widow", "Smuggler"), "Gossip", "Player 2", "Smuggler")
    assert (still_in(match), match.player) == ([1, 2, 3], 2)
    assert any(line.startswith("  The guess is wrong: Player 2 holds no ") for line in match.log)


def test_any_card_but_the_gossip_may_be_named():
    match = played(staged("Gossip Lookout", "Gossip", "Smuggler"), "Gossip", "Player 2")
    assert match.choices == list(DECK)[1:]
    with pytest.raises(wb.WorkbenchError, match="Name any other card"):
        match.play("Gossip")


@pytest.mark.parametrize(
    ("kept", "theirs", "left"),
    [("Lookout", "Gossip", [1, 2, 3]), ("Lookout", "Lookout", [1, 2, 3, 4]),
     ("Lamplighter", "Inspector", [2, 3, 4])],
)  # fmt: skip
def test_a_comparison_puts_out_the_lower_of_the_kept_cards(kept, theirs, left):
    match = staged(f"Smuggler {kept}", "Widow", "Ferryman", theirs)
    assert still_in(played(match, "Smuggler", "Player 4")) == left


def test_lying_low_lasts_until_the_players_next_turn():
    match = staged("Lamplighter Widow", "Lookout", "Lookout", deck=["Gossip"] * 4)
    assert played(match, "Lamplighter", "Lookout").choices == ["Player 3"]
    with pytest.raises(wb.WorkbenchError, match="Player 1 is lying low"):
        match.play("Player 1")
    played(match, "Player 3", "Lookout", "Player 2", "Widow", "Gossip")
    assert match.choices == ["Player 3", "Player 1"]


@pytest.mark.parametrize("card", ["Gossip", "Lookout", "Smuggler", "Ferryman"])
def test_a_card_does_nothing_if_every_rival_lies_low(card):
    match = staged(f"{card} Inspector", "Widow", safe=[False, True], deck=["Lamplighter"])
    assert hands(played(match, card)) == ["Inspector", "Lamplighter Widow"]
    assert match.player == 2


def test_a_redraw_discards_a_card_without_its_effect():
    match = staged("Inspector Gossip", "Widow", "Lamplighter", deck=["Ferryman", "Lookout"])
    assert played(match, "Inspector").choices == ["Player 2", "Player 3", "Player 1"]
    assert hands(played(match, "Player 3")) == ["Gossip", "Lookout Widow", "Ferryman"]
    assert played(match, "Lookout").choices == ["Player 3", "Player 1"]


def test_a_redraw_falls_on_its_player_if_every_rival_lies_low():
    match = staged("Inspector Gossip", "Widow", safe=[False, True], deck=["Ferryman"])
    assert played(match, "Inspector").choices == ["Player 1"]
    assert hands(played(match, "Player 1"))[0] == "Ferryman"


def test_a_redraw_from_an_empty_deck_takes_the_card_set_aside():
    match = last_turn("Inspector Ferryman", "Lookout", "Smuggler", aside="Widow")
    assert played(match, "Inspector", "Player 2").scores == [0, 1, 0]


def test_a_swap_trades_the_kept_card():
    match = staged("Ferryman Gossip", "Lookout", "Harbourmaster", deck=["Smuggler"])
    played(match, "Ferryman", "Player 3")
    assert hands(match) == ["Harbourmaster", "Lookout Smuggler", "Gossip"]
    assert still_in(match) == [1, 2, 3]


@pytest.mark.parametrize("other", [name for name in DECK if name != "Widow"])
def test_the_widow_goes_before_the_inspector_and_the_ferryman_only(other):
    free = other not in ("Inspector", "Ferryman")
    assert set(staged(f"Widow {other}", "Gossip", "Gossip").choices) == {"Widow", *[other] * free}


def test_the_rank_that_forces_the_widow_can_be_tweaked_in_play():
    match = staged("Widow Smuggler", "Gossip", "Gossip")
    match.tweak({"first_with": 3})
    assert match.choices == ["Widow"]
    assert (still_in(played(match, "Widow")), match.player) == ([1, 2, 3], 2)


@pytest.mark.parametrize("choices", [["Harbourmaster"], ["Inspector", "Player 1"]])
def test_whoever_plays_or_discards_the_harbourmaster_is_out(choices):
    match = played(staged("Harbourmaster Inspector", "Gossip", "Gossip"), *choices)
    assert (still_in(match), hands(match)[0]) == ([2, 3], "")


def test_the_last_one_in_wins_the_evening_and_begins_the_next():
    match = staged("Smuggler Gossip", "", "Lookout", played=[["Widow"]])
    played(match, "Smuggler", "Player 3")
    assert (match.scores, match.player, still_in(match)) == ([0, 0, 1], 3, [1, 2, 3])
    assert [len(spy.hand) + len(spy.played) for spy in match.state.seats] == [1, 1, 2]
    assert len(match.state.deck) == 11


def test_at_an_empty_deck_all_show_their_cards_and_the_highest_wins():
    match = played(last_turn("Lamplighter Inspector", "Ferryman", "Smuggler"), "Lamplighter")
    assert (match.scores, match.player) == ([0, 1, 0], 2)
    assert "  Everyone sees Smuggler in Player 3's hand." in match.log
    assert not any(spy.safe for spy in match.state.seats)


def test_all_who_tie_win_a_favour_and_the_lowest_number_begins():
    match = played(last_turn("Widow Lookout", "Inspector", "Inspector"), "Widow")
    assert (match.scores, match.player) == ([0, 1, 1], 2)


@pytest.mark.parametrize(
    ("favours", "winners"), [([2, 1, 1], []), ([2, 2, 1], [2]), ([2, 2, 2], [2, 3])]
)
def test_three_favours_win_the_game(favours, winners):
    match = played(last_turn("Widow Lookout", "Inspector", "Inspector", favours=favours), "Widow")
    assert (match.over, match.winners) == (bool(winners), winners)


def test_the_smallest_deck_lasts_for_one_turn_and_a_smaller_one_is_refused():
    single = RULES.tweak({f"cards.{name}.count": 1 for name in DECK} | {"set_aside": 3})
    match = wb.Match(single, bots="random")
    assert not match.state.deck
    match.finish()
    assert match.winners
    with pytest.raises(wb.WorkbenchError, match="take 9 cards, and the deck has 8"):
        single.tweak({"players": 2})


def test_a_deck_in_which_nothing_can_be_named_is_refused():
    with pytest.raises(wb.WorkbenchError, match="one needs another effect"):
        RULES.tweak({f"cards.{name}.effect": "guess" for name in DECK})
