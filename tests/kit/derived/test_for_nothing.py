"""The view, the positions, the printed parts and the audit that follow from a state's parts."""

import dataclasses
import enum
from typing import Literal

import pytest

import workbench as wb
from tests.kit.tables import Keeper, State, deal, names, played, rules_for, table, waiting
from workbench.draw import Board, Card, Look, Scene
from workbench.engine.batch.job import Job
from workbench.engine.conformance import check
from workbench.files.position_editor import Editor, parts_of
from workbench.files.positions import position_from_dict, position_of
from workbench.kit import *
from workbench.playtest.printing.components import printables


class Season(enum.Enum):
    SPRING, AUTUMN = 1, 2


class Plot(Square):
    soil: Literal["sand", "clay"]
    huts: Pieces = pieces(each=4)
    stack: FaceUp


class Farmer(Keeper):
    camp: Plot | None
    plan: int = hidden(unless=owner, among=range(3))


class Farm(State):
    seats: Seats[Farmer]
    board: Grid[Plot] = square_grid(2, 2)
    season: Season
    leader: Farmer | None


async def build(state, me, card):
    plot = await me.choose(state.board, unless=lambda me, plot: len(plot.stack) > 9, name="plot")
    plot.huts[me] += plot.huts.in_supply(me) > 0
    me.camp, me.points = plot, me.points + card.value
    card.move_to(plot.stack)


async def farming(state, rules):
    deal(state, "Ant Cat", "Elk Bee", "Ant Dog", *["Bee Cat"] * (rules.players > 3))
    for year in range(1, 3):
        for me in state.each_turn(rounds=1):
            card = await me.choose(me.hand, f"Year {year}.", name="card")
            await build(state, me, card)
    state.highest_wins(lambda me: me.points)


RULES = rules_for(farming, Farm)


def staged(**position):
    return wb.Match(RULES, position=position_from_dict(RULES, position))


def trays(match, viewers):
    return {
        match.named(tray.title): ([card.title for card in tray.cards], tray.face_down)
        for tray in match.scene(Look(viewers=viewers)).trays
    }


def test_the_game_passes_every_check():
    assert [x for x in check(RULES.tweak({"players": 3}), 0) if x.problem and x.fatal] == []


def test_the_table_shows_each_viewer_what_they_know():
    match = wb.Match(RULES)
    assert trays(match, [0])["Player 1: Hand"] == (["Ant", "Cat"], 0)
    assert trays(match, [0])["Player 2: Hand"] == ([], 2)
    assert trays(match, None)["Player 2: Hand"] == (["Bee", "Elk"], 0)
    assert trays(match, None)["Deck"] == ([], 6)
    facts = {fact.title: list(fact.values) for fact in match.scene(Look(viewers=[1])).facts}
    assert facts["Plan"] == ["?", 0, "?"]


def test_a_card_shows_its_columns_and_the_board_its_pieces():
    match = played(wb.Match(RULES), "Cat", "(1, 2)")
    scene = match.scene()
    elk = next(card for tray in scene.trays for card in tray.cards if card.title == "Elk")
    assert (elk.corner, elk.kind, elk.help) == ("5", "Red", "")
    hover = [match.named(line) for line in scene.hover[1]]
    assert hover == ["Soil: sand", "Huts of Player 1: 1", "Cat", "Camp of Player 1"]
    assert scene.status == "Total 0 · Season: Spring"


def test_each_number_and_switch_of_a_square_has_its_own_place_and_legend():
    class Bog(Square):
        water: int
        peat: int
        sunk: bool

    class Moor(State):
        board: Grid[Bog] = square_grid(1, 2)

    state = table(state=Moor)
    bog = state.board[1, 2]
    bog.water, bog.peat, bog.sunk = 3, 12, True
    scene = table_view(state, bog.rules, Look())
    assert [text.text for text in sorted(scene.texts, key=lambda text: text.at)] == ["3", "12", "S"]
    assert len({text.at for text in scene.texts}) == len(dict(scene.legend)) == 3
    assert [meaning for _, meaning in scene.legend] == ["Water", "Peat", "Sunk"]
    assert list(scene.fills) == [bog.cell]


