"""Reads the examples out of the manual, and follows them as a reader would."""

import ast
import re
from pathlib import Path

import workbench as wb
from workbench.engine.bots.compiled import engine_for
from workbench.files.positions import position_from_dict

DOCS = Path(__file__).parents[2] / "docs"


def sections(page):
    """The text under each second-level heading."""
    parts = re.split(r"^## (.*)\n", (DOCS / page).read_text(encoding="utf-8"), flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, flags=re.MULTILINE | re.DOTALL)


def typed_in(examples):
    """One module, in which a later class, function or constant replaces an earlier one."""
    parts = {}
    for example in examples:
        for node in ast.parse(example).body:
            target = node.targets[0] if isinstance(node, ast.Assign) else node
            name = getattr(target, "name", None) or ast.unparse(target)
            parts[name] = ast.get_source_segment(example, node)
    order = sorted(parts, key=lambda name: (name == "GAME", not name.startswith("from ")))
    return "\n\n\n".join(parts[name] for name in order) + "\n"


def edit(folder, diff):
    for name, hunk in re.findall(r"^--- (\S+)\n((?:[-+ ](?!-- ).*\n)+)", diff, flags=re.MULTILINE):
        old, new = (
            "".join(f"\n{line[1:]}" for line in hunk.splitlines() if line[0] != other) + "\n"
            for other in "+-"
        )
        text = (folder / name).read_text(encoding="utf-8")
        assert text.count(old) == 1, f"{name} does not have this just once: {old}"
        (folder / name).write_text(text.replace(old, new), encoding="utf-8")


def plays_and_translates(rules):
    """Making machine code takes seconds, and the differential tests answer for that step."""
    match = wb.Match(rules, seed=1)
    match.finish()
    assert not match.unfinished
    assert engine_for(rules.game).obstacle == ""


def staged(rules, *choices, **position):
    match = wb.Match(rules, position=position_from_dict(rules, position))
    for choice in choices:
        match.play(choice)
    return match
