"""The classes and constants that random programs use, and the oddities that one may be given."""

PRELUDE = """
import collections, dataclasses, enum, functools, itertools, math
from typing import Literal, NamedTuple
from workbench.kit import *

class Suit(enum.IntEnum):
    CLUB, HEART, SPADE = 0, 1, 3
    @property
    def rank(self): return RANKS[self]
    def beats(self, other): return self > other
    {suit}

class Size(enum.IntEnum):
    SMALL, LARGE = 1, 2

class Mood(enum.Enum):
    CALM, WILD = 0, 1
    {mood}

class Side(enum.StrEnum):
    LEFT, RIGHT, NEITHER = "left", "right", ""

class Status(enum.{flag}):
    FINE, STUNNED, HURT = 0, 1, 2

class Spot(NamedTuple):
    row: int
    column: int = 0
    def cost(self): return self.row * 10 + self.column
    {spot}

class Twin(NamedTuple):
    row: int
    column: int = 0
    def cost(self): return self.row - self.column

@dataclasses.dataclass(frozen=True{options})
class Cell:
    row: int
    column: int = {default}
    def cost(self): return self.row + 2 * self.column
    {cell}

class Unit(Record):
    power: int
    ready: bool
    def weight(self): return self.power + self.ready
    @classmethod
    def price(cls): return cls.PRICE
    PRICE = 3
    {unit}

class Hero(Unit):
    PRICE = 5
    def weight(self): return super().weight() * 2 + super().price()

class Box(Record):
    n: int
    flag: bool
    suit: Suit
    mood: Mood
    side: Side
    status: Status
    stance: Literal["left", "right"]
    row: list[int] = array(4)
    marks: list[bool] = array(3)
    hand: Pile = pile(12)
    spare: Pile = pile(30)
    units: list[Unit] = array(2)
    hero: Hero
    dice: Dice

@dataclasses.dataclass(frozen=True)
class Tray:
    s: Box
    def __len__(self): return len(self.s.hand)
    def __iter__(self): return (card + 1 for card in self.s.hand)
    def __getitem__(self, place): return list(self)[place]
    def __setitem__(self, place, card): self.s.hand[place] = card - 1
    def __add__(self, other): return [*self, *other]
    def __radd__(self, other): return [*other, *self]
    def __index__(self): return self.s.n % 3
    def __getattr__(self, name): return getattr(self.s, name)

class Purse(Tray):
    @property
    def coins(self): return self.s.n * 2
    @coins.setter
    def coins(self, count): self.s.n = count // 2

class Doubled:
    def __init__(self, function): functools.update_wrapper(self, function)
    def __call__(self, *given): return 2 * self.__wrapped__(*given)

RANKS = {{Suit.CLUB: 4, Suit.HEART: 9, Suit.SPADE: 2}}
PRICES = {{0: 5, 1: 7, 2: 9}}
STOCK = collections.Counter({{1: 2, 2: 1}})
NAMED = {{"left": 1, "right": 2.5}}
PAIRS = ((0, 1), (1, 0), (2, 2))
LISTS = [[0, 1], [1, 0], [2, 2]]
RAGGED = ((1, 2, 3), (), [4], range(2))
SETS = ({{1, 2}}, {{0, 3}})
SPOTS, TWINS = (Spot(1, 2), Spot(0, 1)), (Twin(1, 2), Twin(0, 1))
ODDS, MIXED = frozenset({{1, 3, 5}}), (1, 0.5, True)

def mix(total, more): return (total * 31 + more) % 1_000_003

def code(value):
    if value is None: return 3
    if isinstance(value, str): return 5 + len(value)
    if isinstance(value, int | float): return int(value * 2)
    if isinstance(value, dict): return code(value.items())
    total = 7 + isinstance(value, tuple)
    for item in value: total = mix(total, code(item))
    return total

def less(k): return k - 1

EFFECTS = {{"left": less, "right": lambda k: k * 2}}

def filled(a, b):
    s = Box(n=a, flag=b)
    s.dice.seed = a * 7 + b
    for place in range(4):
        s.row[place] = (a + place * b) % 5
        s.hand.add((b + place * a) % 4)
    return s

def digest(s):
    total = mix(mix(mix(s.n, s.flag), s.suit), s.dice.seed % 1000)
    total = mix(total, (s.mood is Mood.WILD) + 2 * (s.side == "right") + 4 * (s.stance == "right"))
    total = mix(mix(total, s.status.value), s.hero.power + s.units[0].power * 3 + s.units[1].power)
    for item in s.row: total = mix(total, item)
    for item in s.marks: total = mix(total, item)
    for item in s.hand: total = mix(total, item + 1)
    for item in s.spare: total = mix(total, item + 2)
    return total
"""

ODDITIES = {
    "suit": [
        "def __gt__(self, other): return self.value < other",
        "def __bool__(self): return True",
        "def __add__(self, other): return 7",
        "def __str__(self): return 'suit'",
        "@classmethod\n    def _missing_(cls, value): return cls.HEART",
    ],
    "mood": ["def __bool__(self): return self.value == 1", "def __int__(self): return 4"],
    "spot": ["def __len__(self): return 0", "def __eq__(self, other): return True"],
    "cell": [
        "def __post_init__(self): object.__setattr__(self, 'row', 9)",
        "def __bool__(self): return self.row > 0",
        "def __eq__(self, other): return self.row == other.row",
    ],
    "unit": [
        "def __eq__(self, other): return self.power == other.power",
        "def __ne__(self, other): return False",
        "def __bool__(self): return self.ready",
        "def __len__(self): return 0",
        "def __init__(self, **given): super().__init__(power=4)",
    ],
    "options": [", order=True", ", eq=False", ", order=True", ", kw_only=True"],
    "default": [
        "dataclasses.field(default=1, compare=False)",
        "dataclasses.field(default_factory=int)",
    ],
    "flag": ["IntFlag"],
}
USUAL = {"options": ", order=True", "default": "0", "flag": "Flag"}
