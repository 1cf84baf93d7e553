"""Rules written in order step, undo, branch, take a tweak, redeal and save."""

import inspect

import pytest

import workbench as wb
from tests.kit.tables import deal, played, rules_for, started
from workbench.errors import RuleError
from workbench.kit import *
from workbench.kit.records import clone


def line_of(function, text):
    lines, first = inspect.getsourcelines(function)
    number = next(n for n, line in enumerate(lines, first) if text in line)
    return f"test_pausing.py, line {number}, in {function.__name__}: "


async def collecting(state, rules):
    for me in state.each_turn(rounds=2):
        taken = []
        for _ in range(rules.limit):
            taken.append(await me.choose(range(1, rules.limit + 1), f"After {taken}?"))
        me.points += sum(taken)
    state.highest_wins(lambda me: me.points)


def test_a_branch_has_its_own_local_variables():
    match = played(started(collecting), "1", "2")
    match.undo()
    assert match.prompt == "After [1]?"
    played(match, "3", "3")
    assert match.scores == [7, 0, 0]
    match.go_to(match.root.children[0].children[0])
    assert match.prompt == "After [1, 2]?"
    assert played(match, "1").scores == [4, 0, 0]


def test_a_tweak_in_mid_move_changes_the_options_and_the_loop_under_way():
    match = played(started(collecting), "3", "3")
    match.tweak({"limit": 4})
    assert match.choices == ["1", "2", "3", "4"]
    assert (played(match, "4").player, played(match, "1").player) == (1, 2)
    assert match.scores == [11, 0, 0]


def test_a_row_and_a_card_that_a_rule_holds_follow_a_tweak():
    async def holding(state, rules):
        deal(state, "Elk")
        me = state.seats[0]
        card, row = me.hand.top, rules.cards[0]
        await me.agrees("Score?")
        me.points = 100 * card.value + row.value
        state.win(me)

    match = started(holding)
    match.tweak({"cards.Elk.value": 7, "cards.Ant.value": 9})
    assert played(match, "Yes").scores[0] == 709


def test_a_game_saved_in_mid_move_goes_on(tmp_path):
    match = played(started(collecting), "2", "3")
    wb.save_match(match, tmp_path / "game.json")
    again = wb.load_match(tmp_path / "game.json", match.rules.game)
    assert not again.differences
    assert played(again, "1").scores == [6, 0, 0]


def test_a_card_that_a_paused_rule_holds_is_redealt_with_the_rest():
    async def hiding(state, rules):
        deal(state, "Ant", "Elk Dog")
        me, rival, _ = state.seats
        hidden = await rival.choose(rival.hand)
        await me.agrees("Call?")
        rival.points = hidden.value
        state.win(me)

    match, found = played(started(hiding), "Elk"), set()
    for seed in range(40):
        guess = clone(match.state)
        redeal(guess, match.rules.values, 0, Dice(seed=seed))
        play(guess, match.rules.values, match.choices[0].value)
        found.add(guess.seats[1].points)
    assert found == {1, 2, 3, 4, 5}


def test_two_names_for_one_list_stay_one_list():
    async def add_to(items, me):
        items.append(await me.choose([4]))

    async def sharing(state, rules):
        first = second = []
        await add_to(first, state.seats[0])
        await add_to(second, state.seats[0])
        state.seats[0].points = sum(first)
        state.all_win()

    assert played(started(sharing), "4", "4").scores[0] == 8


def test_a_variable_is_read_before_an_await_further_right_changes_it():
    async def shifting(state, rules):
        me, x = state.seats[0], 1
        me.points = x + 10 * (x := await me.choose([2])) + 100 * x
        x += (x := await me.choose([5]))
        me.left.points = x
        state.all_win()

    assert played(started(shifting), "2", "5").scores[:2] == [221, 7]


def test_methods_and_nested_rules_can_ask_too():
    class Bidder(Player):
        points: int

        async def bid(self, most):
            return await self.choose(range(most))

    class Auction(Tabletop):
        seats: Seats[Bidder]

    async def auction(state, rules):
        pot = 0

        async def pay(me):
            nonlocal pot
            pot += await me.bid(5)

        for me in state.seats:
            await pay(me)
        state.seats[0].points = pot
        state.all_win()

    assert played(started(auction, state=Auction), "1", "2", "4").scores[0] == 7


def test_the_game_ends_where_it_is_won():
    async def turn(state, me):
        if await me.agrees("Win?"):
            state.win(me)

    async def racing(state, rules):
        for me in state.each_turn():
            await turn(state, me)
            me.points += 1

    match = played(started(racing), "No", "Yes")
    assert (match.winners, match.scores, match.turns) == ([2], [1, 0, 0], 2)


