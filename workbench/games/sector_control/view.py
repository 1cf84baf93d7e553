"""The map and its heatmaps, each player's facts, and the cards on the table."""

from collections.abc import Iterable

from workbench.draw import (
    EMPTY,
    GREY,
    HEAT,
    PLAYER_COLORS,
    Board,
    Card,
    Fact,
    Look,
    Scene,
    Tray,
    heat,
    tint,
)
from workbench.kit import NONE, listening, plural, who

from .art import COLORS, draw_tile, tile_gives
from .attributes import LETTERS, NAMES, Attribute, Tile
from .defence import defence_needed, defence_sum
from .espionage import DECK
from .melds import AddToMeld, meld_sum
from .names import card_key, colonies, face
from .parameters import Rules
from .sectors import Holdings, Sector, income
from .state import Phase, State, sees_hand
from .turn import hand_limit

CONTROL, DISPUTES, INCOME, TILES = "Control", "Disputed sectors", "Income", "Tile types"
STRONG_LEAD = 5
"""The margin at which a sector is fully coloured."""
SEATS: dict[int, tuple[float, list[tuple[float, float]]]] = {
    1: (0.46, [(0, 0.07)]),
    2: (0.38, [(-0.22, 0.07), (0.22, 0.07)]),
    3: (0.27, [(-0.31, 0.07), (0, 0.07), (0.31, 0.07)]),
    4: (0.25, [(-0.16, -0.08), (0.16, -0.08), (-0.16, 0.19), (0.16, 0.19)]),
}
"""By the number of occupants: the size of their pieces, and where they stand in the square."""

Shading = dict[int, tuple[str, str]]
"""By square: its fill, and a word or number so that colour is not the only sign."""
Legend = list[tuple[str, str]]


def board(rules: Rules) -> Board:
    return Board.grid(rules.map_size, rules.map_size)


def layers(rules: Rules) -> list[str]:
    return [CONTROL, DISPUTES, INCOME, TILES, *map(colonies_layer, range(rules.players))]


def colonies_layer(player: int) -> str:
    return f"Colonies of {who(player)}"


def view(state: State, rules: Rules, look: Look) -> Scene:
    shading, legend = heatmap(state, rules, look.layer)
    scene = Scene(board(rules), status(state, rules), legend=legend)
    for square in range(rules.squares):
        sector = state.sectors[square]
        scene.fills[square], note = shading.get(square, (EMPTY, ""))
        scene.hover[square] = explain(sector, rules)
        draw_tile(scene, square, sector.tile)
        draw_colonies(scene, square, sector)
        if note:
            scene.write(scene.at(square, 0, 0.4), note, 0.13)
    if state.square != NONE:
        scene.ring(state.square, PLAYER_COLORS[state.active], 3)
    scene.facts, scene.trays = facts(state, rules), trays(state, rules, look)
    return scene


def occupants(sector: Sector) -> list[int]:
    return [player for player, count in enumerate(sector.colonies) if count]


def draw_colonies(scene: Scene, square: int, sector: Sector) -> None:
    if players := occupants(sector):
        size, seats = SEATS[len(players)]
        for player, seat in zip(players, seats):
            scene.piece(scene.at(square, *seat), player, str(sector.colonies[player]), size)


def held_in(sector: Sector, rules: Rules, player: int) -> Holdings:
    held = Holdings()
    held.count(sector, rules, player)
    return held


def explain(sector: Sector, rules: Rules) -> list[str]:
    lines = [f"{NAMES[sector.tile]} sector. {tile_gives(rules, sector.tile)}."]
    if sector.disputed:
        lines.append("Disputed: nobody has the most colonies.")
    for player in occupants(sector):
        held = held_in(sector, rules, player)
        with listening() as awards:
            vp = income(held, rules)
        verb = "controls" if sector.controller == player else "occupies"
        lines.append(f"{who(player)} {verb} it with {colonies(held.colonies)}: {vp} VP a turn")
        gains = [(award.points, award.text) for award in awards]
        gains += [(held.extra_draw, "card drawn"), (held.extra_hand, "hand limit")]
        gains += [(bonus, f"{name} bonus") for name, bonus in zip(NAMES, held.bonuses)]
        lines += [f"\u2003+{amount} {what}" for amount, what in gains if amount]
    return lines


def heatmap(state: State, rules: Rules, layer: str) -> tuple[Shading, Legend]:
    sectors = dict(zip(range(rules.squares), state.sectors))
    if layer == TILES:
        fills = {square: (tint(COLORS[s.tile], 0.7), "") for square, s in sectors.items()}
        return fills, [(tint(COLORS[tile], 0.7), NAMES[tile]) for tile in Tile]
    held = {square: sector for square, sector in sectors.items() if sector.total}
    if layer == DISPUTES:
        return shade_disputes(held)
    if layer == INCOME:
        return shade_income(held, rules)
    for player in range(state.players):
        if layer == colonies_layer(player):
            return shade_colonies(held, player)
    return shade_control(held, rules)


def lead(sector: Sector) -> int:
    most, second, *_ = sorted(sector.colonies, reverse=True)
    return most - second


