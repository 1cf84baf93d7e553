"""Cards in zones: drawing, reshuffling, dealing, passing and showing."""

import pytest

import workbench as wb
from tests.kit.tables import BEASTS, Beast, State, names, table, waiting
from workbench.engine.play.history import told
from workbench.kit import *


def test_a_deck_is_filled_from_the_sheet():
    state = table("")
    assert sorted(names(state.deck)) == [x.name for x in BEASTS for _ in range(x.count)]


def test_a_zone_reads_as_a_list_of_cards_with_the_sheets_columns():
    hand = table("Cat Ant Elk").seats[0].hand
    assert (hand[0].value, hand.top.suit, names(hand[-2:])) == (3, "red", ["Ant", "Elk"])
    assert ("Ant" in hand, "Bee" in hand, hand.top in hand, hand.count("Ant")) == (1, 0, 1, 1)
    assert names(sorted(hand)) == ["Ant", "Cat", "Elk"]
    hand.sort(key=lambda card: -card.value)
    assert names([*hand[:1], *hand + hand[2:]]) == ["Elk", "Elk", "Cat", "Ant", "Ant"]


def test_a_loop_over_a_zone_may_move_its_cards():
    me = table("Cat Ant Elk").seats[0]
    for card in me.hand:
        card.move_to(me.front)
    assert (names(me.front), len(me.hand), me.front.top.holder) == (["Cat", "Ant", "Elk"], 0, me)


def test_an_empty_deck_reshuffles_its_discards_and_then_gives_what_there_is():
    state = table("")
    me = state.seats[0]
    state.deck.deal(state.discards, 10)
    assert len(state.deck.deal(me.hand, 5)) == 5
    assert (len(state.deck), len(state.discards)) == (7, 0)
    assert len(state.deck.deal(me.hand, 20)) == 7
    assert state.deck.draw(me.hand) is None


def test_a_market_is_dealt_up_to_a_size_that_the_rules_give():
    state = table("", limit=4)
    state.market.refill()
    state.market[1].move_to(state.discards)
    state.market.refill()
    assert (len(state.market), len(state.deck)) == (4, 7)


@pytest.mark.parametrize(("left", "hands"), [(True, "Cat Ant Bee"), (False, "Bee Cat Ant")])
def test_hands_are_passed_round_all_at_once(left, hands):
    state = table("Ant", "Bee", "Cat")
    state.pass_round(lambda me: me.hand, left)
    assert [me.hand.top.name for me in state.seats] == hands.split()
    assert not state.seats[2].hand.top.is_known_to(state.seats[0]) or not left


def test_a_deck_gathers_every_card():
    state = table("Ant Bee", "Cat")
    state.deck.deal(state.discards, 3)
    state.deck.gather()
    assert len(state.deck) == 12
    assert not any(card.is_known_to(me) for card in state.deck for me in state.seats)


def test_a_text_names_a_card_only_to_those_who_have_seen_it():
    state = table("Ant Bee", "Cat")
    me, rival, _ = state.seats
    me.hand.find("Ant").reveal()
    me.hand.find("Bee").show_to(rival)
    with listening() as events:
        say("Rule", f"{listed(me.hand)}; {me.hand.top}")
        say("Rule", f"{state.deck.top}")
    assert [[told(event, [seat]) for event in events] for seat in (1, 2)] == [
        ["Ant and Bee; Bee", "a card"],
        ["Ant and 1 card; a card", "a card"],
    ]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda s: s.deck.top.valeu, 'A card has no "valeu". Did you mean "value"'),
        (lambda s: s.deck.find("Elf"), 'No card is named "Elf". Did you mean "Elk"'),
        (lambda s: s.discards.top, "no card at place -1 of <Discards: empty>"),
        (lambda s: setattr(s.seats[0], "point", 1), 'no field point to set. Did you mean "points"'),
        (lambda s: setattr(s, "totl", 1), 'has no field totl. Did you mean "total"'),
        (lambda s: setattr(s.seats[0], "hand", []), "A zone is not set with ="),
        (lambda s: s.discards.refill(), "discards is no market"),
        (lambda s: s.deck.create("Ant", 2000), "at most 1024 cards"),
    ],
)
def test_a_mistake_says_what_would_work(mistake, message):
    with pytest.raises(Exception, match=message):
        mistake(table(""))


@pytest.mark.parametrize(
    ("members", "hints", "message"),
    [
        ({}, {"hands": list[Hand]}, "What each player or square has goes in its own class"),
        ({}, {"leader": Player}, "`leader: Player | None`"),
        ({}, {"rounds": int}, "rounds is the kit's own"),
        ({}, {"seats": list[Player]}, "Seats.MyPlayer."),
        ({}, {"board": Grid}, "The board needs its size"),
        ({"deck": zone()}, {}, "deck needs its type"),
        ({"deck": zone(refill="bin")}, {"deck": Deck, "bins": FaceUp}, 'Did you mean "bins"'),
        ({"refresh": print}, {}, "needs no `refresh`"),
    ],
)
def test_a_state_that_is_declared_wrongly_says_how_to_declare_it(members, hints, message):
    with pytest.raises(TypeError, match=message):
        type("State", (Tabletop,), {**members, "__annotations__": hints})


def test_the_sheet_may_have_another_key():
    class Bare(Parameters):
        limit: int = param("Limit", default=3)
        beasts: tuple[Beast, ...] = param("Beasts", default=BEASTS)

    state = wb.Match(wb.rules(Game("beasts", Bare, State, waiting, cards="beasts"))).state
    state.deck.fill()
    assert (len(state.deck), state.deck.top.value) == (12, 5)
    with pytest.raises(TypeError, match="needs `cards"):
        Game("bare", Parameters, State, waiting)