def test_a_typed_position_gives_what_it_names_and_keeps_the_rest():
    match = staged(
        hand=[["Elk"]], deck=["Dog", "Cat"], turn=2, points=[4, 5], season="autumn", leader=3,
        board={"(2,1)": {"huts": [0, 2], "soil": "clay", "stack": ["Bee"]}},
    )  # fmt: skip
    state = match.state
    assert (names(state.seats[0].hand), names(state.deck[-2:])) == (["Elk"], ["Cat", "Dog"])
    assert [len(me.hand) for me in state.seats] == [1, 2, 2]
    assert len(state.all_cards) == 12
    assert (match.player, match.prompt, match.scores) == (2, "Year 1.", [4, 5, 0])
    assert (state.season, state.leader) == (Season.AUTUMN, state.seats[2])
    plot = state.board[2, 1]
    assert (plot.huts.leader, plot.soil, names(plot.stack)) == (state.seats[1], "clay", ["Bee"])
    assert not state.seats[0].hand.top.is_known_to(state.seats[1])
    assert RULES.game.audit(state, RULES.values) == []


@pytest.mark.parametrize("seed", range(6))
def test_a_displaced_card_goes_back_to_the_deck_that_it_was_dealt_from(seed):
    class TwoDecks(State):
        pets: Deck

    async def dealing(state, rules):
        state.deck.fill(rules.cards[:2])
        state.pets.fill(rules.cards[2:])
        state.pets.shuffle()
        state.pets.deal(state.seats[0].front, 2)
        await waiting(state, rules)

    rules = rules_for(dealing, TwoDecks)
    state = wb.Match(rules, seed, position=position_from_dict(rules, {"front": [[]]})).state
    assert (len(state.deck), len(state.pets)) == (7, 5)


def test_a_position_in_mid_move_plays_on_as_the_game_would(tmp_path):
    match = played(wb.Match(RULES), "Cat", "(1, 2)", "Elk", "(1, 1)", "Dog", "(1, 1)", "Ant")
    wb.save_position(RULES, position_of(RULES, match.state), tmp_path / "now.toml")
    again = wb.Match(RULES, position=wb.load_position(tmp_path / "now.toml", RULES.game)[1])
    for each in (match, again):
        played(each, "(2, 2)", "Bee", "(2, 2)", "Ant", "(2, 1)")
    assert (again.over, again.scores) == (True, [4, 7, 5]) == (match.over, match.scores)


async def for_ever(state, rules):
    first = state.seats[1]
    for me in state.each_turn(first):
        me.points += await me.choose([1, 2])
        if state.turns == 6:
            state.all_win()


async def for_two_rounds(state, rules):
    first = state.seats[1]
    for me in state.each_turn(first, rounds=2):
        me.points += await me.choose([1, 2])
    state.all_win()


async def six_times(state, rules):
    times = 6
    for turn in range(times):
        state.begin_turn(me := state.seats[(turn + 1) % 3])
        me.points += await me.choose([1, 2])
    state.all_win()


@pytest.mark.parametrize("play", [for_ever, for_two_rounds, six_times])
def test_a_position_enters_a_loop_that_was_begun_from_a_variable(play):
    rules = rules_for(play)
    position = position_of(rules, played(wb.Match(rules), "1", "1", "2", "1").state)
    again = played(wb.Match(rules, position=position), "2")
    assert not again.over
    assert (played(again, "1").over, again.scores) == (True, [3, 2, 3])


@pytest.mark.parametrize("play", [for_ever, for_two_rounds])
def test_a_typed_position_need_not_say_who_began_the_turns(play):
    rules = rules_for(play)
    match = wb.Match(rules, position=position_from_dict(rules, {"turn": 3}))
    assert (match.player, played(match, "1").player) == (3, 1)


def test_a_variable_that_only_reads_the_table_follows_the_position():
    async def shedding(state, rules):
        deal(state, "Ant Cat", "Elk Bee", "Ant Dog")
        for me in state.each_turn(rounds=2):
            least = min(card.value for card in me.hand)
            lowest = [card for card in me.hand if card.value == least]
            prompt = f"Shed one of {plural(len(me.hand), 'card')}."
            card = await me.choose(lowest, prompt)
            card.move_to(state.discards)
        state.all_win()

    rules = rules_for(shedding)
    match = wb.Match(rules, position=position_from_dict(rules, {"hand": [["Dog", "Cat", "Dog"]]}))
    assert (match.prompt, list(match.choices)) == ("Shed one of 3 cards.", ["Cat"])


async def trick(state, leader):
    plays = []
    for me in state.seats.starting_with(leader):
        card = await me.choose(me.hand)
        plays.append((card.value, me))
    max(plays, key=lambda play: play[0])[1].points += 1


async def tricks(state, rules):
    deal(state, "Ant", "Elk", "Dog")
    await trick(state, state.seats[0])
    state.highest_wins(lambda me: me.points)


