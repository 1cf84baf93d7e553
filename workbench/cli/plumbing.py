"""What every command needs of Typer. It loads no game, so `lab` starts its server at once."""

import dataclasses
import functools
import inspect
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer


def option(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help)


def switch(flag: str, help: str) -> Any:
    return typer.Option(flag, help=help)


NoBrowser = Annotated[bool, switch("--no-browser", "Only print the address.")]
Port = Annotated[
    int | None, typer.Option("--port", metavar="N", min=1, max=65535, help="The port to listen on.")
]


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer must see it, with each dataclass argument spread out into its fields."""
    groups, spread = dict[str, Any](), list[inspect.Parameter]()
    for name, parameter in inspect.signature(command).parameters.items():
        if dataclasses.is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            spread += inspect.signature(groups[name]).parameters.values()
        else:
            spread.append(parameter)

    @functools.wraps(command)
    def run(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(*(given.pop(field.name) for field in dataclasses.fields(group)))
        command(**given)

    run.__annotations__ = {each.name: each.annotation for each in spread}
    by_keyword = [each.replace(kind=each.KEYWORD_ONLY) for each in spread]
    run.__signature__ = inspect.Signature(by_keyword)  # type: ignore[attr-defined]
    return run


def remark(text: str) -> None:
    """Anything that is not the result goes to standard error."""
    print(text, file=sys.stderr)
