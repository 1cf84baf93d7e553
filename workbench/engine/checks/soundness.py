"""Quick checks that a game's code agrees with itself. Each returns what is wrong, or nothing.

`workbench check` makes them all through its games, and a first simulation through a few.
"""

import inspect
import re
from collections.abc import Iterator
from typing import Any

from workbench.draw import Look
from workbench.errors import RuleError
from workbench.kit import (
    Bot,
    Dice,
    Game,
    GameState,
    Pile,
    Record,
    Step,
    Tabletop,
    legal_choices,
    listening,
    play,
)
from workbench.kit.bots import MAX_CHOICES
from workbench.kit.flow.frames import frames_of
from workbench.kit.flow.playing import InOrder, question_of
from workbench.kit.flow.questions import Question
from workbench.kit.parts.handles import drop_handles
from workbench.kit.records import clone, fields
from workbench.kit.secrets import hidden_fields

from ..bots import driver
from ..bots.advice import open_choices
from ..rulesets.ruleset import RuleSet
from ..views import scene, scores

_MOST_NAMED = 6
_SOON = 30
"""Decisions."""


def differences(one: Any, other: Any, name: str) -> Iterator[tuple[str, Any, Any]]:
    """Each field in which two records, or two positions as plain data, differ."""
    if isinstance(one, Record) and isinstance(other, Record):
        # Paused rules lie one way in Python and another in compiled code.
        for key in fields(type(one)):
            if (part := getattr(one, key)) != (its := getattr(other, key)) and key != "_frames":
                yield from differences(part, its, f"{name}.{key}")
    elif one == other:
        return
    elif isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            yield from differences(one.get(key), other.get(key), f"{name}.{key}")
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        if isinstance(one, Pile):
            yield name, list(one), list(other)
        else:
            for place, pair in enumerate(zip(one, other)):
                yield from differences(*pair, f"{name}[{place}]")
    else:
        yield name, getattr(one, "__name__", one), getattr(other, "__name__", other)


def shadowed(game: Game) -> str:
    """A field that the game declares under a name that the kit already uses."""
    records: dict[type, type] = {game.state: GameState} | {type(x): Bot for x in game.bots.values()}
    found = [
        f"{cls.__name__}.{name}"
        for record, base in records.items()
        for cls in record.__mro__
        if cls not in base.__mro__
        for name in inspect.get_annotations(cls)
        if name in fields(record) and (name in fields(base) or hasattr(base, name))
    ]
    if not found:
        return ""
    return (
        f"{' and '.join(found)} {'is' if len(found) == 1 else 'are'} also the kit's own, so the "
        "game and the kit change each other's values. Choose another name."
    )


def has_totals(state: type[GameState]) -> bool:
    return state.refresh not in (GameState.refresh, Tabletop.refresh)


def stale_total(rules: RuleSet, state: GameState) -> str:
    if not has_totals(type(state)):
        return ""
    recounted = clone(state)
    recounted.refresh(rules.values)
    for name, kept, fresh in differences(state, recounted, "state"):
        return (
            f"{name} is {kept}, but `{type(state).refresh.__qualname__}` makes it {fresh}. A rule "
            "changes what it is counted from, and leaves it as it was."
        )
    return ""


def is_read_while_stale(rules: RuleSet, state: GameState) -> bool:
    """False for working memory, which the rules soon write again before they read it."""
    kept, recounted, dice = clone(state), clone(state), Dice()
    recounted.refresh(values := rules.values)
    stale = {_field(name) for name, _, _ in differences(kept, recounted, "")}
    for _ in range(_SOON):
        apart = {_field(name) for name, _, _ in differences(kept, recounted, "")}
        if not apart:
            return False
        if apart - stale or scores(rules, kept) != scores(rules, recounted):
            return True
        if kept.over:
            return False
        choices, others = Pile(MAX_CHOICES), Pile(MAX_CHOICES)
        open_choices(kept, values, choices)
        legal_choices(recounted, values, others)
        if list(choices) != list(others):
            return True
        choice = choices[dice.below(len(choices))]
        play(kept, values, choice)
        play(recounted, values, choice)
    return True


