"""What a seat cannot see, and a fresh guess at it, both derived from the `hidden` fields."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from workbench.errors import RuleError

from .dice import Dice, scramble
from .lists import NONE, Pile, scratch_pile
from .records import Field, Record, Secrecy, define, fields, per_class
from .state import GameState

ANY_PLAYER = -2
"""As a viewer: someone who sees all that any player sees. The game is only ever told of seats."""


def redeal(state: Any, rules: Any, viewer: int, dice: Dice) -> None:
    """Replace all that `viewer` cannot see, future chance included, with a guess.

    The result depends only on what the viewer sees and on `dice`. Call it on a copy.
    """
    redealer(type(state))(state, rules, viewer, dice)


def hidden_fields(state: type[GameState]) -> dict[str, Field]:
    """The fields that some player may not see."""
    for name, field in fields(state).items():
        for inner, secrecy in _hidden_inside(field.item):
            raise RuleError(
                f"{secrecy.declared_at}: {inner} is hidden inside a record, but only the state's "
                f"own fields can be hidden. Move it to {state.__name__}, as a list if need be."
            )
        nested = isinstance(field.item, type) and issubclass(field.item, Record)
        if (hiding := field.declared.secrecy) and (nested or len(field.declared.lengths) > 1):
            raise RuleError(
                f"{hiding.declared_at}: {state.__name__}.{name} cannot be hidden. Hide a number, "
                "a pile, or one list of either."
            )
    return {name: field for name, field in fields(state).items() if field.declared.secrecy}


def sees(state: GameState, viewer: int, name: str, index: int = 0) -> bool:
    """Whether a player may see a field, or one item of it if it is a list."""
    secrecy = fields(type(state))[name].declared.secrecy
    return secrecy is None or bool(secrecy.unless and secrecy.unless(state, viewer, index))


def _hidden_inside(item: Any) -> Iterator[tuple[str, Secrecy]]:
    if isinstance(item, type) and issubclass(item, Record):
        for name, field in fields(item).items():
            if field.declared.secrecy:
                yield f"{item.__name__}.{name}", field.declared.secrecy
            yield from _hidden_inside(field.item)


@per_class
def redealer(state: type[GameState]) -> Callable[[Any, Any, int, Dice], None]:
    """`redeal` written out for one state class, as source so that it also compiles."""
    names: dict[str, Any] = {
        "NONE": NONE,
        "ANY_PLAYER": ANY_PLAYER,
        "scramble": scramble,
        "scratch_pile": scratch_pile,
    }
    pools: dict[str, dict[str, Field]] = defaultdict(dict)
    body: list[str] = []
    for name, field in hidden_fields(state).items():
        secrecy = field.declared.secrecy
        assert secrecy is not None
        names[f"sees_{name}"] = secrecy.unless
        if secrecy.pool:
            pools[secrecy.pool][name] = field
        elif among := secrecy.among:
            guess = f"{among.start} + {among.step} * dice.below({len(among)})"
            body += _each_unseen(name, field, f"{{}} = {guess}")
        elif field.declared.fills:
            names[f"blank_{name}"] = tuple(field.new())
            body += _each_unseen(name, field, f"{{}} = blank_{name}[index]")
        else:
            names[f"blank_{name}"] = field.new(len(field.declared.lengths))
            body += _each_unseen(name, field, f"{{}} = blank_{name}")
    for number, members in enumerate(pools.values()):
        body += _reshuffle(f"pool{number}", members)
    body += [
        "state._guess_cards(rules, viewer, dice)",
        "dice.seed = scramble(dice.seed)",
        "state.seed_chance(dice.seed)",
        "for seat in range(state.players):",
        "    if viewer == seat or viewer == ANY_PLAYER:",
        "        state.after_redeal(rules, seat)",
    ]
    source = "def redeal(state, rules, viewer, dice):\n" + "".join(f"    {x}\n" for x in body)
    define(source, f"<redeal {state.__name__} {id(state)}>", names)
    made: Callable[[Any, Any, int, Dice], None] = names["redeal"]
    return made


def _reshuffle(pool: str, members: dict[str, Field]) -> list[str]:
    size = sum(
        (field.declared.capacity or 1) * (field.declared.lengths or (1,))[0]
        for field in members.values()
    )
    lines = [f"{pool} = scratch_pile({size})"]
    for name, field in members.items():
        lines += _each_unseen(name, field, f"{pool}.add({{}})")
    # Sorting first makes the guess independent of where things really lie.
    lines += [f"{pool}.sort()", f"{pool}.shuffle(dice)"]
    for name, field in members.items():
        lines += _each_unseen(name, field, f"{{}} = {pool}.draw()")
    return lines


def _each_unseen(name: str, field: Field, statement: str) -> list[str]:
    """Lines that run a statement on each number of a field that the viewer cannot see."""
    secrecy = field.declared.secrecy
    assert secrecy is not None
    heads, place, index = [], f"state.{name}", "0"
    if field.declared.lengths:
        heads.append(f"for index in range(len({place})):")
        place, index = f"{place}[index]", "index"
    if secrecy.unless:
        anyone = f"any(sees_{name}(state, seat, {index}) for seat in range(state.players))"
        mine = f"sees_{name}(state, viewer, {index})"
        heads.append(f"if not ({anyone} if viewer == ANY_PLAYER else {mine}):")
    if field.item is Pile:
        heads.append(f"for at in range(len({place})):")
        place = f"{place}[at]"
    elif secrecy.pool or secrecy.among:
        heads.append(f"if {place} != NONE:")
    return ["    " * depth + line for depth, line in enumerate([*heads, statement.format(place)])]
