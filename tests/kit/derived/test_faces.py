"""What a card's face says, and what it leaves out."""

from typing import Literal

import pytest

import workbench as wb
from tests.kit.tables import State, table
from workbench.draw import PLAYER_COLORS, Look
from workbench.draw.palette import CLEAR, NAMED_COLORS, channels, ink_on
from workbench.kit import *
from workbench.kit.derived.faces import face_of
from workbench.playtest.printing.components import printables


class Guild(Row):
    id: int = param("ID", 0, 99, default=7)
    type: str = param("Type", default="action")
    cost: int = param("Cost", 0, 12, default=4)
    cards: int = param("+Cards", 0, 5, default=0)
    buys: int = param("Buys", -1, 5, default=0, aliases=("+Buys",))
    vp: int = param("VP", -5, 12, default=0)
    art: int = param("Art", 0, 5, default=0)
    effect: str = param("Effect", default="none")
    power: int = param("Power", 0, 9, default=0)
    lasts: bool = param("Stays in play", default=False)
    front: str = param("Front", default="cards/front.PNG")
    notes: str = param("Designer's notes", default="Too strong?")
    count: int = param("Qty", 0, 60, default=6)
    start: int = param("Starting copies", 0, 10, default=3)
    weight: int = param("Weight for bots", 0, 9, default=2, face=False)
    reach: int = param("Reach", 0, 9, default=0, face="Reaches {} square(s).")
    text: str = param("Text", default="")


@pytest.mark.parametrize(
    ("columns", "lines"),
    [
        ({}, []),
        ({"cards": 2, "buys": 1}, ["+2 Cards", "+1 Buy"]),
        ({"buys": -1, "vp": -1}, ["−1 Buy", "−1 VP"]),
        ({"art": 2, "lasts": True}, ["Art: 2", "Stays in play"]),
        ({"reach": 1}, ["Reaches 1 square."]),
        ({"reach": 2}, ["Reaches 2 squares."]),
        ({"effect": "levy", "power": 3}, ["Effect: levy", "Power: 3"]),
        ({"effect": "Rivals discard.", "text": "Once."}, ["Rivals discard.", "Once."]),
        ({"effect": "levy", "power": 3, "text": "Discard to 3."}, ["Discard to 3."]),
        ({"effect": "levy", "power": 2, "text": "Discard to 3."}, ["Power: 2", "Discard to 3."]),
        ({"power": 1, "text": "Take {power} coin(s) {sic}."}, ["Take 1 coin {sic}."]),
        ({"cards": 2, "text": "+2 Cards\r\n\r\nThen rest."}, ["+2 Cards", "", "Then rest."]),
        ({"cards": 2, "text": "Draw 2 cards."}, ["Draw 2 cards."]),
        ({"cards": 3, "text": "Draw 2 cards."}, ["+3 Cards", "Draw 2 cards."]),
        ({"cards": 2, "text": "Rivals lose 2 cards."}, ["+2 Cards", "Rivals lose 2 cards."]),
        ({"vp": 2, "text": "Worth 2 VP."}, ["Worth 2 VP."]),
        ({"vp": 2, "text": "Or 12 VP."}, ["2 VP", "Or 12 VP."]),
    ],
)
def test_a_face_says_each_thing_once_and_nothing_internal(columns, lines):
    face = face_of(Guild(name="Fair", **columns))
    assert (face.title, face.corner, face.kind) == ("Fair", "Cost 4", "Action")
    assert face.help.splitlines() == lines


@pytest.mark.parametrize(
    ("title", "number", "band"),
    [
        ("Value", 3, ("3", "Red")), ("Value", 0, ("", "Red")), ("Rank", 0, ("0", "Red")),
        ("Cost", 0, ("Cost 0", "Red")), ("VP", 2, ("2 VP", "Red")),
        ("Points", 1, ("1 Point", "Red")), ("Strength", 2, ("2", "Strength · Red")),
    ],
)  # fmt: skip
def test_a_corner_says_what_its_number_is(title, number, band):
    class Plain(Row):
        value: int = param(title, 0, 9)
        suit: Literal["blue", "red"] = param("Suit", default="red")

    face = face_of(Plain(name="Ant", value=number))
    assert ((face.corner, face.kind), face.help, face.color) == (band, "", NAMED_COLORS["red"])


SHEET = (
    Guild(name="Penny", type="Treasure", cost=0), Guild(name="Scribe", cards=3),
    Guild(name="Crown", type="Treasure", cost=6),
)  # fmt: skip


