"""Positions, the view and the printed parts."""

import pytest

import workbench as wb
from tests.games.galactic_expansion.staging import (
    defaults,
    hand,
    launch,
    play,
    position,
    race,
    reveal,
    skip_to_cards,
    table,
    tokens,
)
from workbench.draw import Look
from workbench.engine.play.match import Match
from workbench.games.galactic_expansion import GAME
from workbench.games.galactic_expansion.positions.position import GalacticPosition
from workbench.games.galactic_expansion.rules.state import CONE, FIRST_STAR, WARP

CELLS = {cell.name: number for number, cell in GAME.board(defaults().values).cells.items()}
PLANET_2_5, MOON_1_A = CELLS["Planet 2-5"], CELLS["Moon 1-a"]


def staged(**fields):
    return Match(defaults(), position=GalacticPosition(**fields))


def test_a_position_from_a_game_stages_as_itself():
    match = wb.Match(defaults(), seed=5)
    for _ in range(150):
        match.play_bot()
    described = position(match)
    assert position(Match(defaults(), seed=9, position=described)) == described


def test_tokens_in_the_cone_go_back_to_their_bases_in_a_position():
    assert tokens(launch(table()), 1) == {"1-1": 2, "1-2": 2, "1-3": 2, "1-4": 2}


def test_what_a_position_leaves_out_is_zero_or_stays_as_dealt():
    match = staged(bases=[{"player": 2, "at": "1-1"}], hands=[["attack 40"]])
    assert (tokens(match, 1), tokens(match, 2), race(match, 1).lucre) == ({}, {"1-1": 1}, 0)
    assert (hand(match, 1), len(hand(match, 2))) == (["Attack 40"], 7)
    assert GAME.audit(match.state, match.rules.values) == []


def test_a_position_can_fix_the_next_cards():
    match = play(launch(table(lucre=[1], deck=["Attack 30", "Attack 1"])), "Buy 1 card")
    assert "Attack 30" in hand(match, 1)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"bases": [{"player": 1, "at": "5-1"}]}, 'No planet or moon is named "5-1"'),
        ({"bases": [{"player": 5, "at": "1-1"}]}, "no player 5"),
        ({"bases": [{"player": p, "at": "1-a"} for p in (1, 2)]}, "Only one player"),
        ({"reserve": [9]}, "17 tokens"),
        ({"lucre": [1] * 5}, "lists 5 players"),
        ({"hands": [["Attack 40"], ["Attack 40"]]}, "2 of Attack 40"),
        ({"hands": [["Attack 41"]]}, 'No card is named "Attack 41"'),
        ({"aliens": ["Void", "Void"]}, "2 of the alien Void"),
        ({"moons": [{"at": "1-1", "kind": "Trap"}]}, "is a planet"),
        ({"destiny": [2] * 4}, "4 of the destiny disc"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(fields, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        staged(**fields)


def test_clicks_edit_a_position():
    rules, edited = defaults().values, position(wb.Match(defaults()))
    for tool, player, cell in [
        ("Add a token", 0, PLANET_2_5),
        ("Remove a token", 1, CELLS["Planet 2-1"]),
        ("Add a token", 1, WARP),
        ("Take from a star's reserve", 0, FIRST_STAR + 2),
        ("Flip a star disc", 0, FIRST_STAR + 3),
        ("Turn a moon over", 0, MOON_1_A),
        ("Give a star the turn", 0, FIRST_STAR + 1),
    ]:
        assert tool in edited.tools(rules)
        edited = edited.edited(rules, tool, player, cell)
    match = Match(defaults(), position=edited)
    assert (match.scores[0], match.player, tokens(match, 2)["2-1"]) == (1, 2, 1)
    after = position(match)
    assert (after.reserve, after.warp, after.established) == ((7, 8, 7, 8), (0, 1, 0, 0), (4,))
    assert [moon.at for moon in after.moons if moon.face_up] == ["1-a"]
    with pytest.raises(wb.WorkbenchError, match="no token there"):
        edited.edited(rules, "Remove a token", 2, PLANET_2_5)


def test_the_cone_shows_the_arithmetic_of_the_total():
    match = launch(table(lucre=[3], aliens={1: "Warpish"}, warp=[0, 4]))
    scene = match.scene()
    assert [match.named(line) for line in scene.hover[CONE]] == [
        "+2 for the tokens of Player 1",
        "+4 for the tokens in the warp",
        "+3 for lucre",
        "Player 1 totals 9 + card",
    ]
    assert match.named(scene.status).startswith("Player 1: 9 + card against Player 2: 2 + card · ")


def test_a_chosen_card_stays_face_down_to_the_opponent():
    match = play(skip_to_cards(launch(table(hands={1: ["Attack 40"]}))), "Play Attack 40")
    assert "Attack 40" not in repr(match.scene(Look(viewers=[1])))
    assert "Attack 40" in repr(match.scene(Look(viewers=[0])))


def test_the_log_says_that_a_card_is_laid_face_down_and_announces_who_won():
    match = skip_to_cards(launch(table(hands={1: ["Attack 40"], 2: ["Attack 6"]})))
    (laid,) = play(match, "Play Attack 40").now.events
    assert (laid.insiders, match.named(laid.public)) == ((0,), "Player 1 lays a card face down.")
    events = play(match, "Play Attack 6").now.events
    (told,) = [match.named(x.text) for x in events if x.rule in GAME.announces]
    assert told.startswith("Player 1 beats Player 2, and lands on planet 2-")


def test_an_alien_is_not_counted_among_the_cards_in_hand():
    match = table(hands={1: ["Attack 6"]}, aliens={1: "Virus"})
    trays = {match.named(x.title): [card.title for card in x.cards] for x in match.scene().trays}
    assert (trays["Player 1's hand"], trays["Player 1's alien"]) == (["Attack 6"], ["Virus"])


def test_a_cards_title_follows_its_value():
    parts = GAME.components(defaults().tweak({'cards."Attack 40".value': 35}).values)
    card = next(part for part in parts if part.key == 'cards."Attack 40"')
    assert (card.title, card.corner) == ("Attack 35", "35")


def test_every_playable_card_is_in_its_owners_tray():
    match = reveal(launch(table()), "Attack 6")
    tray = next(tray for tray in match.scene().trays if tray.player == 1)
    assert {choice.card for choice in match.choices} == {card.key for card in tray.cards} - {""}


def test_the_progress_heatmap_deepens_as_the_reserve_empties():
    fills = (
        table(reserve=[8, 4, 0, 0], established=[4]).scene(Look("Progress to establishment")).fills
    )
    depths = [int(fills[FIRST_STAR + player][7:], 16) for player in range(4)]
    assert depths == sorted(set(depths))


def test_the_printed_kit_has_every_card_moon_and_token():
    parts = GAME.components(defaults().values)
    assert sum(part.copies for part in parts if part.kind == "card") == 72 + 10
    assert sum(part.copies for part in parts if part.title.endswith(" moon")) == 12
    assert sum(part.copies for part in parts if part.title.startswith("Token")) == 4 * 16


def test_a_challenge_under_way_needs_a_token_to_send():
    under_way = {"step": "aim", "colour": 2, "parts": [{"player": 1, "side": "offence"}]}
    assert table(under_way=under_way).choices
    with pytest.raises(wb.WorkbenchError, match="player 1 has no token to send"):
        table({1: ""}, under_way=under_way)
