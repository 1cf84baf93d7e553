"""Compiled code against Python itself, construct by construct."""

import dataclasses
import enum
import functools
import itertools
import math
from typing import NamedTuple

import pytest

from workbench.compiler import CannotCompileError, Code, Program
from workbench.compiler.values.scalars import INT
from workbench.kit import NONE, Dice, Pile, Record, array, copy_into, pile, scratch, scratch_pile

NUMBERS = (-9, -4, -1, 0, 1, 2, 3, 7, 64)
RAGGED = ((1, 2, 3), (), (4,), (5, 6))
WEIGHTS = {0: 10, 3: 30, 7: 0.5}


class Suit(enum.IntEnum):
    CLUB, HEART, SPADE = 0, 1, 3

    @property
    def red(self):
        return self.name == "HEART"

    def beats(self, other):
        return self > other


class Spot(NamedTuple):
    row: int
    column: int = 0

    def total(self):
        return self.row + self.column


@dataclasses.dataclass(frozen=True)
class Unit:
    name: str
    moves: tuple[int, ...]


UNITS = (Unit("scout", (1, 2, 3)), Unit("base", ()))


class Box(Record):
    suit: Suit
    count: int = 5
    open: bool
    grid: list[list[int]] = array(2, 3, fill=NONE)
    cards: Pile = pile(40)

    @property
    def double(self):
        return 2 * self.count

    def weight(self, extra=1):
        return self.count + extra


class HeavyBox(Box):
    def weight(self, extra=1):
        return super().weight(extra=extra) * 10


def evens(limit):
    for number in range(limit):
        if number % 2 == 0:
            yield number
    yield from (100, 200)


def some_kind_of_list(which):
    if which < 0:
        return range(3)
    return (which, 5) if which else [n * n for n in range(4)]


def squares(count):
    return [n * n for n in range(count)]


def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def twice(function, value):
    return function(function(value))


def increment(value):
    return value + 1


