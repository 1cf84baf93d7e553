"""The open decision as a person sees it: the prompt, and each option's words and click."""

import dataclasses
import functools
from collections.abc import Callable, Iterable
from typing import Any

from ..narration import ALLOWED, Refusal, listening, only_talk, unveiled
from ..parts.cards import PlayingCard
from ..parts.players import Player
from . import options as describing
from .rewriting.stops import Stop
from .visits import Visit


@dataclasses.dataclass
class Offer:
    value: int
    label: str
    detail: str
    card: str
    square: int
    action: str
    refusal: Refusal
    passes: bool = False


@dataclasses.dataclass(frozen=True)
class Question:
    prompt: str
    offers: list[Offer]
    about: tuple[Any, ...]


@only_talk
def describe(
    visit: Visit,
    stop: Stop,
    me: Player,
    options: Callable[[], Iterable[Any]],
    texts: Callable[[], dict[str, Any]],
    unless: Any,
    click: Any,
    action: Any,
    about: Callable[[], tuple[Any, ...]],
) -> None:
    wording, offers = _Wording(me, texts(), click, action), dict[int, Offer]()
    for option in options():
        refusal = _as_refusal(unless and unless(me, option), wording.read)
        code = describing.code_of(me, option)
        if code not in offers or (offers[code].refusal and not refusal):
            offers[code] = wording.offer(option, code, refusal)
    prompt = wording.read(wording.words["prompt"]())
    if all(offer.refusal for offer in offers.values()):
        prompt += f" No choice is legal ({stop.where})."
    visit.luggage.question = Question(prompt, list(offers.values()), about())


@only_talk
def describe_choice(
    visit: Visit, me: Player, chosen: Any, options: Any, texts: Any, click: Any, action: Any
) -> None:
    """If the visit wants that. Only `describe` can name an option whose label another has."""
    if not visit.luggage.wants_offer:
        return
    with listening():  # A text may use a count that talks.
        wording, code = _Wording(me, texts(), click, action), visit.trail.choice
        offer = wording.offer(chosen, code, ALLOWED)
        namesakes = (x for x in options() if x is not chosen and wording.label(x) == offer.label)
        if all(describing.code_of(me, x) == code for x in namesakes):
            visit.luggage.offer = offer


@dataclasses.dataclass
class _Wording:
    me: Player
    words: dict[str, Any]
    click: Any
    action: Any

    def read(self, text: Any) -> str:
        return unveiled(str(text), 1 << self.me._index)

    def label(self, option: Any) -> str:
        return self.read(_label(self.me, option, self.words))

    def offer(self, option: Any, code: int, refusal: Refusal) -> Offer:
        clicked, passes = clicked_for(option, self.click), _passes(option, self.words)
        cards = describing.cards_in(clicked)
        has_key = _meant_for(option, self.click) and isinstance(clicked, str)
        return Offer(
            code,
            self.label(option),
            "" if refusal or passes else self.read(_detail(self.me, option, self.words)),
            describing.card_key(cards[-1]) if cards else str(clicked) if has_key else "",
            cell_for(option, self.click),
            "" if refusal else action_for(option, self.action),
            refusal,
            passes,
        )


def _meant_for(option: Any, given: Any) -> Any:
    """A `click` or an `action` is for all options but None. As a pair, its second is for None."""
    if isinstance(given, tuple):
        return given[1] if option is None else given[0]
    return None if option is None else given


def clicked_for(option: Any, click: Any) -> Any:
    own = _meant_for(option, click)
    return option if own is None else own(option)


def cell_for(option: Any, click: Any) -> int:
    """A number that `click` gives is a cell, which a board of one's own may have off the grid."""
    clicked = clicked_for(option, click)
    if _meant_for(option, click) is not None and isinstance(clicked, int):
        return clicked
    return describing.square_in(clicked)


def action_for(option: Any, action: Any) -> str:
    own = _meant_for(option, action)
    if own is None:
        return ""
    return own if isinstance(own, str) else str(own(option))


def _as_refusal(answer: Any, read: Callable[[Any], str]) -> Refusal:
    if not answer:
        return ALLOWED
    if isinstance(answer, Refusal):
        return Refusal(answer.rule, read(answer.text))
    return Refusal("", read(answer) if isinstance(answer, str) else "The rules do not allow it.")


def _passes(option: Any, words: dict[str, Any]) -> bool:
    """The None that a form adds is never given to the game's own functions."""
    return option is None and "decline" in words


def _label(me: Player, option: Any, words: dict[str, Any]) -> str:
    """A word stands for itself, so that it can be offered beside things that have a template."""
    label = words["label"]
    if _passes(option, words) or (option is None and isinstance(label, str)):
        return str(words.get("decline", "Pass"))
    if not label or (isinstance(option, str) and isinstance(label, str)):
        label = "{}"
    text = _worded(label, me, option)
    return text[:1].upper() + text[1:] if label == "{}" and not isinstance(option, str) else text


def _detail(me: Player, option: Any, words: dict[str, Any]) -> str:
    return _worded(words["detail"], me, option) if words["detail"] else _own_detail(me, option)


def _own_detail(me: Player, option: Any) -> str:
    """The `detail` property of an option's class, or else that of a tuple's last part with one."""
    if isinstance(option, PlayingCard):
        return _own_detail(me, option.sheet_row) if option.is_known_to(me) else ""
    if isinstance(getattr(type(option), "detail", None), property | functools.cached_property):
        return str(option.detail)
    parts = reversed(option) if isinstance(option, tuple) else ()
    return next(filter(None, (_own_detail(me, part) for part in parts)), "")


def _worded(words: Any, me: Player, option: Any) -> str:
    """In a template, `{}` is the whole option, and `{0}` and `{1}` are a tuple's parts."""
    if callable(words):
        return str(words(option))
    text = words.replace("{}", describing.words_for(me, option)) if "{}" in words else words
    for place, part in enumerate(option) if isinstance(option, tuple) else ():
        if (gap := f"{{{place}}}") in text:
            text = text.replace(gap, describing.words_for(me, part))
    return str(text)
