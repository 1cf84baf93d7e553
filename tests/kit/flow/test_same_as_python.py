"""A lowered rule does what Python's own coroutine does, though it is copied at every decision."""

import random
import types

import pytest

import workbench as wb
from tests.compiler.differential.compare import loaded
from tests.kit.flow.programs import module
from workbench.engine.bots.driver import game_seed
from workbench.kit import Dice
from workbench.kit.state import DICE_STREAM, SETUP_STREAM


class Person:
    """Answers at once, so that Python runs a rule from end to end."""

    def __init__(self, answer):
        self.answer, self.coins = answer, 0

    async def choose(self, options, prompt="", unless=lambda me, option: False):
        return self.answer(list(dict.fromkeys(x for x in options if not unless(self, x))))

    async def may_choose(self, options):
        return await self.choose([*options, None])

    async def agrees(self, prompt):
        return await self.choose([True, False])


class People(list):
    def starting_with(self, first):
        return [first, first.left]


def in_python(play_game, seed):
    """The digest, and how many choices there were at each decision."""
    chance, counts = random.Random(seed), []

    def answer(options):
        counts.append(len(options))
        return options[chance.randrange(len(options))]

    one, other = seats = People([Person(answer), Person(answer)])
    one.left, other.left = other, one
    state = types.SimpleNamespace(
        seats=seats, digest=0, row=[0] * 3, dice=Dice(), setup_dice=Dice(), end_in_draw=lambda: None
    )
    state.dice.start(game_seed(seed, 0), DICE_STREAM)
    state.setup_dice.start(game_seed(seed, 0), SETUP_STREAM)
    with pytest.raises(StopIteration):
        play_game(state, types.SimpleNamespace(limit=3)).send(None)
    return state.digest, counts


def stepped(rules, seed):
    match, chance, counts = wb.Match(rules, seed), random.Random(seed), []
    while not match.over:
        counts.append(len(match.choices))
        match.play(match.choices[chance.randrange(counts[-1])])
    return match.state.digest, counts


@pytest.mark.parametrize("seed", range(4))
def test_random_rules_ask_the_same_and_end_the_same(seed):
    made = loaded(f"flow{seed}", module(seed, 25))
    rules, decisions = wb.rules(made.GAME), 0
    for game in range(50):
        expected = in_python(made.play_game, game)
        assert stepped(rules, game) == expected, game
        decisions += len(expected[1])
    assert decisions > 100
