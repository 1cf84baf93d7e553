"""The game, the five phases of a turn, and the set-up."""

from workbench.kit import *

from .melds import action_phase
from .names import Attribute, Phase, Rule, Tile, colonies
from .parameters import Rules
from .sectors import extra_draw, extra_hand, income
from .state import Civilization, Sector, State
from .trade import trade_phase


async def play_game(state: State, rules: Rules) -> None:
    set_up(state, rules)
    for me in state.each_turn():
        await turn(me)
        if rules.finish == "round" and me.left.seat <= me.seat:
            for leader in leaders(state.seats.still_in, lambda each: each.vp):
                if leader.vp >= rules.vp_goal:
                    say(Rule.VICTORY, f"The round is over. {leader} has {leader.vp} VP, and wins.")
                    state.win(leader)


async def turn(me: Civilization) -> None:
    logistics_phase(me)
    await trade_phase(me)
    await action_phase(me)
    me.gain_vp(income(me, me.sectors))  # The Control Phase.
    await end_phase(me)


def logistics_phase(me: Civilization) -> None:
    if extra := extra_draw(me, me.sectors):
        say(Rule.LOGISTICS, f"{me} gets {plural(extra, 'extra card')} for Logistics sectors.")
    me.draw(me.rules.cards_drawn + extra)


def hand_limit(me: Civilization) -> int:
    return me.rules.hand_limit + extra_hand(me, me.state.board)


async def end_phase(me: Civilization) -> None:
    me.state.phase, begun = Phase.END, False
    while len(me.hand) > hand_limit(me):
        card = await me.choose(
            sorted(me.hand) if len(me.hand) > hand_limit(me) else [],  # A tweak may raise it.
            f"You hold {len(me.hand)} cards, and may keep {hand_limit(me)}. Discard one.",
            name="discard", label="Discard {}", same_move=begun,
        )  # fmt: skip
        card.move_to(me.state.discards, quietly=True)
        say(Rule.HAND_LIMIT, f"{me} discards {card}.")
        begun = True


def set_up(state: State, rules: Rules) -> None:
    board, last, dice = state.board, rules.map_size, state.setup_dice
    corners = [board[1, 1], board[1, last], board[last, last], board[last, 1]]
    deal_map(state, rules, corners)
    state.deck.fill()
    state.deck.shuffle()
    # Ruling: players sit clockwise, opposite each other if they are two, and anyone may start.
    first_corner, starter = dice.below(4), dice.below(rules.players)
    for me in state.seats:
        place = (starter + me.seat) % rules.players * (4 // rules.players)
        me.home = home = corners[(first_corner + place) % 4]
        home.colonies[me] = rules.start_colonies
        for _ in range(rules.start_advances):
            me.levels[dice.below(len(Attribute))] += rules.advance_levels
        levels = "".join(f", {each} {me.levels[each]}" for each in Attribute if me.levels[each])
        say(Rule.SETUP, f"{me} starts with {colonies(rules.start_colonies)} at {home}{levels}.")
        me.draw(rules.start_cards)


def deal_map(state: State, rules: Rules, corners: list[Sector]) -> None:
    """Ruling: a map with a Hazard in a corner, or cut in two by Hazards, is dealt again."""
    tiles = list(rules.tile_pile)
    while True:
        state.setup_dice.shuffle(tiles)
        for sector, tile in zip(state.board, tiles):
            sector.tile = tile
        areas = state.board.areas(lambda sector: sector.tile != Tile.HAZARD)
        if len(areas) == 1 and all(corner in areas[0] for corner in corners):
            return
