"""The heuristic and its styles. Ratings are in thousandths of a VP, and weights in percent."""

from workbench.kit import NONE, Bot, Pile, scratch, scratch_pile

from .combat import attack_refusal
from .events import PlaceVessel
from .hexes import COLUMN, DISTANCE, FARTHEST, MAX_HEXES, ROW, STRIDE
from .orders import END_TURN, HOLD_FIRE, SPEND, Attack, MoveUnit, OrderUnit, SpendStar
from .parameters import LONGEST_RANGE, PLAYERS, Rules
from .state import THIRD_FORCE, State, Unit, opponent
from .third_force import ChooseRoute, ChooseTarget, find_targets

PER_PERCENT = 10
"""The rating of one percent of a VP."""
WORST = -(10**12)
ELBOW_ROOM = 2
"""Friends that crowd closer than this to their centre only block each other's sight."""
STAR_PROSPECT, DAMAGE_PROSPECT = 15, 75
PATIENCE = 12
"""The turns over which the urge to advance doubles, so that no stand-off lasts."""


class Admiral(Bot):
    """Rates each hex that a unit can reach by its best shot there, less the fire it would draw."""

    honest = True

    firepower: int = 40
    """What each of a unit's dice adds to its worth."""
    finishing: int = 16
    """How much of a unit's worth goes only with its last hull."""
    winning: int = 300
    """The extra worth of a unit whose loss would end the battle."""
    reprisal: int = 180
    """The weight of a strike back, which also stands for ending the turn at an enemy's side."""
    caution: int = 42
    """The weight of the enemy's shots next turn."""
    screened: int = 40
    """How much of that weight remains where the enemy has a nearer target."""
    cohesion: int = 5
    """What each hex nearer the rest of the fleet is worth."""
    advance: int = 8
    """What each hex nearer the enemy is worth."""
    bounty: int = 25
    """What a star is worth when it can be won."""
    thrift: int = 25
    """What the last star is worth when it can be spent."""
    hunts_vessels: bool = False

    planned_hex: int = NONE
    planned_in_move: int = NONE

    def choose(self, state: State, rules: Rules, choices: Pile) -> int:
        if state.step is OrderUnit:
            return self.plan_order(state, rules, choices)
        if state.step is MoveUnit:
            return self.destination(state, rules, choices)
        return super().choose(state, rules, choices)

    def rate(self, state: State, rules: Rules, choice: int) -> float:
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
        values = unit.values(rules)
        worth = self.firepower * (values.dice_1 + values.dice_2 + values.dice_3)
        if unit.side == THIRD_FORCE:
            return worth + self.bounty * rules.event_deck[unit.card].stars
        worth += 100 * values.vp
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

    def plan_order(self, state: State, rules: Rules, choices: Pile) -> int:
        """The unit that gains most over standing idle, or the end of the turn if none gains."""
        best, best_gain = END_TURN, 0 if END_TURN in choices else WORST
        reach = scratch_pile(MAX_HEXES)
        for choice in choices:
            if choice == END_TURN:
                continue
            unit = state.unit_on(choice)
            state.find_reach(unit.hex, unit.values(rules).move, reach)
            hex, gain = self.best_hex(state, rules, unit, reach)
            if gain > best_gain or (gain == best_gain > 0 and self.dice.below(2) == 0):
                best, best_gain, self.planned_hex = choice, gain, hex
        self.planned_in_move = state.moves
        return best

    def destination(self, state: State, rules: Rules, choices: Pile) -> int:
        if self.planned_in_move == state.moves and self.planned_hex in choices:
            return self.planned_hex
        return self.best_hex(state, rules, state.acting, choices)[0]

    def best_hex(self, state: State, rules: Rules, unit: Unit, hexes: Pile) -> tuple[int, int]:
        """The best of these hexes for a unit, and its gain over idling on the first of them."""
        shots, costs = scratch(MAX_HEXES), scratch(MAX_HEXES)
        self.weigh_shots(state, rules, unit, hexes, shots)
        self.weigh_danger(state, rules, unit, hexes, costs)
        self.weigh_position(state, unit, hexes, costs)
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
        for enemy in state.enemies_of(unit.side):
            away = DISTANCE[enemy.hex]
            closest = max(1, away[unit.hex] - unit.values(rules).move)
            if closest > LONGEST_RANGE:
                continue
            gain_at = scratch(FARTHEST + 1)
            for distance in range(closest, LONGEST_RANGE + 1):
                gain_at[distance] = self.shot(state, rules, unit, enemy, distance)
            for place, hex in enumerate(hexes):
                gain = gain_at[away[hex]]
                if gain > shots[place] and not attack_refusal(state, rules, unit, hex, enemy.hex):
                    shots[place] = gain

    def weigh_danger(
        self, state: State, rules: Rules, unit: Unit, hexes: Pile, costs: list[int]
    ) -> None:
        """The harm that enemies could do on each hex next turn, sight aside."""
        for enemy in state.enemies_of(unit.side):
            away, move = DISTANCE[enemy.hex], enemy.values(rules).move
            closest = max(1, away[unit.hex] - unit.values(rules).move)
            if closest > move + LONGEST_RANGE:
                continue
            screen = nearest_other(state, enemy, unit)
            screened = 0 if enemy.side == THIRD_FORCE else self.screened
            cost_at, worst = scratch(FARTHEST + 1), 0
            for distance in range(move + LONGEST_RANGE, closest - 1, -1):
                if distance > move:
                    worst = max(worst, self.menace(state, rules, enemy, unit, distance - move))
                cost_at[distance] = worst if distance <= screen else worst * screened // 100
            for place, hex in enumerate(hexes):
                costs[place] += cost_at[away[hex]]

    def menace(self, state: State, rules: Rules, enemy: Unit, unit: Unit, distance: int) -> int:
        if enemy.side == THIRD_FORCE:
            # A vessel attacks whatever the strike back would cost it.
            return self.harm(state, rules, enemy.values(rules).dice_at(distance), unit)
        return self.shot(state, rules, enemy, unit, distance) * self.caution // 100

    def weigh_position(self, state: State, unit: Unit, hexes: Pile, costs: list[int]) -> None:
        """The pull of the nearest enemy, and that of the fleet's centre."""
        hunting = self.hunts_vessels and len(state.forces[THIRD_FORCE]) > 0
        quarry, nearest = unit.hex, FARTHEST + 1
        for enemy in state.force(THIRD_FORCE if hunting else opponent(unit.side)):
            if DISTANCE[unit.hex][enemy.hex] < nearest:
                quarry, nearest = enemy.hex, DISTANCE[unit.hex][enemy.hex]
        to_quarry, to_fleet = DISTANCE[quarry], DISTANCE[centre_of_fleet(state, unit)]
        onward = self.advance * PER_PERCENT * (PATIENCE + state.turns) // PATIENCE
        inward = self.cohesion * PER_PERCENT if len(state.forces[unit.side]) > 1 else 0
        for place, hex in enumerate(hexes):
            costs[place] += onward * to_quarry[hex] + inward * max(ELBOW_ROOM, to_fleet[hex])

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


