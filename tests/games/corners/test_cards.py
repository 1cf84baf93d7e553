"""The seven Action Cards."""

import pytest

import workbench as wb
from tests.games.corners.staging import corners, play, position, refusal, staged, with_totals

MINE, THEIRS, THIRD = (1, (5, 5), "SE", 1), (2, (9, 9), "NW", 2), (3, (2, 6), "SW", 1)
TOTALS = (5, 3, 1), (2, 4, 1), (1, 2, 6)
ROTATE_RIVAL, MOVE_RIVAL = "Rotate Another Player's Corner", "Move One of Another Player's Corners"
MOVE_OWN, SWAP_ANY = "Move One of Your Corners", "Swap Any Two Corners"


def test_the_seven_cards_have_the_names_that_their_author_gave_them():
    assert list(wb.rules("corners")["card_counts"]) == [
        "Rotate Another Player's Corner",
        "Two More Actions",
        "Move One of Your Corners",
        "Move One of Another Player's Corners",
        "Swap Any Two Corners",
        "Private Score",
        "General Score",
    ]


def playing(card):
    return play(staged([MINE, THEIRS, THIRD], [((6, 6), "R:G")], hands=[[card]]), f"Play {card}")


@pytest.mark.parametrize(
    ("card", "choices", "after"),
    [
        (ROTATE_RIVAL, ["Corner (9, 9)", "Face south-east"], {MINE, (2, (9, 9), "SE", 2), THIRD}),
        (MOVE_OWN, ["Corner (5, 5)", "To (12, 4)"], {(1, (12, 4), "SE", 1), THEIRS, THIRD}),
        (MOVE_RIVAL, ["Corner (9, 9)", "To (1, 4)"], {MINE, (2, (1, 4), "NW", 2), THIRD}),
        (
            SWAP_ANY,
            ["Corner (9, 9)", "With (2, 6)"],
            {MINE, (3, (9, 9), "NW", 1), (2, (2, 6), "SW", 2)},
        ),
    ],
)
def test_a_card_changes_the_board_takes_the_turn_and_is_discarded(card, choices, after):
    match = play(playing(card), *choices)
    assert corners(match) == after
    assert (position(match).hands[0], position(match).discards) == ((), (card,))
    assert match.player == 2
    assert match.now.events[0].rule == card


@pytest.mark.parametrize(
    ("card", "choices", "reason"),
    [
        (ROTATE_RIVAL, ["Corner (5, 5)"], "That Corner is yours"),
        (ROTATE_RIVAL, ["Corner (9, 9)", "Face north-west"], "faces that way already"),
        (MOVE_OWN, ["Corner (9, 9)"], "belongs to Player 2"),
        (MOVE_OWN, ["Corner (5, 5)", "To (6, 6)"], "A Target lies"),
        (MOVE_RIVAL, ["Corner (6, 6)"], "No Corner stands"),
        (MOVE_RIVAL, ["Corner (9, 9)", "To (9, 9)"], "A Corner of Player 2"),
        (SWAP_ANY, ["Corner (9, 9)", "With (9, 9)"], "a second Corner"),
    ],
)
def test_a_card_is_refused_the_wrong_piece(card, choices, reason):
    assert reason in refusal(playing(card), *choices)


@pytest.mark.parametrize(
    ("card", "corner", "reason"),
    [
        (ROTATE_RIVAL, MINE, "No rival has a Corner"),
        (MOVE_RIVAL, MINE, "No rival has a Corner"),
        (MOVE_OWN, THEIRS, "You have no Corner"),
        (SWAP_ANY, MINE, "two Corners"),
    ],
)
def test_a_card_with_nothing_to_act_on_cannot_be_played(card, corner, reason):
    assert reason in refusal(staged([corner], hands=[[card]]), f"Play {card}")


def test_two_more_actions_place_and_upgrade_a_corner_in_one_turn():
    match = play(playing("Two More Actions"), "Place on (7, 3)", "Face north-east")
    assert (match.player, match.state.counter) == (1, 0)
    match.play("Upgrade (7, 3)")
    assert (1, (7, 3), "NE", 2) in corners(match)
    assert (match.player, match.state.counter) == (2, 1)
    assert position(match).discards == ("Two More Actions",)


@pytest.mark.parametrize(("extra", "left"), [(2, 3), (3, 5)])
def test_an_extra_action_may_play_another_card(extra, left):
    match = staged(rules={"extra_actions": extra}, hands=[["Two More Actions"] * 2])
    assert play(match, *["Play Two More Actions"] * 2).state.actions_left == left


def test_a_private_score_ranks_everyone_and_pays_only_its_player():
    match = with_totals(TOTALS, player=2, hands=[[], ["Private Score"]])
    assert play(match, "Play Private Score", "Score red").scores == [0, 6, 0]


def test_a_private_score_of_a_region_uses_the_region_table():
    match = with_totals(TOTALS, player=3, hands=[[], [], ["Private Score"]])
    assert play(match, "Play Private Score", "Score region A").scores == [0, 0, 3]


@pytest.mark.parametrize(("sets", "vp"), [("colours", [17, 22, 12]), ("regions", [19, 22, 16])])
def test_a_general_score_pays_everyone_and_is_no_scoring_round(sets, vp):
    match = play(with_totals(TOTALS, hands=[["General Score"]]), "Play General Score")
    assert play(match, f"Score {sets}").scores == vp
    assert (position(match).scoring_round, match.state.counter) == (1, 1)


def test_a_scoring_card_sees_the_flipped_colours_and_its_own_table():
    rules = {"vp_tables.card_colors.1": 7}
    match = staged([MINE], [((6, 6), "R:G")], rules, scoring_round=3, hands=[["Private Score"]])
    assert play(match, "Play Private Score", "Score green").scores[0] == 7


def test_a_deck_of_250_named_cards_is_dealt_and_played():
    deck = {f"<b>Card {n}</b>": {"effect": "more-actions", "count": 2} for n in range(250)}
    match = staged(rules={"card_counts": deck}, hands=[["<b>Card 249</b>"]])
    assert play(match, "Play <b>Card 249</b>").state.actions_left == 2
