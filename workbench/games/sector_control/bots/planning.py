"""What a meld would gain. A change is tried out on a copy of the table, and the rules judge it."""

from typing import Any, NamedTuple

from workbench.kit import copy_into

from ..rules.effects import cannot_enter
from ..rules.names import ATTACK, Attribute, Result, Tile
from ..rules.sectors import extra_draw, extra_hand, income, sector_bonus
from ..rules.state import Civilization, Sector, State
from .hand import HIGH_CARD, read
from .outlook import CENT

UNDEFENDED = 0.7  # About how often an attack or a takeover meets no defence.
WIN = 1e12


class Planner(NamedTuple):
    bot: Any
    me: Civilization
    trial: State

    @staticmethod
    def of(bot: Any, me: Civilization) -> "Planner":
        bot.look_out(me)
        copy_into(trial := State(), me.state)
        return Planner(bot, me, trial)

    def holding(self, sector: Sector, player: Civilization) -> float:
        """What one sector gives a player for the rest of the game."""
        bot, here = self.bot, (sector,)
        if not sector.colonies[player]:
            return 0.0
        worth: float = income(player, here) * bot.turns_left
        if sector.tile < len(Attribute):
            worth += sector_bonus(player, here, sector.tile) * bot.level_worth[sector.tile]
        cards = (
            extra_draw(player, here) * bot.turns_left / (2 * CENT) + extra_hand(player, here) / 2
        )
        return float(worth + cards * bot.card_worth * bot.logistics / CENT)

    def change(self, sector: Sector, colonies: list[tuple[Civilization, int]]) -> float:
        """The bot's own gain if players had so many more colonies there, less its rivals' gains."""
        after, gain = self.trial.board[sector.cell], 0.0
        for player, count in colonies:
            after.colonies[player] += count
        for player in self.me.state.seats:
            change = self.holding(after, player) - self.holding(sector, player)
            gain -= change * self.bot.rivalry[player] / CENT
        for player, count in colonies:
            after.colonies[player] -= count
        return gain

    def settling(self, sector: Sector, count: int) -> float:
        """Colonies are worth more on the front, and on the way to a Strategic sector."""
        me, bot, worth = self.me, self.bot, self.change(sector, [(self.me, count)])
        if any(near.rival_colonies(me) for near in (sector, *sector.neighbours)):
            worth += worth * bot.boldness / CENT
        if not sector.colonies[me] and me.home:
            prizes = sum(x.tile == Tile.STRATEGIC and not x.colonies for x in sector.neighbours)
            worth += prizes * me.rules.vp_per_strategic_colony * bot.turns_left * bot.reach / CENT
            worth += sector.distance_to(me.home) * bot.turns_left * bot.march / CENT
        return worth

    def military(self, order: tuple[str, Sector]) -> float:
        me, (verb, sector) = self.me, order
        if verb == ATTACK:
            return UNDEFENDED * self.change(sector, [(x, -sector.colonies[x]) for x in me.rivals])
        if sector.colonies[me] == 1:
            return -1.0  # Giving up one sector for another hardly ever pays.
        arrival = max(self.settling(x, 1) for x in sector.neighbours if not cannot_enter(sector, x))
        return arrival + self.change(sector, [(me, -1)])

    def culture(self, choice: tuple[Sector, Civilization] | None) -> float:
        me, rules = self.me, self.me.rules
        if choice is None:
            return WIN if me.vp + rules.culture_vp >= rules.vp_goal else rules.culture_vp * CENT
        return UNDEFENDED * self.change(choice[0], [(choice[1], -1), (me, 1)])

    def espionage(self, target: Civilization | None) -> float:
        if target:
            return sum(self.spying(target, roll, target) for roll in Result) / len(Result)
        hand, found = read(self.bot, self.me), int(HIGH_CARD * self.me.rules.mean_card_value)
        return max(hand.change(attribute, found) for attribute in Attribute)

    def spying(self, target: Civilization, roll: Result, rival: Civilization) -> float:
        """Roughly what is at stake: the target's loss, and the spy's gain. One is the rival's."""
        card, rules, harm, loot = self.bot.card_worth, target.rules, 0.0, 0.0
        match roll:
            case Result.INFILTRATION if target.hand:
                harm, loot = 2 * card, card
            case Result.COMPROMISE:
                harm = card * len(target.hand)
            case Result.NEUTRALIZE:
                harm = card * rules.cards_drawn / 2
            case Result.INSURRECTION | Result.SABOTAGE:
                harm = self.bot.turns_left * (rules.vp_per_colony + rules.vp_per_occupied_sector)
                loot = harm / 2 * (roll == Result.INSURRECTION)
            case Result.SECRET_AGENDA:
                loot = card * rules.agenda_cards
        own, theirs = (loot, harm) if target == rival else (harm, loot)
        return float(own + theirs * self.bot.rivalry[rival] / CENT)
