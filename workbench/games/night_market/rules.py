"""Everyone picks a dish at once, and passes the rest on. Each night ends with a scoring."""

from collections import Counter

from workbench.kit import *

from .parameters import Dish, Rules


class Rule(RuleNames):
    SNACK, SAUCE, SET, LADDER = "Snacks", "Sauce", "Sets", "Ladders"
    LANTERN, DESSERT, NIGHT = "Lanterns", "Desserts", "A night"


class Diner(Player):
    hand: Hand
    table: FaceUp
    desserts: FaceUp
    banked: int


class State(Tabletop):
    seats: Seats[Diner]
    deck: Deck
    cleared: FaceUp = zone("Cleared away")
    night: int


async def play_game(state: State, rules: Rules) -> None:
    state.deck.fill()
    state.deck.shuffle()
    while state.night < rules.nights:
        state.night += 1
        await night(state, rules)
    for me in state.seats:
        me.banked += dessert_points(state, rules, me)
        measure("desserts", len(me.desserts), me)
    state.highest_wins(lambda me: (me.banked, sweetness(me)))


async def night(state: State, rules: Rules) -> None:
    for me in state.seats:
        state.deck.deal(me.hand, rules.hand_sizes[rules.players - 2])
    while any(me.hand for me in state.seats):
        state.begin_turn(0)
        picks = await state.everyone_chooses(
            lambda me: me.hand, "Pick a dish to keep.", name="dish"
        )
        for me, dish in picks.items():
            dish.play(me.desserts if dish.kind == "dessert" else me.table)
        if any(me.hand for me in state.seats):
            state.pass_round(lambda me: me.hand)
    for me in state.seats:
        say("", f"The table of {me} is scored.")
        points = night_points(state, rules, me)
        me.banked += points
        why = "" if points else ", with no snack, no full set and no prize for lanterns"
        say(Rule.NIGHT, f"{me} scores {plural(points, 'point')} in night {state.night}{why}.")
    for me in state.seats:
        me.table.move_all_to(state.cleared, quietly=True)


def night_points(state: State, rules: Rules, me: Diner) -> int:
    """What a player's table would pay if the night ended now."""
    lit = [diner for diner in state.seats if lanterns(diner) > 0]
    points = dish_points(rules, [card.sheet_row for card in me.table])
    return points + award(Rule.LANTERN, prize(me, lit, lanterns, rules.lanterns), "for lanterns")


def dish_points(rules: Rules, dishes: list[Dish]) -> int:
    """For dishes in the order in which they were picked, since a sauce waits for the next snack."""
    points, sauces = 0, []
    for dish in dishes:
        if dish.kind == "sauce":
            sauces.append(dish)
        elif dish.kind == "snack" and sauces:
            sauce = sauces.pop(0)
            points += award(Rule.SAUCE, dish.value * sauce.value, f"for {dish} with {sauce}")
        elif dish.kind == "snack":
            points += award(Rule.SNACK, dish.value, f"for {dish}")
    for dish, copies in Counter(dishes).items():
        if dish.kind == "set":
            points += award(Rule.SET, copies // max(1, dish.size) * dish.value, f"for {dish}")
            measure("dishes_short_of_a_set", copies % max(1, dish.size))
        elif dish.kind == "ladder":
            points += award(Rule.LADDER, rules.ladder[:copies][-1], f"for {dish} ×{copies}")
    measure("wasted_sauces", len(sauces))
    return points


def lanterns(me: Diner) -> int:
    return sum(card.value for card in me.table if card.kind == "lantern")


def sweetness(me: Diner) -> int:
    return sum(card.value for card in me.desserts)


def dessert_points(state: State, rules: Rules, me: Diner) -> int:
    """If all have the same, the prize and the fine fall on everyone."""
    most = prize(me, state.seats, sweetness, [rules.dessert_prize])
    fewest = prize(me, state.seats, lambda diner: -sweetness(diner), [rules.dessert_fine])
    points = award(Rule.DESSERT, most, f"for {me}, who has the most desserts")
    return points + award(Rule.DESSERT, -fewest, f"for {me}, who has the fewest desserts")


def score(state: State, rules: Rules, me: Diner) -> int:
    return award(Rule.NIGHT, me.banked, "banked") + night_points(state, rules, me)