def test_a_list_that_is_filled_in_play_is_asked_for_in_mid_move_and_never_guessed():
    rules = rules_for(tricks)
    assert wb.Match(rules, position=position_from_dict(rules, {})).player == 1
    with pytest.raises(wb.WorkbenchError, match='need a value for "plays"'):
        position_from_dict(rules, {"decision": "trick"})
    assert wb.Match(rules, position=position_from_dict(rules, {"decision": "trick()"})).player == 1


def test_a_variable_that_the_rules_lack_is_refused_when_typed():
    with pytest.raises(wb.WorkbenchError, match=r'no variable "yaer". Did you mean "year"'):
        Editor(wb.Match(RULES)).retype("variables = { yaer = 2 }")


def test_a_number_that_is_not_yet_there_is_none_on_the_table_and_in_a_position():
    class Bidder(Keeper):
        bid: int | None

    class Auction(State):
        seats: Seats[Bidder]

    async def bidding(state, rules):
        for me in state.each_turn(rounds=1):
            me.bid = await me.choose(range(3))
        state.all_win()

    rules = rules_for(bidding, Auction)
    position = position_of(rules, played(wb.Match(rules), "0", "2").state)
    match = wb.Match(rules, position=position)
    assert (position.bid, [me.bid for me in match.state.seats]) == ([0, 2, ""], [0, 2, None])
    assert {fact.title: fact.values for fact in match.scene().facts}["Bid"] == [0, 2, "–"]


def test_a_field_that_cannot_be_stored_is_named_as_it_was_written():
    class Hoarder(Keeper):
        bids: dict[int, int]

    with pytest.raises(TypeError, match=r"Hoarder.bids cannot be dict\[int, int\]"):
        type("Hoard", (State,), {"__annotations__": {"seats": Seats[Hoarder]}})


async def burying(state, rules):
    deal(state, "Ant Cat", "Bee", "Dog")
    state.deck.find("Elk").move_to(state.seats[0].vault)
    for me in state.each_turn():
        card = await me.choose(me.hand, name="card")
        card.play(me.front)
        target = await me.choose(me.rivals, name="target", same_move=True)
        target.points -= card.value


def test_a_face_down_card_that_a_position_takes_is_replaced():
    rules = rules_for(burying)
    state = wb.Match(rules, position=position_from_dict(rules, {"hand": [["Elk"]]})).state
    assert (names(state.seats[0].hand), len(state.seats[0].vault)) == (["Elk"], 1)


def test_an_edit_in_mid_move_takes_back_the_card_that_was_played():
    rules = rules_for(burying)
    match = played(wb.Match(rules), "Cat")
    Editor(match).set(next(x for x in parts_of(rules) if x.name == "hand"), 1, ["Ant"])
    assert [names(me.hand) for me in match.state.seats] == [["Ant", "Cat"], ["Ant"], ["Dog"]]
    assert match.choices == ["Ant", "Cat"]


def test_a_known_card_under_an_unknown_one_says_how_deep_it_lies():
    deck = ["Ant", "Bee", "Dog", "Ant", "Bee", "Ant"]
    hands = [["Ant", "Cat"], ["Elk", "Bee"], ["Cat", "Dog"]]
    match = staged(deck=deck, hand=hands, seen=[{"player": 1, "zone": "deck", "places": [1, 3, 6]}])
    assert trays(match, [0])["Deck"] == (["Ant", "Dog (card 3)", "Ant (bottom)"], 3)


