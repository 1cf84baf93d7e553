"""Salvage: a designer's own game, written with Steps.

Send a crew card face down to a wreck. The next player may cut the line. Otherwise the card and a
die must reach the wreck's depth to raise its loot, and a dive that falls short only sees the loot.
"""

import functools
from collections.abc import Iterator
from enum import IntEnum
from typing import Literal, Self

from workbench.draw import HEAT, Board, Card, Component, Fact, Look, Scene, Tray, tint
from workbench.kit import (
    ALLOWED,
    NONE,
    RULING,
    Bot,
    Game,
    GameState,
    Group,
    Parameters,
    Piece,
    Pile,
    Position,
    Presence,
    Record,
    Refusal,
    Row,
    RuleNames,
    Standing,
    Step,
    WorkbenchError,
    array,
    award,
    hidden,
    owner,
    param,
    pile,
    piles,
    refuse,
    say,
    used,
    whisper,
    who,
)

SIDE, WRECKS, SEATS, MOST_CARDS = 3, 9, 4, 40


class Crew(Row):
    skill: int = param("Skill", 0, 9)
    count: int = param("Copies", 0, 10, default=1, new_game=True)


class Sea(Group):
    shallows: int = param("Depth of the first row", 1, 12, default=4)
    slope: int = param("Depth added by each row", 0, 4, default=2)


