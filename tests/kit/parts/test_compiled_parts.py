"""The parts of a table mean the same compiled."""

import workbench as wb
from tests.compiler.differential.compare import loaded
from workbench.engine.batch.job import Job
from workbench.engine.bots.compiled import engine_for


def game(name, text):
    return wb.rules(loaded(name, "from tests.kit.tables import *\n" + text).GAME)


def assert_same_compiled(rules):
    compiled, plain = (Job(rules, "random", plain=plain) for plain in (False, True))
    assert compiled.note == ""
    fast, slow = compiled.play(0, 12), plain.play(0, 12)
    assert (fast.replayed < 0).all()
    assert (fast.scores.tolist(), fast.rounds.tolist()) == (
        slow.scores.tolist(),
        slow.rounds.tolist(),
    )


MARKETS = """
class Trader(Keeper):
    market: Market = zone(refill="deck", size=1)
class Fair(State):
    seats: Seats[Trader]
async def fair(state, rules):
    deal(state)
    for me in state.each_turn(rounds=1):
        state.market.refill()
        me.market.refill()
        card = await me.choose(state.market)
        for column in ["value", "count"][: card.value]:
            say("Buying", f"{card} has {getattr(card, column)}.")
        me.points += card.value + 10 * len(state.market) + 100 * len(me.market)
        card.move_to(me.front)
    state.all_win()
GAME = Game("fair", Rules, Fair, fair, score=points)
"""


def test_each_market_has_its_own_size_which_may_be_a_parameter():
    assert_same_compiled(rules := game("fair", MARKETS))
    (match := wb.Match(rules)).finish()
    assert [score // 10 for score in match.scores] == [13, 13, 13]


def test_a_name_that_is_worked_out_in_play_is_pointed_to_a_keyed_field():
    rules = game("named_fair", MARKETS.replace("+= card.value", "+= getattr(card, column)"))
    note = engine_for(rules.game).obstacle
    assert "keyed field" in note
    assert "may change" not in note


def test_getattr_in_a_text_is_refused_for_a_property_that_changes_the_game():
    greedy = "    @property\n    def more(self):\n        self.points += 1\nclass Fair"
    rules = game("greedy_fair", MARKETS.replace("class Fair", greedy))
    assert "`self.points = …` may change" in engine_for(rules.game).obstacle
