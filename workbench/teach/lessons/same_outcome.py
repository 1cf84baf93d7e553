"""What a try has come to, whichever way it got there."""

from collections.abc import Sequence
from typing import Any

from workbench.engine import views
from workbench.engine.play.choices import Choice
from workbench.engine.play.history import Moment
from workbench.kit import NONE, Pile, Record
from workbench.kit.records import Field, fields


def come_to_the_same(one: Sequence[Moment], other: Sequence[Moment]) -> bool:
    """Whether two runs of decisions use the same squares, and end alike.

    A state may note the order of play, as in "the last square used". So where the choices differ
    only in their order, it is enough that the table looks the same.
    """
    if _squares(one) != _squares(other):
        return False
    if _plain(one[-1].state) == _plain(other[-1].state):
        return True
    return _parts(one) == _parts(other) and _seen(one[-1]) == _seen(other[-1])


def _choices(decisions: Sequence[Moment]) -> list[Choice]:
    return [moment.decision.choice for moment in decisions if moment.decision]


def _squares(decisions: Sequence[Moment]) -> list[int]:
    return sorted(choice.square for choice in _choices(decisions) if choice.square != NONE)


def _parts(decisions: Sequence[Moment]) -> list[str]:
    """The cards, actions and other choices. A card's own choice may be named by its place."""
    choices = _choices(decisions)
    named = [x.card or str(x) for x in choices if x.card or x.square == NONE]
    return sorted([*named, *(choice.action for choice in choices)])


def _seen(moment: Moment) -> list[str]:
    """The table with every hand open, in no order."""
    scene = views.scene(moment.rules, moment.state)
    cards = [(tray.title, tray.player, card) for tray in scene.trays for card in tray.cards]
    parts = [scene.status, *scene.fills.items(), *scene.strokes, *scene.texts, *scene.facts, *cards]
    return sorted(map(repr, parts))


def _plain(value: Any, field: Field | None = None) -> Any:
    """A state as lists. The order of a hand or an open pile is left out, and a deck's is kept."""
    if isinstance(value, Record):
        return [_plain(getattr(value, name), part) for name, part in fields(type(value)).items()]
    if isinstance(value, Pile):
        is_deck = field is not None and field.declared.secrecy is not None
        return list(value) if is_deck else sorted(value)
    return [_plain(item) for item in value] if isinstance(value, list) else value
