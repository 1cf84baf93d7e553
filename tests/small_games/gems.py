"""A small game in which every secret names its owner: only player 2 may ever read "Gem#2-5".

It has a secret in each place that a panel might quote: a tray, a choice, a prompt, a refusal, the
log and a position.
"""

from workbench.draw import Board, Card, Scene, Tray
from workbench.kit import (
    ALLOWED,
    Game,
    GameState,
    Parameters,
    Position,
    Row,
    Step,
    array,
    hidden,
    owner,
    param,
    refuse,
    whisper,
    who,
)

PASS, KINDS, GEMS = -1, 3, 9


class Kind(Row):
    value: int = param("Value", 0, 9)
    count: int = param("Copies", 0, 9, default=1, new_game=True)


class Rules(Parameters):
    players: int = param("Players", 2, 3, default=2, new_game=True)
    goal: int = param("Goal", 1, 30, default=12)
    least: int = param("Least value that sells", 0, 9, default=0)
    kinds: tuple[Kind, ...] = param(
        "Kinds",
        length=(1, KINDS),
        default=(
            Kind(name="Jade", value=1),
            Kind(name="Opal", value=2),
            Kind(name="Ruby", value=3),
        ),
    )


class State(GameState):
    gems: list[int] = hidden(array(3), unless=owner, among=range(GEMS))
    sold: list[list[int]] = array(3, KINDS)


def gem(state, player):
    return f"Gem#{player + 1}-{state.gems[player]}"


def kind(state: State, rules: Rules) -> int:
    return state.gems[state.player] % len(rules.kinds)


def score(state: State, rules: Rules, player: int) -> int:
    return sum(state.sold[player][x] * rules.kinds[x].value for x in range(len(rules.kinds)))


def begin(state: State, player: int) -> None:
    state.begin_turn(player)
    state.ask(player, Offer)


class Offer(Step):
    secret = True

    def options(self, state, rules):
        return 0, PASS

    def refusal(self, state, rules, choice):
        if choice != PASS and rules.kinds[kind(state, rules)].value < rules.least:
            return refuse("Selling", f"{gem(state, state.player)} is too cheap.")
        return ALLOWED

    def apply(self, state, rules, choice):
        if choice != PASS:
            state.then(Sell)
        elif state.rounds > 8:
            state.end_in_draw()
        else:
            begin(state, state.after(state.player))

    def label(self, state, rules, choice):
        return "Pass" if choice == PASS else f"Offer {gem(state, state.player)}"

    def prompt(self, state, rules):
        return f"Will you offer {gem(state, state.player)}?"


class Sell(Step):
    def options(self, state, rules):
        yield 0

    def apply(self, state, rules, choice):
        me = state.player
        whisper("Selling", f"{who(me)} sells {gem(state, me)}.", f"{who(me)} sells a gem.", me)
        state.sold[me][kind(state, rules)] += rules.kinds[kind(state, rules)].count
        state.gems[me] = state.dice.below(GEMS)
        if score(state, rules, me) >= rules.goal:
            state.win(me)
        elif state.rounds > 8:
            state.end_in_draw()
        else:
            begin(state, state.after(me))

    def label(self, state, rules, choice):
        return "Sell"


class Table(Position):
    gems: list[str] = []  # noqa: RUF012
    jade: list[int] = []  # noqa: RUF012

    @classmethod
    def of(cls, state, rules):
        seats = range(rules.players)
        return cls(gems=[gem(state, x) for x in seats], jade=[state.sold[x][0] for x in seats])

    def stage(self, state, rules):
        for seat, (name, jade) in enumerate(zip(self.gems, self.jade)):
            state.gems[seat], state.sold[seat][0] = int(name[-1]), jade


def set_up(state: State, rules: Rules) -> None:
    for player in range(rules.players):
        state.gems[player] = state.setup_dice.below(GEMS)
    begin(state, 0)


def view(state, rules, look):
    trays = [
        Tray(who(x), [Card(gem(state, x))] * look.shows(x), int(not look.shows(x)), x)
        for x in range(rules.players)
    ]
    return Scene(Board([]), trays=trays)


GAME = Game("gems", Rules, State, set_up, score=score, view=view, position=Table)