def floor_division(a, b):
    return (a // b) * 1000 + a % b + a // 4 + a % 8 + a // 3 + a % -5


def fractions(a, b):
    return int(a / b * 100) + round(a / 2) + math.floor(a * 0.3) + math.ceil(b * 0.3)


def float_division(a, b):
    return int((a * 0.7) // (b * 0.1) * 100 + 100 * ((a * 0.7) % (b * 0.1)))


def library_maths(a, b):
    return int(1e9 * (math.sqrt(a) + math.log(b) + math.exp(a / 9) + math.tanh(a) + 1.1**a))


def bits(a, b):
    return (a << b % 8 | b) ^ (a >> 2 & ~b) + a.bit_count() * 7 + b.bit_length() + a ** (b % 3)


def chained_comparison(a, b):
    return (0 <= a < b <= 7) + 2 * (not a or b > 2 and a != b) + 4 * (a or b) + 100 * (a and b)  # noqa: RUF021


def ranges(a, b):
    return sum(range(a, 20, b)) + len(range(b, a)) + 1000 * (4 in range(a, 9, b))


def loop_with_else(a, b):
    total = 0
    for n in range(a):
        if n == b:
            break
        if n % 2:
            continue
        total += n
    else:
        total += 1000
    while (b := b - 2) > 0:
        total += b
    return total


def widening(a, b):
    best = 0
    for n in range(a):
        best = max(best, n / 2, b > n)
    return int(best * 10)


def unbound(a, b):
    if a > 0:
        found = b
    return found


def generators(a, b):
    total = 0
    for place, number in enumerate(evens(a), b):
        if number == 200 and b > 2:
            return -total
        total += place * number
    return total + sum(x * y for x in range(3) for y in evens(b) if x != y)


def extremes(a, b):
    nearest = min(evens(a), key=lambda n: (abs(n - b), -n))
    return nearest + max((n for n in range(a) if n > b), default=-7) + min(range(b))


def searches(a, b):
    first = next((n for n in range(a) if n > b), NONE)
    return first + 10 * any(n > b for n in range(a)) + 100 * all(n > b for n in range(2, a))


def tables(a, b):
    return sum(RAGGED[abs(a)]) + len(RAGGED[-1]) + (b in RAGGED[0]) + int(WEIGHTS.get(b, 4) * 2)


def missing_key(a, b):
    return int(WEIGHTS[a] * 2) + sum(key * int(value) for key, value in WEIGHTS.items())


def enums(a, b):
    suit = Suit(a)
    return suit.value + 10 * suit.red + 100 * sum(suit.beats(other) for other in Suit)


def named_tuples(a, b):
    spot = Spot(a, column=b) if a > 0 else Spot(7)
    row, column = spot
    unit = UNITS[b % 2]
    return (
        spot.total() + row * column + (spot == Spot(1, 2)) + (unit.name == "base") + sum(unit.moves)
    )


def matching(a, b):
    match a:
        case 0 | 1:
            return 10
        case Suit.SPADE if b > 0:
            return 20
        case other if other < 0:
            return other
    return 30


def lists(a, b):
    made = [a, b, 3]
    made.append(a * b)
    made.remove(3)
    zeros = [0.0] * 3
    thirds = [n / 3 for n in made]
    zeros[2] = thirds[0] * 6
    zeros[1] = a / 2
    ordered = sorted(made, reverse=True)
    pairs = sum(x * y for x, y in zip(ordered, reversed(made)))
    return pairs + made.pop() + made[-1] + int(sum(zeros)) + sum(squares(b)) + made.count(a)


def neighbours(a, b):
    near = sum(a * down + b * right for down, right in [(0, 1), (1, 0), (-1, 1)])
    return near + sum(x * pow(y, 2) for x, y in itertools.product(range(a), evens(b)))


def mixed_returns(a, b):
    return sum(some_kind_of_list(a))


def records(a, b):
    box, other = Box(count=a), Box()
    box.grid[1][abs(b)] = box.double
    box.open, box.suit = b, Suit.SPADE
    for card in range(a):
        box.cards.add(card)
    copy_into(other, box)
    box.count += 1
    return (
        other.weight() + sum(other.grid[1]) + len(other.cards) + other.open + HeavyBox().weight(b)
    )


def wrong_member(a, b):
    box = Box()
    box.suit = a
    return box.suit


def piles(a, b):
    cards, counts, dice = scratch_pile(8), scratch(4), Dice(seed=b)
    for card in range(a):
        cards.add(card)
    cards.shuffle(dice)
    counts[b] = cards.draw()
    return sum(place * card for place, card in enumerate(cards)) + sum(counts) + dice.roll(1000)


def recursion(a, b):
    return fibonacci(min(a, 12)) + twice(increment, b) + twice(lambda n: n * a, b)


CONSTRUCTS = [
    floor_division, fractions, float_division, library_maths, bits, chained_comparison, ranges,
    loop_with_else, widening, unbound, generators, extremes, searches, tables, missing_key, enums,
    named_tuples, matching, lists, mixed_returns, records, wrong_member, piles, recursion,
    neighbours,
]  # fmt: skip


def compiled(*functions):
    program = Program()
    for function in functions:
        program.entry(function, [INT, INT])
    return Code(program.text(), program.context_words)


@functools.cache
def all_constructs():
    return compiled(*CONSTRUCTS)


@pytest.mark.parametrize("function", CONSTRUCTS)
def test_compiled_code_gives_what_python_gives_and_fails_where_it_raises(function):
    answered = 0
    for a, b in itertools.product(NUMBERS, repeat=2):
        try:
            expected = function(a, b)
            answered += 1
        except (ArithmeticError, LookupError, ValueError, NameError):
            expected = None
        assert all_constructs().call(function.__name__, a, b) == expected, (a, b)
    assert answered >= 9


def overflows(a, b):
    return (a << 40) * (b << 40)


def never_ends(a, b):
    while a != b:
        a += 2
    return a


def endless(a: int) -> int:
    return endless(a + 1) + 1


def never_returns(a, b):
    return endless(a)


@pytest.mark.parametrize("function", [overflows, never_ends, never_returns])
def test_what_the_machine_cannot_finish_fails_and_does_not_crash(function):
    assert compiled(function).call(function.__name__, 1, 4) is None


def catches(a, b):
    try:
        return a // b
    except ZeroDivisionError:
        return 0


def builds_a_text(a, b):
    word = "few"
    word = f"{a} of them"
    return word == "3 of them"


def stores_a_fraction(a, b):
    box = Box()
    box.count = a / b


def swaps_records(a, b):
    box = Box()
    box.grid[0] = box.grid[1]


def keeps_a_generator_from_a_loop(a, b):
    best = evens(2)
    for _ in range(a):
        best = evens(b)
    return sum(best)


@pytest.mark.parametrize(
    ("function", "line", "cause"),
    [
        (catches, 1, "Test with `if`"),
        (builds_a_text, 3, "a text that is built in play"),
        (stores_a_fraction, 2, "a fraction is used where a whole number belongs"),
        (swaps_records, 2, "copy_into"),
        (keeps_a_generator_from_a_loop, 3, "made inside a loop"),
    ],
)
def test_code_that_does_not_compile_is_named_by_line_and_cause(function, line, cause):
    with pytest.raises(CannotCompileError, match=cause) as caught:
        compiled(function)
    assert (
        f"test_constructs.py, line {function.__code__.co_firstlineno + line}," in caught.value.where
    )
