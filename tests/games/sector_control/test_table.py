"""What a player sees on the table, and is asked and told."""

from tests.games.sector_control.table import END, PAIRS, play, staged
from workbench.draw import Look

HOMES = {(1, 1): (3, 0), (6, 6): (0, 3)}


def announced(match):
    events = (x for x in match.now.events if x.rule in match.rules.game.announces)
    return [match.named(event.text) for event in events]


def test_a_card_shows_its_value_and_its_attributes_by_name():
    match = staged(HOMES, hands=[["Space Scouts", "Empire"]], rules={"cards.Empire.value": 7})
    hand = match.scene(Look(viewers=[0])).trays[0]
    assert match.named(hand.title) == "Player 1's hand"
    assert [(card.corner, card.kind, card.title) for card in hand.cards] == [
        ("2", "Exploration or Espionage", "Space Scouts"),
        ("7", "Military", "Empire"),
    ]


def test_a_card_and_a_meld_under_way_say_what_the_meld_does():
    hands, rules = [["Space Scouts", *PAIRS["Culture"]]], {"explore_colonies": 2, "culture_vp": 7}
    match = staged(HOMES, hands=hands, levels=[{"culture": 5}], rules=rules)
    texts = {card.help for card in match.scene(Look(viewers=[0])).trays[0].cards}
    assert texts == {"Found 2 colonies\nSpy or search", "Take a colony or 7 VP"}
    play(match, f"Culture meld with {PAIRS['Culture'][0]}")
    assert match.prompt.endswith("Add a card. Once made, it lets you take a colony or 7 VP.")


def test_each_bonus_has_a_row_and_the_goal_follows_its_value():
    scene = staged(HOMES, levels=[{"culture": 2}], rules={"vp_goal": 321}).scene()
    bonuses = {fact.title: fact.values[0] for fact in scene.facts if fact.group == "Bonuses"}
    # Three colonies on an Exploration sector add 1 each.
    assert [bonuses[attribute] for attribute in PAIRS] == [3, 0, 2, 0, 0, 0]
    assert scene.goal == 321


def test_a_trade_with_a_player_who_has_no_cards_is_plainly_a_gift():
    match = staged(HOMES, hands=[["Empire"]], phase="trade")
    assert match.choices[1].detail == "no cards, so only a gift"
    play(match, "Trade with Player 2")
    assert match.prompt.count("Player 2 has no cards, so this can only be a gift.") == 1
    play(match, "Offer Empire", "Ask for nothing", "Accept")
    assert announced(match) == ["Player 2 accepts Empire from Player 1 as a gift."]


def test_a_refused_trade_is_announced():
    match = staged(HOMES, hands=[["Empire"], ["Psionics"]], phase="trade")
    play(match, "Trade with Player 2", "Offer Empire", "Ask for Research", "Refuse")
    why = "they hold no Research card, or none that they will give for it"
    assert announced(match) == [f"Player 2 refuses the offer: {why}."]


def test_the_prompt_says_when_no_meld_is_possible():
    stuck = staged(HOMES, hands=[["Empire"]])
    assert "You can make no meld (2 or more cards of a kind that reach 20)." in stuck.prompt
    ready = staged(HOMES, hands=[PAIRS["Military"]], levels=[{"military": 1}])
    assert "Begin a meld" in ready.prompt


def test_a_player_who_scores_nothing_is_told_why():
    match = staged({(6, 6): (0, 3)})
    play(match, END)
    assert match.named(match.now.events[0].text) == "Player 1 has no colony, and so scores no VP."
