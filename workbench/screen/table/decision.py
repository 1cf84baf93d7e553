"""The question of the moment, with its choices. A long list of them is grouped."""

import collections
import dataclasses
import itertools
from collections.abc import Collection, Sequence

import htpy as h

from workbench.documents.html import on_click
from workbench.draw import Tray

from ..components import action, entry, menu, rule_link, soft, spaced
from .cards import piles, spread
from .seats import Who

_FEW_CARDS = 4
_LONG_DETAIL = 20
_MOST_LETTERS = 80
"""Of the buttons that fit on one line."""
_MOST_BUTTONS, _MOST_SQUARE_BUTTONS, _MOST_LONG, _MOST_RATED = 7, 2, 2, 4


@dataclasses.dataclass(frozen=True)
class Option:
    """A legal choice. Its button calls the handler `choose` with its `name`."""

    name: str
    label: str
    detail: str = ""
    kind: str = ""
    """The game's word for this kind of move, if it has one."""
    on_board: bool = False
    on_card: bool = False
    rating: tuple[int, int] | None = None
    """From a hint: the rating out of 100, and how often it was tried."""
    passes: bool = False
    """Whether it declines, or ends a move. Such a choice is never put in a menu."""


@dataclasses.dataclass(frozen=True)
class Asked:
    who: Who | None
    question: str
    advice: str = ""
    options: Sequence[Option] = ()
    buttons: Sequence[tuple[str, str, bool]] = ()
    """Others than choices: each one's label and handler, and whether it is the main one."""
    half_made: bool = False
    """If so, Cancel calls the handler `cancel`."""
    standing_pass: str = ""
    """The label of a button that calls the handler `keep_passing`."""
    refusal: tuple[str, str] | None = None
    """Why the last try was not allowed, and by which rule."""
    trays: Sequence[Tray] = ()
    piles: Sequence[Tray] = ()
    legal_cards: Collection[str] = ()


def decision(asked: Asked, holds_cards: bool) -> h.Node:
    """It keeps room for cards all through a game, so that the board stays under the pointer."""
    question = spaced(
        asked.who is not None and h.span(".wb-asked")[asked.who.signed, ":"], asked.question
    )
    aside: h.Node = soft(asked.advice)
    if asked.refusal:
        why, rule = asked.refusal
        aside = h.span(".wb-refusal", role="alert")[spaced(why, rule_link(rule))]
    others = [
        action(label, call, main=main, data_first=main) for label, call, main in asked.buttons
    ]
    others.append(asked.half_made and action("Cancel", "cancel"))
    passing = asked.standing_pass and action(asked.standing_pass, "keep_passing")
    cards = sum(len(x.cards) + bool(x.face_down) for x in asked.trays) + bool(asked.piles)
    kinds = {
        "wb-box wb-decision": True,
        "wb-open": bool(asked.options),
        "wb-refusing": bool(asked.refusal),
        "wb-holding": holds_cards,
        "wb-few": holds_cards and cards <= _FEW_CARDS,
    }
    return h.section(class_=kinds, aria_label="Decision", data_home=True, tabindex="-1")[
        h.div(".wb-head")[
            h.div(".wb-prompt")[h.h3(aria_live="polite")[question], " ", aside],
            h.div(".wb-choices", data_arrows=True, data_once=True)[
                others, _choices(asked), passing
            ],
        ],
        holds_cards
        and h.div(".wb-spread.wb-scrolls", data_arrows=True, data_once=True, data_fits="hand")[
            [spread(tray, asked.legal_cards) for tray in asked.trays],
            bool(asked.piles) and h.div(".wb-piles")[[piles([tray]) for tray in asked.piles]],
        ],
    ]


def grouped(options: Sequence[Option]) -> tuple[list[Option], dict[str, list[Option]]]:
    """Those that get a button, and the titles of the menus that hold the rest.

    A choice that is made on a card gets neither, unless a hint has put it among the best.
    """
    best = sorted((x for x in options if x.rating), key=lambda x: -(x.rating or (0, 0))[1])
    buttons = best[:_MOST_RATED]
    passes = [x for x in options if x.passes and x not in buttons]
    listed = [x for x in options if not (x.on_card or x.passes) and x not in buttons]
    squares = [x for x in listed if x.on_board]
    squares *= len(squares) > _MOST_SQUARE_BUTTONS
    loose = [x for x in listed if not (squares and x.on_board)]
    short = sum(len(option.label + option.detail) for option in loose + passes) <= _MOST_LETTERS
    if len(buttons) + len(loose) <= _MOST_BUTTONS and (short or len(loose) <= _MOST_LONG):
        buttons, loose = buttons + loose, []
    kinds = collections.defaultdict(list)
    for option in (*squares, *loose):
        verb = option.label.partition(" ")[0] * option.label[:1].isalpha()
        kinds[option.kind or verb].append(option)
    menus: dict[str, list[Option]] = collections.defaultdict(list)
    alone = sum(len(members) == 1 for members in kinds.values())
    for kind, members in kinds.items():
        if len(members) > 1:
            menus[members[0].kind or (_shared_words(members) if kind else "Choose")] += members
        elif len(buttons) + alone <= _MOST_BUTTONS:
            buttons, alone = buttons + members, alone - 1
        else:
            menus["Other choices" if len(kinds) > alone else "Choose"] += members
    return buttons + passes, dict(menus)


def _shared_words(options: Sequence[Option]) -> str:
    columns = zip(*(option.label.split() for option in options))
    shared = itertools.takewhile(lambda words: len(set(words)) == 1, columns)
    return " ".join(words[0] for words in shared).rstrip(",:") + "…"


def _choices(asked: Asked) -> h.Node:
    """A lone button is the main one if it is the only choice, or ends a laying of cards."""
    buttons, menus = grouped(asked.options)
    ends_cards = asked.half_made and not any(option.on_board for option in asked.options)
    alone = len(buttons) == 1 and (len(asked.options) == 1 or ends_cards)
    shown = [
        [_menu(title, members) for title, members in menus.items()],
        [_button(option, alone and not option.rating) for option in buttons],
    ]
    return shown[::-1] if any(option.rating for option in buttons) else shown


def _menu(title: str, members: Sequence[Option]) -> h.Node:
    entries = [entry([x.label, _rated(x)], "choose", x.name, about=x.detail) for x in members]
    return menu(h.span[title], entries, kind="wb-choice", data_first=True)


def _button(option: Option, main: bool) -> h.Node:
    kinds = ["wb-choice", main and "wb-main", len(option.detail) > _LONG_DETAIL and "wb-two-lines"]
    return h.button(on_click("choose", option.name), class_=kinds, data_first=True)[
        option.label, _rated(option), option.detail and [" ", h.small[option.detail]]
    ]


def _rated(option: Option) -> h.Node:
    if option.rating is None:
        return None
    rating, tries = option.rating
    return " ", h.span(".wb-tag", title=f"Rated {rating} out of 100, in {tries} tries")[str(rating)]
