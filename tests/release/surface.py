"""Describes functions, commands and JSON as data, and finds what a caller would miss in them."""

import contextlib
import dataclasses
import importlib
import inspect
import io
import json

import typer

import workbench as wb
from workbench import cli

POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
REQUIRED = "required"


def find(name):
    """`workbench.kit:Pile.add` is that method. A field with no default is given as None."""
    module, _, path = name.partition(":")
    found = importlib.import_module(module)
    for part in path.split("."):
        declared = any(part in inspect.get_annotations(x) for x in getattr(found, "__mro__", ()))
        found = getattr(found, part, None) if declared else getattr(found, part)
    return found


def arguments(thing):
    """Each argument's name, kind and default, or None for what is not called."""
    if not (inspect.isfunction(thing) or inspect.ismethod(thing) or _made_by_hand(thing)):
        return None
    return [
        f"{each.name} {each.kind.name} {_default(each)}"
        for each in inspect.signature(thing).parameters.values()
    ]


def _made_by_hand(thing):
    return inspect.isclass(thing) and (
        dataclasses.is_dataclass(thing)
        or getattr(thing.__init__, "__module__", "").startswith("workbench")
    )


def _default(parameter):
    if parameter.default is parameter.empty:
        return "any" if parameter.kind.name.startswith("VAR") else REQUIRED
    shown = repr(parameter.default)
    return "object" if "<" in shown else shown


def broken_calls(then, today):
    """The ways in which a call that fitted the old arguments fails or means something else."""
    then, today = ([line.split(" ", 2) for line in each] for each in (then, today or ()))
    faults, left = [], {name: (kind, default) for name, kind, default in today}
    for place, (name, kind, default) in enumerate(then):
        there = today[place] if place < len(today) else ["", "", ""]
        if kind.startswith("VAR"):
            if kind not in [each[1] for each in today]:
                faults.append(f"*{name} is gone")
            continue
        if kind == "POSITIONAL_ONLY":
            name = there[0]
        new_kind, new_default = left.pop(name, (None, None))
        if new_kind not in (kind, "POSITIONAL_OR_KEYWORD"):
            faults.append(f"{name} is gone, or is passed another way")
        elif kind in POSITIONAL and there[0] != name:
            faults.append(f"{name} has moved")
        elif default not in (REQUIRED, new_default):
            faults.append(f"{name} defaults to {new_default}, not {default}")
    return faults + [f"{name} is new, and required" for name in left if left[name][1] == REQUIRED]


def command_line(name):
    """A command's arguments and flags, written as `arguments` writes a function's."""
    lines = []
    for each in typer.main.get_command(cli.app([name])).commands[name].params:
        default = REQUIRED if each.required else str(each.default)
        if each.param_type_name == "argument":
            lines.append(f"{each.name} POSITIONAL_ONLY {default}")
            continue
        takes = "" if each.is_flag else "=VALUES" if each.multiple else "=VALUE"
        lines += [f"{flag}{takes} KEYWORD_ONLY {default}" for flag in each.opts]
    return sorted(lines, key=lambda line: line.startswith("-"))


def printed(command, *more, folder):
    """What a command prints with `--json`."""
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()) as out:
        try:
            cli.main([*command.split(), *map(str, more), "--json"])
        except SystemExit as ended:
            assert not ended.code
    return json.loads(out.getvalue())


def key_paths(data, path=""):
    """`{"a": [{"b": 1}]}` has `a` and `a[].b`."""
    if isinstance(data, list):
        return {found for item in data for found in key_paths(item, f"{path}[]")}
    if not isinstance(data, dict):
        return set()
    paths = {f"{path}.{key}".lstrip("."): value for key, value in data.items()}
    return set(paths).union(*(key_paths(value, key) for key, value in paths.items()))


def results(folder):
    """How to make one of each object that the public functions return."""
    rules, run = wb.rules("pig"), {"games": 40, "jobs": 1, "progress": False}
    short = rules.tweak({"goal": 30})

    def sheet():
        wb.write_cards(wb.rules("sector-control"), folder / "cards.csv")
        return wb.read_cards(wb.rules("sector-control"), folder / "cards.csv")

    def saved():
        wb.save_match(wb.Match(rules), folder / "game.json")
        return wb.load_match(folder / "game.json")

    return {
        "rules": lambda: rules,
        "change": lambda: short.changes()[0],
        "match": lambda: wb.Match(rules),
        "choice": lambda: wb.Match(rules).choices[0],
        "saved match": saved,
        "sheet": sheet,
        "simulation": lambda: wb.simulate(rules, **run),
        "comparison": lambda: wb.compare(rules, short, **run),
        "effect": lambda: wb.compare(rules, short, **run)["mean_turns"],
        "sweep": lambda: wb.sweep(rules, {"goal": [20, 30]}, **run),
        "point": lambda: wb.sweep(rules, {"goal": [20, 30]}, **run).points[0],
        "tuning": lambda: wb.tune(rules, {"goal": [20, 30]}, {"mean_turns": 5}, trials=2, **run),
        "report": lambda: wb.report(rules, **run),
        "playtests": lambda: wb.playtests(rules, folder),
        "review": lambda: wb.playtests(rules, folder).review(**run),
        "course": lambda: wb.learn(rules),
        "workbench": lambda: wb.show(rules),
    }
