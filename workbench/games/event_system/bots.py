"""The heuristic and its styles. Ratings are in thousandths of a VP, and weights in percent."""

from workbench.kit import NONE, Bot, PlayingCard, best_of, styled

from .rules.combat import attack_dice, cannot_attack, reach, strike_back_dice
from .rules.orders import SPEND
from .rules.parameters import LONGEST_RANGE, Rules
from .rules.state import Commander, Hex, State, Unit
from .rules.third_force import targets_from

PER_PERCENT = 10  # The rating of one percent of a VP.
RANGES = range(1, LONGEST_RANGE + 1)
ELBOW_ROOM = 2  # Friends that crowd closer than this to their centre only block each other's sight.
STAR_PROSPECT, DAMAGE_PROSPECT = 15, 75
PATIENCE = 12  # The turns over which the urge to advance doubles, so that no stand-off lasts.


class Admiral(Bot):
    """Rates each hex that a unit can reach by its best shot there, less the fire it would draw."""

    honest = True

    firepower: int = 80  # What each of a unit's dice adds to its worth.
    finishing: int = 8  # How much of a unit's worth goes only with its last hull.
    winning: int = 300  # The extra worth of a unit whose loss would end the battle.
    reprisal: int = 180  # The weight of a strike back, and of ending the turn at an enemy's side.
    caution: int = 60  # The weight of the enemy's shots next turn.
    screened: int = 35  # How much of that weight remains where the enemy has a nearer target.
    cohesion: int = 14  # What each hex nearer the rest of the fleet is worth.
    advance: int = 13  # What each hex nearer the enemy is worth.
    bounty: int = 25  # What a star is worth when it can be won.
    thrift: int = 25  # What the last star is worth when it can be spent.
    hunts_vessels: bool = False

    planned_hex: int = NONE
    planned_in_move: int = NONE

    def choose_pick_unit(self, me: Commander, options: list[Unit | None]) -> Unit | None:
        """The unit that gains most over standing idle, or the end of the turn if none gains."""
        best, best_gain = options[-1], 0 if None in options else -(10**12)
        for unit in options:
            if unit:
                hex, gain = self.best_hex(me, unit, reach(unit))
                if gain > best_gain or (gain == best_gain > 0 and self.dice.below(2) == 0):
                    best, best_gain, self.planned_hex = unit, gain, hex.cell
        self.planned_in_move = me.state.moves
        return best

    def choose_move(self, me: Commander, hexes: list[Hex], unit: Unit) -> Hex:
        for hex in hexes:
            if hex.cell == self.planned_hex and me.state.moves == self.planned_in_move:
                return hex
        return self.best_hex(me, unit, hexes)[0]

    def rate_pick_target(self, me: Commander, target: Unit | None, unit: Unit) -> int:
        if target is None:
            return -1
        return self.shot(unit, target, unit.hex.distance_to(target.hex))

    def rate_spend_star(self, me: Commander, answer: str, unit: Unit, target: Unit) -> int:
        """Stars score nothing at the end, so each is held more lightly the more there are."""
        extra = me.rules.star_dice if answer == SPEND else 0
        price = self.thrift * PER_PERCENT // me.stars if extra else 0
        return self.shot(unit, target, unit.hex.distance_to(target.hex), extra) - price

    def rate_quarry(self, me: Commander, victim: Unit, vessel: Unit) -> int:
        return self.spite(me, attack_dice(vessel, 1), [victim])

    def rate_route(self, me: Commander, hex: Hex, vessel: Unit, quarry: Unit) -> int:
        return self.spite(me, attack_dice(vessel, 1), targets_from(hex))

    def rate_landing(self, me: Commander, hex: Hex, card: PlayingCard) -> int:
        return self.spite(me, me.rules.unit_named(card.unit).dice_1, targets_from(hex))

    def spite(self, me: Commander, dice: int, victims: list[Unit]) -> int:
        """The good that a vessel would do this player, if sent at the best of these."""
        return max((self.harm(dice, x) * (-1 if x.owner == me else 1) for x in victims), default=0)

    def worth(self, unit: Unit) -> int:
        """In percent of a VP."""
        worth = self.firepower * sum(attack_dice(unit, distance) for distance in RANGES)
        if unit.card:
            worth += self.bounty * unit.card.stars
        if unit.owner:
            worth += 100 * unit.values.vp
            if unit.owner.opponent.vp + unit.values.vp >= unit.rules.vp_goal:
                worth += self.winning
        return worth

    def harm(self, dice: int, victim: Unit) -> int:
        """What a roll of so many dice costs the victim on average."""
        odds = victim.rules.odds[dice][victim.hull]
        share = (100 - self.finishing) * odds.damage / victim.hull + self.finishing * odds.kill
        return int(share * self.worth(victim) * (PER_PERCENT / 100))

    def shot(self, unit: Unit, enemy: Unit, distance: int, extra: int = 0) -> int:
        """An attack's worth, less that of the strike back."""
        dice = attack_dice(unit, distance) + extra
        gain = self.harm(dice, enemy)
        if dice and (answer := strike_back_dice(enemy, distance)):
            survives = 1 - unit.rules.odds[dice][enemy.hull].kill
            gain -= int(survives * self.harm(answer, unit) * self.reprisal / 100)
        return gain

    def best_hex(self, me: Commander, unit: Unit, hexes: list[Hex]) -> tuple[Hex, int]:
        """The best of these hexes for a unit, and its gain over idling on the first of them."""
        shots, costs = [0] * len(hexes), self.pulls(me, unit, hexes)
        for enemy in unit.enemies:
            closest = unit.hex.distance_to(enemy.hex) - unit.values.move
            if closest > enemy.values.move + LONGEST_RANGE:
                continue
            gains, dangers = [self.shot(unit, enemy, x) for x in RANGES], self.dangers(unit, enemy)
            for place, hex in enumerate(hexes):
                distance = hex.distance_to(enemy.hex)
                costs[place] += dangers[distance - 1] if distance <= len(dangers) else 0
                gain = gains[distance - 1] if distance <= len(gains) else 0
                if gain > shots[place] and not cannot_attack(unit, hex, enemy.hex):
                    shots[place] = gain
        # It stays rather than move for nothing.
        ratings = [shots[n] - costs[n] + 0.5 * (hex == unit.hex) for n, hex in enumerate(hexes)]
        best = best_of(self.dice, range(len(hexes)), lambda place: ratings[place])
        return hexes[best], shots[best] - costs[best] + costs[0]

    def dangers(self, unit: Unit, enemy: Unit) -> list[int]:
        """The harm that an enemy could do next turn from 1 hex away, 2 and so on, sight aside."""
        others = [other for other in enemy.enemies if other.owner and other != unit]
        screen = min((enemy.hex.distance_to(other.hex) for other in others), default=100)
        if enemy.owner:
            menaces = [self.shot(enemy, unit, x) * self.caution // 100 for x in RANGES]
        else:  # A vessel attacks whatever the strike back would cost it.
            menaces = [self.harm(attack_dice(enemy, x), unit) for x in RANGES]
        screened = self.screened if enemy.owner else 0
        found = []
        for distance in range(1, enemy.values.move + LONGEST_RANGE + 1):
            worst = max(0, max(menaces[x - 1] for x in RANGES if x >= distance - enemy.values.move))
            found.append(worst if distance <= screen else worst * screened // 100)
        return found

    def pulls(self, me: Commander, unit: Unit, hexes: list[Hex]) -> list[int]:
        """What each hex costs for being far from the nearest enemy, and from the fleet's centre."""
        prey = me.state.vessels if self.hunts_vessels and me.state.vessels else me.opponent.fleet
        quarry = min((x.hex for x in prey), key=unit.hex.distance_to, default=unit.hex)
        friends = [friend.hex for friend in me.fleet if friend != unit]
        middle = centre(me.state, friends) if friends else unit.hex
        onward = self.advance * PER_PERCENT * (PATIENCE + me.state.turns) // PATIENCE
        inward = self.cohesion * PER_PERCENT if friends else 0
        return [
            onward * hex.distance_to(quarry) + inward * max(ELBOW_ROOM, hex.distance_to(middle))
            for hex in hexes
        ]


def centre(state: State, hexes: list[Hex]) -> Hex:
    down = round(sum(hex.row - 1 for hex in hexes) / len(hexes))
    half_hexes = sum(2 * hex.column - hex.row % 2 - 1 for hex in hexes) / len(hexes)
    across = round((half_hexes - down % 2) / 2)
    return state.board.at(down + 1, across + 1) or state.board[down + 1, across]


STYLES = {
    "heuristic": Admiral(),
    "brawler": styled(
        Admiral(
            firepower=40, finishing=40, reprisal=40, caution=10, screened=40, cohesion=5,
            advance=15, thrift=0,
        ),
        "Closes in, whatever it risks.",
    ),
    "sniper": styled(
        Admiral(
            firepower=40, finishing=16, reprisal=600, caution=90, screened=80, cohesion=4,
            advance=12,
        ),
        "Keeps its distance and fires from range.",
    ),
    "bounty-hunter": styled(
        Admiral(
            firepower=40, finishing=16, caution=42, screened=40, cohesion=5, advance=8,
            bounty=200, hunts_vessels=True,
        ),
        "Goes after the vessels of the Third Force.",
    ),
}  # fmt: skip


def prospects(state: State, rules: Rules, me: Commander) -> int:
    """In percent of a VP: the score, most of the VP of the hull shot away, and a little a star."""
    total = 100 * me.vp + STAR_PROSPECT * me.stars
    for enemy in me.opponent.fleet:
        full = enemy.values.hull
        total += DAMAGE_PROSPECT * enemy.values.vp * (full - enemy.hull) // full
    return total
