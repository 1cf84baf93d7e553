"""Random programs in and around the subset that compiles.

Each expression is built for a sort of value, such as a number or something with items. Now and then
it is given one of another sort, since a designer's mistake must not compile into a wrong answer.
"""

import random
import re

from tests.compiler.differential.prelude import ODDITIES, PRELUDE, USUAL

# <sort> stands for an expression of that sort. The first forms of each sort hold no others.
FORMS = {
    "int": """a; b; 0; 1; 2; -1; 3; s.n; x; y; s.dice.roll(3); len(s.hand); s.hero.power
        <int> + <int>; <int> - <int>; <int> * <int>; (<int> // <int>); (<int> % 3); -<int>; ~<int>
        (<int> & <int>); (<int> << <small>); <int> * 2**61; (<int> ** <small>); <bool>; <suit>
        s.row[<small>]; s.hand[<small>]; s.row[-1]; s.hand.draw(); s.hand.top; s.hand.take(<small>)
        len(<list>); <list>[<small>]; <list>[-1]; <list>.count(<int>); <list>.index(<small>)
        sum(<items>); sum(<items>, <int>); max(<items>, default=<int>); min(<items>, default=0)
        max(<int>, <int>); min(<items>, key=lambda k: <int> * k, default=1); next(<gen>, <int>)
        int(<float>); round(<float>); math.floor(<float>); abs(<int>); (<int> if <any> else <int>)
        (<int> or <int>); (<int> and <int>); <suit>.rank; <suit>.value; <mood>.value; <status>.value
        <pair>[<small> % 2]; <named>.row; <named>.cost(); <unit>.weight(); <unit>.price()
        s.hero.weight(); PRICES[<small>]; PRICES.get(<int>, 1); STOCK[<small>]; RANKS[<suit>]
        <call int>; <call maybe>; own.pop(); (y := <int>); divmod(<int>, 3)[1]; (<int>).bit_length()
        award("Rule", <int>, <text>); sum(p * q for p, q in <pairs>)
        sum(k for k in <items> if <bool>)
        code(<thing>); code(<thing>); code(<rows>); code(<list>); (<maybe> or <int>); <func>(<int>)
        <maybe> + 1; <list>[-<small>]; <dict>.get(<int>, 7); <dict>[<small>]; len(<set>); max(<set>)
        code(<dict>); code(<set>); Purse(s).coins; Tray(s).n; s.row[Tray(s)]; s.hand.pop(-<small>)
        getattr(<unit>, "power"); len(<word>); hash(<pair>) % 9; table.pop(<small>, 0); bump(<int>)
        (2 if narrating() else 1); Suit(<small>) + 1""",
    "small": "0; 1; 2; a % 3; b % 2; s.dice.below(3)\n(<int>) % 3; <bool>; (<int>) % 4 - 1",
    "float": """0.5; -1.5; z; a / 4; 2.0
        <float> + <float>; <float> * <int>; <int> / <int>; <float> - <int>; (<float> // <float>)
        (<float> % <float>); (<int> if <bool> else <float>); max(<int>, <float>); float(<int>)
        NAMED[<word>]; MIXED[<small>]; math.sqrt(abs(<float>)); sum(k / 10 for k in <items>)
        (z * 2**51 + <int>); (<float> or <int>); abs(<float>); shares[<small>]; sum(shares)
        (math.inf * <int>); (<float>) ** 2""",
    "bool": """True; False; s.flag; a < b; s.dice.below(2) == 0; s.marks[1]
        (<int> < <int>); (<int> == <int>); (<float> >= <int>); (not <any>); bool(<any>)
        (<bool> and <bool>); (<bool> | <bool>); (0 <= <int> < <int>); (<any> == <any>)
        (<any> is <any>); (<any> != <any>); (<suit> is <suit>); (<suit> > <suit>); (<bool> is True)
        (<mood> == <mood>); (<mood> is not <mood>); (<word> == <word>); (<int> in <items>)
        (<pair> == <pair>); (<pair> < <pair>); (<named> == <named>); (<named> <= <named>)
        (<pair> in <pairs>); (<pair> in LISTS); (<unit> == <unit>); (<unit> is not <unit>)
        (<unit> != <unit>); (<unit> in s.units); (<status> in <status>); (<status> == <status>)
        any(<items>); all(k > <int> for k in <items>); isinstance(<float>, float)
        <suit>.beats(<suit>)
        (<refusal> is ALLOWED); (<refusal> == ALLOWED); (<call maybe> is None); (<word> in NAMED)
        (<list> == <list>); (<suit> in Suit); (<float> in shares); (<int> is NONE)
        (<maybe> is None); (<thing> == <thing>); (<thing> in <rows>); (<list> < <list>)
        isinstance(<thing>, tuple | str); isinstance(<any>, (list, Spot)); hasattr(<named>, "cost")
        (<int> in <set>); (<set> <= <set>); (<dict> == <dict>); (<small> in <dict>); (own is <list>)
        (<word> < <word>); <word>.lower().startswith(<word>); (<pair> in set(<pairs>))
        (<word> in ("left", Side.NEITHER))""",
    "suit": """Suit.CLUB; Suit.HEART; s.suit; suit
        Suit(<small>); (<suit> if <bool> else <suit>); max(<suit>, <suit>); (<suit> or <suit>)
        (Size.SMALL if <bool> else <suit>); max(Suit, key=lambda k: k.rank * <int>)
        Suit[<word>]""",
    "mood": """Mood.CALM; Mood.WILD; s.mood
        (<mood> if <any> else <mood>); Mood(<small>); (<mood> and <mood>)""",
    "word": """"left"; "right"; ""; s.side; s.stance; Side.LEFT; "HEART"
        <suit>.name; (<word> or <word>); Side(<word>); s.side.value; str(<word>); str(<mood>)""",
    "status": """Status.FINE; Status.HURT; s.status
        (<status> | <status>); (<status> & <status>); ~<status>; (<status> ^ Status.STUNNED)""",
    "refusal": """ALLOWED; refuse("Rule", "No.")
        (refuse("Rule", <text>) if <bool> else ALLOWED); (<refusal> or <refusal>)
        (<bool> and <refusal>)""",
    "named": """SPOTS[0]; TWINS[0]; Spot(a); Cell(row=1)
        Spot(<int>, <int>); Twin(<int>, column=<int>); Cell(<int>, <int>)
        Cell(column=<int>, row=<int>)
        SPOTS[<small> % 2]; TWINS[<small> % 2]; (<named> if <bool> else <named>); Spot(*<pair>)""",
    "pair": """(0, 1); (a, b); pair; PAIRS[1]; LISTS[0]
        (<int>, <int>); <named>; PAIRS[<small>]; LISTS[<small>]; (<pair> if <bool> else <pair>)
        divmod(<int>, 2); max(<pairs>, default=(0, 0)); <call pair>; (<float>, <suit>)
        SETS[<small> % 2]""",
    "unit": """s.units[0]; s.units[1]; s.hero
        s.units[<small> % 2]; Unit(power=<int>); Unit(ready=<any>)
        (<unit> if <bool> else <unit>)""",
    "list": """s.hand; s.row; own; (1, 2, 3); range(3); s.spare; s.marks
        [<int>, <int>, <int>]; (<int>, <int>, <int>); range(<small>, 4); range(4, <small>, -1)
        [k + <int> for k in <items>]; list(<items>); sorted(<items>); sorted(<items>, reverse=True)
        RAGGED[<small>]; <pair>; [<int>] * <small>; <list>.copy(); (<list> if <bool> else <list>)
        <list>[<slice>]; <list>[<slice>]; <list> + <list>; [*<items>, <int>]; tuple(<items>)
        Tray(s)
        sorted(<items>, key=<func>, reverse=<bool>); <list> * <small>; (*<list>, <int>)
        scratch(<small> + 1); <call list>; range(0, 4, <small>)""",
    "gen": """(k for k in s.hand); (s.dice.roll() for _ in range(3))
        (k * <int> for k in <items>); (k for k in <items> if <bool>); reversed(<list>); <call gen>
        (p + q for p, q in <pairs>); (k + j for k in <items> for j in <items>); reversed(PRICES)
        map(<func>, <items>); filter(<func>, <items>); itertools.chain(<items>, <items>)
        iter(<items>); (lambda: (k + x for k in <items>))()""",
    "items": """s.hand; s.row; ODDS; PRICES; Suit; PRICES.values(); own
        <list>; <list>; <gen>; <gen>; <set>; <dict>; <dict>.values(); <call items>
        SETS[<small> % 2]; STOCK.keys()""",
    "pairs": """PAIRS; LISTS; PRICES.items(); SPOTS
        enumerate(<items>); enumerate(<items>, <int>); zip(<items>, <items>); zip(<list>, <gen>)
        zip(<items>, <list>, strict=<bool>); itertools.product(<items>, <items>)
        <dict>.items(); itertools.combinations(<items>, 2); itertools.pairwise(<items>)
        zip(<gen>, <gen>); collections.Counter(<items>).most_common(<small>)
        itertools.permutations(<list>[:3], 2); sorted(<pairs>, key=lambda k: k[1])
        ((k, <int>) for k in <items>); ((p, q + r) for p, q, r in zip(<items>, <list>, <items>))""",
    "maybe": """None; m; a
        (<int> if <bool> else None); <dict>.get(<small>); next(<gen>, None); <call maybe>
        (<maybe> and <maybe>); max(<items>, default=None)""",
    "thing": """None; thing; "left"; (a, None); m
        <int>; <word>; <maybe>; <pair>; <list>; (<thing>, <thing>); <rows>[<small>]; <call thing>
        (<thing> if <bool> else <thing>); (<thing> or <thing>)
        (<thing>, <int>, <word>)[<small>]""",
    "rows": """rows; [(a, b), None]
        [<thing>, <thing>]; [<thing> for k in <items>]; <rows> + <rows>; <rows>[<slice>]
        list(<pairs>); [[k] * <small> for k in <items>]""",
    "slice": """slice(1, None); slice(None, -1); slice(None, None, -1)
        slice(<maybe>, <maybe>); slice(<small>); slice(<maybe>, <maybe>, <small> - 2)""",
    "func": """less; abs; bump; (lambda k: k % 2)
        (lambda k: k + <int>); (lambda k, j=<int>: k * j); EFFECTS[<word>]; EFFECTS.get(<word>, abs)
        (<func> if <bool> else <func>); <list>.count; (less, abs)[<small> % 2]""",
    "dict": """table; PRICES; {a: b}; STOCK
        {<int>: <int>, <small>: <int>}; {k: <int> for k in <items>}; dict(<pairs>); <dict>.copy()
        collections.Counter(<items>); <dict> | <dict>; {**<dict>, 1: 2}
        collections.defaultdict(int, <pairs>); collections.Counter(<items>) - STOCK""",
    "set": """seen; {a, b}; {1, 2, 3}; ODDS
        set(<items>); {k * 8 for k in <items>}; <set> | <set>; <set> & <set>; <set> - <set>
        <set> ^ <set>; {<int>, *<items>}; frozenset(<items>); <set>.union(<items>)""",
    "text": """"Plain."; f"{a} and {who(b)}"
        f"{s.n} {len(s.hand)}"; f"{s.hand.draw()}"; f"{s.dice.roll()}"; f"{(x := 5)}"
        ", ".join(str(k) for k in s.hand); f"{s.hero.weight()}"; f"{own.append(1)}"; <call text>
        f"{list(map(s.spare.add, s.row))}"; f"{sorted(s.row, key=lambda k: s.dice.roll())}\"""",
}
STATEMENTS = """x = <int>; y += <int>; x = <int>; z = <float>; z += <int>; suit = <suit>
        pair = <pair>
    x, y = <pair>; x, _ = <int>, <any>; s.n += <int>; s.n = <int>; s.flag = <any>; s.suit = <suit>
    s.suit = <small>; s.mood = <mood>; s.side = <word>; s.stance = <word>; s.status = <status>
    s.row[<small>] = <int>; s.row[<small>] += <int>; s.marks[<small>] = <any>
        s.hand[<small>] += <int>
    s.hand.add(<int>); s.spare.add_if(<int>, <small>); s.hand.remove(<small>); s.hand.sort()
    s.hand.shuffle(s.dice); s.hand.append(1); s.row.reverse(); copy_into(s.spare, <list>)
    copy_into(<unit>, <unit>); <unit>.power += <int>; fill(s.row, <int>); own.append(<int>)
    own.extend(<list>); own.remove(<small>); own.sort(); own.reverse(); own.add(1); own[0] = <int>
    shares[<small>] = <float>; shares[<small>] = <int>; say("Rule", <text>); print(<text>)
    <call int>; <call maybe>; <call items>; <call gen>; <call pair>; <any>; assert <any> or a > 0
    m = <maybe>; thing = <thing>; rows.append(<thing>); rows = <rows>; rows += <rows>
    own += <items>
    own[<slice>] = <items>; del own[<slice>]; del own[<small>]; own.insert(<int>, <int>)
    own = <list>
    s.spare += <items>; s.hand[<slice>] = <list>; del s.hand[<slice>]; s.hand.sort(key=<func>)
    s.hand.insert(<int>, 1); s.hand.reverse(); s.row[<slice>] = <list>; x, *own = <items>
    table[<small>] = <int>; table[<small>] += 1; del table[<small>]; table.update(<pairs>)
    table = <dict>; seen.add(<int>); seen.discard(<small>); seen |= <set>; seen -= <set>
    Purse(s).coins += <int>; Tray(s)[<small>] = <int>; setattr(s, "n", <int>); bump(<int>)
    s.n = mix(s.n, code(<thing>)); s.n = mix(s.n, code(<items>)); s.n = mix(s.n, code(<pairs>))
    s.n = mix(s.n, int(<float> * 8)); s.n = mix(s.n, <int>); s.n = mix(s.n, <bool>)"""
