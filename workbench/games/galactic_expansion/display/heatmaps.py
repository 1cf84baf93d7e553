"""The heatmaps, and the hover text that shows their arithmetic."""

import functools
from collections.abc import Callable

from workbench.draw import EMPTY, HEAT, PLAYER_COLORS, Look, Scene, tint
from workbench.kit import listening, plural, who

from ..rules.aiming import defenders_at
from ..rules.expansion import needs_long_range, steps_to_establish, steps_to_win, wins_needed
from ..rules.parameters import Rules
from ..rules.powers import attack_total, lowest_wins, moon_text
from ..rules.state import CONE, FIRST_STAR, RING, WARP, Place, Race, State

STRONG_BASE = 5  # The tokens at which a base's colour is deepest.


def progress(me: Race) -> float:
    """How far a player has come, from no home planet and a full reserve to establishment."""
    steps = me.rules.planets + wins_needed(me.rules, me.rules.reserve_tokens)
    return max(0.0, 1 - steps_to_establish(me) / steps)


def tokens_of(me: Race) -> dict[int, int]:
    return {place.cell: place.tokens[me] for place in me.bases}


def paint_bases(scene: Scene, state: State, rules: Rules) -> None:
    tokens = {me: tokens_of(me) for me in state.seats}
    scene.leader_map(tokens, "", full=STRONG_BASE, label="")
    scene.legend.clear()  # The pieces say whose each base is.


def paint_progress(scene: Scene, state: State, rules: Rules) -> None:
    for player in state.seats:
        color = scene.fills[FIRST_STAR + player.seat] = tint(HEAT, progress(player) ** 2)
        for place in player.system:
            if not place.is_moon and (player.established or player.has_base(place)):
                scene.fills[place.cell] = color
    scene.legend += [(tint(HEAT, 0.3), "Home planet held"), (tint(HEAT, 1), "Established")]
    scene.legend.append((EMPTY, "Still to gain"))


def paint_targets(scene: Scene, state: State, rules: Rules) -> None:
    """Where the Expansion Rule lets the player whose turn it is aim, should destiny allow."""
    me, free, far = state.current, tint(PLAYER_COLORS[0], 0.6), tint(PLAYER_COLORS[1], 0.6)
    for place in state.board:
        if defenders_at(me, place) or not me.has_base(place):
            scene.fills[place.cell] = far if needs_long_range(me, place) else free
    scene.legend += [(free, f"Open to {me}"), (far, f"Needs an attack of {rules.range_card}+")]


def paint_defence(scene: Scene, state: State, rules: Rules) -> None:
    strengths = {}
    for place in (place for place in state.board if not place.is_moon):
        tokens, lucre = place.tokens[place.owner], place.owner.lucre * rules.lucre_adds
        strengths[place.cell] = tokens + lucre
        scene.hover[place.cell].append(
            f"Defence before cards, allies and powers: {tokens} + {lucre} lucre = {tokens + lucre}"
        )
    scene.heatmap(strengths, "Owner's tokens and lucre, up to {}", label="")


def paint_own(seat: int, scene: Scene, state: State, rules: Rules) -> None:
    me, color = state.seats[seat], PLAYER_COLORS[seat]
    scene.heatmap(tokens_of(me), f"Bases of {me}", color, full=STRONG_BASE, curve=0.5, label="")


def painters(rules: Rules) -> dict[str, Callable[[Scene, State, Rules], None]]:
    seats = range(rules.players)
    return {
        "Bases": paint_bases,
        "Progress to establishment": paint_progress,
        "Expansion Rule": paint_targets,
        "Defence": paint_defence,
        **{f"Bases of {who(seat)}": functools.partial(paint_own, seat) for seat in seats},
    }


def knows_moon(look: Look, moon: Place) -> bool:
    """Open hands show what some player knows, and so never a moon that nobody has seen."""
    return moon.face_up or (moon.peeked and look.shows(moon.owner.seat))


def describe_cells(scene: Scene, state: State, rules: Rules, look: Look) -> None:
    for place in state.board:
        lines = scene.hover[place.cell]
        if place.is_moon:
            lines.append(moon_text(place) if knows_moon(look, place) else "Face down")
        for player in place.tokens.owners:
            kind = "a home base" if place.owner == player else "a foreign base"
            counts = "no help towards victory" if place.is_moon else kind
            lines.append(f"{player}: {plural(place.tokens[player], 'token')}, {counts}")
    for player in state.seats:
        with listening() as events:
            steps = steps_to_win(state, rules, player)
        scene.hover[FIRST_STAR + player.seat] += [
            "Established" if player.established else "Expanding",
            *(f"{event.points:+} {event.text}" for event in events),
            f"= {plural(steps, 'step')} to win",
        ]
        if player.warp or player.gone:
            gone = f", and {player.gone} out of the game" if player.gone else ""
            scene.hover[WARP].append(f"{player}: {plural(player.warp, 'token')}{gone}")
    for cell, player in zip((CONE, RING), contenders(state)):
        with listening() as events:
            attack_total(player, 0)
        scene.hover[cell] += [f"{event.points:+} {event.text}" for event in events]
        scene.hover[cell].append(f"{player} totals {total_before_card(player)}")
        scene.hover[cell] += ["The lower total wins"] * lowest_wins(state)


def contenders(state: State) -> list[Race]:
    """The main players, from when the offence has tokens in the cone until the cards are shown."""
    return state.main_players if state.defender and state.current.cone else []


def total_before_card(me: Race) -> str:
    floor = attack_total(me, 0)
    step = attack_total(me, 1) - floor
    return f"{floor} + card" if step == 1 else f"{floor} + {step} × card"
