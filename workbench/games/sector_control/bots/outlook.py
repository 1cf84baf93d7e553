"""What things are worth to a bot, in VP by the end of the game. All of it is public knowledge."""

import math

from workbench.kit import NONE, Bot, array

from ..rules.names import Attribute, Phase, Tile
from ..rules.parameters import MAX_PLAYERS, Rules
from ..rules.sectors import bonus, extra_draw, income, yielding
from ..rules.state import Civilization, State
from ..rules.sums import values

ATTRIBUTES = len(Attribute)
CENT = 100
"""A bot's fields are whole numbers, so its weights and estimates are kept in hundredths."""
OVERSHOOT = 2  # The points by which a meld usually passes the threshold.
LONGEST_VIEW = 40  # The most turns that a bot plans for.
REALISED = 85  # The share of its estimates that shows in the final scores of bots' games.
LAST_DOUBT = 2  # The luck of a game's last turn, in ordinary turns.


class Judge(Bot):
    """A weight of 100 takes an estimate at face value. The defaults won in self-play."""

    honest = True

    exploration: int = 130
    culture: int = 100
    military: int = 70
    espionage: int = 70
    research: int = 100
    levels: int = 100  # For bonuses, and so for Research and for the sectors that give them.
    spite: int = 190  # For a rival's loss.

    # Its estimates, which it makes afresh after each of its turns.
    turns_finished: int = NONE
    turns_left: int
    meld_worth: list[int] = array(ATTRIBUTES)
    level_worth: list[int] = array(ATTRIBUTES)
    card_worth: int
    content_with: int  # The size of a hand in which it has since found nothing to offer.
    rivalry: list[int] = array(MAX_PLAYERS)  # How much of each player's gain is this one's loss.

    def look_out(self, me: Civilization) -> None:
        if (finished := me.state.rounds + (me.state.active > me.seat)) == self.turns_finished:
            return
        turns, leader = float(LONGEST_VIEW), me
        for player in me.state.seats:
            if (needs := turns_to_goal(player)) < turns:
                turns, leader = needs, player
        self.turns_finished, self.turns_left = finished, int(max(1.0, turns) * CENT)
        # The leader counts double, and the shares of all rivals add up to one.
        shares = me.state.players - (leader == me)
        for player in me.state.seats:
            self.rivalry[player] = self.spite * (1 + (player == leader)) // shares
        self.rivalry[me], self.content_with = -CENT, NONE
        self.estimate_melds(me.rules, me)

    def estimate_melds(self, rules: Rules, me: Civilization) -> None:
        held, worth, turns = me.sectors, self.meld_worth, self.turns_left / CENT
        sector = turns * (rules.vp_per_occupied_sector + rules.vp_per_controlled_sector)
        colony, on_map = turns * rules.vp_per_colony, len(held) > 0
        strategic = turns * rules.vp_per_strategic_colony * any(yielding(me, held, Tile.STRATEGIC))
        takeover = any(each.controller != me for each in held) * (sector + colony)
        founded = sector + colony * rules.explore_colonies
        worth[Attribute.EXPLORATION] = int(self.exploration * on_map * founded)
        worth[Attribute.ECONOMICS] = int(
            CENT * on_map * (colony + strategic) * rules.build_colonies
        )
        worth[Attribute.CULTURE] = int(self.culture * max(float(rules.culture_vp), takeover))
        worth[Attribute.MILITARY] = int(self.military * on_map * sector)
        worth[Attribute.RESEARCH] = worth[Attribute.ESPIONAGE] = 0
        # A search finds about half of the best meld.
        worth[Attribute.ESPIONAGE] = self.espionage * max(worth) // (2 * CENT)

        drawn = (rules.cards_drawn + extra_draw(me, held)) * rules.mean_card_value / ATTRIBUTES
        point = 0.0
        for attribute in Attribute:
            cost = points_needed(me, attribute) + OVERSHOOT
            point += worth[attribute] / cost / ATTRIBUTES
            # A level saves a point on each meld to come, and those are worth half of today's.
            saved = turns * drawn / cost * worth[attribute] / cost / 2
            self.level_worth[attribute] = int(saved * self.levels / CENT)
        self.card_worth = int(point * rules.mean_card_value)
        advances = rules.research_rolls * rules.advance_levels * sum(self.level_worth)
        worth[Attribute.RESEARCH] = self.research * advances // (ATTRIBUTES * CENT)


def turns_to_goal(player: Civilization) -> float:
    """Supposes that the player's income keeps growing as fast as it has so far."""
    pay, missing = income(player, player.sectors), max(0, player.rules.vp_goal - player.vp)
    growth: float = (pay + 1) / (player.state.rounds + 4)
    return (math.sqrt(pay * pay + 2 * growth * missing) - pay) / growth


def points_needed(player: Civilization, attribute: Attribute) -> int:
    """The card points that a meld takes, which are never less than its fewest cards are worth."""
    rules: Rules = player.rules
    short = rules.meld_threshold - bonus(player, attribute) % rules.meld_threshold
    return max(short, int(rules.meld_cards * rules.mean_card_value), 1)


def prospects(state: State, rules: Rules, me: Civilization) -> int:
    """For the search: the VP that a player is heading for, in hundredths for each turn to come."""
    judge, pay = Judge(), income(me, me.sectors)
    judge.look_out(me)
    hopes = pay * (turns := judge.turns_left)
    for sector in (x for x in state.board if x.tile == Tile.STRATEGIC and not x.colonies):
        if sector.borders(me):
            hopes += rules.vp_per_strategic_colony * turns
        elif any(not beside.colonies and beside.borders(me) for beside in sector.neighbours):
            hopes += rules.vp_per_strategic_colony * turns // 2
    hopes += extra_draw(me, state.board) * judge.card_worth * turns // (2 * CENT)
    for attribute in Attribute:
        hopes += bonus(me, attribute) * judge.level_worth[attribute]
        points = sum(values(me.hand, attribute))
        hopes += judge.meld_worth[attribute] * points // points_needed(me, attribute)
    worth = me.vp * CENT + hopes * REALISED // CENT
    if state.active < me.seat or (state.active == me.seat and state.phase <= Phase.ACTION):
        worth += pay * CENT  # They have yet to score in this round.
    return worth * CENT // (turns + LAST_DOUBT * CENT)
