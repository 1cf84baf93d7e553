"""Where a bot aims its melds, and whether it defends."""

from workbench.kit import NONE

from .. import effects, espionage
from ..attributes import ATTRIBUTES, Attribute, Tile
from ..defence import defence_bonus, defence_needed
from ..espionage import Result
from ..parameters import MAX_PLAYERS, Rules
from ..state import State
from .hand import HIGH_CARD, Hand
from .outlook import (
    CENT,
    Outlook,
    Tastes,
    adding_worth,
    attack_worth,
    points_needed,
    taking_worth,
)

UNDEFENDED = 0.7
"""About how often an attack or a takeover meets no defence."""
WIN = 1e12


def steps_from_home(state: State, rules: Rules, square: int) -> int:
    row, column = divmod(square, rules.map_size)
    home_row, home_column = divmod(state.civilizations[state.active].home, rules.map_size)
    return abs(row - home_row) + abs(column - home_column)


def settling_worth(
    outlook: Outlook, tastes: Tastes, state: State, rules: Rules, square: int, count: int
) -> float:
    """Colonies are worth more on the front, and on the way to a Strategic sector."""
    me, sector = state.active, state.sectors[square]
    worth = adding_worth(outlook, tastes, rules, sector, me, count)
    on_front, prizes = sector.rival_colonies(me) > 0, 0
    for beside in rules.neighbours[square]:
        neighbour = state.sectors[beside]
        on_front = on_front or neighbour.rival_colonies(me) > 0
        prizes += neighbour.tile == Tile.STRATEGIC and neighbour.total == 0
    if on_front:
        worth += worth * tastes.boldness / CENT
    if not sector.occupied_by(me):
        worth += prizes * rules.vp_per_strategic_colony * outlook.turns * tastes.reach / CENT
        worth += steps_from_home(state, rules, square) * outlook.turns * tastes.march / CENT
    return worth


def transport_worth(
    outlook: Outlook, tastes: Tastes, state: State, rules: Rules, origin: int
) -> float:
    arrival = max(
        settling_worth(outlook, tastes, state, rules, beside, 1)
        for beside in rules.neighbours[origin]
        if effects.may_enter(state, rules, beside)
    )
    return arrival + adding_worth(outlook, tastes, rules, state.sectors[origin], state.active, -1)


def military_worth(
    outlook: Outlook, tastes: Tastes, state: State, rules: Rules, choice: int
) -> float:
    if choice < effects.TRANSPORT_FROM:
        sector = state.sectors[choice]
        return UNDEFENDED * attack_worth(outlook, tastes, rules, sector, state.active)
    origin = choice - effects.TRANSPORT_FROM
    if state.sectors[origin].colonies[state.active] == 1:
        return -1.0  # Giving up one sector for another hardly ever pays.
    return transport_worth(outlook, tastes, state, rules, origin)


def military_has_a_use(state: State, rules: Rules) -> bool:
    """Without a spare colony to move or a rival in range, the cards are kept for defence."""
    held = state.civilizations[state.active].holdings
    return held.colonies > held.occupied or any(
        not effects.attack_refusal(state, square) for square in range(rules.squares)
    )


def culture_worth(
    outlook: Outlook, tastes: Tastes, state: State, rules: Rules, choice: int
) -> float:
    if choice == effects.TAKE_VP:
        wins = state.civilizations[state.active].vp + rules.culture_vp >= rules.vp_goal
        return WIN if wins else float(rules.culture_vp * CENT)
    square, rival = divmod(choice, MAX_PLAYERS)
    sector = state.sectors[square]
    return UNDEFENDED * taking_worth(outlook, tastes, rules, sector, state.active, rival)


def spying_harm(outlook: Outlook, state: State, rules: Rules, target: int, result: int) -> float:
    """Roughly what a result of the Espionage Table costs its target."""
    colony = outlook.turns * (rules.vp_per_colony + rules.vp_per_occupied_sector)
    match result:
        case Result.INFILTRATION:
            return 2.0 * outlook.card * (len(state.hands[target]) > 0)
        case Result.COMPROMISE:
            return float(outlook.card * len(state.hands[target]))
        case Result.NEUTRALIZE:
            return float(outlook.card * rules.cards_drawn) / 2
        case Result.INSURRECTION | Result.SABOTAGE:
            return float(colony)
    return 0.0


def spying_loot(outlook: Outlook, state: State, rules: Rules, target: int, result: int) -> float:
    """Roughly what a result gives the spy."""
    if result == Result.SECRET_AGENDA:
        return float(outlook.card * rules.agenda_cards)
    stolen = result == Result.INFILTRATION or result == Result.INSURRECTION
    return spying_harm(outlook, state, rules, target, result) / 2 if stolen else 0.0


def espionage_worth(
    outlook: Outlook, tastes: Tastes, state: State, rules: Rules, choice: int
) -> float:
    if choice == espionage.SEARCH_DECK:
        hand = Hand()
        hand.read(outlook, tastes, state, rules)
        found = int(HIGH_CARD * rules.mean_card_value)
        return max(hand.change(attribute, found) for attribute in range(ATTRIBUTES))
    worth = 0.0
    for result in range(1, len(Result) + 1):
        worth += spying_loot(outlook, state, rules, choice, result)
        worth += spying_harm(outlook, state, rules, choice, result) * outlook.rivalry[choice] / CENT
    return worth / len(Result)


def threat_worth(outlook: Outlook, tastes: Tastes, state: State, rules: Rules) -> float:
    """What the target stands to lose by not defending."""
    me, rival = state.target, state.active
    if state.attribute == Attribute.ESPIONAGE:
        result = Result.SABOTAGE if state.spy_result == NONE else state.spy_result
        loot = spying_loot(outlook, state, rules, me, result) * outlook.rivalry[rival] / CENT
        return loot + spying_harm(outlook, state, rules, me, result)
    sector = state.sectors[state.square]
    if state.attribute == Attribute.CULTURE:
        return -taking_worth(outlook, tastes, rules, sector, rival, me)
    return -adding_worth(outlook, tastes, rules, sector, me, -sector.colonies[me])


def worth_defending(outlook: Outlook, tastes: Tastes, state: State, rules: Rules) -> bool:
    points = max(defence_needed(rules, state.attribute) - defence_bonus(state), 1)
    share = points / points_needed(state, rules, state.target, state.attribute)
    cost = share * outlook.melds[state.attribute] * tastes.thrift / CENT
    return threat_worth(outlook, tastes, state, rules) > cost
