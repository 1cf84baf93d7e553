"""What things are worth to a bot, in VP by the end of the game. All of it is public knowledge."""

import math

from workbench.kit import Record, array, copy_into

from ..attributes import ATTRIBUTES, Attribute, Tile
from ..cards import strength
from ..parameters import MAX_PLAYERS, Rules
from ..sectors import Holdings, Sector, income
from ..state import Phase, State

CENT = 100
"""A bot's fields are whole numbers, so its weights and estimates are kept in hundredths."""
OVERSHOOT = 2
"""The points by which a meld usually passes the threshold."""
LONGEST_VIEW = 40
"""The most turns that a bot plans for."""
REALISED = 85
"""The share of its estimates that shows in the final scores of heuristic bots' games."""
LAST_DOUBT = 2
"""The luck of a game's last turn, in ordinary turns."""


class Tastes(Record):
    """A style's weights. 100 takes an estimate at face value. The defaults won in self-play."""

    exploration: int = 130
    economics: int = 100
    culture: int = 100
    military: int = 70
    espionage: int = 70
    research: int = 100
    levels: int = 100
    """For bonuses, and so for Research and for the sectors that give them."""
    logistics: int = 120
    spite: int = 190
    """For a rival's loss."""
    boldness: int = 20
    """The share added to a colony's worth on the front, where it takes room from a rival."""
    march: int = 20
    """Hundredths of a VP a turn for each step that a new sector lies from home."""
    reach: int = 50
    """The share of a free Strategic sector's worth that goes to a colony beside it."""
    progress: int = 85
    """The share of a meld's worth that a nearly complete one has."""
    bargain: int = 10
    """The share of the best meld's worth that a trade must gain."""
    generosity: int = 90
    """The share of what it asks for that an offer must seem worth to the partner."""
    thrift: int = 100
    """For the cards that a defence costs."""


class Outlook(Record):
    """One player's estimates, made afresh after each of their turns."""

    turns: int
    melds: list[int] = array(ATTRIBUTES)
    """The worth of one meld."""
    levels: list[int] = array(ATTRIBUTES)
    """The worth of one more point of bonus."""
    card: int
    """The worth of an unknown card."""
    rivalry: list[int] = array(MAX_PLAYERS)
    """How much of each player's gain is this player's loss."""


def turns_to_goal(state: State, rules: Rules, player: int) -> float:
    """Supposes that the player's income keeps growing as fast as it has so far."""
    civilization = state.civilizations[player]
    pay = income(civilization.holdings, rules)
    growth = (pay + 1) / (state.rounds + 4)
    missing = max(0, rules.vp_goal - civilization.vp)
    return (math.sqrt(pay * pay + 2 * growth * missing) - pay) / growth


def points_needed(state: State, rules: Rules, player: int, attribute: int) -> int:
    """The card points that a meld takes, which are never less than its fewest cards are worth."""
    bonus = state.bonus(player, attribute)
    if bonus >= rules.meld_threshold:
        bonus %= rules.meld_threshold
    return max(rules.meld_threshold - bonus, int(rules.meld_cards * rules.mean_card_value), 1)


def look_out(outlook: Outlook, tastes: Tastes, state: State, rules: Rules, me: int) -> None:
    turns, leader = float(LONGEST_VIEW), me
    for player in range(state.players):
        if (needs := turns_to_goal(state, rules, player)) < turns:
            turns, leader = needs, player
    turns = max(1.0, turns)
    outlook.turns = int(turns * CENT)
    for player in range(state.players):
        # The leader counts double, and the shares of all rivals add up to one.
        shares = state.players - (leader == me)
        outlook.rivalry[player] = tastes.spite * (1 + (player == leader)) // shares
    outlook.rivalry[me] = -CENT
    estimate_melds(outlook, tastes, state, rules, me)


def estimate_melds(outlook: Outlook, tastes: Tastes, state: State, rules: Rules, me: int) -> None:
    held, melds, turns = state.civilizations[me].holdings, outlook.melds, outlook.turns / CENT
    sector = turns * (rules.vp_per_occupied_sector + rules.vp_per_controlled_sector)
    colony = turns * rules.vp_per_colony
    strategic = turns * rules.vp_per_strategic_colony * (held.strategic_colonies > 0)
    on_map = held.colonies > 0
    contested = held.occupied > held.controlled
    melds[Attribute.EXPLORATION] = int(
        tastes.exploration * on_map * (sector + colony * rules.explore_colonies)
    )
    melds[Attribute.ECONOMICS] = int(
        tastes.economics * on_map * (colony + strategic) * rules.build_colonies
    )
    melds[Attribute.CULTURE] = int(
        tastes.culture * max(float(rules.culture_vp), contested * (sector + colony))
    )
    melds[Attribute.MILITARY] = int(tastes.military * on_map * sector)
    melds[Attribute.RESEARCH] = 0
    melds[Attribute.ESPIONAGE] = 0
    # A search finds about half of the best meld.
    melds[Attribute.ESPIONAGE] = tastes.espionage * max(melds) // (2 * CENT)

    drawn = (rules.cards_drawn + held.extra_draw) * rules.mean_card_value / ATTRIBUTES
    point = 0.0
    for attribute in range(ATTRIBUTES):
        cost = points_needed(state, rules, me, attribute) + OVERSHOOT
        point += melds[attribute] / cost / ATTRIBUTES
        # A level saves a point on each meld to come, and those are worth half of today's.
        melds_to_come = turns * drawn / cost
        saved = melds_to_come * melds[attribute] / cost / 2
        outlook.levels[attribute] = int(saved * tastes.levels / CENT)
    outlook.card = int(point * rules.mean_card_value)
    advances = rules.research_rolls * rules.advance_levels
    melds[Attribute.RESEARCH] = (
        tastes.research * advances * sum(outlook.levels) // (ATTRIBUTES * CENT)
    )


