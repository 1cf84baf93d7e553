"""The twelve worked cases of the variant. Red is player 1."""

from tests.games.event_system.staging import (
    BLUE,
    HIT,
    MISS,
    RED,
    attack,
    blue,
    draw,
    holes,
    hull,
    offered,
    ordering,
    play,
    red,
    rolled,
    said,
    staged,
    stars,
    vessel,
    vessels,
)
from workbench.games.event_system.rules.events import location


def test_a_natural_event_happens_where_the_dice_say():
    match, _ = draw("Black hole", [7, 9])
    assert holes(match) == ["07-09"]


def test_a_first_roll_of_12_cancels_the_event():
    match, events = draw("TF fighter", [12, 3])
    assert vessels(match) == []
    assert events[-1][0] == "Cancelled events"


def test_one_roll_in_twelve_cancels():
    rolls = [(row, place) for row in range(1, 13) for place in range(1, 13)]
    state = ordering().state
    cancelling = [roll for roll in rolls if location(state, *roll) is None]
    assert cancelling == [(12, place) for place in range(1, 13)]


def test_a_second_roll_of_12_is_a_hex_like_any_other():
    _, events = draw("TF fighter", [3, 12])
    assert said(events, "TF fighter arrives on 03-12")


def test_a_neutral_card_rolls_no_dice_and_changes_nothing():
    match, _ = draw("Neutral", [])
    assert rolled(match) == 0
    before, after = (
        [
            (hex.black_hole, hex.figure and (hex.figure.title, hex.figure.hull))
            for hex in state.board
        ]
        for state in (match.root.state, match.state)
    )
    assert after == before
    assert match.scores == [0, 0]


def test_the_drawer_places_a_displaced_vessel_and_rolls_against_the_opponent():
    match, _ = draw("TF fighter", [7, 9], blue("Cruiser", "07-09"))
    assert match.player == RED
    assert offered(match) == {"06-08", "06-09", "07-08", "07-10", "08-08", "08-09"}
    events = play(match, "Place it on 07-10", HIT, MISS, MISS, MISS, MISS)
    assert ("Close combat", "TF fighter on 07-10 attacks Player 2's Cruiser on 07-09.") in events
    assert said(events, "Player 1 rolls 5, 4")
    assert hull(match, "07-09") == 5


def test_a_vessel_attacks_its_own_drawer_and_the_opponent_rolls():
    match, events = draw("TF fighter", [7, 5, HIT, HIT, MISS, MISS, MISS], red("Cruiser", "07-06"))
    assert said(events, "Player 2 rolls 5, 5")
    assert (vessels(match), hull(match, "07-06")) == (["07-05"], 4)


def test_a_vessel_goes_for_the_nearest_unit_in_sight():
    _, events = draw("TF cruiser", [7, 5], red("Cruiser", "07-02"), blue("Cruiser", "07-09"))
    assert said(events, "goes for Player 1's Cruiser on 07-02, at a distance of 3")


def test_the_drawer_chooses_between_equally_near_units():
    units = red("Cruiser", "07-02"), blue("Cruiser", "07-08")
    match, _ = draw("TF cruiser", [7, 5], *units, to_move=BLUE)
    assert (match.player, offered(match)) == (BLUE, {"07-02", "07-08"})


def test_a_vessel_passes_over_a_nearer_unit_that_it_cannot_see():
    units = red("Cruiser", "07-02"), blue("Cruiser", "07-09")
    _, events = draw("TF cruiser", [7, 5], *units, black_holes=["07-03"])
    assert said(events, "goes for Player 2's Cruiser on 07-09, at a distance of 4")


def test_destroying_a_vessel_pays_stars_and_no_vp():
    match = ordering(
        red("Cruiser", "07-04"), vessels=[vessel("cruiser", "07-05", 5)], vp=[4], stars=[1]
    )
    attack(match, "Cruiser on 07-04", "TF cruiser on 07-05")
    play(match, "Keep the stars", HIT, MISS, MISS)
    assert (vessels(match), match.scores, stars(match)) == ([], [4, 0], [4, 0])


def test_a_vessels_kill_scores_for_the_victims_opponent_whoever_drew_it():
    for drawer in (RED, BLUE):
        raider = vessel("fighter", "07-05", drawer=drawer)
        match = staged(red("Cruiser", "07-06", 5), vessels=[raider], vp=[0, 5])
        play(match, "Activate TF fighter on 07-05", HIT, MISS)
        assert match.scores == [0, 8]


def test_vessels_accumulate():
    match, events = draw(
        "TF battleship", [5, 5], blue("Cruiser", "05-11"), vessels=[vessel("fighter", "10-10")]
    )
    assert said(events, "TF battleship arrives on 05-05")
    assert len(vessels(match)) == 2