VARIABLES = "x, y, z, suit, pair, own, shares = a, b, 1, Suit.CLUB, (a, 1), [a, 2], [0.5] * 3"
OCCASIONAL = {
    "m": ["m = b or None"], "thing": ["thing = (a, 'left')"], "rows": ["rows = [None, (a,), b]"],
    "table": ["table = {0: a, 2: b}"], "seen": ["seen = {a, 9}"],
    "bump": ["def bump(k):", "    nonlocal y", "    y += k", "    return y"],
}  # fmt: skip
"""Variables that a function has only if it uses them."""
RETURNS = {
    "int": ["<int>"], "pair": ["<pair>"], "list": ["[<int>, <int>]", "list(<items>)"],
    "maybe": ["<int>", "<int>", "", "None", "<bool>"], "items": ["<list>", "<list>", "<int>"],
    "gen": ["", "<pair>"], "text": ['"Text."'], "thing": ["<thing>", "<thing>", ""],
}  # fmt: skip
_MISTAKES = 0.015


def _forms(text):
    first, _, rest = text.partition("\n")
    leaves, others = (
        [x.strip() for x in part.replace("\n", ";").split(";") if x.strip()]
        for part in (first, rest)
    )
    return leaves, others


_FORMS = {sort: _forms(text) for sort, text in FORMS.items()}
_STATEMENTS = [form for part in _forms(STATEMENTS) for form in part]