def sector_worth(
    outlook: Outlook, tastes: Tastes, rules: Rules, sector: Sector, player: int
) -> float:
    """What one sector gives a player for the rest of the game."""
    if not sector.occupied_by(player):
        return 0.0
    held = Holdings()
    held.count(sector, rules, player)
    worth = float(income(held, rules) * outlook.turns)
    if sector.tile < ATTRIBUTES:
        return worth + held.bonuses[sector.tile] * outlook.levels[sector.tile]
    cards = held.extra_draw * outlook.turns / (2 * CENT) + held.extra_hand / 2
    return worth + cards * outlook.card * tastes.logistics / CENT


def change_worth(
    outlook: Outlook, tastes: Tastes, rules: Rules, before: Sector, after: Sector
) -> float:
    """The bot's own gain from a change in one sector, less its rivals' gains."""
    gain = 0.0
    for player in range(rules.players):
        if before.occupied_by(player) or after.occupied_by(player):
            change = sector_worth(outlook, tastes, rules, after, player)
            change -= sector_worth(outlook, tastes, rules, before, player)
            gain -= change * outlook.rivalry[player] / CENT
    return gain


def adding_worth(
    outlook: Outlook, tastes: Tastes, rules: Rules, sector: Sector, player: int, count: int
) -> float:
    after = Sector()
    copy_into(after, sector)
    after.add(player, count)
    return change_worth(outlook, tastes, rules, sector, after)


def taking_worth(
    outlook: Outlook, tastes: Tastes, rules: Rules, sector: Sector, taker: int, loser: int
) -> float:
    after = Sector()
    copy_into(after, sector)
    after.add(loser, -1)
    after.add(taker, 1)
    return change_worth(outlook, tastes, rules, sector, after)


def attack_worth(outlook: Outlook, tastes: Tastes, rules: Rules, sector: Sector, me: int) -> float:
    after = Sector()
    after.tile = sector.tile
    after.add(me, sector.colonies[me])
    return change_worth(outlook, tastes, rules, sector, after)


def claim_on(state: State, rules: Rules, square: int, player: int) -> int:
    """Hundredths of a free sector: all of it from one step away, and half of it from two."""
    claim = 0
    for beside in rules.neighbours[square]:
        if state.sectors[beside].occupied_by(player):
            return CENT
        if state.sectors[beside].total == 0 and any(
            state.sectors[beyond].occupied_by(player) for beyond in rules.neighbours[beside]
        ):
            claim = CENT // 2
    return claim


def prospects(state: State, rules: Rules, player: int) -> int:
    """For the search: the VP that a player is heading for, in hundredths, over the turns to come.

    A lead counts for less the longer that the game has still to run.
    """
    outlook, tastes, civilization = Outlook(), Tastes(), state.civilizations[player]
    look_out(outlook, tastes, state, rules, player)
    held = civilization.holdings
    hopes = income(held, rules) * outlook.turns
    for square in range(rules.squares):
        if state.sectors[square].tile == Tile.STRATEGIC and state.sectors[square].total == 0:
            claim = claim_on(state, rules, square, player)
            hopes += claim * rules.vp_per_strategic_colony * outlook.turns // CENT
    hopes += held.extra_draw * outlook.card * outlook.turns // (2 * CENT)
    for attribute in range(ATTRIBUTES):
        hopes += civilization.bonus(attribute) * outlook.levels[attribute]
        points = strength(rules, state.hands[player], attribute)[0]
        hopes += outlook.melds[attribute] * points // points_needed(state, rules, player, attribute)
    worth = civilization.vp * CENT + hopes * REALISED // CENT
    if state.active < player or (state.active == player and state.phase <= Phase.ACTION):
        worth += income(held, rules) * CENT  # They have yet to score in this round.
    return worth * CENT // (outlook.turns + LAST_DOUBT * CENT)