def centre_of_fleet(state: State, unit: Unit) -> int:
    """The hex in the middle of a unit's friends."""
    friends = len(state.forces[unit.side]) - 1
    if friends == 0:
        return unit.hex
    row = round((sum(ROW[each.hex] for each in state.force(unit.side)) - ROW[unit.hex]) / friends)
    column = (sum(COLUMN[each.hex] for each in state.force(unit.side)) - COLUMN[unit.hex]) / friends
    return row * STRIDE + max(0, round((column - row % 2) / 2))


def nearest_other(state: State, enemy: Unit, unit: Unit) -> int:
    """How far an enemy is from its nearest target in either fleet, this unit aside."""
    nearest = FARTHEST
    for player in range(PLAYERS):
        if player != enemy.side:
            for other in state.force(player):
                if other.hex != unit.hex:
                    nearest = min(nearest, DISTANCE[enemy.hex][other.hex])
    return nearest


# The brawler closes in, the sniper keeps its distance, and the bounty hunter goes after vessels.
STYLES = {
    "heuristic": Admiral(),
    "brawler": Admiral(reprisal=40, caution=10, advance=15, finishing=40, thrift=0),
    "sniper": Admiral(reprisal=600, caution=90, screened=80, advance=12, cohesion=4),
    "bounty-hunter": Admiral(bounty=200, hunts_vessels=True),
}


def prospects(state: State, rules: Rules, player: int) -> int:
    """In percent of a VP: the score, most of the VP of the hull shot away, and a little a star."""
    total = 100 * state.vp[player] + STAR_PROSPECT * state.stars[player]
    for enemy in state.force(opponent(player)):
        values = enemy.values(rules)
        total += DAMAGE_PROSPECT * values.vp * enemy.damage // values.hull
    return total
