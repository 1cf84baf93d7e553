"""The commands about one rule set, one game or one position."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from workbench.engine import views
from workbench.engine.bots.recipes import recipes_in
from workbench.engine.play.history import told
from workbench.engine.play.match import Match
from workbench.engine.rulesets.keys import join_key
from workbench.engine.rulesets.registry import load_game, title_of
from workbench.engine.rulesets.ruleset import RuleSet, shown
from workbench.errors import WorkbenchError
from workbench.kit import PRINTED

from .options import AsJson, Lineup, Seed, Sets, Tweaks, as_changes, print_json
from .plumbing import option, remark

LISTED = 12
"""The most choices that `explain` shows."""
OwnGame = Annotated[
    str | None, option("--game", "PATH", "The rule module, for a game of your own.")
]


def rules(
    tweaks: Tweaks,
    out: Annotated[
        Path | None, option("--out", "FILE", "Write a variant (.toml) or the cards (.csv, .xlsx).")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the values in force, or write them to a file."""
    chosen = tweaks.rules()
    if out:
        _write(chosen, out)
        remark(f"Wrote {out}.")
    if as_json:
        print_json(chosen.to_dict())
    elif not out:
        _list_values(chosen)


def _write(rules: RuleSet, out: Path) -> None:
    from workbench.files.sheets import write_cards
    from workbench.files.variants import save_variant

    if out.suffix.lower() == ".toml":
        save_variant(rules, out)
    elif out.suffix.lower() in (".csv", ".xlsx"):
        write_cards(rules, out)
    else:
        raise WorkbenchError(f"{out}: name it .toml for a variant, or .csv or .xlsx for the cards.")


def _stated(value: Any) -> str:
    return shown(value) or '""'


def _list_values(rules: RuleSet) -> None:
    print(f"{title_of(rules.game)}. {rules.game.credit}".strip())
    for key, setting in rules.controls().items():
        about, value = setting.about, rules[key]
        if setting.kind == "table":
            print(f"\n{setting.title}, as {key}.NAME.{{{','.join(setting.parts)}}}")
            for name, row in value.items():
                cells = ", ".join(f"{part} = {_stated(cell)}" for part, cell in row.items())
                print(f"  {join_key([name]):<30} {cells}")
            print()
            continue
        allowed = " | ".join(map(_stated, setting.options))
        if about.low is not None and about.high is not None:
            allowed = f"{about.low:g} to {about.high:g}" * (about.low != about.high)
        notes = "; ".join(filter(None, [allowed, about.origin * (about.origin != PRINTED)]))
        print(f"{f'{key} = {_stated(value)}':<40} {setting.title}{f' ({notes})' * bool(notes)}")
    if roster := rules.sides.roster:
        print(f"\n{roster}")
    if changes := rules.changes():
        print("\nChanged from the defaults:", *changes, sep="\n  ")


def play(
    tweaks: Tweaks,
    bots: Lineup = "heuristic",
    seed: Seed = 0,
    out: Annotated[Path | None, option("--out", "FILE", "Save the game.")] = None,
    as_json: AsJson = False,
) -> None:
    """Narrate one game between bots."""
    match = Match(tweaks.rules(), seed, bots)
    if recipes_in(match.rules.game, match.bots):
        from workbench.balance.run.schooling import shows_learning

        shows_learning(match.finish)()
    else:
        match.finish()
    if out:
        from workbench.files.saved_games import save_match

        save_match(match, out)
    _narrate(match, as_json)


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    game: OwnGame = None,
    as_json: AsJson = False,
) -> None:
    """Narrate a saved game."""
    from workbench.files.saved_games import load_match

    match = load_match(file, load_game(game) if game else None)
    for difference in match.differences:
        remark(difference)
    _narrate(match, as_json)


def _narrate(match: Match, as_json: bool) -> None:
    if as_json:
        print_json(
            {
                "winners": match.winners,
                "lost": match.lost,
                "scores": match.scores,
                "turns": match.turns,
                "unfinished": match.unfinished,
            }
        )
        return
    print(*match.log, sep="\n")
    scores = ", ".join(f"{name} {score}" for name, score in zip(match.names, match.scores))
    ending = match.prompt if match.over else "The game is still under way."
    print(
        f"\n{ending} {match.turns} turns."
        + f" {match.rules.game.score_title}: {scores}." * bool(match.rules.game.score)
    )


def explain(
    file: Annotated[Path, typer.Argument(metavar="POSITION.toml", help="A position.")],
    sets: Sets = None,
    game: OwnGame = None,
    as_json: AsJson = False,
) -> None:
    """Score a position line by line, and say what is asked next."""
    from workbench.files.positions import load_position, position_of
    from workbench.kit.derived.assumptions import left_out, noting_loops

    own = load_game(game) if game else None
    loaded, position = load_position(file, own, changes=as_changes(sets))
    with noting_loops() as loops:
        match = Match(loaded, position=position)
    standing = match.rules.game.standing
    key, title = (
        (standing.key, standing.title) if standing else ("score", match.rules.game.score_title)
    )
    found = views.standing(match.rules, match.state)
    lines = [[f"{match.named(told(x))} [{x.rule}]" for x in events] for _, events in found]
    if as_json:
        result: dict[str, Any] = {key: [value for value, _ in found], "lines": lines}
        print_json(result)
        return
    print(title)
    for name, (value, _), explained in zip(match.names, found, lines):
        print(f"{name}: {value}", *explained, sep="\n  ")
    more = ["…"] * (len(match.choices) > LISTED)
    asked = "" if match.over else f"{match.names[match.player - 1]} is to decide. "
    print(f"\n{asked}{match.prompt}", *match.choices[:LISTED], *more, sep="\n  ")
    for key, value in left_out(position, position_of(loaded, match.state), loops).items():
        print(f"The position leaves out {key}, which is taken to be {json.dumps(value)}.")
