"""What an Espionage meld does: a roll on the Espionage Table, or a search of the deck."""

from workbench.kit import *

from .effects import cannot_take, lose_colonies, take_colony
from .names import SEARCH, SPY, Attribute, Result, Rule
from .state import Civilization, Sector, State
from .sums import defends


async def use_espionage(me: Civilization) -> None:
    rival = await me.may_choose(
        [None, *sorted(me.others)],
        "Search the deck for a card, or spy on a rival who shares a sector with you.",
        unless=cannot_spy, name="espionage", label="Spy on {}", action=SPY, same_move=True,
        decline=SEARCH, decline_action=SEARCH, must=cannot_search(me),
    )  # fmt: skip
    if rival:
        roll = roll_on_table(me) if me.rules.spy_defence == "after" else None
        if not await defends(rival, Attribute.ESPIONAGE, roll=roll):
            roll = roll or roll_on_table(me)
            await spy_on(me, rival, roll)
    else:
        await search(me.state, me)


def cannot_spy(me: Civilization, rival: Civilization) -> Refusal:
    shares = any(sector.colonies[rival] for sector in me.sectors)
    return ALLOWED if shares else refuse(Rule.SPY, f"You share no sector with {rival}.")


def cannot_search(me: Civilization) -> Refusal:
    if me.state.deck or me.state.discards:
        return ALLOWED
    return refuse(Rule.SEARCH, "The deck and the discards are both empty.")


async def search(state: State, me: Civilization) -> None:
    if not state.deck:
        state.deck.reshuffle()
    state.deck.sort()
    state.deck.show_to(me, quietly=True)
    card = await me.choose(
        state.deck, "Take any card from the deck.", label="Take {}", same_move=True
    )
    card.move_to(me.hand, quietly=True)
    state.deck.shuffle()
    say(Rule.SEARCH, f"{me} takes {card} and shuffles the deck.")


def roll_on_table(me: Civilization) -> Result:
    roll = Result(me.state.dice.roll(len(Result)))
    say(Rule.SPY, f"{me} rolls {roll.value}: {roll}.")
    return roll


async def spy_on(me: Civilization, rival: Civilization, roll: Result) -> None:
    match roll:
        case Result.INFILTRATION if rival.hand:
            rival.hand.show_to(me, quietly=True)
            card = await me.choose(
                sorted(rival.hand), f"Infiltration: steal a card from {rival}'s hand.",
                name="steal", about=rival, label="Steal {}",
            )  # fmt: skip
            card.move_to(me.hand, quietly=True)
            say(Rule.INFILTRATION, f"{me} steals {card} from {rival}.")
        case Result.INFILTRATION:
            say(Rule.INFILTRATION, f"{rival} has no card to steal.")
        case Result.COMPROMISE:
            say(Rule.COMPROMISE, f"{me}'s spies make {rival} discard their hand.")
            rival.discard_hand()
        case Result.NEUTRALIZE:
            rival.neutralized = True
            say(Rule.NEUTRALIZE, f"{rival} will skip their next Action Phase.")
        case Result.INSURRECTION:
            sector = await me.choose(
                me.state.board, f"Insurrection: take a colony of {rival} in a shared sector.",
                unless=lambda me, sector: cannot_take(Rule.INSURRECTION, me, sector, rival),
                name="insurrection", about=rival, label="Insurrection at {}",
            )  # fmt: skip
            take_colony(Rule.INSURRECTION, me, sector, rival)
        case Result.SABOTAGE:
            victim, sector = await me.choose(
                [(victim, sector) for victim in victims(me, rival) for sector in me.state.board],
                f"Sabotage: destroy a colony of {listed(victims(me, rival), 'or')}, anywhere.",
                label=lambda x: "Sabotage " + (f"{x[1]}" if x[0] == rival else f"{x[0]} at {x[1]}"),
                unless=is_absent, name="sabotage", about=rival,
            )  # fmt: skip
            lose_colonies(Rule.SABOTAGE, victim, sector, 1, f"{me}'s sabotage")
        case Result.SECRET_AGENDA:
            say(Rule.AGENDA, f"{me} pursues a Secret Agenda.")
            me.draw(me.rules.agenda_cards)


def victims(me: Civilization, rival: Civilization) -> list[Civilization]:
    return [rival, *(x for x in rival.others if x != me and me.rules.sabotage == "anyone")]


def is_absent(me: Civilization, choice: tuple[Civilization, Sector]) -> Refusal:
    victim, sector = choice
    there = sector.colonies[victim]
    return ALLOWED if there else refuse(Rule.SABOTAGE, f"{victim} has no colony there.")
