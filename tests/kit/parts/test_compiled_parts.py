"""The parts of a table mean the same compiled."""

import workbench as wb
from tests.compiler.differential.compare import loaded
from workbench.engine.batch.job import Job
from workbench.engine.bots.compiled import engine_for


def game(name, text):
    return wb.rules(loaded(name, "from tests.kit.tables import *\n" + text).GAME)


def assert_same_compiled(rules):
    compiled, plain = (Job(rules, "random", detailed=True, plain=plain) for plain in (False, True))
    assert compiled.note == ""
    fast, slow = compiled.play(0, 12), plain.play(0, 12)
    assert (fast.replayed < 0).all()
    for figure in ("scores", "winners", "rounds", "rules"):
        assert getattr(fast, figure).tolist() == getattr(slow, figure).tolist()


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


KEYED = """
import enum
Good = Literal["wood", "stone"]
class Space(enum.Enum):
    WOOD, DOCK = "The wood", "The dock"
class Rule(RuleNames):
    GOODS = "Goods"
class Plot(Square):
    yields: dict[Good, int] = {"stone": 2}
class Worker(Keeper):
    goods: dict[Good, int] = hidden({"wood": 1}, unless=owner)
    bids: dict[Space, int | None]
class Town(State):
    seats: Seats[Worker]
    board: Grid[Plot] = square_grid(1, 2)
    order: list[Worker]
    taken: dict[Space, Worker | None]
    queues: dict[Space, list[Worker]]
def wealth(me):
    return award(Rule.GOODS, sum(me.goods.values()))
async def town(state, rules):
    state.order = state.seats
    for _ in range(3):
        state.begin_round()
        state.taken = {Space.DOCK: state.order[-1]}
        for me in state.order:
            state.begin_turn(me)
            goods = me.goods
            space = await me.choose(Space)
            for good, count in state.board[1, 2].yields.items():
                goods[good] += count + state.dice.roll() + (me.left.bids[space] or 0)
            say("Town", f"{me} has {goods.get('wood')}, {list(goods.items())} and {state.order}.")
            me.points += state.taken[space] is None
            state.taken[space], me.bids[space] = me, state.order.index(me)
            state.queues[space].append(me)
            me.points += len(state.queues[space]) + (me.goods == me.left.goods)
            me.points += prize(me, state.order, wealth, (5, 2)) + goods.copy()["wood"]
            me.goods = {max(goods, key=goods.get): goods.get("stone", 0)}
        state.order = sorted(reversed(state.order), key=lambda me: me.points % 3)
        state.order.append(state.order.pop(0))
        ranking(state.order, wealth)[0][0].points += state.seats[0] in state.queues[Space.WOOD]
        state.queues.clear()
    state.highest_wins(lambda me: (wealth(me), me.points))
GAME = Game("town", Rules, Town, town, score=points, named_rules=Rule)
"""


def test_keyed_fields_lists_of_players_rounds_and_the_counts_of_rules():
    assert_same_compiled(game("town", KEYED))


UNDER_RULES = """
class Rule(RuleNames):
    DRAW, PLAY, CLEAR, SHUFFLE = "Drawing", "Playing", "Clearing", "Shuffling"
class Ruled(State):
    deck: Deck = zone(refill="discards", rule=Rule.SHUFFLE)
async def ruled(state, rules):
    deal(state)
    for me in state.each_turn(rounds=3):
        state.deck.deal(me.hand, 2, rule=Rule.DRAW)
        state.deck.deal(me.hand, 0, rule=Rule.DRAW)
        card = await me.choose(me.hand)
        card.play(me.front, rule=Rule.PLAY)
        card.move_to(state.discards, rule=Rule.CLEAR)
        me.hand.move_all_to(state.discards, rule="Tidying")
    state.all_win()
GAME = Game("ruled", Rules, Ruled, ruled, score=points, named_rules=Rule)
"""


def test_a_card_move_is_logged_and_counted_under_its_rule():
    rules = game("ruled", UNDER_RULES)
    assert_same_compiled(rules)
    assert Job(rules, "random", detailed=True).play(0, 1).rules.tolist() == [[9, 9, 9, 1]]
    (drawn,) = wb.Match(rules).now.events
    assert (drawn.rule, drawn.insiders, drawn.public) == ("Drawing", (0,), "⟦1⟧ draws 2 cards.")