def test_each_kind_of_a_sheet_has_its_own_colour():
    penny, scribe, crown = (part.color for part in printed_cards(SHEET))
    assert penny == crown != scribe != CLEAR


class Rules(Parameters):
    players: int = param("Players", 2, 3, default=2)
    cards: tuple[Guild, ...] = param("Cards", default=SHEET)


class Seat(Record):
    discard: Pile = pile(20)
    coins: int


class Stepped(GameState):
    deck: Pile = hidden(pile(20))
    hands: list[Pile] = hidden(piles(3, 5), unless=owner)
    picked: list[int] = hidden(array(3, fill=NONE), unless=owner, pool="cards")
    seats: list[Seat] = array(3)
    supply: list[int] = array(5)
    rolled: Pile = pile(2)
    night: int = 2


class Pick(Step):
    def options(self, state, rules):
        return state.hands[state.player]

    def label(self, state, rules, row):
        return rules.cards[row].name


def stepped(*deck):
    def set_up(state, rules):
        state.deck.extend(deck)
        state.hands[0].extend([1, 0])
        state.hands[1].add(2)
        state.picked[1], state.seats[1].coins, state.supply[1] = 0, 4, 12
        state.seats[1].discard.add(2)
        state.rolled.extend([1, 2])
        state.begin_turn(0)
        state.ask(0, Pick)

    return wb.Match(wb.rules(Game("stepped", Rules, Stepped, set_up, cards="cards")))


def trays(match):
    return {match.named(x.title): x for x in match.scene(Look(viewers=[0])).trays}


def test_a_game_in_steps_without_a_view_shows_and_prints_the_same_faces():
    shown = trays(match := stepped(0, 1, 2))
    seen = {title: ([x.title for x in it.cards], it.face_down) for title, it in shown.items()}
    assert seen == {
        "Deck": ([], 3), "Supply": (["Scribe"], 0), "Rolled": (["1", "2"], 0),
        "On the table": (["Night"], 0),
        "Player 1: Hand": (["Scribe", "Penny"], 0), "Player 2: Hand": ([], 1),
        "Player 1: Picked": ([], 0), "Player 2: Picked": ([], 1),
        "Player 1: Discard": ([], 0), "Player 2: Discard": (["Crown"], 0),
    }  # fmt: skip
    assert [(x.title, x.values) for x in match.scene().facts] == [("Coins", [0, 4])]
    scribe, printed = shown["Player 1: Hand"].cards[0], printables(match.rules)[1]
    assert (scribe.corner, scribe.kind, scribe.help) == ("Cost 4", "Action", "+3 Cards")
    assert (printed.corner, printed.caption, printed.text) == ("Cost 4", "Action", "+3 Cards")
    assert (printed.color, shown["Supply"].cards[0].copies) == (scribe.color, 12)
    assert scribe.key in match.choices[0].card_keys and not shown["Player 2: Discard"].cards[0].key


def test_piles_that_number_cards_in_their_own_way_get_no_false_faces():
    assert [x.title for x in trays(stepped(0, 17))["Player 1: Hand"].cards] == ["1", "0"]


def test_a_large_zone_stacks_its_copies_under_their_plain_name():
    state = table()
    state.discards.fill()
    stacks = {card.title: card.copies for card in zone_tray(state.discards, Look()).cards}
    assert stacks == {"Ant": 4, "Bee": 3, "Cat": 2, "Dog": 2, "Elk": 1}


def test_a_card_on_a_piece_is_written_in_an_ink_that_shows_and_large_enough_to_read():
    class Field(Square):
        troops: FaceUp
        owner: Player | None
        water: int

    class Battle(State):
        board: Grid[Field] = square_grid(8, 8)

    state = table(state=Battle)
    field = state.board[1, 1]
    field.troops.create("Elk")
    field.owner, field.water = state.seats[0], 12
    texts = {x.text: x for x in table_view(state, field.rules, Look()).texts}
    assert texts["5"].color == "#ffffff"
    assert min(x.size for x in texts.values()) * 420 / 8.5 >= 12


@pytest.mark.parametrize("color", [*PLAYER_COLORS, *NAMED_COLORS.values()])
def test_the_ink_on_a_colour_has_the_contrast_that_wcag_asks(color):
    parts = [((x / 255 + 0.055) / 1.055) ** 2.4 for x in channels(color)[:3]]
    light = sum(x * y for x, y in zip(parts, (0.2126, 0.7152, 0.0722))) + 0.05
    assert (light / 0.05 if ink_on(color) == "#000000" else 1.05 / light) >= 4.5