def test_a_position_remembers_what_was_seen():
    match = staged(
        hand=[["Ant"], ["Elk", "Bee"]], seen=[{"player": 1, "zone": "hand 2", "places": [1]}]
    )
    assert trays(match, [0])["Player 2: Hand"] == (["Elk"], 1)


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"hand": [["Elk"], ["Elk"]]}, "holds 2 of Elk, and the game has 1"),
        ({"hand": [["Elf"]]}, 'No card is named "Elf". Did you mean "Elk"'),
        ({"points": [1, 2, 3, 4]}, "points lists 4 players, and 3 play"),
        ({"turn": 4}, "There is no player 4"),
        ({"board": {"(3, 1)": {}}}, "No square is named"),
        ({"board": {"(1, 1)": {"huts": [5]}}}, "only 4 more"),
        ({"decision": "plots"}, 'Did you mean "plot"'),
        ({"decision": "plot"}, 'need a value for "card"'),
        ({"variables": {"(pass of year)": "x"}}, "cannot go on with these `variables`"),
        ({"variables": {"year": {"rule": "print"}}}, "cannot hold"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(position, message):
    with pytest.raises(WorkbenchError, match=message):
        staged(**position)


def test_a_position_is_edited_by_form_and_by_click_without_losing_the_year():
    match = played(wb.Match(RULES), "Cat", "(1, 2)", "Elk", "(1, 1)", "Dog", "(1, 1)")
    editor, parts = Editor(match), {part.name: part for part in parts_of(RULES)}
    editor.set(parts["points"], 1, 20)
    editor.set(parts["hand"], 0, ["Bee", "Ant"])
    editor.click("Add: Huts", 2, 3)
    editor.click("Move: Camp", 2, 2)
    editor.click("Soil: clay", 0, 0)
    state = match.state
    assert (match.prompt, match.scores, match.choices) == ("Year 2.", [3, 20, 4], ["Bee", "Ant"])
    assert (state.board[2, 2].huts.leader, state.board[1, 1].soil) == (state.seats[2], "clay")
    assert (state.seats[2].camp, len(state.all_cards)) == (state.board[2, 1], 12)


def test_the_printed_kit_has_every_card_piece_and_the_board():
    copies = {part.title: part.copies for part in printables(RULES)}
    assert copies == {
        "Ant": 4, "Bee": 3, "Cat": 2, "Dog": 2, "Elk": 1, "Board": 1,
        **{f"Huts of Player {n}": 4 for n in (1, 2, 3)},
        **{f"Camp of Player {n}": 1 for n in (1, 2, 3)},
    }  # fmt: skip


def test_the_numbers_and_switches_of_squares_are_printed_as_markers():
    parts = [part for part in printables(wb.rules("flood-watch")) if part.kind == "counter"]
    markers = {x.title: (x.art.texts[0].text, x.copies) for x in parts if "Post" not in x.title}
    assert markers == {
        "Water: 1": ("W1", 18), "Water: 3": ("W3", 9),
        "Sandbags: 1": ("S1", 18), "Sandbags: 3": ("S3", 9), "Drowned": ("D", 9),
    }  # fmt: skip


def test_one_face_serves_the_tray_and_the_printed_card():
    def face(card):
        return Card(card.name.upper(), str(card.value), "One.\nTwo.", key="Own")

    shown = zone_tray(wb.Match(RULES).state.seats[0].hand, Look(), face=face).cards[0]
    part, *_ = printed_cards(RULES.values.cards, face, lambda x, at, row: x.write(at, row.name))
    assert (part.title, part.corner, part.lines) == (shown.title, shown.corner, ["One.", "Two."])
    assert (part.title, part.copies, RULES[part.key]["count"], shown.key) == ("ANT", 4, 4, "Own")
    part.art(scene := Scene(Board.grid(1, 1)))
    assert scene.texts[0].text == "Ant"


def test_the_audit_notices_a_lost_card_and_adds_the_games_own_findings():
    game = dataclasses.replace(RULES.game, audit=lambda state, rules: ["Own."])
    state = wb.Match(wb.rules(game)).state
    state.seats[1].hand._cards.take(0)
    assert game.audit(state, RULES.values) == ["Elk lies in 0 zones.", "Own."]


def test_a_position_of_ones_own_arranges_cards_by_name():
    state = wb.Match(RULES).state
    first, second, _ = state.seats
    arrange(state, {first.hand: ["Elk"], state.deck: ["Dog"]})
    assert (names(first.hand), state.deck.top.name, len(second.hand)) == (["Elk"], "Dog", 2)
    assert not first.hand.top.is_known_to(second)


def test_a_board_of_ones_own_may_have_cells_to_click_beside_the_grid():
    async def ask(state, rules):
        await state.seats[0].choose(state.seats, click=lambda player: 4 + player.seat)
        state.all_win()

    presence = Presence("Rows", lambda state, rules, me, square: square.row)
    rules = rules_for(ask, Farm, board=lambda rules: Board.grid(4, 2), presence=presence)
    assert [choice.square for choice in wb.Match(rules).choices] == [4, 5, 6]
    played = Job(rules, "random", detailed=True).play(0, 1)
    assert list(played.presence[0, 0]) == [1, 1, 2, 2, 0, 0, 0, 0]


class Mine(Square):
    ore: int = hidden(unless=lambda state, viewer, cell: state.board[cell].row == 1, pool="ore")


class Miner(Keeper):
    ore: int = hidden(pool="ore")


class Mountain(State):
    seats: Seats[Miner]
    board: Grid[Mine] = square_grid(2, 2, keep=lambda rules, row, column: row == column)


def test_empty_seats_and_cells_off_the_board_take_no_part_in_a_guess():
    state = table(state=Mountain)
    holders = [*state.seats, state.board[2, 2]]
    for ore, holder in enumerate(holders, 1):
        holder.ore = ore
    for seed in range(5):
        redeal(state, state.seats[0].rules, 0, Dice(seed=seed))
        assert sorted(holder.ore for holder in holders) == [1, 2, 3, 4]
