"""Random rules with `await` in every place that Python allows it, round ordinary statements."""

import random
import re

PRELUDE = """
import enum
from typing import NamedTuple
from workbench.kit import *

class Rules(Parameters):
    players: int = param("Players", 2, 2, default=2)
    limit: int = param("Limit", 1, 5, default=3)

class Pair(NamedTuple):
    left: int
    right: int

class Mood(enum.Enum):
    CALM, WILD = 1, 2

class Who(Player):
    coins: int

class State(Tabletop):
    seats: Seats[Who]
    digest: int
    row: list[int] = array(3)

def note(state, number):
    state.digest = (state.digest * 31 + number) % 1_000_003
    return number % 7

async def pick(me, top):
    return await me.choose(range(top % 3 + 2))

async def fill(me, items, rating):
    items.append(rating(await pick(me, len(items))))

async def nested(state, me, depth: int) -> int:
    if depth and await me.agrees("Deeper?"):
        return note(state, depth) + await nested(state, me.left, depth - 1)
    return depth

async def up(state, me):
    me.coins += await pick(me, 1)

async def down(state, me):
    note(state, 5)

EFFECTS = {0: up, 1: down}
"""
FORMS = {
    "int": """x; y; 1; 2; me.coins; state.dice.roll(4); note(state, x); len(own); rules.limit
        (await me.choose(range(3))); (await pick(me, <int>)); (await me.left.choose([x, 5, y]))
        (<int> + <int>); (<int> - <int>) % 5; note(state, <int>); max(<int>, <int>, <int>)
        (<int> if <bool> else <int>); (<int> or <int>); (<int> and <int>); sum(<list>)
        (await nested(state, me, 2)); Pair(<int>, right=<int>).left; (y := <int>); twice(<int>)
        ((await me.may_choose(own)) or 0); state.row[<int> % 3]; {1: <int>, 2: <int>}[1]
        (await me.choose([(1, x), (2, y)]))[1]; (await me.choose(Mood)).value; pair.right
        (await me.choose(range(4), unless=lambda me, n: n == x % 4))""",
    "bool": """x < y; True; state.dice.roll(2) == 1
        (await me.agrees("Well?")); (<int> < <int>); (not <bool>); (<bool> and <bool>)
        (<bool> or <bool>); (<int> in own)""",
    "list": """own; [x, y]; range(2); (1, 2); range(rules.limit)
        [<int>, <int>]; [await pick(me, k) for k in range(2) if k != x]; range(<int> % 3)
        [k + await pick(p, j) for p in state.seats for j, k in enumerate(own[:1])]
        sorted({await pick(me, k) for k in (0, 1)}); own[:2]""",
}
SIMPLE = """x = <int>; y += <int>; x, y = <int>, <int>; me.coins += <int>; note(state, <int>)
    state.row[<int> % 3] += <int>; state.row[<int> % 3] = <int>; own.append(<int>); me = me.left
    own = list(<list>); await fill(me, own, lambda n: n + x); await EFFECTS[<int> % 2](state, me)
    other = own; other.append(1); pair = Pair(<int>, x); x: int = <int>; tally[x % 3] = <int>"""
HEADS = [
    "if <bool>:", "for x in <list>[:3]:", "for _ in range(2):", "for me in state.seats:",
    "for x, y in enumerate(<list>[:2]):", "while state.dice.roll(3) > 1 and <bool>:",
    "for me in state.seats.starting_with(me):",
]  # fmt: skip


def _split(text):
    return [form.strip() for form in text.replace("\n", ";").split(";")]


class Writer:
    def __init__(self, seed):
        self.chance = random.Random(seed)

    def rule(self, name):
        lines = [
            "me, x, y, own, pair, tally = state.seats[0], 1, 2, [3], Pair(1, 2), {0: 1}",
            "other = [0]",
            "def twice(n): return 2 * n + y % 2",
            *self.block(3, looping=False),
            "note(state, x + 2 * y + 3 * sum(own) + me.coins + sum(state.row) + len(other))",
            "note(state, pair.left + sum(key * value for key, value in tally.items()))",
        ]
        return f"async def {name}(state, rules):\n" + "".join(f"    {x}\n" for x in lines)

    def filled(self, form, depth):
        def expression(hole):
            leaves, _, others = FORMS[hole[1]].partition("\n")
            if depth == 0 or self.chance.random() < 0.25:
                return self.chance.choice(_split(leaves))
            return self.filled(self.chance.choice(_split(others)), depth - 1)

        return re.sub(r"<(int|bool|list)>", expression, form)

    def block(self, depth, looping):
        count = self.chance.randint(1, 3)
        return [line for _ in range(count) for line in self.statement(depth, looping)]

    def under(self, head, depth, looping):
        return [self.filled(head, 2), *(f"    {x}" for x in self.block(depth - 1, looping))]

    def statement(self, depth, looping):
        roll = self.chance.random()
        if depth and roll < 0.4:
            head = self.chance.choice(HEADS)
            lines = self.under(head, depth, looping or not head.startswith("if"))
            return lines + self.under("else:", depth, looping) * (self.chance.random() < 0.3)
        if depth and roll < 0.5:
            cases = ("case 0:", "case 1 | 2 if x > 0:", "case y:")
            arms = [line for case in cases for line in self.under(case, depth, looping)]
            return [self.filled("match <int>:", 2), *(f"    {line}" for line in arms)]
        if roll < 0.6:
            way = self.chance.choice(["break", "continue"] * looping + ["return"])
            return [self.filled("if <bool>:", 1), f"    {way}"]
        return [self.filled(self.chance.choice(_split(SIMPLE)), 2)]


def module(seed, rules):
    """Its `play_game` runs one of so many random rules, by a die roll."""
    writer, names = Writer(seed), [f"rule{number}" for number in range(rules)]
    return (
        PRELUDE
        + "\n".join(map(writer.rule, names))
        + f"""
RULES = ({", ".join(names)},)
async def play_game(state, rules):
    await RULES[state.setup_dice.below(len(RULES))](state, rules)
    state.end_in_draw()
GAME = Game("random{seed}", Rules, State, play_game, score=lambda state, rules, me: state.digest)
"""
    )
