"""What a seat remembers, and that it learns nothing but what it is shown."""

import collections
import random

import pytest

from tests.kit.tables import names, table
from workbench.engine.play.history import told
from workbench.kit import *
from workbench.kit.parts.knowledge import KNOWN
from workbench.kit.parts.sites import Lay
from workbench.kit.records import clone
from workbench.kit.secrets import ANY_PLAYER


def guesses(state, viewer, look, times=60):
    found = set()
    for seed in range(times):
        guess = clone(state)
        redeal(guess, state.seats[0].rules, viewer, Dice(seed=seed))
        found.add(" ".join(sorted(names(look(guess)))))
    return found


def test_a_guess_keeps_the_own_hand_and_deals_the_rest_anew():
    state = table("Elk", "Dog", "Cat")
    assert guesses(state, 0, lambda guess: guess.seats[0].hand) == {"Elk"}
    assert guesses(state, 0, lambda guess: guess.seats[1].hand) == {"Ant", "Bee", "Cat", "Dog"}


def test_a_card_that_was_peeked_at_is_remembered_by_that_seat_alone():
    state = table("Elk", "Dog", "Cat")
    state.seats[1].hand.show_to(state.seats[0])
    assert guesses(state, 0, lambda guess: guess.seats[1].hand) == {"Dog"}
    assert len(guesses(state, 2, lambda guess: guess.seats[1].hand)) > 1


@pytest.mark.parametrize(("drawn", "still_known"), [("Ant", True), ("Dog", False)])
def test_a_known_card_is_forgotten_when_a_copy_of_it_is_played(drawn, still_known):
    state = table("Elk", "Dog")
    me, rival, _ = state.seats
    rival.hand.show_to(me)
    card = state.deck.find(drawn)
    state.deck.shuffle()
    card.move_to(state.deck)
    state.deck.deal(rival.hand)
    card.play(rival.front)
    assert rival.hand.top.is_known_to(me) == still_known


def test_a_passed_hand_is_known_until_one_card_is_picked_in_secret():
    state = table("Ant Bee Elk", "Cat Cat Dog", "Ant Ant Bee")
    state.pass_round(lambda me: me.hand)
    assert guesses(state, 0, lambda guess: guess.seats[1].hand) == {"Ant Bee Elk"}
    state.seats[1].hand.find("Bee").move_to(state.seats[1].vault)
    assert guesses(state, 0, lambda guess: guess.seats[1].vault) == {"Ant", "Bee", "Elk"}


class Builder(Player):
    deck: Deck = zone(refill="discards")
    hand: Hand
    discards: FaceUp


class Builders(Tabletop):
    seats: Seats[Builder]


def test_nobodys_deck_is_mixed_with_anothers():
    state = table(state=Builders, players=2)
    for me, cards in zip(state.seats, ("Ant Ant Bee", "Cat Dog Elk")):
        for name in cards.split():
            me.discards.create(name)
        me.deck.deal(me.hand, 2)
    assert guesses(state, 0, lambda guess: guess.seats[1].hand) == {"Cat Dog", "Cat Elk", "Dog Elk"}
    assert guesses(state, 0, lambda guess: guess.seats[0].all_cards) == {"Ant Ant Bee"}


def test_a_guess_for_the_whole_table_changes_only_what_nobody_has_seen():
    state = table("Elk", "Dog", "Cat")
    state.deck.top.show_to(state.seats[2])
    held = guesses(state, ANY_PLAYER, lambda x: [x.deck.top, *(me.hand.top for me in x.seats)])
    assert len(held) == 1
    assert len(guesses(state, ANY_PLAYER, lambda guess: guess.deck[:1])) > 1


def test_a_guess_does_not_depend_on_where_the_cards_really_lie():
    state, results = table("Elk", "Dog", "Cat"), set()
    for seed in range(5):
        guess = clone(state)
        redeal(guess, state.seats[0].rules, 0, Dice(seed=seed))
        redeal(guess, state.seats[0].rules, 0, Dice(seed=99))
        results.add(tuple(names(guess.all_cards)))
    assert len(results) == 1


def any_card(zone, action):
    return zone and action(zone.random_card())


ACTIONS = [
    lambda s, a, b: s.deck.deal(a.hand),
    lambda s, a, b: s.deck.deal(a.hand),
    lambda s, a, b: s.deck.deal(a.vault),
    lambda s, a, b: any_card(a.hand, lambda card: card.play(s.discards)),
    lambda s, a, b: any_card(a.hand, lambda card: card.move_to(a.vault)),
    lambda s, a, b: any_card(a.hand, lambda card: card.move_to(b.hand)),
    lambda s, a, b: any_card(a.hand, lambda card: card.move_to(s.deck, bottom=True)),
    lambda s, a, b: any_card(a.hand, lambda card: card.show_to(b)),
    lambda s, a, b: len(s.deck) > 1 and s.deck[s.dice.below(len(s.deck) - 1)].move_to(a.hand),
    lambda s, a, b: a.vault and a.vault.top.move_to(a.hand),
    lambda s, a, b: a.hand.show_to(b),
    lambda s, a, b: s.deck and s.deck.top.show_to(a),
    lambda s, a, b: a.hand.swap_with(b.hand),
    lambda s, a, b: a.hand.move_all_to(s.deck),
    lambda s, a, b: a.hand.move_all_to(b.vault),
    lambda s, a, b: s.pass_round(lambda me: me.hand),
    lambda s, a, b: s.deck.shuffle(),
]


def belief(state):
    """All that the first seat's guesses follow from, without the cards' own numbers."""
    groups = collections.defaultdict(list)
    for card in state.all_cards:
        zone, group = card.zone, state._groups[0][card._index]
        place = 0 if zone._site.lay == Lay.HAND else list(zone).index(card)
        groups[card if group == KNOWN else group].append((card.name, (zone._index, place)))
    return sorted(tuple(map(sorted, zip(*members))) for members in groups.values())


@pytest.mark.parametrize("seed", range(25))
def test_games_that_look_the_same_to_a_seat_leave_it_the_same_knowledge(seed):
    chance, blank, beliefs = random.Random(seed), table(), {}
    script = [(chance.choice(ACTIONS), chance.sample(range(3), 2)) for _ in range(9)]
    script[:0] = [(ACTIONS[0], (seat, 0)) for seat in (1, 1, 2)]
    for name in ("Ant", "Ant", "Ant", "Bee", "Bee", "Cat"):
        blank.deck.create(name)
    for world in range(60):
        state, seen = clone(blank), ""
        state.seed_chance(world)
        state.deck.shuffle()
        for action, (one, other) in script:
            with listening() as events:
                action(state, state.seats[one], state.seats[other])
            seen += str([told(event, [0]) for event in events])
            seen += str(names(state.seats[0].hand))
            assert beliefs.setdefault(seen, belief(state)) == belief(state), seen
            seen += "|"
    assert len(beliefs) < 60 * len(script) * 0.8
