"""Keyed fields, lists of players, and what is said of a field that cannot be used."""

import enum
from typing import Literal

import pytest

import workbench as wb
from tests.kit.tables import Keeper, State, rules_for, table, waiting
from workbench.draw import Look
from workbench.files.position_editor import parts_of
from workbench.files.positions import position_from_dict, position_of
from workbench.kit import *

Good = Literal["wood", "stone"]


class Space(enum.Enum):
    FOREST, LABOUR = "Forest", "Day labour"


class Cart(Record):
    load: int


class Plot(Square):
    yields: dict[Good, int]


class Worker(Keeper):
    goods: dict[Good, int] = {"wood": 2}  # noqa: RUF012
    plans: dict[Good, int] = hidden({"stone": 4}, unless=owner)
    rolls: dict[Good, Pile] = pile(3)


class Town(State):
    seats: Seats[Worker]
    board: Grid[Plot] = square_grid(1, 2)
    order: list[Worker]
    taken: dict[Space, Worker | None]
    queues: dict[Space, list[Worker]]
    stock: dict[Space, dict[Good, int]] = 1
    carts: dict[Space, Cart]
    shown: dict[Good, PlayingCard | None]


def test_a_keyed_field_reads_as_a_dict_with_every_key():
    me, other, _ = table(state=Town).seats
    me.goods["stone"] += 3
    assert (me.goods, other.goods) == ({"wood": 2, "stone": 3}, {"wood": 2, "stone": 0})
    assert (list(me.goods), me.goods.values(), len(me.goods)) == (["wood", "stone"], [2, 3], 2)
    assert (me.goods.get("gold", 7), "gold" in me.goods, dict(me.goods)["wood"]) == (7, False, 2)


def test_a_key_that_an_assignment_leaves_out_is_emptied():
    state = table(state=Town)
    me = state.seats[0]
    me.goods, state.taken[Space.FOREST] = {"stone": 1}, me
    state.taken, state.stock = {Space.LABOUR: me}, {Space.FOREST: {"wood": 5}}
    assert (me.goods.values(), state.taken.values()) == ([0, 1], [None, me])
    assert [x.values() for x in state.stock.values()] == [[5, 0], [0, 0]]


def test_a_list_of_players_reads_as_a_list():
    state = table(state=Town)
    a, b, c = state.seats
    assert not state.order
    state.order = [c, a]
    state.order += [b, c]
    state.order.remove(c)
    state.order = reversed(state.order)
    assert (state.order, state.order[1:], state.order.index(a)) == ([c, b, a], [b, a], 2)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda state: state.seats[0].goods["wod"], 'Did you mean "wood"'),
        (lambda state: Space.FOREST in state.taken, r"taken\[key\] is not None"),
        (lambda state: state.taken.update({Space.FOREST: 1}), "holds a Player or None"),
        (lambda state: state.order.append(1), "order lists players"),
    ],
)
def test_a_mistake_says_what_would_work(mistake, message):
    with pytest.raises(Exception, match=message):
        mistake(table(state=Town))


async def dealing(state, rules):
    state.deck.fill()
    await waiting(state, rules)


def staged(**position):
    rules = rules_for(dealing, Town)
    return wb.Match(rules, position=position_from_dict(rules, position))