def test_a_player_who_is_out_takes_no_turn():
    async def leaving(state, rules):
        for me in state.each_turn(state.seats[1], rounds=2):
            me.out = await me.agrees("Leave?")
        state.highest_wins(lambda me: -me.seat)

    match, order = started(leaving), []
    for answer in ("No", "Yes", "No", "No", "Yes"):
        order.append(match.player)
        match.play(answer)
    assert (order, match.winners) == ([2, 3, 1, 2, 1], [2])


async def again(state, me, depth):
    if await me.agrees("Again?"):
        await again(state, me, depth + 1)
    me.points += depth


async def echoing(state, rules):
    await again(state, state.seats[0], 1)
    state.all_win()


def test_a_rule_can_call_itself_to_the_stated_depth():
    assert played(started(echoing), *["Yes"] * 9, "No").scores[0] == sum(range(11))
    with pytest.raises(RuleError, match="More than 40 rules wait"):
        played(started(echoing), *["Yes"] * 40)


async def dividing(state, rules):
    for me in state.each_turn():
        share = await me.choose([0, 1])
        me.points = 1 // share


async def refusing_badly(state, rules):
    await state.seats[0].choose(
        [1, 2],
        unless=lambda me, number: me.coins < number,
    )


async def forgetting(state, rules):
    again(state, state.seats[0], 1)


async def forgetting_a_form(state, rules):
    state.seats[0].choose([1, 2])


async def awaiting_too_much(state, rules):
    await deal(state)


async def trying(state, rules):
    try:
        await state.seats[0].agrees("Well?")
    finally:
        state.all_win()


async def misspelling(state, rules):
    await state.seats[0].choose([1], unles=None)


async def keeping_a_generator(state, rules):
    rivals = (me for me in state.seats)
    await next(rivals).agrees("Well?")
    next(rivals)


async def drawing_while_asking(state, rules):
    deal(state)
    await state.seats[0].choose(state.deck.deal(state.discards, 2))


async def offering_nothing(state, rules):
    await state.seats[0].choose([])


async def offering_a_list(state, rules):
    await state.seats[0].choose([[1], [2]])


@pytest.mark.parametrize(
    ("rule", "line", "cause"),
    [
        (dividing, "1 // share", "ZeroDivisionError"),
        (forgetting, "again(", "write `await` before `again"),
        (forgetting_a_form, "choose", "Write `await` before `choose`"),
        (awaiting_too_much, "deal", "deal is no `async def`"),
        (trying, "try:", "cannot `await` inside `try`"),
        (misspelling, "choose", 'takes no `unles`. Did you mean "unless"'),
        (keeping_a_generator, "agrees", "`rivals` in keeping_a_generator is a generator"),
        (drawing_while_asking, "choose", "changes the game"),
        (offering_nothing, "choose", "no legal choice. Use `choose_if_able`"),
        (offering_a_list, "choose", r"\[1\] cannot be chosen"),
    ],
)
def test_a_mistake_is_named_with_the_designers_own_line(rule, line, cause):
    with pytest.raises(RuleError, match=cause) as caught:
        match = started(rule)
        assert match.choices is not None
        match.finish()
    assert line_of(rule, line) in str(caught.value)


def test_a_mistake_in_a_refusal_is_named_with_its_own_line():
    with pytest.raises(RuleError, match="no attribute 'coins'") as caught:
        assert started(refusing_badly).choices
    assert line_of(refusing_badly, "unless").partition(", in")[0] in str(caught.value)


def test_rules_that_end_without_a_result_say_so():
    async def short(state, rules):
        deal(state)

    with pytest.raises(RuleError, match="short has ended, and the game has no result"):
        started(short)


def test_a_place_in_the_rules_can_be_entered_by_name():
    async def bidding(me, lot):
        me.points = lot * await me.choose([1, 2], name="bid")

    async def selling(state, rules):
        for me in state.each_turn():
            lot = await me.choose([5, 6], name="lot")
            await bidding(me.left, lot)

    class Midway(Position):
        place: str

        @classmethod
        def of(cls, state, rules):
            return cls(place=state.asked)

        def stage(self, state, rules):
            state.active = 1
            enter(state, self.place, {"lot": 7})

    rules = rules_for(selling, position=Midway)
    for place in ("bid", "bidding", "bidding > bid"):
        match = played(wb.Match(rules, position=Midway(place=place)), "2")
        assert (match.scores, match.player, match.state.asked) == ([0, 0, 14], 3, "lot")
    with pytest.raises(WorkbenchError, match=r'no decision or place "bids"\. Did you mean "bid"'):
        wb.Match(rules, position=Midway(place="bids"))
