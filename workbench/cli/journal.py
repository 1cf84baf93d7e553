"""The command that lists the journal, and changes or brings back an entry."""

from pathlib import Path
from typing import Annotated

from workbench.errors import WorkbenchError

from .options import GAME, AsJson, print_json
from .plumbing import option, remark, switch


def journal(
    game: Annotated[str, GAME],
    out: Annotated[
        Path | None,
        option("--out", "FILE", "Write a changelog for playtesters: .html, .pdf, .md or .txt."),
    ] = None,
    entry: Annotated[
        str | None, option("--entry", "ID", "The entry that the next four flags are about.")
    ] = None,
    reason: Annotated[str | None, option("--reason", "TEXT", "Say why it was tried.")] = None,
    variant: Annotated[
        Path | None, option("--variant", "FILE.toml", "Write its values as a variant.")
    ] = None,
    code: Annotated[Path | None, option("--code", "DIR", "Write its code in a new folder.")] = None,
    remove: Annotated[bool, switch("--remove", "Remove it.")] = False,
    as_json: AsJson = False,
) -> None:
    """List what was tried in this folder, newest first."""
    from workbench.files.variants import save_variant
    from workbench.playtest.journal import book

    found = book.journal(game)
    asked = reason is not None or variant or code or remove
    if bool(asked) != (entry is not None):
        raise WorkbenchError("--entry ID goes with --reason, --variant, --code or --remove.")
    if entry is not None:
        chosen = found[entry]
        if reason is not None:
            found.annotate(chosen, reason)
        if code:
            remark(f"Wrote {found.write_code(chosen, code)}.")
        if variant:
            save_variant(found.put_back(chosen)[1], variant)
            remark(f"Wrote {variant}.")
        if remove:
            found.remove(chosen)
            remark(f"Removed entry {chosen.id}.")
    if out:
        found.export(out)
        remark(f"Wrote {out}.")
    if as_json:
        for notice in found.notices:
            remark(f"Note: {notice}")
        print_json(found.to_dict())
    elif not (out or asked):
        print(found)