def _field(name: str) -> str:
    return re.sub(r"\[\d+]", "", name)


def untouched_question(state: GameState) -> Question:
    """Of rules written in order. It is put again and again, so putting it must change nothing."""
    question = question_of(asked := clone(state))
    if found := next(differences(state, asked, "state"), None):
        raise RuleError(
            f"{frames_of(state).where}: working out the options, refusals or texts of this "
            f"decision changes the game ({found[0].replace('._', ' ')}). Draw, roll or move on a "
            "line before it."
        )
    drop_handles(asked)
    return question


def bypassed_refusal(rules: RuleSet, state: GameState) -> str:
    if state.step is InOrder and not state.over:
        try:
            untouched_question(state)
        except RuleError as error:
            return str(error)
        return ""
    if state.over or state.step.list_legal is Step.list_legal:
        return ""
    step, values = state.step(), rules.values
    listed, wanted = Pile(MAX_CHOICES), Pile(MAX_CHOICES)
    legal_choices(state, values, listed)
    Step.list_legal(step, state, values, wanted)
    method = f"`{state.step.list_legal.__qualname__}`"
    for choice in sorted(set(listed) ^ set(wanted)):
        if choice in wanted:
            wrong = f'leaves out "{step.label(state, values, choice)}", which `refusal` allows'
        elif choice in step.options(state, values):
            wrong = f'lists "{step.label(state, values, choice)}", which `refusal` refuses'
        else:
            wrong = f"lists the choice {choice}, which is not among the `options`"
        return f"{method} {wrong}. Bots go by `list_legal`, so it needs the same change."
    return ""


def changed_by_position(
    rules: RuleSet, state: GameState, staged: GameState | None, turn_begins: bool
) -> str:
    """A position may take a turn back to its start, so only there must the scores be the same."""
    if staged is None:
        return ""
    game, values, kind = rules.game, rules.values, rules.game.position
    assert kind is not None
    written, again = (kind.of(each, values).model_dump(mode="json") for each in (state, staged))
    for name, before, after in differences(written, again, kind.__name__):
        return f"{name} is {before!r}, but after `stage` it is {after!r}."
    before, after = (scores(rules, each) for each in (state, staged))
    if turn_begins and game.score and before != after:
        return f"The scores are {before}, but {after} after {_losing(kind, state, staged)}"
    return ""


def left_out_of_position(rules: RuleSet, state: GameState, staged: GameState | None) -> str:
    """At the start of a turn: something on the table, for all to see, that does not come back."""
    if staged is None:
        return ""
    scenes = (scene(rules, each, Look(viewers=[])) for each in (state, staged))
    before, after = ({**vars(each), "board": each.board.cells} for each in scenes)
    if before == after and state.player == staged.player:
        return ""
    return f"The table looks different after {_losing(rules.game.position, state, staged)}"


def restaged(rules: RuleSet, state: GameState) -> GameState | None:
    """A state written down as a position, and set up again."""
    if (kind := rules.game.position) is None or state.over:
        return None
    written, staged = kind.of(state, rules.values).model_dump(mode="json"), rules.game.state()
    with listening():
        driver.set_up(rules.game, staged, rules.values, 0)
        kind.model_validate(written).stage(staged, rules.values)
    staged.refresh(rules.values)
    return None if staged.over else staged


def _losing(kind: Any, state: GameState, staged: GameState) -> str:
    own = [name for name in fields(type(state)) if name not in fields(GameState)]
    public = [name for name in own if name not in hidden_fields(type(state))]
    lost = [
        found
        for name in ("player", *public, *own)
        for found, _, _ in differences(getattr(state, name), getattr(staged, name), f"state.{name}")
    ]
    named = ", ".join(list(dict.fromkeys(lost))[:_MOST_NAMED]) or "the count of turns or rounds"
    return f"`{kind.__name__}.of` and `stage`, which change {named}."
