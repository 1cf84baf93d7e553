"""The commands for a game of the designer's own."""

import importlib.resources
import re
import shutil
from pathlib import Path
from typing import Annotated

import typer

from workbench.engine.rulesets.registry import SHIPPED, data_folder, named_game, shipped_package
from workbench.errors import WorkbenchError, suggestion

from .options import Seed, Tweaks
from .plumbing import option

FAILED = 1


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Letters, digits, - and _.")],
    original: Annotated[
        str | None, option("--from", "GAME", "Copy a shipped game to the folder NAME.")
    ] = None,
) -> None:
    """Write a small working game as NAME.py, to start your own from."""
    base = Path(name.removesuffix(".py"))
    if not re.fullmatch(r"\w[\w-]*", base.name):
        raise WorkbenchError(f'"{name}" cannot name a game. Use letters, digits, - and _.')
    if base.name in SHIPPED:
        raise WorkbenchError(f'A shipped game is named "{base.name}". Try "my-{base.name}".')
    if original is not None and original not in SHIPPED:
        raise WorkbenchError(
            f'No shipped game is named "{original}". {suggestion(original, SHIPPED)}'
        )
    target = base if original else base.with_name(f"{base.name}.py")
    try:
        if original:
            _copy_out(original, target)
        else:
            starter = importlib.resources.files(__package__).joinpath("starter.py")
            with target.open("x", encoding="utf-8") as file:
                file.write(starter.read_text(encoding="utf-8").replace("my-game", base.name))
    except FileExistsError:
        raise WorkbenchError(f"{target} already exists, and was left as it is.") from None
    except OSError as error:
        raise WorkbenchError(f"Cannot write {target}: {error.strerror}.") from None
    print(f"Wrote {target}. Next:\n  workbench check {target}")
    print(
        f"  workbench {'compare' if original else 'simulate'} {target}"
        + f" --baseline {original}" * bool(original)
    )
    print(f'  wb.show("{target.as_posix()}") in a notebook')


def _copy_out(original: str, target: Path) -> None:
    shutil.copytree(shipped_package(original), target, ignore=shutil.ignore_patterns("__pycache__"))
    if data := data_folder(named_game(original)):
        shutil.copytree(data, target / "data")
    entry = target / "__init__.py"
    text = entry.read_text(encoding="utf-8").replace(f'data="{original}"', 'data="data"')
    entry.write_text(text.replace(f'"{original}"', f'"{target.name}"', 1), encoding="utf-8")


def check(tweaks: Tweaks, seed: Seed = 0) -> None:
    """Run the checks that every game must pass. Exits with 1 if one fails."""
    from workbench.engine import conformance

    rules, failures = tweaks.rules(), 0
    for finding in conformance.check(rules, seed=seed):
        failures += bool(finding.problem) and finding.fatal
        verdict = "ok" if not finding.problem else "FAILED" if finding.fatal else "note"
        print(f"{verdict:<8}{finding.title}", flush=True)
        if finding.problem:
            print(f"{'':<8}{finding.problem}")
    if not rules.game.audit:
        print("The game has no `audit`, so its pieces and cards were not counted.")
    print(f"{rules.game.name} {'needs mending' if failures else 'passes'}.")
    if failures:
        raise typer.Exit(FAILED)
