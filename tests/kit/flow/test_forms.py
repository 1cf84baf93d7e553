"""Each way of asking: its labels, clicks, refusals and secrets."""

import enum
from typing import NamedTuple

import pytest

import workbench as wb
from tests.kit.tables import BEASTS, Beast, Rules, State, deal, names, played, rules_for, started
from workbench.draw import Look
from workbench.engine.play import history
from workbench.engine.play.choices import pointed_at
from workbench.errors import IllegalChoiceError
from workbench.kit import *
from workbench.kit.records import clone


class Mapped(State):
    board: Grid = square_grid(2, 3)


class Stance(enum.Enum):
    ALL_IN = 1


class MarchTo(NamedTuple):
    square: Square


def asking(options, **more):
    async def ask(state, rules):
        deal(state, "Ant Ant Cat", "Elk Dog")
        me = state.seats[0]
        await me.choose(
            options(state, me), "Well?", label=more.get("label", ""), unless=more.get("unless")
        )
        await me.agrees("Go on?")

    return started(ask, state=Mapped)


def read_by(match, seat):
    moves = history.moves(match.now.past())[1:]
    texts = [[move.title([seat]), *(text for _, text in move.lines([seat]))] for move in moves]
    return [match.named(text) for each in texts for text in each]


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        (lambda s, me: me.hand, ["Ant", "Cat"]),
        (lambda s, me: me.left.hand, ["Card 1 of Player 2's hand", "Card 2 of Player 2's hand"]),
        (lambda s, me: me.rivals, ["Player 2", "Player 3"]),
        (lambda s, me: s.board.row(2)[:2], ["(2, 1)", "(2, 2)"]),
        (lambda s, me: [s.deck, me.left.hand], ["The deck", "Player 2's hand"]),
        (lambda s, me: me.rules.cards[:2], ["Ant", "Bee"]),
        (lambda s, me: ["Fold", 0, 7, None, Stance.ALL_IN], ["Fold", "0", "7", "Pass", "All in"]),
        (lambda s, me: [("Give", me.hand.top, "to", me.left)], ["Give Cat to Player 2"]),
        (lambda s, me: [MarchTo(s.board[1, 3])], ["March to (1, 3)"]),
    ],
)
def test_an_option_is_labelled_by_its_type(options, labels):
    assert asking(options).choices == labels


def test_a_label_is_a_template_or_a_function_and_a_word_stands_for_itself():
    def options(state, me):
        return [(me.hand.top, me.left), "Stop"]

    assert asking(options, label="To {1}: {0}").choices == ["To Player 2: Cat", "Stop"]
    assert (
        asking(lambda s, me: me.hand, label=lambda x: f"{x} for {x.value}").choices[1]
        == "Cat for 3"
    )


def test_a_choice_is_clicked_on_its_card_or_its_square():
    match = asking(lambda s, me: [("Put", me.hand.top, "on", s.board[2, 3])])
    (choice,), scene = match.choices, match.scene(Look(viewers=[0]))
    assert scene.board[choice.square].name == "(2, 3)"
    assert [x.title for tray in scene.trays for x in tray.cards if x.key == choice.card] == ["Cat"]


def test_a_view_of_ones_own_can_lay_out_cards_and_words_to_click():
    async def ask(state, rules):
        deal(state, "Cat")
        me = state.seats[0]
        await me.choose(
            ["Rest", "Run", *me.hand], click=lambda x: x, unless=lambda _, x: x == "Run"
        )
        await me.choose(["Stop"])
        state.all_win()

    match = started(ask)
    (cat,) = zone_tray(match.state.seats[0].hand, Look()).cards
    keys = [("Rest", "Rest"), ("Cat", cat.key)]
    assert [(x.label, x.card) for x in offers(match.state)] == keys
    assert [(x, x.card) for x in match.choices] == keys
    assert [x.card for x in offers(played(match, "Rest").state)] == [""]
    assert offers(played(match, "Stop").state) == []


def test_a_card_of_the_games_own_view_plays_the_choice_whose_label_is_its_key():
    options = asking(lambda s, me: ["Fold", s.board[2, 3]], label="Go to {}").now.options
    assert pointed_at(options, card="Fold") == ["Fold"]
    assert pointed_at(options, card="Go to (2, 3)") == ["Go to (2, 3)"]
    assert pointed_at(options, card="Go to") == []


