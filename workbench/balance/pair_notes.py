"""What a comparison says of its two sides: what they are, and where they cannot be compared."""

from pathlib import Path

from workbench.engine.rulesets.registry import source_of, title_of
from workbench.engine.rulesets.wording import pair_titles
from workbench.kit import Game

from .display import changes_named, rules_named
from .simulation import Simulation

_PLAYING = {
    "seat": "each seat plays for itself",
    "team": "the seats form teams",
    "table": "the table plays as one",
}


def heading(baseline: Simulation, variant: Simulation) -> str:
    old, new = baseline.rules, variant.rules
    was, now = pair_titles(old, new)
    if old.game is new.game:
        changes = changes_named(new, new.changes(old)) or "no change"
        sides = f"{now} ({changes}) against {was}. {rules_named(old)}"
    else:
        origins = _origins(old.game, new.game)
        sides = f"{now} against {was}. "
        sides += ", against ".join(map(rules_named, (new, old), reversed(origins)))
    return f"{sides}: {variant.run_named}"


def warnings(
    baseline: Simulation, variant: Simulation, mapped: bool, was: str, now: str
) -> list[str]:
    """`was` and `now` are the titles of the two sides."""
    old, new = baseline.rules, variant.rules
    lines = [f"{was}: {line}" for line in baseline.warnings]
    lines += [f"{now}: {line}" for line in variant.warnings]
    before, after = baseline.layout.sides, variant.layout.sides
    if before.kind != after.kind:
        lines.append(
            f"Under {was} {_PLAYING[before.kind]}, and under {now} "
            f"{_PLAYING[after.kind]}. So wins are compared seat by seat, and a seat wins when "
            "its side does."
        )
    if before.roster != after.roster:
        rosters = {was: before.roster, now: after.roster}
        lines += [f"{side}: {roster}" for side, roster in rosters.items() if roster]
    elif after.roster:
        lines.append(after.roster)
    if old.players != new.players and before.kind == after.kind == "seat":
        lines.append(
            f"The players go from {old.players} to {new.players}, so a fair share of wins goes "
            f"from {1 / old.players:.0%} to {1 / new.players:.0%}. Only the seats that both "
            "sides have are compared."
        )
    if new.game.presence and variant.layout.details and not mapped:
        lines.append("The boards differ, so there is no map of what moved.")
    return lines


def _origins(old: Game, new: Game) -> list[str]:
    """Words that tell apart two rule modules of one title, such as a copy and its original."""
    if title_of(old) != title_of(new):
        return ["", ""]

    def origin(game: Game, whole: bool) -> str:
        source = source_of(game)
        if isinstance(source, Path):
            return f"from {source if whole else source.name}"
        return "as shipped" if isinstance(source, str) else "as defined here"

    for whole in (False, True):
        if len(set(origins := [origin(old, whole), origin(new, whole)])) > 1:
            return origins
    return [f"{origin(old, False)} ({side}'s code)" for side in ("the baseline", "the variant")]
