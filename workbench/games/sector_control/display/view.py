"""The map with its pieces, and beside it each player's figures and the cards that were seen."""

from functools import partial

from workbench.draw import PLAYER_COLORS, Fact, Look, Scene, Tray
from workbench.kit import PlayingCard, Zone, asked_about, listening, zone_tray

from ..position.under_way import attribute_in_use
from ..rules.melds import meld_goal
from ..rules.names import Attribute, colonies
from ..rules.parameters import Rules
from ..rules.sectors import bonus, extra_draw, extra_hand, income, sector_bonus
from ..rules.state import Sector, State
from ..rules.sums import defence_goal
from ..rules.turn import hand_limit
from .art import draw_tile, face, tile_gives
from .heatmaps import paint

BONUSES = "Bonuses"


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = Scene(state.board.drawn, status(state), facts=facts(state), trays=trays(state, look))
    scene.goal = rules.vp_goal
    for sector in state.board:
        scene.hover[sector.cell] = explain(sector, rules)
        draw_tile(scene, sector.cell, sector.tile)
        counts = {me: sector.colonies[me] for me in state.seats}
        room = 0.8 if len(sector.colonies.owners) < 3 else 0.66  # Between the name and the note.
        scene.pieces(scene.at(sector.cell, 0, 0.04), counts, room)
    for aimed_at in (x for x in asked_about(state) if isinstance(x, Sector)):
        scene.ring(aimed_at.cell, PLAYER_COLORS[state.active], 3)
    paint(scene, state, rules, look.layer)
    return scene


def explain(sector: Sector, rules: Rules) -> list[str]:
    lines = [f"{sector.tile} sector. {tile_gives(rules, sector.tile)}."]
    if sector.colonies and not sector.controller:
        lines.append("Disputed: nobody has the most colonies.")
    for me in sector.colonies.owners:
        with listening() as awards:
            vp = income(me, [sector])
        verb = "controls" if sector.controller == me else "occupies"
        lines.append(f"{me} {verb} it with {colonies(sector.colonies[me])}: {vp} VP a turn")
        gains = [(award.points, award.text) for award in awards]
        gains.append((extra_draw(me, [sector]), "card drawn"))
        gains.append((extra_hand(me, [sector]), "hand limit"))
        gains += [(sector_bonus(me, [sector], x), f"{x} bonus") for x in Attribute]
        lines += [f"\u2003+{amount} {what}" for amount, what in gains if amount]
    return lines


def status(state: State) -> str:
    cards = f"{len(state.deck)} in the deck · {len(state.discards)} discarded"
    return cards if state.over else f"{state.phase} Phase · {cards}"


def facts(state: State) -> list[Fact]:
    seats, about = state.seats, "The level, plus what sectors give."
    drawn = [me.rules.cards_drawn + extra_draw(me, me.sectors) for me in seats]
    found = [
        Fact("Colonies", [sum(x.colonies[me] for x in state.board) for me in seats]),
        *(Fact(str(x), [bonus(me, x) for me in seats], about, BONUSES) for x in Attribute),
        Fact("Cards drawn", drawn, "At the start of each turn.", BONUSES),
        Fact("Hand limit", [hand_limit(me) for me in seats], "At the end of each turn.", BONUSES),
    ]
    if any(marks := ["skipped" * me.neutralized for me in seats]):
        found.append(Fact("Next Action Phase", marks, "Spies have neutralized this player."))
    return found


def trays(state: State, look: Look) -> list[Tray]:
    titles: dict[Zone, str] = {me.offer: f"{me}'s offer" for me in state.seats if me.offer}
    if (attribute := attribute_in_use(state)) is not None:
        for me in (x for x in state.seats if x.laid):
            kind, goal = ("meld", meld_goal) if me == state.current else ("defence", defence_goal)
            is_open = me != state.current or state.asked == "add"
            open_sum = f": {goal(me, attribute).progress(me).rpartition('= ')[2]}" * is_open
            titles[me.laid] = f"{attribute} {kind}{open_sum}"
    if state.asked == "search" and look.shows(state.active):
        titles[state.deck] = "The deck"
    titles |= {me.hand: f"{me}'s hand" for me in state.seats}
    shown = partial(face, state.seats[0].rules)
    return [zone_tray(zone, look, title, shown, by_attribute) for zone, title in titles.items()]


def by_attribute(card: PlayingCard) -> tuple[int, int, PlayingCard]:
    return card.attributes[0], -card.value, card
