"""What the small games show and announce."""

import pytest

import workbench as wb
from workbench.kit import printed_cards


def announced(name, **tweaks):
    match = wb.Match(wb.rules(name).tweak(tweaks), seed=1)
    while not match.over:
        match.play_bot()
    events = [event for moment in match.now.past() for event in moment.events]
    return match, [match.named(x.text) for x in events if x.rule in match.rules.game.announces]


@pytest.mark.parametrize(
    ("game", "card", "tweak", "face"),
    [
        ("guild-town", "Bailiff", {"power": 1},
         ["Cost 4", "Action", "+2 Coins", "Attack: each rival discards down to 1 card."]),
        ("night-market", "Bao", {"size": 4}, ["5", "Set", "Each set of 4 scores 5 points."]),
        ("flood-watch", "West Surge", {}, ["2", "Strength · Storm", "Hits only column 1."]),
        ("harbour-whispers", "Lookout", {}, ["2", "", "Look at a rival's card."]),
    ],
)  # fmt: skip
def test_a_face_says_what_the_card_now_does(game, card, tweak, face):
    rules = wb.rules(game).tweak({f"cards.{card}.{key}": x for key, x in tweak.items()})
    (part,) = (x for x in printed_cards(rules.values.cards) if x.title == card)
    assert [part.corner, part.caption, *part.lines] == face


def test_the_winner_of_an_evening_is_announced_and_the_goal_is_shown():
    match, lines = announced("harbour-whispers", goal=1)
    assert f"for Player {match.winners[0]}, who wins the evening" in lines[-1]
    assert match.scene().goal == 1


def test_a_diner_who_scores_nothing_is_told_why():
    rules = {"nights": 1, "players": 2, "hand_sizes": [1, 1, 1, 1], "ladder": [0], "lanterns": [0]}
    free = {f"cards.{name}.value": 0 for name in ("Tofu", "Roast Duck", "Pepper Crab")}
    _, lines = announced("night-market", **rules, **free)
    assert lines[0].startswith("Player 1 scores 0 points in night 1, with no snack, no full set")


def test_a_drowning_and_the_loss_of_the_town_are_announced():
    _, lines = announced("flood-watch", depth=2, bail=0, most_drowned=1)
    assert "drowns" in lines[-2] and lines[-1].endswith("the town is lost.")