class Rules(Parameters):
    players: int = param("Players", 2, SEATS, default=2, new_game=True)
    hand_size: int = param("Cards in a hand", 1, 4, default=2)
    knives: int = param("Knives", 0, 3, default=1, new_game=True)
    ties: Literal["share", "draw"] = param("A tie", default="share", origin=RULING)
    sea: Sea = param("The sea", default=Sea())
    crew: tuple[Crew, ...] = param("Crew", length=(1, 4))

    @functools.cached_property
    def depths(self) -> tuple[int, ...]:
        return tuple(self.sea.shallows + at // SIDE * self.sea.slope for at in range(WRECKS))


class Rule(RuleNames):
    DIVE = "Diving"
    CUT = "Cutting the line"
    LOOT = "Loot"


class Reply(IntEnum):
    WATCH = 0
    CUT = 1


class Boat(Record):
    knives: int


def has_seen(state: "State", viewer: int, wreck: int) -> bool:
    return state.raised_by[wreck] != NONE or state.seen[viewer][wreck]


def is_diving(state: "State", viewer: int, index: int) -> bool:
    return viewer == state.active


class State(GameState):
    deck: Pile = hidden(pile(MOST_CARDS))
    hands: list[Pile] = hidden(piles(SEATS, MOST_CARDS), unless=owner)
    diver: int = hidden(NONE, unless=is_diving, pool="cards")
    spent: Pile = pile(MOST_CARDS)
    loot: list[int] = hidden(array(WRECKS), unless=has_seen, among=range(1, 7))
    seen: list[list[bool]] = array(SEATS, WRECKS)
    raised_by: list[int] = array(WRECKS, fill=NONE)
    boats: list[Boat] = array(SEATS)
    wreck: int = NONE

    def sunken(self) -> Iterator[int]:
        for wreck in range(WRECKS):
            if self.raised_by[wreck] == NONE:
                yield wreck


def set_up(state: State, rules: Rules) -> None:
    for row, crew in enumerate(rules.crew):
        for _ in range(crew.count):
            state.deck.add(row)
    state.deck.shuffle(state.card_dice)
    for wreck in range(WRECKS):
        state.loot[wreck] = state.setup_dice.roll()
    for player in range(state.players):
        state.boats[player].knives = rules.knives
    begin_turn(state, rules, 0)


def begin_turn(state: State, rules: Rules, player: int) -> None:
    hand = state.hands[player]
    while len(hand) < rules.hand_size and state.deck:
        hand.add(state.deck.draw())
    if hand and NONE in state.raised_by:
        state.begin_turn(player)
        state.ask(player, SendCrew)
        return
    hauls = [haul(state, rules, each) for each in range(state.players)]
    if rules.ties == "draw" and sum(each == max(hauls) for each in hauls) > 1:
        state.end_in_draw()
        return
    for each in range(state.players):
        if hauls[each] == max(hauls):
            state.win(each)


class SendCrew(Step):
    """Choose who dives."""

    secret = True

    def options(self, state: State, rules: Rules) -> list[int]:
        return [row for row in range(len(rules.crew)) if row in state.hands[state.player]]

    def apply(self, state: State, rules: Rules, row: int) -> None:
        state.hands[state.player].remove(row)
        state.diver = row
        state.then(ChooseWreck)

    def action(self, state: State, rules: Rules, row: int) -> str:
        return "Dive"

    def label(self, state: State, rules: Rules, row: int) -> str:
        return rules.crew[row].name

    def detail(self, state: State, rules: Rules, row: int) -> str:
        return f"skill {rules.crew[row].skill}"

    card = label


class ChooseWreck(Step):
    """Choose a wreck."""

    def options(self, state: State, rules: Rules) -> range:
        return range(WRECKS)

    def refusal(self, state: State, rules: Rules, wreck: int) -> Refusal:
        if state.raised_by[wreck] != NONE:
            return refuse(Rule.DIVE, f"{who(state.raised_by[wreck])} has raised it.")
        return ALLOWED

    def list_legal(self, state: State, rules: Rules, choices: Pile) -> None:
        for wreck in range(WRECKS):
            choices.add_if(wreck, not self.refusal(state, rules, wreck))

    def apply(self, state: State, rules: Rules, wreck: int) -> None:
        state.wreck = wreck
        state.ask(state.after(state.player), Answer)

    def square(self, state: State, rules: Rules, wreck: int) -> int:
        return wreck

    def label(self, state: State, rules: Rules, wreck: int) -> str:
        return f"Wreck {wreck + 1}"


class Answer(Step):
    """Cut the line, or watch."""

    def options(self, state: State, rules: Rules) -> Iterator[Reply]:
        yield Reply.WATCH
        yield Reply.CUT

    def refusal(self, state: State, rules: Rules, reply: int) -> Refusal:
        if reply == Reply.CUT and not state.boats[state.player].knives:
            return refuse(Rule.CUT, "You have no knife left.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, reply: int) -> None:
        if reply == Reply.CUT:
            state.boats[state.player].knives -= 1
            say(Rule.CUT, f"{who(state.player)} cuts the line.")
        else:
            dive(state, rules, state.active, state.wreck)
        state.spent.add(state.diver)
        state.diver = state.wreck = NONE
        begin_turn(state, rules, state.after(state.active))

    def action(self, state: State, rules: Rules, reply: int) -> str:
        return "Cut" if reply == Reply.CUT else ""

    def label(self, state: State, rules: Rules, reply: int) -> str:
        return "Cut" if reply == Reply.CUT else "Watch"


def dive(state: State, rules: Rules, player: int, wreck: int) -> None:
    used(state.diver)
    reach = rules.crew[state.diver].skill + state.dice.roll()
    if reach >= rules.depths[wreck]:
        state.raised_by[wreck] = player
        say(Rule.DIVE, f"{who(player)} reaches {reach} and raises {state.loot[wreck]}.")
    else:
        state.seen[player][wreck] = True
        whisper(Rule.DIVE, f"It holds {state.loot[wreck]}.", "The dive falls short.", player)


def haul(state: State, rules: Rules, player: int) -> int:
    total = 0
    for wreck in range(WRECKS):
        if state.raised_by[wreck] == player:
            total += award(Rule.LOOT, state.loot[wreck], f"from wreck {wreck + 1}")
    return total


def audit(state: State, rules: Rules) -> list[str]:
    cards = len(state.deck) + len(state.spent) + sum(map(len, state.hands)) + (state.diver != NONE)
    return [] if cards == sum(crew.count for crew in rules.crew) else ["A crew card is lost."]


class Captain(Bot):
    """Sends its best diver to the wreck that promises most, and cuts once few are left."""

    patience: int

    def choose(self, state: State, rules: Rules, choices: Pile) -> int:
        return max(choices, key=lambda choice: self.rate(state, rules, choice))

    def rate(self, state: State, rules: Rules, choice: int) -> float:
        if state.step is SendCrew:
            return rules.crew[choice].skill
        if state.step is Answer:
            return choice * (self.patience - sum(1 for _ in state.sunken()))
        worth = state.loot[choice] * 1.0 if state.seen[state.player][choice] else 3.5
        return worth * min(6, 7 + rules.crew[state.diver].skill - rules.depths[choice])


class Raised(Piece):
    wreck: int
    player: int


class Chart(Position):
    loot: tuple[int, ...] = ()
    raised: tuple[Raised, ...] = ()
    turn: int = 1

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        owners = enumerate(state.raised_by, 1)
        raised = [Raised(wreck=wreck, player=by + 1) for wreck, by in owners if by != NONE]
        return cls(loot=tuple(state.loot), raised=tuple(raised), turn=state.active + 1)

    def stage(self, state: State, rules: Rules) -> None:
        if len(self.loot) > WRECKS or not 1 <= self.turn <= rules.players:
            raise WorkbenchError(f"There are {WRECKS} wrecks and {rules.players} players.")
        for wreck, loot in enumerate(self.loot):
            state.loot[wreck] = loot
        for each in self.raised:
            state.raised_by[each.wreck - 1] = each.player - 1
        begin_turn(state, rules, self.turn - 1)


def board(rules: Rules) -> Board:
    return Board.grid(SIDE, SIDE)


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene, players = Scene(board(rules)), range(state.players)
    for wreck, depth in enumerate(rules.depths):
        scene.fills[wreck] = tint(HEAT, depth / max(rules.depths))
        scene.hover[wreck].append(f"Depth {depth}")
        if state.raised_by[wreck] != NONE:
            scene.piece(scene.at(wreck), state.raised_by[wreck], str(state.loot[wreck]))
        elif any(look.shows(player) and state.seen[player][wreck] for player in players):
            scene.write(scene.at(wreck), str(state.loot[wreck]))
    scene.facts.append(Fact("Knives", [state.boats[player].knives for player in players]))
    for player in players:
        names = [rules.crew[row].name for row in state.hands[player]]
        cards = [Card(name, key=name) for name in names if look.shows(player)]
        scene.trays.append(Tray(who(player), cards, len(names) - len(cards), player))
    return scene


def components(rules: Rules) -> list[Component]:
    return [Component("card", crew.name, crew.count, str(crew.skill)) for crew in rules.crew]


GAME = Game(
    "salvage", Rules, State, set_up,
    title="Salvage", data="data", named_rules=Rule, cards="crew", actions=("Dive", "Cut"),
    score=haul, standing=Standing("haul", "Haul", haul), audit=audit, position=Chart,
    bots={"heuristic": Captain(patience=6), "hasty": Captain(patience=10)},
    board=board, view=view, components=components,
    presence=Presence("Wrecks", lambda state, rules, by, at: int(state.raised_by[at] == by)),
)  # fmt: skip
