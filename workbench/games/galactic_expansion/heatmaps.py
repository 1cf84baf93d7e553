"""The heatmaps, and the hover text that shows their arithmetic."""

from collections.abc import Callable

from workbench.draw import EMPTY, GREY, HEAT, PLAYER_COLORS, Look, Scene, heat, tint
from workbench.kit import NONE, listening, plural, who

from .aiming import defender_at
from .expansion import needs_long_range, steps_to_establish, steps_to_win, wins_needed
from .moons import moon_text
from .parameters import Rules
from .places import ALL_PLANETS, CONE, FIRST_STAR, RING, WARP, each, is_moon, system_of
from .powers import attack_total, lowest_wins
from .state import State, moon_is_seen

Painter = Callable[[Scene, State, Rules], None]
STRONG_BASE = 5
"""The tokens at which a base's colour is deepest."""


def progress(state: State, rules: Rules, player: int) -> float:
    """How far a player has come, from no home planet and a full reserve to establishment."""
    steps = rules.planets + wins_needed(rules, rules.reserve_tokens)
    with listening():
        return max(0.0, 1 - steps_to_establish(state, rules, player) / steps)


def paint_bases(scene: Scene, state: State, rules: Rules) -> None:
    for place in each(rules.galaxy):
        counts = [state.races[player].tokens[place] for player in range(state.players)]
        most = max(counts)
        if most > 0:
            color = PLAYER_COLORS[counts.index(most)] if counts.count(most) == 1 else GREY
            scene.fills[place] = tint(color, 0.6 * most / STRONG_BASE + 0.1)
    scene.legend += [
        (tint(PLAYER_COLORS[0], 0.5), "Colour of the most tokens"),
        (tint(GREY, 0.4), "Tied"),
    ]


def paint_progress(scene: Scene, state: State, rules: Rules) -> None:
    for place in each(rules.galaxy & ALL_PLANETS):
        owner = system_of(place)
        if state.races[owner].established or state.races[owner].has_base(place):
            scene.fills[place] = tint(HEAT, progress(state, rules, owner) ** 2)
    for player in range(state.players):
        scene.fills[FIRST_STAR + player] = tint(HEAT, progress(state, rules, player) ** 2)
    scene.legend += [
        (tint(HEAT, 0.3), "Home planet held"),
        (tint(HEAT, 1), "Established"),
        (EMPTY, "Still to gain"),
    ]


def paint_targets(scene: Scene, state: State, rules: Rules) -> None:
    """Where the Expansion Rule lets the player whose turn it is aim, should destiny allow."""
    free, far = tint(PLAYER_COLORS[0], 0.6), tint(PLAYER_COLORS[1], 0.6)
    for place in each(rules.galaxy):
        held = state.races[state.active].has_base(place)
        if not (held and defender_at(state, place) == NONE):
            scene.fills[place] = far if needs_long_range(state, place) else free
    scene.legend += [
        (free, f"Open to {who(state.active)}"),
        (far, f"Needs an attack of {rules.range_card}+"),
    ]


def paint_defence(scene: Scene, state: State, rules: Rules) -> None:
    strengths = {}
    for place in each(rules.galaxy & ALL_PLANETS):
        race = state.races[system_of(place)]
        lucre = race.lucre * rules.lucre_adds
        strengths[place] = race.tokens[place] + lucre
        scene.hover[place].append(
            f"Defence before cards, allies and powers: {race.tokens[place]} + {lucre} lucre "
            f"= {strengths[place]}"
        )
    highest = max(strengths.values())
    scene.fills |= {place: heat(strength, highest) for place, strength in strengths.items()}
    scene.legend.append((tint(HEAT, 1), f"Owner's tokens and lucre, up to {highest}"))


def bases_of(player: int) -> Painter:
    def paint(scene: Scene, state: State, rules: Rules) -> None:
        race, color = state.races[player], PLAYER_COLORS[player]
        for place in each(race.bases):
            scene.fills[place] = tint(color, 0.3 + 0.7 * race.tokens[place] / STRONG_BASE)
        scene.legend.append((tint(color, 0.7), f"Bases of {who(player)}"))

    return paint


def painters(rules: Rules) -> dict[str, Painter]:
    return {
        "Bases": paint_bases,
        "Progress to establishment": paint_progress,
        "Expansion Rule": paint_targets,
        "Defence": paint_defence,
        **{f"Bases of player {player + 1}": bases_of(player) for player in range(rules.players)},
    }


def layers(rules: Rules) -> list[str]:
    return list(painters(rules))


def knows_moon(state: State, look: Look, place: int) -> bool:
    """Open hands show what some player knows, and so never a moon that nobody has seen."""
    return any(
        look.shows(player) and moon_is_seen(state, player, place) for player in range(state.players)
    ) or bool(state.face_up_moons >> place & 1)


def describe_cells(scene: Scene, state: State, rules: Rules, look: Look) -> None:
    for place in each(rules.galaxy):
        lines = scene.hover[place]
        if is_moon(place):
            known = knows_moon(state, look, place)
            lines.append(moon_text(rules, state.moons[place]) if known else "Face down")
        for player in range(state.players):
            if tokens := state.races[player].tokens[place]:
                kind = "home base" if system_of(place) == player else "foreign base"
                counts = "no help towards victory" if is_moon(place) else f"a {kind}"
                lines.append(f"{who(player)}: {plural(tokens, 'token')}, {counts}")
    for player in range(state.players):
        race = state.races[player]
        with listening() as events:
            steps = steps_to_win(state, rules, player)
        scene.hover[FIRST_STAR + player] += [
            "Established" if race.established else "Expanding",
            *(f"{event.points:+} {event.text}" for event in events),
            f"= {plural(steps, 'step')} to win",
        ]
        if race.warp or race.gone:
            gone = f", and {race.gone} out of the game" if race.gone else ""
            scene.hover[WARP].append(f"{who(player)}: {plural(race.warp, 'token')}{gone}")
    if state.defender != NONE and is_undecided(state):
        scene.hover[CONE] += total_lines(state, rules, state.active)
        scene.hover[RING] += total_lines(state, rules, state.defender)


def is_undecided(state: State) -> bool:
    """Whether the offence has tokens in the cone and the cards are still to be revealed."""
    return len(state.races[state.active].cone) > 0


def total_before_card(state: State, rules: Rules, player: int) -> str:
    with listening():
        floor = attack_total(state, rules, player, 0)
        step = attack_total(state, rules, player, 1) - floor
    return f"{floor} + card" if step == 1 else f"{floor} + {step} × card"


def total_lines(state: State, rules: Rules, player: int) -> list[str]:
    with listening() as events:
        attack_total(state, rules, player, 0)
    return [
        *(f"{event.points:+} {event.text}" for event in events),
        f"{who(player)} totals {total_before_card(state, rules, player)}",
        *["The lower total wins"] * lowest_wins(state, rules),
    ]
