"""The Action Phase: making a meld. effects.py and espionage.py hold what the melds do."""

from workbench.kit import *

from . import effects
from .espionage import cannot_search, cannot_spy, use_espionage
from .names import MELDS, Attribute, Phase, Rule
from .sectors import bonus, income
from .state import ActionsSoFar, Civilization
from .sums import Goal, values

Opening = tuple[Attribute, PlayingCard | None]
"""A meld's attribute and its first card. An automatic meld has none."""
EFFECTS = {
    Attribute.EXPLORATION: effects.explore,
    Attribute.ECONOMICS: effects.build,
    Attribute.CULTURE: effects.use_culture,
    Attribute.MILITARY: effects.use_military,
    Attribute.ESPIONAGE: use_espionage,
    Attribute.RESEARCH: effects.research,
}


async def action_phase(me: Civilization) -> None:
    if me.neutralized:
        me.neutralized = False
        say(Rule.NEUTRALIZE, f"{me} is neutralized, and skips the Action Phase.")
        measure("turns_without_meld", player=me)
        return
    me.state.phase = Phase.ACTION
    copy_into(me.state.so_far, ActionsSoFar())
    for each in Attribute:
        me.state.so_far.opening_bonuses[each] = bonus(me, each)
    while opening := await me.may_choose(
        openings(me), meld_prompt(me),
        label=lambda x: f"{x[0]} meld with {x[1]}" if x[1] else f"Automatic {x[0]} meld",
        detail=lambda x: f"adds {x[1].value}" if x[1] else f"{automatic_left(me, x[0])} left",
        unless=cannot_begin, name="meld", action=lambda x: MELDS[x[0]],
        decline="End the Action Phase",
    ):  # fmt: skip
        attribute, card = opening
        if card is None:
            me.state.so_far.automatic_made[attribute] += 1
            opened = me.state.so_far.opening_bonuses[attribute]
            say(Rule.AUTOMATIC, f"{me} melds {attribute} with a bonus of {opened} and no cards.")
        else:
            await lay_meld(me, attribute, card)
        await EFFECTS[attribute](me)
        # Ruling: the cards are discarded after the effect, so a search cannot find them.
        me.laid.move_all_to(me.state.discards, quietly=True)
    measure("turns_without_meld", not has_melded(me.state.so_far), me)


def has_melded(so_far: ActionsSoFar) -> bool:
    return so_far.card_melds > 0 or any(so_far.automatic_made)


def meld_prompt(me: Civilization) -> str:
    end = f"the Action Phase and score {income(me, me.sectors)} VP."
    if any(not cannot_begin(me, opening) for opening in openings(me)):
        return f"Begin a meld, or end {end}"
    cards = f"{me.rules.meld_cards} or more cards of a kind"
    return f"You can make no meld ({cards} that reach {me.rules.meld_threshold}). End {end}"


def openings(me: Civilization) -> list[Opening]:
    found: list[Opening] = [(each, None) for each in Attribute if automatic_left(me, each) > 0]
    return found + [(each, card) for card in sorted(me.hand) for each in card.attributes]


async def lay_meld(me: Civilization, attribute: Attribute, first: PlayingCard) -> None:
    first.play(me.laid)
    while card := await me.may_choose(
        [None, *sorted(me.hand)], add_prompt(me, attribute),
        unless=meld_goal(me, attribute).cannot_add, name="add", label="Add {}", about=attribute,
        must=meld_goal(me, attribute).missed_by(me.laid, "stands at"), decline="Make the meld",
        same_move=True,
    ):  # fmt: skip
        card.play(me.laid)
    goal = meld_goal(me, attribute)
    say(Rule.MELD, f"{me} melds {listed(me.laid)}: {attribute} {goal.progress(me)}.")
    # Where a bonus helps only once, a meld that the cards make alone does not use it up.
    me.state.so_far.bonus_spent[attribute] |= sum(values(me.laid, attribute)) < goal.points
    me.state.so_far.card_melds += 1


def add_prompt(me: Civilization, attribute: Attribute) -> str:
    goal, effect = meld_goal(me, attribute), effects.in_brief(me.rules, attribute)
    then = "Add a card. Once made, it lets you" if goal.missed_by(me.laid) else "It lets you"
    return f"Your {attribute} meld has {goal.progress(me)}. {then} {effect}."


def automatic_melds(me: Civilization, attribute: Attribute) -> int:
    """Ruling: one a turn for each full threshold, counted as the Action Phase opens."""
    melds: int = me.state.so_far.opening_bonuses[attribute] // me.rules.meld_threshold
    return min(melds, 1) if me.rules.auto_cap == "1" else melds


def automatic_left(me: Civilization, attribute: Attribute) -> int:
    return automatic_melds(me, attribute) - me.state.so_far.automatic_made[attribute]


def meld_goal(me: Civilization, attribute: Attribute) -> Goal:
    """Cards are helped by what automatic melds leave of the bonus."""
    rules, automatic = me.rules, automatic_melds(me, attribute)
    added = max(0, bonus(me, attribute) - automatic * rules.meld_threshold)
    helps_once = rules.surplus == "one" if automatic else rules.bonus_use == "once"
    if helps_once and me.state.so_far.bonus_spent[attribute]:
        added = 0
    return Goal(Rule.MELD, attribute, rules.meld_threshold, rules.meld_cards, added)


def cannot_begin(me: Civilization, opening: Opening) -> Refusal:
    attribute, card = opening
    if card and (short := meld_goal(me, attribute).missed_by(me.hand)):
        return short
    if card and me.state.so_far.card_melds >= me.rules.meld_limit:
        return refuse(Rule.MELD, f"A turn stops at {plural(me.rules.meld_limit, 'card meld')}.")
    board = me.state.board
    match attribute:
        case Attribute.EXPLORATION if all(effects.cannot_explore(me, x) for x in board):
            return refuse(Rule.EXPLORE, "No sector that you could explore lies next to yours.")
        case Attribute.ECONOMICS if all(effects.cannot_build(me, x) for x in board):
            return refuse(Rule.BUILD, "You occupy no sector to build in.")
        case Attribute.MILITARY if all(effects.cannot_order(me, x) for x in effects.orders(me)):
            return refuse(Rule.ATTACK, "You have nothing to attack, and no colony to transport.")
        case Attribute.ESPIONAGE if cannot_search(me) and all(cannot_spy(me, x) for x in me.others):
            return refuse(
                Rule.SPY, "You share no sector with a rival, and no card is left to find."
            )
    return ALLOWED