def test_a_refusal_is_written_once_and_gives_its_rule_and_reason():
    def too_small(me, card):
        return refuse("Size", f"The {card} is too small.") if card.value < 2 else ALLOWED

    match = asking(lambda s, me: me.hand, unless=too_small)
    assert match.choices == ["Cat"]
    with pytest.raises(IllegalChoiceError, match="The Ant is too small") as caught:
        match.play("Ant")
    assert caught.value.rule == "Size"


def test_a_card_from_the_hand_is_named_to_others_only_if_it_is_then_shown():
    async def placing(state, rules):
        deal(state, "Ant Cat")
        me = state.seats[0]
        (await me.choose(me.hand)).move_to(me.vault)
        (await me.choose(me.hand)).play(me.front)
        state.all_win()

    match = played(started(placing), "Ant", "Cat")
    assert read_by(match, 0) == ["Ant", "Player 1 moves Ant to their vault.", "Cat"]
    assert read_by(match, 1) == ["(hidden)", "Player 1 moves a card to their vault.", "Cat"]


def test_passing_gives_none_and_is_never_refused():
    async def passing(state, rules):
        me = state.seats[0]
        me.points = (await me.may_choose([1], unless=lambda me, x: True, decline="No bid")) or 9
        me.left.points = (await me.choose_if_able([1], unless=lambda me, x: True)) or 8
        me.right.points = await me.choose_if_able([7])
        state.all_win()

    match = started(passing)
    assert match.choices == ["No bid"]
    assert played(match, "No bid", "7").scores == [9, 8, 7]


def several(**limits):
    async def paying(state, rules):
        deal(state, "Ant Ant Bee Elk")
        me = state.seats[0]
        chosen = await me.choose_some(
            me.hand, "Pay.", least=limits.get("least", 0), most=limits.get("most", 9),
            combined=limits.get("combined"),
        )  # fmt: skip
        for card in chosen:
            card.move_to(me.front)
        await me.agrees("Go on?")

    return started(paying)


def test_several_cards_are_one_move():
    match = several(least=1, most=3)
    assert match.choices == ["Ant", "Bee", "Elk"]
    played(match, "Ant", "Ant")
    assert (match.choices, match.prompt) == (["Bee", "Elk", "Done"], "Pay. So far: Ant and Ant.")
    assert names(played(match, "Done").state.seats[0].front) == ["Ant", "Ant"]
    assert match.state.moves == 2


def test_whoever_has_too_few_gives_what_there_is():
    match = played(several(least=6, most=6), "Ant", "Elk", "Bee", "Ant")
    assert match.prompt == "Go on?"


def test_no_card_is_offered_that_could_not_be_part_of_a_legal_set():
    def not_four(me, cards):
        return sum(card.value for card in cards) != 4 and refuse("Paying", "Pay exactly 4.")

    match = several(combined=not_four)
    assert match.choices == ["Ant", "Bee"]
    assert played(match, "Bee", "Ant").choices == ["Ant"]
    assert played(match, "Ant").choices == ["Done"]


async def bidding(state, rules):
    bids = await state.everyone_chooses(lambda me: range(5), "Bid.")
    for me, bid in bids.items():
        me.points = bid
    await state.seats[0].agrees("Go on?")


async def sealing(state, rules):
    first, second, third = state.seats
    one = await first.choose_sealed(range(5))
    two = await second.choose_sealed(range(5))
    third.points = await third.choose(range(5))
    first.points, second.points = one.open(), two.open()
    await first.agrees("Go on?")


def test_everyone_at_once_is_one_move_in_which_nothing_happens_until_the_last():
    match = played(started(bidding), "4", "2")
    assert (match.scores, match.state.moves) == ([0, 0, 0], 1)
    assert played(match, "1").scores == [4, 2, 1]
    assert read_by(match, 1) == ["Player 1: (hidden); Player 2: 2; Player 3: (hidden)"]


