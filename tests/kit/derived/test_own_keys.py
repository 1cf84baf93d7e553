"""A position with keys of its own, which stand for fields or are read by hand."""

import pytest

import workbench as wb
from tests.kit.tables import Keeper, names, rules_for, table
from workbench.files.positions import position_of, position_to_dict
from workbench.kit import *


class Field(Square):
    owner: Player | None
    wet: bool


class Walker(Keeper):
    camp: Field | None
    tired: bool


class State(Tabletop):
    seats: Seats[Walker]
    board: Grid[Field] = square_grid(2, 3)
    deck: Deck
    discards: FaceUp
    leader: Walker | None
    well: Field | None


async def walking(state, rules):
    state.deck.fill()
    state.deck.shuffle()
    for me in state.seats:
        state.deck.deal(me.hand, 2)
        me.points = 5
    for me in state.each_turn():
        await me.agrees("Walk on?", name="walk")


class Camp(Piece):
    player: int
    at: tuple[int, int]


class Plot(Piece):
    at: tuple[int, int]
    player: int | None = mirror(None, "owner")
    wet: bool = mirror(False)


class Walk(Position):
    turn: int = mirror(1, "current")
    round: int = mirror(1, "rounds")
    scores: list[Count] = mirror([], "points")
    hands: list[list[str]] = mirror([], "hand")
    deck: list[str] = mirror([])
    discards: list[str] = mirror([])
    tired: list[int] = mirror([])
    camps: list[Camp] = mirror([], "camp")
    leader: int | None = mirror(None)
    well: tuple[int, int] | None = mirror(None)
    plots: tuple[Plot, ...] = ()
    map: tuple[str, ...] = ()
    under_way: Camp | None = None

    @classmethod
    def of(cls, state, rules):
        plots = (Plot.read_off(x, at=x) for x in state.board if x.owner or x.wet)
        return cls.read_off(state, plots=plots)

    def stage(self, state, rules):
        self.put_on(state)
        for plot in self.plots:
            plot.put_on(square_at(state, plot.at))
        enter(state, "walk")


RULES = rules_for(walking, State, position=Walk)
LEGEND = {".": "sea", "X": "land"}
TYPED = {
    "turn": 2,
    "round": 4,
    "scores": [1, 2, 3],
    "hands": [["Elk"], [], ["Ant", "Bee"]],
    "discards": ["Dog", "Ant"],
    "tired": [1, 3],
    "camps": [{"player": 2, "at": [1, 3]}],
    "leader": 3,
    "well": [2, 1],
    "plots": [{"at": [1, 1], "wet": True}, {"at": [2, 2], "player": 1}],
}


def staged(**keys):
    return wb.Match(RULES, position=Walk(**keys)).state


def test_mirrored_keys_set_their_fields_and_are_read_back_without_the_deck():
    state = staged(**TYPED, deck=["Cat", "Bee"])
    first, second, third = state.seats
    assert (state.current, state.rounds, state.leader, state.moves) == (second, 4, third, 1)
    assert (first.points, first.tired, second.tired, third.camp) == (1, True, False, None)
    assert (second.camp, state.well) == (state.board[1, 3], state.board[2, 1])
    assert (state.board[2, 2].owner, names(state.deck[-2:])) == (first, ["Bee", "Cat"])
    assert position_to_dict(position_of(RULES, state)) == TYPED
    assert RULES.game.audit(state, RULES.values) == []


def test_players_beyond_the_end_of_a_list_have_nothing():
    state = staged(scores=[7], hands=[[" elk"]])
    assert [(me.points, names(me.hand)) for me in state.seats] == [(7, ["Elk"]), (0, []), (0, [])]


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"scores": [1] * 4}, "scores lists 4 players, and 3 play"),
        ({"turn": 4}, "no player 4"),
        ({"tired": [0]}, "no player 0"),
        ({"leader": 0}, "no player 0"),
        ({"well": (1, 4)}, r"\(1, 4\) is off the board. Row 1 runs from 1 to 3"),
        ({"well": (3, 1)}, "Its rows run from 1 to 2"),
        ({"camps": [{"player": 1, "at": (1, 1)}] * 2}, "camps lists player 1 twice"),
        ({"hands": [["Elk"]], "deck": ["elk"]}, "holds 2 of Elk, and the game has 1"),
        ({"discards": ["Elks"]}, 'Did you mean "Elk"'),
    ],
)
def test_a_mirrored_key_that_cannot_be_is_refused(keys, reason):
    with pytest.raises(WorkbenchError, match=reason):
        staged(**keys)


def test_a_changed_copy_gives_no_other_key_and_one_at_rest_has_no_move_under_way():
    position = Walk(turn=2).but(under_way={"player": 1, "at": [1, 1]})
    assert position.under_way == Camp(player=1, at=(1, 1))
    assert position_to_dict(position.at_rest()) == {"turn": 2}


def test_a_key_under_way_of_another_kind_stays_at_rest():
    class Voyage(Position):
        under_way: bool = False

    assert Voyage(under_way=True).at_rest().under_way


def test_an_exact_name_goes_before_one_in_another_case():
    assert [named(["ant", "Ant"], x, "card") for x in ("Ant", " ANT")] == ["Ant", "ant"]


def test_items_are_taken_by_name_or_none_at_all():
    supply = [1, 2, 11, 21]
    with pytest.raises(WorkbenchError, match="holds 2 of the tile 2, and the bag has 1"):
        take(supply, "122", "tile", lambda x: str(x % 10), "the bag")
    with pytest.raises(WorkbenchError, match='No tile in the game is named "3"'):
        take(supply, "3", "tile", str)
    assert (take(supply, "121", "tile", lambda x: str(x % 10)), supply) == ([1, 2, 11], [21])


def test_rows_of_signs_are_read_in_any_case_and_filled_with_blanks():
    assert Walk(map=["x . X", "..x"]).signs_in("map", 2, 3, LEGEND) == list("X.X..X")
    assert Walk(map=["x"]).signs_in("map", 2, 3, LEGEND, ".") == list("X.....")


@pytest.mark.parametrize(
    ("rows", "blank", "reason"),
    [
        (["..."], "", "map has 1 row, and the grid has 2"),
        (["..."] * 3, ".", "map has 3 rows"),
        (["...", ".."], "", "Row 2 of map has 2 squares"),
        (["...."], ".", "Row 1 of map has 4 squares"),
        ([".?"], ".", r'"\?" at \(1, 2\). Write "." for sea, "X" for land'),
    ],
)
def test_rows_that_do_not_fit_the_grid_are_refused(rows, blank, reason):
    with pytest.raises(WorkbenchError, match=reason):
        Walk(map=rows).signs_in("map", 2, 3, LEGEND, blank)


def test_the_rest_of_a_deck_keeps_its_order_above_the_cards_that_are_displaced():
    state = table("Dog")
    rest = [name for name in names(state.deck) if name != "Elk"]
    arrange(state, {state.seats[0].hand: [], state.deck: ["Elk"]})
    assert names(state.deck) == ["Dog", *rest, "Elk"]


@pytest.mark.parametrize("seat", [1, 2])
def test_after_a_position_a_hand_that_stays_as_dealt_could_be_any_unseen_cards(seat):
    state = wb.Match(RULES).state
    arrange(state, {})
    groups = state._groups[0]
    assert len({groups[card._index] for card in state.seats[seat].hand + state.deck}) == 1