def shade_control(held: dict[int, Sector], rules: Rules) -> tuple[Shading, Legend]:
    disputed = tint(HEAT, 0.6)
    shading = {
        square: (disputed, "disputed")
        if sector.disputed
        else (
            tint(PLAYER_COLORS[sector.controller], lead(sector) / STRONG_LEAD),
            f"leads by {lead(sector)}" if len(occupants(sector)) > 1 else "",
        )
        for square, sector in held.items()
    }
    legend = [(tint(PLAYER_COLORS[player], 0.6), who(player)) for player in range(rules.players)]
    return shading, [
        *legend,
        (disputed, "Disputed"),
        (tint(GREY, 1), "A stronger colour is a wider lead"),
    ]


def shade_disputes(held: dict[int, Sector]) -> tuple[Shading, Legend]:
    tied, shared = tint(HEAT, 1), tint(HEAT, 0.3)
    shading = {
        square: (tied, "disputed") if sector.disputed else (shared, f"lead of {lead(sector)}")
        for square, sector in held.items()
        if len(occupants(sector)) > 1
    }
    return shading, [(tied, "Disputed: tied for most"), (shared, "Shared, but controlled")]


def shade_income(held: dict[int, Sector], rules: Rules) -> tuple[Shading, Legend]:
    with listening():
        pay = {
            square: [income(held_in(sector, rules, player), rules) for player in occupants(sector)]
            for square, sector in held.items()
        }
    most = max(map(sum, pay.values()), default=0)
    shading = {
        square: (heat(sum(vp), most), f"{' + '.join(map(str, vp))} VP")
        for square, vp in pay.items()
    }
    return shading, [(EMPTY, "No VP"), (heat(most, most), f"{most} VP a round")]


def shade_colonies(held: dict[int, Sector], player: int) -> tuple[Shading, Legend]:
    color = PLAYER_COLORS[player]
    most = max((sector.colonies[player] for sector in held.values()), default=0)
    shading = {square: (heat(s.colonies[player], most, color), "") for square, s in held.items()}
    return shading, [(EMPTY, "None"), (heat(most, most, color), colonies(most))]


def status(state: State, rules: Rules) -> str:
    if state.over:
        return f"The game ended in round {state.rounds}."
    return (
        f"Round {state.rounds}. {state.phase.name.capitalize()} Phase of {who(state.active)}. "
        f"Deck {len(state.deck)}, discards {len(state.discards)}."
    )


def facts(state: State, rules: Rules) -> list[Fact]:
    players = range(state.players)
    held = [state.civilizations[player].holdings for player in players]
    draws = [rules.cards_drawn + each.extra_draw for each in held]
    attributes = list(Attribute)
    return [
        Fact("Colonies", [each.colonies for each in held]),
        *(
            Fact(
                f"Bonus {LETTERS[one]} · {LETTERS[other]}",
                [
                    f"{state.bonus(player, one)} · {state.bonus(player, other)}"
                    for player in players
                ],
                f"{NAMES[one]} and {NAMES[other]}: the level plus what sectors give.",
            )
            for one, other in zip(attributes[::2], attributes[1::2])
        ),
        Fact(
            "Draw · keep",
            [f"{draws[player]} · {hand_limit(state, rules, player)}" for player in players],
            "Cards drawn in the Logistics Phase, and the hand limit.",
        ),
    ]


def faces(rules: Rules, cards: Iterable[int], holder: int | None = None) -> list[Card]:
    """By attribute, highest first. Only cards with a `holder` can be clicked."""

    def order(card: int) -> tuple[int, int]:
        return rules.card_attributes[card][0], -rules.card_values[card]

    return [
        Card(
            rules.cards[card].name,
            face(rules, card),
            f"{rules.card_values[card]} in "
            + " or ".join(NAMES[attribute] for attribute in rules.card_attributes[card]),
            COLORS[rules.card_attributes[card][0]],
            "" if holder is None else card_key(rules, card, holder),
        )
        for card in sorted(cards, key=order)
    ]


def trays(state: State, rules: Rules, look: Look) -> list[Tray]:
    shown = table_trays(state, rules)
    if state.phase == Phase.TRADE and not (look.shows(state.trader) or look.shows(state.partner)):
        shown = [Tray(tray.title, [], len(tray.cards)) for tray in shown]
    if state.searching and look.shows(state.active):
        title = f"The deck: {plural(len(state.deck), 'card')}"
        shown.append(Tray(title, faces(rules, set(state.deck), DECK)))
    for player in range(state.players):
        hand, civilization = state.hands[player], state.civilizations[player]
        title = who(player) + ", neutralized" * civilization.neutralized
        title += ", eliminated" * civilization.eliminated
        seen = any(look.shows(v) and sees_hand(state, v, player) for v in range(state.players))
        cards = faces(rules, hand, player) if seen else []
        shown.append(Tray(title, cards, len(hand) - len(cards), player))
    return shown


def table_trays(state: State, rules: Rules) -> list[Tray]:
    """The cards that lie on the table for a trade, a meld or a defence."""
    name = NAMES[state.attribute]
    if state.phase == Phase.TRADE:
        titles = {
            f"{who(state.trader)} offers {who(state.partner)}": state.offered,
            f"{who(state.partner)} would return": state.returned,
        }
    else:
        building = state.step is AddToMeld
        total = f": {meld_sum(state, rules)} of {rules.meld_threshold}" if building else ""
        titles = {f"{name} meld{total}": state.meld}
        if len(state.defence):
            needed = defence_needed(rules, state.attribute)
            titles[f"{name} defence: {defence_sum(state, rules)} of {needed}"] = state.defence
    return [Tray(title, faces(rules, cards)) for title, cards in titles.items() if len(cards)]
