"""The heuristic bot and its styles. It weighs each choice in VP by the end of the game."""

from collections.abc import Callable
from typing import Any

from workbench.kit import PlayingCard, best_of, styled

from ..rules.effects import cannot_order
from ..rules.melds import Opening, automatic_left, meld_goal
from ..rules.names import ATTACK, Attribute, Result
from ..rules.state import Civilization, Sector
from ..rules.sums import defence_goal
from .hand import Trader, next_card, read
from .outlook import points_needed
from .planning import Planner

MELD_ORDER = (
    Attribute.RESEARCH,  # First, as a new level may make another meld cheaper.
    *(Attribute.EXPLORATION, Attribute.ECONOMICS, Attribute.CULTURE, Attribute.MILITARY),
    Attribute.ESPIONAGE,  # Last, so that a search knows what the hand still lacks.
)


class Governor(Trader):
    logistics: int = 120
    boldness: int = 20  # The share added to a colony's worth on the front.
    march: int = 20  # Hundredths of a VP a turn for each step that a new sector lies from home.
    reach: int = 50  # The share of a free Strategic sector's worth that goes to a colony beside it.

    def choose_meld(self, me: Civilization, options: list[Any]) -> Opening | None:
        self.look_out(me)
        for kind in (x for x in MELD_ORDER if any(each and each[0] == x for each in options)):
            if kind != Attribute.MILITARY or military_has_a_use(me):
                is_automatic = automatic_left(me, kind) > 0
                return kind, None if is_automatic else next_card(me, meld_goal(me, kind))
        return None

    def choose_add(self, me: Civilization, options: list[Any], attribute: Attribute) -> Any:
        return next_card(me, meld_goal(me, attribute))

    def choose_defence(
        self, me: Civilization, options: list[Any], kind: Attribute, at: Sector | None, roll: Any
    ) -> PlayingCard | None:
        planner, goal, rival = Planner.of(self, me), defence_goal(me, kind), me.state.current
        if at is None:
            at_stake = planner.spying(me, roll or Result.SABOTAGE, rival)
        elif kind == Attribute.CULTURE:
            at_stake = -planner.change(at, [(me, -1), (rival, 1)])
        else:
            at_stake = -planner.change(at, [(me, -at.colonies[me])])
        cost = max(goal.points - goal.bonus, 1) / points_needed(me, kind) * self.meld_worth[kind]
        return next_card(me, goal) if any(options) and (me.laid or at_stake > cost) else None

    def choose_discard(self, me: Civilization, cards: list[PlayingCard]) -> PlayingCard:
        hand = read(self, me)
        return min(cards, key=lambda card: hand.loss(card) + card.value / 100)

    def choose_search(self, me: Civilization, cards: list[PlayingCard]) -> PlayingCard:
        return max(cards, key=read(self, me).gain)

    def choose_steal(self, me: Civilization, cards: list[PlayingCard], rival: Civilization) -> Any:
        return self.choose_search(me, cards)

    def aim(self, me: Civilization, options: list[Any], worth: Callable[..., float]) -> Any:
        planner = Planner.of(self, me)
        return best_of(self.dice, options, lambda option: worth(planner, option))

    def choose_explore(self, me: Civilization, sectors: list[Sector]) -> Any:
        return self.aim(me, sectors, lambda it, x: it.settling(x, me.rules.explore_colonies))

    def choose_build(self, me: Civilization, sectors: list[Sector]) -> Any:
        return self.aim(me, sectors, lambda it, x: it.settling(x, me.rules.build_colonies))

    def choose_transport(self, me: Civilization, sectors: list[Sector], origin: Sector) -> Any:
        return self.aim(me, sectors, lambda it, sector: it.settling(sector, 1))

    def choose_military(self, me: Civilization, options: list[Any]) -> Any:
        return self.aim(me, options, Planner.military)

    def choose_culture(self, me: Civilization, options: list[Any]) -> Any:
        return self.aim(me, options, Planner.culture)

    def choose_espionage(self, me: Civilization, options: list[Any]) -> Any:
        return self.aim(me, options, Planner.espionage)

    def choose_insurrection(self, me: Civilization, sectors: list[Any], rival: Civilization) -> Any:
        return self.aim(me, sectors, lambda it, sector: it.change(sector, [(rival, -1), (me, 1)]))

    def choose_sabotage(self, me: Civilization, options: list[Any], rival: Civilization) -> Any:
        return self.aim(me, options, lambda it, x: it.change(x[1], [(x[0], -1)]))


def military_has_a_use(me: Civilization) -> bool:
    """Without a spare colony to move or a rival in range, the cards are kept for defence."""
    return any(x.colonies[me] > 1 or not cannot_order(me, (ATTACK, x)) for x in me.state.board)


STYLES = {
    "heuristic": Governor(),
    "expand": styled(
        Governor(exploration=200, military=90, levels=20, spite=20, boldness=-50, reach=80),
        "Heads for Strategic sectors, and keeps away from rivals.",
        "Explorer bot",
    ),
    "research": styled(
        Governor(research=300, levels=600, logistics=200, spite=50, march=0),
        "Favours Research, and settles the sectors that give bonuses and cards.",
        "Researcher bot",
    ),
    "attack": styled(
        Governor(military=130, culture=150, espionage=100, spite=1000, boldness=150, march=80),
        "Moves towards rivals, and prefers attacks, takeovers and spying.",
        "Attacker bot",
    ),
}
