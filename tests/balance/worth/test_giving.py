"""What a gift is in each kind of game. These matches are stepped, so nothing is compiled."""

from collections import Counter

import pytest

import workbench as wb
from workbench import kit
from workbench.balance.worth.ways import ways_to_give
from workbench.kit import Deck, FaceUp, Game, Market, Pile, Seats, hidden, param, pile, zone


def given(rules, name, seat=1, number=0):
    """A match with the gift, and the same deal without."""
    card = list(rules[rules.game.cards]).index(name)
    gift = ways_to_give(rules)[0].given(rules, seat, card)
    return wb.Match(rules, number=number, gift=gift), wb.Match(rules, number=number)


def names(cards):
    return Counter(card.name for card in cards)


@pytest.mark.parametrize(
    ("game", "card", "place", "extra"),
    [
        ("guild-town", "Crown", "deck", 1),
        ("night-market", "Bao", "table", 1),
        ("night-market", "Mango Ice", "desserts", 1),
        ("flood-watch", "Pump", "hand", 1),
        ("harbour-whispers", "Harbourmaster", "hand", 0),
        ("sector-control", "Empire", "hand", 1),
    ],
)
def test_a_gift_lands_where_it_is_kept_and_no_card_is_made_or_lost(game, card, place, extra):
    rules = wb.rules(game).tweak({"start_cards": 8} if game == "sector-control" else {})
    way, row = ways_to_give(rules)[0], list(rules["cards"]).index(card)
    for number in range(6):
        match = wb.Match(rules, number=number, gift=way.given(rules, 1, row))
        state, usual = match.state, wb.Match(rules, number=number).state
        held, before = (getattr(it.seats[1], place) for it in (state, usual))
        assert card in held
        assert len(held) == len(before) + extra
        assert names(state.all_cards) == names(usual.all_cards)
        assert rules.game.audit(state, rules.values) == []
        seen = [held.find(card).is_known_to(player) for player in state.seats[:2]]
        in_view = place in ("table", "desserts") or game == "flood-watch"
        assert seen == [in_view, place != "deck"]


def test_storms_are_nobodys_to_hold():
    rules = wb.rules("flood-watch")
    tools = [at for at, row in enumerate(rules["cards"].values()) if row["kind"] != "storm"]
    assert list(ways_to_give(rules)[0].homes) == tools


class Gem(kit.Row):
    value: int = param("Value", 0, 9)
    count: int = param("Copies", 0, 20, default=6)


class Rules(kit.Parameters):
    cards: tuple[Gem, ...] = param(
        "Cards", default=(Gem(name="Opal", value=1, count=20), Gem(name="Ruby", value=3, count=2))
    )


class Collector(kit.Player):
    points: int


class Stall(kit.Tabletop):
    seats: Seats[Collector]
    deck: Deck
    market: Market = zone(refill="deck", size=3)
    spent: FaceUp


async def buying(state, rules):
    state.deck.fill()
    state.deck.shuffle()
    for me in state.each_turn(rounds=3):
        state.market.refill()
        (await me.choose(state.market)).move_to(state.spent)
    state.end_in_draw()


async def drawing_first(state, rules):
    state.deck.fill()
    state.deck.shuffle()
    for me in state.each_turn(rounds=3):
        me.points += 10 * (state.deck.draw(state.spent).name == "Ruby")
        await me.agrees("Go on?")
    state.end_in_draw()


async def drawing_last(state, rules):
    state.deck.fill()
    state.deck.shuffle()
    for me in state.each_turn(rounds=3):
        await me.agrees("Go on?")
        me.points += 10 * (state.deck.draw(state.spent).name == "Ruby")
    state.end_in_draw()


def test_a_card_that_nobody_keeps_is_offered_as_the_seat_first_decides(tmp_path):
    game = Game("stall", Rules, Stall, buying)
    for number in range(4):
        match, _ = given(wb.rules(game), "Ruby", number=number)
        match.play(match.choices[0])
        assert "Ruby" in match.state.market
        assert match.log[-1] == "  Ruby is put on offer for Player 2."
    wb.save_match(match, tmp_path / "offer.json")
    assert wb.load_match(tmp_path / "offer.json", game).differences == []


@pytest.mark.parametrize("play", [drawing_first, drawing_last])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_card_that_is_only_drawn_is_drawn_by_that_seat(play, seat):
    rules = wb.rules(Game("stall", Rules, Stall, play))
    for number in range(4):
        match, _ = given(rules, "Ruby", seat, number)
        match.finish()
        assert match.state.seats[seat].points >= 10
        assert names(match.state.all_cards) == {"Opal": 20, "Ruby": 2}


def test_a_game_may_say_what_a_gift_is():
    def give(state, rules, me, gem):
        me.points += gem.value

    match, _ = given(wb.rules(Game("stall", Rules, Stall, buying, give=give)), "Ruby")
    assert [me.points for me in match.state.seats] == [0, 3]


class Builder(kit.Record):
    deck: Pile = pile(30)
    hand: Pile = pile(30)


class Counted(kit.GameState):
    """A deck-builder in Steps, whose supply is no pile."""

    seats: list[Builder] = kit.array(2)
    rolls: Pile = hidden(pile(9))


class Wait(kit.Step):
    def options(self, state, rules):
        return [0]

    def apply(self, state, rules, choice):
        state.end_in_draw()


def build(state, rules):
    state.rolls.add(6)
    for seat in state.seats:
        seat.deck.extend([0] * 3)
        seat.hand.extend([0] * 2)
    state.ask(0, Wait)


def test_with_steps_a_deck_inside_a_record_gets_a_new_copy():
    rules = wb.rules(Game("counted", Rules, Counted, build, cards="cards"))
    match, _ = given(rules, "Ruby")
    assert [sorted(seat.deck) for seat in match.state.seats] == [[0, 0, 0], [0, 0, 0, 1]]
    assert ways_to_give(rules)[0].on_sale == (0, 1)
