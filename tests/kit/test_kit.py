"""The stepping state refuses whatever would differ once compiled, and chance is fair."""

import collections

import pytest
from scipy.stats import chisquare

from workbench.kit import NONE, Dice, GameState, Pile, array, hidden, owner, pile, piles, redeal
from workbench.kit.dice import scramble
from workbench.kit.records import clone


class State(GameState):
    row: list[int] = array(3)
    grid: list[list[int]] = array(2, 2)
    deck: Pile = hidden(pile(6))
    hands: list[Pile] = hidden(piles(2, 6), unless=owner)


@pytest.mark.parametrize(
    "mistake",
    [
        "state.row[-1]", "state.row[1:] = [0]", "state.row[0] = 0.5", "state.row.append(1)",
        "state.grid[0] = state.grid[1]", "state.dice = state.card_dice", "state.rwo = 1",
        "state.deck.draw()", "[state.deck.add(card) for card in range(7)]",
        "state.hands[NONE]", "del state.row[0]", "state.row += [1]", "state.row[:1] = [0.5]",
        "state.deck.extend(range(7))", "state.deck[:] = range(7)", "state.deck.append(0.5)",
        "state.deck = state.hands[0]", "state.hands[0] = state.hands[1]", "state.deck.pop()",
        "state.deck.add(1); state.deck.take(NONE)", "state.deck *= 2",
    ],
)  # fmt: skip
def test_the_state_refuses(mistake):
    with pytest.raises((TypeError, IndexError, AttributeError, OverflowError)):
        exec(mistake, {"state": State(), "NONE": NONE})


def test_the_generator_is_splitmix64():
    """The first output for seed 0 of Vigna's reference code."""
    assert scramble(0) % 2**64 == 0xE220A8397B1DCDAF


def test_every_order_of_a_shuffle_is_as_likely():
    dice, orders = Dice(seed=1), collections.Counter()
    for _ in range(4800):
        cards = Pile(4, range(4))
        cards.shuffle(dice)
        orders[tuple(cards)] += 1
    assert len(orders) == 24
    assert chisquare(list(orders.values())).pvalue > 0.001


def dealt(deck, mine, theirs):
    state = State(players=2)
    for cards, place in ((deck, state.deck), (mine, state.hands[0]), (theirs, state.hands[1])):
        for card in cards:
            place.add(card)
    return state


def test_a_redeal_keeps_what_is_seen_and_forgets_the_rest():
    one, other = dealt([1, 2, 3], [6], [4, 5]), dealt([5, 3, 4], [6], [2, 1])
    other.seed_chance(99)
    hands = set()
    for seed in range(60):
        guesses = clone(one), clone(other)
        for guess in guesses:
            redeal(guess, None, 0, Dice(seed=seed))
        assert repr(guesses[0]) == repr(guesses[1])
        assert list(guesses[0].hands[0]) == [6]
        hands.add(frozenset(guesses[0].hands[1]))
    assert len(hands) == 10
