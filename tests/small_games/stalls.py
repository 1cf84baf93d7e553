"""Take one of four wares, eight times, and then roll. Each ware is worth 2, so any plan is as good.

Its bots take wares at random, unless `fancy` draws them to Silk or `greed` to whatever pays best.
"""

from workbench.kit import Bot, Game, GameState, Parameters, Row, Step, array, param, used

WARES = ("Corn", "Salt", "Wool", "Silk")
SILK, TAKES = 3, 8


class Ware(Row):
    value: int = param("Value", 0, 20, default=2)
    count: int = param("On sale", 0, 1, default=1)


class Rules(Parameters):
    players: int = param("Players", 2, 4, default=2, new_game=True)
    teams: bool = param("Two teams", default=False, new_game=True)
    goal: int = param("If not 0, the total that all need together", 0, 200, default=0)
    variety: int = param("Points for a ware other than one's last", 0, 9, default=0)
    cards: tuple[Ware, ...] = param("Wares", default=tuple(Ware(name=x) for x in WARES))


class State(GameState):
    points: list[int] = array(4)
    last: list[int] = array(4)


def set_up(state: State, rules: Rules) -> None:
    state.begin_turn(0)
    state.ask(0, Take)


def pay(state: State, rules: Rules, ware: int) -> int:
    return rules.cards[ware].value + rules.variety * (state.last[state.player] != ware)


class Take(Step):
    """Take a ware."""

    def options(self, state: State, rules: Rules) -> list[int]:
        return [ware for ware in range(len(WARES)) if rules.cards[ware].count]

    def label(self, state: State, rules: Rules, ware: int) -> str:
        return f"Take {WARES[ware]}"

    def apply(self, state: State, rules: Rules, ware: int) -> None:
        used(ware)
        state.points[state.player] += pay(state, rules, ware)
        state.last[state.player] = ware
        if state.turns < TAKES * state.players:
            state.begin_turn(state.after(state.player))
            state.ask(state.active, Take)
            return
        totals = [state.points[seat] + state.dice.roll(12) for seat in range(state.players)]
        if sum(totals) < rules.goal:
            state.all_lose()
            return
        for seat in range(state.players):
            if totals[seat] == max(totals):
                state.win(seat)


class Shopper(Bot):
    honest = True

    fancy: int = 0
    greed: float = 0.0
    purse: int = 1
    """It divides by this, and so fails at 0."""

    def rate(self, state: State, rules: Rules, ware: int) -> float:
        liking = self.fancy * (ware == SILK) + self.greed * pay(state, rules, ware)
        return liking + 0 // self.purse


GAME = Game(
    "stalls", Rules, State, set_up, cards="cards", bots={"heuristic": Shopper()},
    score=lambda state, rules, seat: state.points[seat],
    team=lambda rules, seat: 0 if rules.goal else seat % 2 if rules.teams else seat,
)  # fmt: skip