class Writer:
    """One module: the prelude, and functions `case0(a, b)` and so on, each with its own helpers."""

    def __init__(self, seed):
        self.chance, self.helpers, self.nesting = random.Random(seed), [], 0

    def module(self, cases):
        pick = self.chance.choice
        parts = {name: USUAL.get(name, "") for name in ODDITIES}
        for name in self.chance.sample(sorted(ODDITIES), pick([0, 1, 1, 2])):
            parts[name] = pick(ODDITIES[name])
        texts = []
        for number in range(cases):
            known = len(self.helpers)
            body = self.block(2, None)
            kept = "".join(f" + code({name})" for name in _used(body) if name != "bump")
            total = f"mix(mix(mix(digest(s), x), y), code(own){kept})"
            body = _with_variables([*body, self.filled(f"return int(mix({total}, <int>))", 2)])
            case = _function(f"case{number}(a, b)", ["s = filled(a, b)", *body])
            texts.append("".join(self.helpers[known:]) + case)
        return PRELUDE.format(**parts), texts

    def filled(self, form, depth):
        return re.sub(r"<(\w+(?: \w+)?)>", lambda hole: self.expression(hole[1], depth), form)

    def expression(self, sort, depth):
        chance = self.chance
        if sort.startswith("call "):
            return self.call(sort.removeprefix("call "))
        if sort == "any" or (sort != "text" and chance.random() < _MISTAKES):
            sort = chance.choice([name for name in _FORMS if name != "text"])
        leaves, others = _FORMS[sort]
        if depth <= 0 or chance.random() < 0.3:
            return f"({chance.choice(leaves)})"
        return f"({self.filled(chance.choice(others), depth - 1)})"

    def call(self, sort):
        if self.nesting > 1:
            return self.expression(sort, 0)
        self.nesting += 1
        body = self.block(1, sort)
        if sort == "gen":
            body += [self.filled(self.chance.choice(["yield <int>", "yield from <items>"]), 1)]
        elif sort != "maybe" or self.chance.random() < 0.6:
            body += [self.returning(sort)]
        self.nesting -= 1
        name = f"helper{len(self.helpers)}"
        wrapped = sort == "int" and self.chance.random() < 0.1
        decorator = self.chance.choice(["@Doubled\n", "@functools.cache\n"]) * wrapped
        self.helpers.append(decorator + _function(f"{name}(s, a, b)", _with_variables(body)))
        return self.filled(f"{name}(s, <small>, b)", 0)

    def returning(self, sort):
        return self.filled(f"return {self.chance.choice(RETURNS[sort])}", 1)

    def block(self, depth, returns, looping=False):
        count = self.chance.choice([1, 1, 2, 2, 3])
        return [line for _ in range(count) for line in self.statement(depth, returns, looping)]

    def statement(self, depth, returns, looping):
        chance = self.chance

        def under(head, inside=looping):
            lines = self.block(depth - 1, returns, inside)
            return [self.filled(head, 2), *(f"    {line}" for line in lines)]

        kind = chance.choice(
            ["simple"] * 6 + ["if", "for", "pairs", "other"] * (depth > 0) + ["leave"] * 2
        )
        if kind == "if":
            return under("if <any>:") + (under("else:") if chance.random() < 0.4 else [])
        if kind in ("for", "pairs"):
            head = "for x, y in <pairs>:" if kind == "pairs" else "for x in <items>:"
            loop = [*under(head, True), "    s.n = mix(s.n, x)"]
            return loop + (under("else:") if chance.random() < 0.2 else [])
        if kind == "other":
            form = chance.choice(["match", "match", "narrating", "while", "underscore"])
            if form == "match":
                patterns = ["0 | 1", "Suit.HEART", "True", "None", '"left"', "Mood.WILD", "y if a"]
                patterns += ["(x, 1)", "[_, *own]", "Spot(x)", "Cell(column=y)", "int(x) | (x, _)"]
                patterns += ["str() | None as thing"]
                cases = [*under(f"case {chance.choice(patterns)}:"), *under("case _:")]
                return [self.filled("match <any>:", 1), *(f"    {line}" for line in cases)]
            if form == "narrating":
                talk = ['say("Rule", "Talk.")', "x = 7", "s.n += 1", "w = [1]; w.append(s.n)"]
                return ["if narrating():", f"    {chance.choice(talk)}"]
            if form == "while":
                return under("while s.dice.below(3) and s.dice.below(4):", True)
            return ["for _ in range(3):", "    y += _"]
        ways = ["break", "continue"] * looping + ["return"] * bool(returns)
        ways += ["yield <int>"] * 2 * (returns == "gen")
        if kind == "leave" and ways:
            way = chance.choice(ways)
            leaving = self.returning(returns) if way == "return" else self.filled(way, 1)
            return [self.filled("if <bool>:", 1), f"    {leaving}"]
        return [self.filled(chance.choice(_STATEMENTS), 2)]


def _used(lines):
    return [name for name in OCCASIONAL if any(re.search(rf"\b{name}\b", line) for line in lines)]


def _with_variables(lines):
    return [VARIABLES, *(line for name in _used(lines) for line in OCCASIONAL[name]), *lines]


def _function(head, lines):
    return f"def {head}:\n" + "".join(f"    {line}\n" for line in lines) + "\n"
