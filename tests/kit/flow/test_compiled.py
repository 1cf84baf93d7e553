"""Rules in order mean the same compiled, also from a game that was paused in Python."""

import pytest

import workbench as wb
from tests.compiler.differential.compare import loaded
from tests.kit.flow.programs import module
from workbench.engine.batch.job import Job


@pytest.fixture(scope="module", params=range(2))
def rules(request):
    return wb.rules(loaded(f"compiled_flow{request.param}", module(request.param, 8)).GAME)


def played(rules, games, **how):
    job = Job(rules, "random", **how)
    batch = job.play(0, games)
    assert (
        str(job.notes(dict.fromkeys(batch.replayed[batch.replayed >= 0].tolist(), 1), games)) == ""
    )
    return batch.scores[:, 0].tolist(), batch.decisions.tolist()


@pytest.mark.slow
def test_random_rules_end_the_same(rules):
    assert played(rules, 80) == played(rules, 80, plain=True)


def test_machine_code_goes_on_from_any_pause(rules):
    pauses = 0
    for seed in range(16):
        match = wb.Match(rules, seed, "random")
        match.finish()
        for moment in match.now.past()[:-1][::3][:3]:
            pauses += 1
            start = moment.state
            assert played(rules, 2, start=start) == played(rules, 2, start=start, plain=True)
    assert pauses > 15


WEIGHTS = """
class Bidder(Keeper):
    bid: int | None
class Auction(State):
    seats: Seats[Bidder]
class Daring(Bot):
    daring: float = 0.75
    mood: float
    def choose_bid(self, me, bids):
        self.mood += self.daring / 2
        return min(bids, key=lambda bid: abs(bid - self.mood * (me.left.bid or 1)))
async def auction(state, rules):
    for me in state.each_turn(rounds=3):
        me.bid = await me.choose(range(9), name="bid")
        me.points += me.bid * state.dice.roll() + (me.left.bid is None)
        me.left.bid = None if state.dice.roll() > 4 else me.left.bid
    state.highest_wins(lambda me: me.points)
GAME = Game("auction", Rules, Auction, auction, score=points, bots={"heuristic": Daring()})
"""


def test_a_bots_fractions_and_a_number_that_may_be_none():
    rules = wb.rules(loaded("auction", "from tests.kit.tables import *\n" + WEIGHTS).GAME)
    compiled, plain = (Job(rules, plain=plain) for plain in (False, True))
    assert compiled.note == ""
    assert compiled.play(0, 20).scores.tolist() == plain.play(0, 20).scores.tolist()


TABLES = """
from collections import Counter, defaultdict
async def play_game(state, rules):
    seen, counts, groups = {8 * k for k in (4, 1, 3, 2)}, Counter(), defaultdict(list)
    same, also, ends = seen, counts, frozenset([16, 8, 0])
    for me in state.seats:
        for _ in range(3):
            same.add(8 * await me.choose(range(9)))
            seen.discard(8 * state.dice.roll())
            also[me.left] += 1
            groups[state.dice.roll(2)].append(len(seen))
            for number in [*seen, *ends, *counts.values(), *groups[1]]:
                note(state, number)
    state.win(state.seats[0])
"""


def test_sets_and_dicts_are_kept_with_their_order_and_all_their_names():
    text = module(0, 1).replace("async def play_game", TABLES + "async def unused")
    rules = wb.rules(loaded("kept_tables", text).GAME)
    assert played(rules, 40) == played(rules, 40, plain=True)
    for seed in range(6):
        (match := wb.Match(rules, seed, "random")).finish()
        start = match.now.past()[4].state
        assert played(rules, 3, start=start) == played(rules, 3, start=start, plain=True)