def test_they_are_typed_in_a_position_and_shown_on_the_table(tmp_path):
    match = staged(
        order=[3, 1, 2], taken={"labour": 2}, queues={"forest": [1, 1]}, goods=[{"stone": 5}],
        stock={"forest": {"wood": 4}}, carts={"labour": {"load": 6}}, rolls=[{"wood": [1, 2]}],
        board={"(1, 2)": {"yields": {"wood": 3}}}, shown={"wood": {"card": "Elk", "in": "deck"}},
    )  # fmt: skip
    scene = match.scene(Look(viewers=(1,)))
    facts, status = {x.title: x.values for x in scene.facts}, match.named(scene.status)
    assert (facts["Goods: wood"], facts["Goods: stone"]) == ([2, 2, 2], [5, 0, 0])
    assert (facts["Plans: stone"], facts["Rolls: wood"][0]) == (["?", 4, "?"], "1, 2")
    assert "Order: Player 3, Player 1, Player 2 · Taken: Forest –, Day labour (Player 2)" in status
    assert "Yields: wood 3, stone 0" in scene.hover[1]
    wb.save_position(match.rules, position_of(match.rules, match.state), tmp_path / "p.toml")
    rules, position = wb.load_position(tmp_path / "p.toml", match.rules.game)
    again = wb.Match(rules, position=position)
    assert position_of(rules, again.state) == position_of(rules, match.state)
    assert (again.state.carts[Space.LABOUR].load, again.state.shown["wood"].name) == (6, "Elk")
    assert "own_rounds" not in str(parts_of(rules))


@pytest.mark.parametrize(
    ("position", "message"), [({"taken": {"forrest": 1}}, "forest"), ({"order": [4]}, "player 4")]
)
def test_a_position_with_a_wrong_key_or_player_is_refused(position, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        staged(**position)


def test_a_guess_keeps_the_viewers_own_hidden_values_and_no_others():
    state = table(state=Town)
    for me in state.seats:
        me.plans = {"wood": 9, "stone": 9}
    redeal(state, state.seats[0].rules, 1, Dice())
    assert [me.plans.values() for me in state.seats] == [[0, 4], [9, 9], [0, 4]]


def test_all_unusable_fields_are_named_at_once():
    class Hoarder(Keeper):
        goods: dict[str, int]
        levels: list[int]
        seat: int

    hints = {"seats": Seats[Hoarder], "taken": dict[Space, Hoarder], "row": list[PlayingCard]}
    with pytest.raises(TypeError) as raised:
        type("Hoard", (State,), {"__annotations__": hints})
    count, *lines = str(raised.value).splitlines()
    assert count == "5 fields cannot be used."
    assert [line.split(". ")[0] for line in lines] == [
        "Hoard.taken cannot be dict[Space, Hoarder]",
        "Hoard.row cannot be list[PlayingCard]",
        "Hoarder.goods cannot be dict[str, int]",
        "Hoarder.levels needs a length",
        "Hoarder.seat is the kit's own",
    ]


@pytest.mark.parametrize(
    ("hint", "given", "advice"),
    [
        (dict[str, int], None, "Key it by a Literal"),
        (dict, None, "Key it by a Literal"),
        (dict[Worker, int], None, "`x: int` in the class of each Worker"),
        (dict[Space, Worker], None, "`x: dict[Space, Worker | None]`"),
        (dict[Space, Hand], None, "dict[Space, Hand]. Give each zone a field"),
        (dict[Space, float], None, "whole numbers"),
        (dict[Good, int], {"wod": 1}, 'Did you mean "wood"'),
        (dict[Good, int], {"wood": "a"}, "cannot start at 'a'"),
        (list[PlayingCard], None, "`x: FaceUp`"),
        (list[Plot], None, "a field of Plot"),
        (list[int], [0, 0], "`x: list[int] = array(6)`"),
        (list[Worker], hidden(), "seen by all"),
        (set[Space], None, "`x: dict[Space, bool]`"),
        (tuple[Worker, ...], None, "`x: list[Worker]`"),
        (Good | None, None, '`x: Literal["", "wood", "stone"]`'),
        (Pile, None, "`= pile(20)`"),
        (Pieces, None, "Only a square"),
    ],
)
def test_each_is_told_what_to_write_for_its_own_type(hint, given, advice):
    with pytest.raises(TypeError, match=r"^Bad\.x ") as raised:
        type("Bad", (Tabletop,), {"__annotations__": {"x": hint}, "x": given})
    assert advice in str(raised.value)
