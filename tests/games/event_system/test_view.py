"""The heatmaps' arithmetic, and what a person can click."""

import workbench as wb
from tests.games.event_system.staging import RULES, at, blue, ordering, vessel
from workbench.draw import Look


def hover(match, layer, hex):
    return match.named("\n".join(match.scene(Look(layer)).hover[at(hex)]))


def test_the_chance_of_an_event_counts_cards_and_rolls():
    match = ordering()
    # Meteors reach an inner hex from 7 rolls and 01-12 from 4. Six other cards need the 1 roll.
    for hex, ways in (("06-06", 4 * 7 + 6), ("01-12", 4 * 4 + 6)):
        assert f"here: {ways / (24 * 144):.2%}" in hover(match, "Chance of an event", hex)
    assert "Chance" not in hover(match, "Chance of an event", "05-13")


def test_the_chance_of_an_event_follows_the_discards_and_not_the_order_of_the_pile():
    seen = {
        hover(ordering(discards=["Meteors"] * 4, next_cards=[card]), "Chance of an event", "06-06")
        for card in ("Neutral", "Black hole")
    }
    assert len(seen) == 1
    assert f"here: {6 / (20 * 144):.2%}" in seen.pop()


def test_threat_adds_the_dice_that_enemies_could_move_and_roll():
    match = ordering(
        blue("Battleship", "06-06"), vessels=[vessel("fighter", "06-12")], reserves=False
    )
    # The battleship moves 1 and fires from 2. The fighter moves 3 and attacks from 1.
    assert "5 dice" in hover(match, "Threat to player 1", "06-09")
    assert "2 dice" in hover(match, "Threat to player 1", "06-02")
    assert "Threat" not in hover(match, "Threat to player 1", "06-01")


def test_threat_is_held_to_one_turns_orders():
    fleet = [blue("Cruiser", hex) for hex in ("04-06", "06-08", "08-06")]
    for orders, dice in ((3, "9 dice"), (2, "6 dice")):
        match = ordering(*fleet, tweak={"orders": orders})
        assert dice in hover(match, "Threat to player 1", "06-06")


def test_sight_names_the_units_that_cannot_see_a_hex():
    text = hover(ordering(black_holes=["01-03"]), "Sight of player 1", "01-05")
    assert "Seen by 0" in text
    assert "Hidden from Fighter on 01-01" in text


def test_a_click_on_the_event_pile_draws_and_the_event_is_announced():
    match = wb.Match(RULES)
    (choice,), (pile,) = match.choices, match.scene().trays[0].cards
    assert pile.key in choice.card_keys and pile.corner == "24"
    match.play(choice)
    event = match.now.events[0]
    assert event.rule in RULES.game.announces
    assert event.text.endswith(f"draws an event: {match.scene().trays[1].cards[0].title}.")