@pytest.mark.parametrize("rule", [bidding, sealing])
def test_a_secret_pick_is_in_no_guess_scene_position_or_observation(rule):
    rules, seen = rules_for(rule), []
    for picks in (("4", "2"), ("0", "3")):
        match, env = played(wb.Match(rules), *picks), wb.pettingzoo_env(rules, 8)
        env.reset(0)
        for pick in picks:
            env.step(int(pick))
        guessed = []
        for seed in range(30):
            guess = clone(match.state)
            redeal(guess, rules.values, 2, Dice(seed=seed))
            play(guess, rules.values, match.choices[0].value)
            guessed.append(guess.seats[0].points)
        assert set(guessed) == set(range(5))
        scene = match.scene(Look(viewers=[2]))
        observation = env.observe("player_3")["observation"].tolist()
        position = rules.game.position.of(match.state, rules.values)
        seen.append((guessed, scene.facts, scene.status, read_by(match, 2), observation, position))
    assert seen[0] == seen[1]


def test_a_bot_keeps_its_own_secret_pick():
    match = played(started(bidding), "4", "2")
    guess = clone(match.state)
    redeal(guess, match.rules.values, 1, Dice())
    play(guess, match.rules.values, match.choices[0].value)
    assert guess.seats[1].points == 2


def test_a_bot_is_asked_by_the_decisions_name_with_what_it_is_about():
    class Picky(Bot):
        def rate_bid(self, me, number, lot):
            return -abs(number - lot)

        def choose_lot(self, me, options):
            return options[1]

    async def selling(state, rules):
        me = state.seats[0]
        lot = await me.choose([2, 6, 9], name="lot")
        me.points = await me.choose(range(10), name="bid", about=lot)
        state.all_win()

    match = wb.Match(rules_for(selling, bots={"heuristic": Picky()}))
    match.finish()
    assert match.scores[0] == 6


def test_a_pass_is_refused_while_the_player_must_go_on():
    async def lay(state, rules):
        deal(state, "Ant Bee Cat Dog")
        me = state.seats[0]
        while card := await me.may_choose(
            me.hand,
            unless=lambda me, card: card.value > 3,
            decline="Done" if me.front else "Pass",
            must=refuse("Laying", "Lay more.") if 0 < len(me.front) < rules.limit else ALLOWED,
        ):
            card.play(me.front)
        state.all_win()

    match = started(lay)
    assert match.choices == ["Ant", "Bee", "Cat", "Pass"]
    assert played(match, "Ant").choices == ["Bee", "Cat"]
    with pytest.raises(IllegalChoiceError, match="Done is not allowed\\. Lay more") as caught:
        match.play("Done")
    assert caught.value.rule == "Laying"
    match.tweak({"limit": 1})
    assert played(match, "Done").over


def test_a_pass_may_have_its_own_place_click_and_action():
    async def ask(state, rules):
        await state.seats[0].may_choose(
            [None, 4],
            action="Bid",
            decline_click=state.board[1, 2],
            decline_action="Fold",
        )

    choices = started(ask, state=Mapped, actions=("Bid", "Fold")).choices
    assert [(x, x.square, x.action) for x in choices] == [("Pass", 1, "Fold"), ("4", NONE, "Bid")]


def test_a_detail_follows_from_the_class_but_never_tells_of_an_unseen_card():
    class Priced(Beast):
        @property
        def detail(self):
            return f"costs {self.value}"

    class Shop(Rules):
        cards: tuple[Priced, ...] = param("Cards", default=[x.model_dump() for x in BEASTS])

    async def ask(state, rules):
        deal(state, "Cat", "Elk")
        me = state.seats[0]
        await me.choose([*me.hand, *me.left.hand, ("Give", me.hand.top, me.left), "Rest"])
        await me.choose(me.hand, detail="free")

    match = wb.Match(wb.rules(Game("shop", Shop, State, ask)))
    assert [x.detail for x in match.choices] == ["costs 3", "", "costs 3", ""]
    assert played(match, "Rest").choices[0].detail == "free"


def test_a_titled_member_reads_as_its_title():
    class Season(Titled):
        SPRING, HIGH_SUMMER = range(2)

    assert f"{Season(1)}" == "High Summer"
    assert asking(lambda s, me: Season).choices == ["Spring", "High Summer"]
