"""Where a game's cards lie and how they travel, as seen in the openings of a few random games."""

import contextlib
import functools
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator

from workbench.engine.bots import driver
from workbench.engine.bots.table import laid_table
from workbench.engine.gifts.holdings import Piles, Spot, holdings_class, spots
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import RuleError
from workbench.kit import NONE
from workbench.kit.parts.sites import Lay

Glimpse = dict[int, tuple[int, ...]]
"""The faces in each spot."""
_GAMES, _DECISIONS, _SET_UPS = 4, 48, 16


class Survey:
    """A family is a name under which each seat has a spot, such as "hand"."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules, self.rows = rules, rules[rules.game.cards]
        self.spots = spots(rules.game.state)
        games = [list(self._watch(n, _DECISIONS * (n < _GAMES))) for n in range(_SET_UPS)]
        games = [list(itertools.dropwhile(lambda x: not any(x.values()), it)) for it in games]
        self.games = [game for game in games[:_GAMES] if game]
        self.starts = [game[0] for game in games if game]
        self.glimpses = [*self.starts, *itertools.chain(*self.games)]
        named: dict[str, list[int]] = {}
        for at, spot in enumerate(self.spots):
            if spot.owner < rules.players:
                named.setdefault(spot.name, []).append(at)
        used = {name: own for name, own in named.items() if self._hold_cards(own)}
        owned = {name for name, own in used.items() if self.spots[own[0]].owner != NONE}
        self.families = {x: used[x] for x in used if x in owned and len(used[x]) == rules.players}
        shared = [own[0] for name, own in used.items() if name not in owned]
        self.shared = sorted(shared, key=lambda at: -self.faces([at], self.starts).total())

    def _watch(self, number: int, decisions: int) -> Iterator[Glimpse]:
        """A rule that fails under random play only cuts the game short."""
        game, values = self.rules.game, self.rules.values
        table = laid_table(game, ["random"] * self.rules.players, 0)
        holdings, state = holdings_class(game.state)(), table.state
        with contextlib.suppress(RuleError), driver.plainly(table, narrates=False):
            driver.deal(game, table, values, driver.game_seed(0, number))
            for table.cap in range(decisions + 1):
                driver.play_out(game, table, values, [])
                yield {
                    at: tuple(
                        holdings.face(state, at, x) for x in range(len(holdings.pile(state, at)))
                    )
                    for at, spot in enumerate(self.spots)
                    if spot.owner < self.rules.players
                }
                if state.over:
                    break

    def _hold_cards(self, own: list[int]) -> bool:
        """A pile of Steps may hold any numbers, such as dice, squares or the order of play."""
        faces = self.faces(own)
        if not (faces and all(face in range(len(self.rows)) for face in faces)):
            return False
        spot = self.spots[own[0]]
        if not issubclass(holdings_class(self.rules.game.state), Piles) or spot.lay != Lay.ROW:
            return True
        decks = [at for at in self.starts[0] if self.spots[at].lay != Lay.ROW]
        together = (self.faces([*own, *decks], [start]) for start in self.starts)
        stocked = self.faces(decks, self.starts) and self.copies
        return spot.owner != NONE or not stocked or all(it <= self.copies for it in together)

    @functools.cached_property
    def copies(self) -> Counter[int]:
        """As the sheet gives them. Empty if it does not."""
        rows = enumerate(self.rows.values())
        return Counter({face: row["count"] for face, row in rows if "count" in row})

    def faces(self, places: Iterable[int], glimpses: list[Glimpse] | None = None) -> Counter[int]:
        seen = itertools.product(self.glimpses if glimpses is None else glimpses, places)
        return Counter(face for glimpse, at in seen for face in glimpse[at])

    def spot(self, family: str) -> Spot:
        return self.spots[self.families[family][0]]

    @functools.cached_property
    def places(self) -> list[int]:
        return [*self.shared, *itertools.chain(*self.families.values())]

    def stock_of(self, face: int) -> int:
        """The largest shared spot in which a game begins with this card."""
        return next((at for at in self.shared if face in self._opening[at]), NONE)

    @functools.cached_property
    def _opening(self) -> dict[int, Counter[int]]:
        return {at: self.faces([at], self.starts) for at in self.shared}

    def is_on_sale(self, face: int) -> bool:
        """Whether its copies begin face up, or in a supply that is no pile but a count."""
        copies, stock = self.copies[face], self.stock_of(face)
        if stock == NONE:
            return self.faces(self.places, self.starts[:1])[face] < copies
        in_view = all(start[stock].count(face) >= copies for start in self.starts)
        return copies > 0 and in_view and self.spots[stock].lay == Lay.ROW

    @property
    def dealt_out(self) -> bool:
        """Whether one deck is dealt to its last card, so that no extra card is to be had."""
        copies = self.copies or Counter(range(len(self.rows)))
        dealt = (self.faces(self.places, [start]) == copies for start in self.starts)
        return not any(self._opening.values()) and all(dealt)

    def is_passed(self, family: str) -> bool:
        """Whether every seat's cards move on to a neighbour, as in a draft."""
        own = self.families[family]

        def moved(old: Glimpse, new: Glimpse, step: int) -> bool:
            pairs = [(old[x], new[own[(n + step) % len(own)]]) for n, x in enumerate(own)]
            return all(
                len(now) >= max(2, len(was) - 1) and Counter(now) <= Counter(was)
                for was, now in pairs
            )

        def passes(game: list[Glimpse]) -> bool:
            steps = itertools.pairwise(game)
            return any((moved(*x, 1) or moved(*x, -1)) and not moved(*x, 0) for x in steps)

        return len(own) > 1 and all(map(passes, self.games))

    def most_held(self, family: str) -> int:
        return max(len(glimpse[at]) for glimpse in self.glimpses for at in self.families[family])

    def least_dealt(self, family: str) -> int:
        return min(len(start[at]) for start in self.starts for at in self.families[family])
