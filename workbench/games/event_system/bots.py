"""The heuristic and its styles. Ratings are in thousandths of a VP, and weights in percent."""

from workbench.kit import NONE, Bot, Pile, scratch, scratch_pile

from .combat import attack_refusal
from .events import PlaceVessel
from .hexes import DISTANCE, FARTHEST, MAX_HEXES
from .orders import END_TURN, HOLD_FIRE, SPEND, Attack, MoveUnit, OrderUnit, SpendStar
from .parameters import LONGEST_RANGE, PLAYERS, Rules
from .state import THIRD_FORCE, State, Unit, opponent
from .third_force import ChooseRoute, ChooseTarget, find_targets

PER_PERCENT = 10
"""The rating of one percent of a VP."""
WORST = -(10**12)
STAR_PROSPECT, DAMAGE_PROSPECT = 15, 75
PATIENCE = 12
"""The turns over which the urge to advance doubles, so that no stand-off lasts."""


class Admiral(Bot):
    """Rates each hex that a unit can reach by its best shot there, less the fire it would draw."""

    honest = True

    firepower: int = 20
    """What each of a unit's dice adds to its worth."""
    finishing: int = 40
    """How much of a unit's worth goes only with its last hull."""
    winning: int = 300
    """The extra worth of a unit whose loss would end the battle."""
    reprisal: int = 100
    """The weight of a strike back."""
    caution: int = 40
    """The weight of the enemy's shots next turn."""
    advance: int = 4
    """What each hex nearer the enemy is worth."""
    bounty: int = 30
    """What a star is worth when it can be won."""
    thrift: int = 25
    """What the last star is worth when it can be spent."""
    hunts_vessels: bool = False

    def choose(self, state: State, rules: Rules, choices: Pile) -> int:
        if state.step is MoveUnit:
            return self.best_hex(state, rules, state.acting, choices)[0]
        return super().choose(state, rules, choices)

    def rate(self, state: State, rules: Rules, choice: int) -> float:
        if state.step is OrderUnit:
            return self.rate_order(state, rules, choice)
        if state.step is Attack:
            return self.rate_attack(state, rules, choice, 0)
        if state.step is SpendStar:
            return self.rate_star(state, rules) if choice == SPEND else 0
        if state.step is ChooseTarget:
            return self.rate_victim(state, rules, state.acting.type, state.unit_on(choice))
        if state.step is ChooseRoute:
            return self.rate_lair(state, rules, state.acting.type, choice)
        if state.step is PlaceVessel:
            return self.rate_lair(state, rules, rules.vessel_types[state.event], choice)
        return 0

    # What units and shots are worth

    def worth(self, state: State, rules: Rules, unit: Unit) -> int:
        """In percent of a VP."""
        if unit.side == THIRD_FORCE:
            return self.bounty * rules.event_deck[unit.card].stars
        values = unit.values(rules)
        worth = 100 * values.vp + self.firepower * (values.dice_1 + values.dice_2 + values.dice_3)
        if state.vp[opponent(unit.side)] + values.vp >= rules.vp_goal:
            worth += self.winning
        return worth

    def harm(self, state: State, rules: Rules, dice: int, victim: Unit) -> int:
        """What a roll of so many dice costs the victim on average."""
        hull = victim.hull(rules)
        odds = rules.odds[dice][hull]
        share = (100 - self.finishing) * odds.damage / hull + self.finishing * odds.kill
        return int(share * self.worth(state, rules, victim) * (PER_PERCENT / 100))

    def shot(
        self, state: State, rules: Rules, unit: Unit, enemy: Unit, distance: int, extra: int = 0
    ) -> int:
        """An attack's worth, less that of the strike back."""
        dice = unit.values(rules).dice_at(distance) + extra
        if dice == 0:
            return 0
        gain = self.harm(state, rules, dice, enemy)
        if distance == 1 and rules.strike_back:
            survives = 1 - rules.odds[dice][enemy.hull(rules)].kill
            answer = self.harm(state, rules, enemy.values(rules).dice_1, unit)
            gain -= int(survives * answer * self.reprisal / 100)
        return gain

    # Orders

    def rate_order(self, state: State, rules: Rules, choice: int) -> int:
        """What an order gains over leaving the unit idle."""
        if choice == END_TURN:
            return 1
        unit, reach = state.unit_on(choice), scratch_pile(MAX_HEXES)
        state.find_reach(unit.hex, unit.values(rules).move, reach)
        return self.best_hex(state, rules, unit, reach)[1]

    def best_hex(self, state: State, rules: Rules, unit: Unit, hexes: Pile) -> tuple[int, int]:
        """The best of these hexes for a unit, and its gain over idling on the first of them."""
        shots, costs = scratch(MAX_HEXES), scratch(MAX_HEXES)
        self.weigh_shots(state, rules, unit, hexes, shots)
        self.weigh_danger(state, rules, unit, hexes, costs)
        self.weigh_distance(state, unit, hexes, costs)
        best, best_rating, tied = NONE, WORST, 0
        for place, hex in enumerate(hexes):
            rating = shots[place] - costs[place]
            if rating > best_rating:
                best, best_rating, tied = hex, rating, 1
            elif rating == best_rating and best != unit.hex:
                tied += 1
                if self.dice.below(tied) == 0:
                    best = hex
        return best, best_rating + costs[0]

    def weigh_shots(
        self, state: State, rules: Rules, unit: Unit, hexes: Pile, shots: list[int]
    ) -> None:
        """The best attack from each hex."""
        gains = scratch(LONGEST_RANGE + 1)
        for enemy in state.enemies_of(unit.side):
            if DISTANCE[unit.hex][enemy.hex] > unit.values(rules).move + LONGEST_RANGE:
                continue
            for distance in range(1, LONGEST_RANGE + 1):
                gains[distance] = self.shot(state, rules, unit, enemy, distance)
            for place, hex in enumerate(hexes):
                distance = DISTANCE[enemy.hex][hex]
                if distance > LONGEST_RANGE or gains[distance] <= shots[place]:
                    continue
                if not attack_refusal(state, rules, unit, hex, enemy.hex):
                    shots[place] = gains[distance]

    def weigh_danger(
        self, state: State, rules: Rules, unit: Unit, hexes: Pile, costs: list[int]
    ) -> None:
        """The harm that enemies could do on each hex next turn, sight aside."""
        harms = scratch(LONGEST_RANGE + 1)
        for enemy in state.enemies_of(unit.side):
            values = enemy.values(rules)
            radius = values.move + LONGEST_RANGE
            if DISTANCE[unit.hex][enemy.hex] > unit.values(rules).move + radius:
                continue
            if enemy.side == THIRD_FORCE:
                radius = min(radius, nearest_other(state, enemy.hex, unit))
            worst = 0
            for distance in range(LONGEST_RANGE, 0, -1):
                worst = max(worst, self.menace(state, rules, enemy, unit, distance))
                harms[distance] = worst
            for place, hex in enumerate(hexes):
                distance = DISTANCE[enemy.hex][hex]
                if distance <= radius:
                    costs[place] += harms[max(1, distance - values.move)]

    def menace(self, state: State, rules: Rules, enemy: Unit, unit: Unit, distance: int) -> int:
        if enemy.side == THIRD_FORCE:
            # A vessel never thinks better of it, and has no other target than the nearest.
            return self.harm(state, rules, enemy.values(rules).dice_at(distance), unit)
        return self.shot(state, rules, enemy, unit, distance) * self.caution // 100

    def weigh_distance(self, state: State, unit: Unit, hexes: Pile, costs: list[int]) -> None:
        """The pull of the nearest enemy."""
        hunting = self.hunts_vessels and len(state.forces[THIRD_FORCE]) > 0
        quarry, nearest = unit.hex, FARTHEST + 1
        for enemy in state.force(THIRD_FORCE if hunting else opponent(unit.side)):
            if DISTANCE[unit.hex][enemy.hex] < nearest:
                quarry, nearest = enemy.hex, DISTANCE[unit.hex][enemy.hex]
        pull = self.advance * PER_PERCENT * (PATIENCE + state.turns) // PATIENCE
        for place, hex in enumerate(hexes):
            costs[place] += pull * DISTANCE[quarry][hex]

    def rate_attack(self, state: State, rules: Rules, target: int, extra: int) -> int:
        if target == HOLD_FIRE:
            return -1
        distance = DISTANCE[state.acting.hex][target]
        return self.shot(state, rules, state.acting, state.unit_on(target), distance, extra)

    def rate_star(self, state: State, rules: Rules) -> int:
        """Stars score nothing at the end, so each is held more lightly the more there are."""
        plain = self.rate_attack(state, rules, state.target, 0)
        boosted = self.rate_attack(state, rules, state.target, rules.star_dice)
        return boosted - plain - self.thrift * PER_PERCENT // state.stars[state.player]

    # The Third Force

    def rate_victim(self, state: State, rules: Rules, vessel_type: int, victim: Unit) -> int:
        harm = self.harm(state, rules, rules.units[vessel_type].dice_1, victim)
        return -harm if victim.side == state.player else harm

    def rate_lair(self, state: State, rules: Rules, vessel_type: int, hex: int) -> int:
        """A hex for a vessel is as good as the victim that it would pick from there."""
        targets = scratch_pile(MAX_HEXES)
        find_targets(state, rules, hex, targets)
        if len(targets) == 0:
            return 0
        return max(self.rate_victim(state, rules, vessel_type, state.unit_on(t)) for t in targets)


def nearest_other(state: State, hex: int, unit: Unit) -> int:
    """How far a hex is from the nearest of both fleets' units, one of them aside."""
    nearest = FARTHEST
    for player in range(PLAYERS):
        for other in state.force(player):
            if other.hex != unit.hex:
                nearest = min(nearest, DISTANCE[hex][other.hex])
    return nearest


STYLES = {
    "heuristic": Admiral(),
    "brawler": Admiral(reprisal=20, caution=0, advance=15, thrift=0),
    "sniper": Admiral(reprisal=200, caution=100, advance=2),
    "bounty-hunter": Admiral(bounty=150, hunts_vessels=True),
}


def prospects(state: State, rules: Rules, player: int) -> int:
    """In percent of a VP: the score, most of the VP of the hull shot away, and a little a star."""
    total = 100 * state.vp[player] + STAR_PROSPECT * state.stars[player]
    for enemy in state.force(opponent(player)):
        values = enemy.values(rules)
        total += DAMAGE_PROSPECT * values.vp * enemy.damage // values.hull
    return total
