"""What an Espionage meld does: a roll on the Espionage Table, or a search of the deck."""

from workbench.kit import *

from .effects import cannot_take, take_colony, tile_of
from .gains import discard_hand, draw, lose_colonies, note_reshuffle
from .names import SEARCH, SPY, Attribute, Result, Rule, face
from .state import Civilization, Sector, State
from .sums import defends


async def use_espionage(me: Civilization) -> None:
    rival = await me.choose(
        targets(me), "Search the deck for a card, or spy on a rival who shares a sector with you.",
        unless=cannot_spy, name="espionage", label="Spy on {}", same_move=True,
        action=lambda target: SEARCH if target == SEARCH else SPY,
    )  # fmt: skip
    if isinstance(rival, Civilization):
        roll = roll_on_table(me) if me.rules.spy_defence == "after" else None
        if not await defends(rival, Attribute.ESPIONAGE, roll=roll):
            roll = roll or roll_on_table(me)
            await spy_on(me, rival, roll)
    else:
        await search(me.state, me)


def targets(me: Civilization) -> list[str | Civilization]:
    return [SEARCH, *(other for other in me.state.seats if other != me)]


def cannot_spy(me: Civilization, target: str | Civilization) -> Refusal:
    if isinstance(target, Civilization) and not any(x.colonies[target] for x in me.sectors):
        return refuse(Rule.SPY, f"You share no sector with {target}.")
    if target == SEARCH and not (me.state.deck or me.state.discards):
        return refuse(Rule.SEARCH, "The deck and the discards are both empty.")
    return ALLOWED


async def search(state: State, me: Civilization) -> None:
    if not state.deck:
        note_reshuffle(state, 1)
        state.deck.reshuffle(quietly=True)
    state.deck.sort()
    state.deck.show_to(me, quietly=True)
    card = await me.choose(state.deck, "Take a card.", label="Take {}", detail=face, same_move=True)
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
                sorted(rival.hand), "Infiltration: steal a card from their hand.",
                name="steal", about=rival, label="Steal {}", detail=face,
            )  # fmt: skip
            card.move_to(me.hand, quietly=True)
            say(Rule.INFILTRATION, f"{me} steals {card} from {rival}.")
        case Result.INFILTRATION:
            say(Rule.INFILTRATION, f"{rival} has no card to steal.")
        case Result.COMPROMISE:
            say(Rule.COMPROMISE, f"{rival} must discard their hand.")
            discard_hand(rival)
        case Result.NEUTRALIZE:
            rival.neutralized = True
            say(Rule.NEUTRALIZE, f"{rival} will skip their next Action Phase.")
        case Result.INSURRECTION:
            sector = await me.choose(
                me.state.board, "Insurrection: take one of their colonies in a shared sector.",
                unless=lambda me, sector: cannot_take(Rule.INSURRECTION, me, sector, rival),
                name="insurrection", about=rival, label="Insurrection at {}", detail=tile_of,
            )  # fmt: skip
            take_colony(Rule.INSURRECTION, me, sector, rival)
        case Result.SABOTAGE:
            victim, sector = await me.choose(
                [(victim, sector) for victim in victims(me, rival) for sector in me.state.board],
                f"Sabotage: destroy a colony of {listed(victims(me, rival), 'or')}, anywhere.",
                label=lambda x: "Sabotage " + (f"{x[1]}" if x[0] == rival else f"{x[0]} at {x[1]}"),
                unless=is_absent, name="sabotage", about=rival, detail=lambda x: tile_of(x[1]),
            )  # fmt: skip
            lose_colonies(Rule.SABOTAGE, victim, sector, 1)
        case Result.SECRET_AGENDA:
            say(Rule.AGENDA, f"{me} pursues a Secret Agenda.")
            draw(me, me.rules.agenda_cards)


def victims(me: Civilization, rival: Civilization) -> list[Civilization]:
    return [rival, *(x for x in rival.others if x != me and me.rules.sabotage == "anyone")]


def is_absent(me: Civilization, choice: tuple[Civilization, Sector]) -> Refusal:
    victim, sector = choice
    there = sector.colonies[victim]
    return ALLOWED if there else refuse(Rule.SABOTAGE, f"{victim} has no colony there.")
