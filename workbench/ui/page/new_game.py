"""Setting up a game on a shared page: who plays, and the values that the designer has offered."""

import random
from typing import Any

import htpy as h

from workbench.engine.bots.seats import bot_title, styles
from workbench.engine.rulesets.keys import split_key
from workbench.engine.rulesets.wording import key_title
from workbench.errors import WorkbenchError
from workbench.kit import who
from workbench.kit.narration import with_names
from workbench.screen.components import (
    action,
    checkbox,
    field,
    fold,
    labelled,
    line,
    picker,
    remarks,
    select,
    sign,
)
from workbench.screen.live_html import LiveHtml

from ..play.players import checked_name
from ..tweak.controls import control
from ..widgets.forms import repainting
from .sitting import GENTLE, PERSON, Sitter, Sitting

_MOST_DEALS = 1_000_000


class NewGameForm(LiveHtml):
    """It begins as the last game was set up."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.session = sitting, sitting.session
        match, feedback = self.session.match, sitting.feedback
        self.rules, self.seed = match.rules, ""
        self.hidden_hands = feedback.hidden if sitting.begun else sitting.guest.parcel.secrets
        self.names = dict(enumerate(match.names))
        self.kinds = dict(enumerate(match.bots)) if sitting.begun else {}
        self.kinds |= {seat - 1: GENTLE for seat in feedback.gentle}
        self.kinds |= {seat - 1: PERSON for seat in feedback.people}
        handlers: dict[str, Any] = {
            "set": self._set, "reset": self._reset, "seat": self.kinds.__setitem__,
            "name": self._rename, "choose": self._choose, "start": self.start, "back": self._back,
        }  # fmt: skip
        super().__init__(**repainting(self.session, self.paint, handlers))
        self.paint()

    @property
    def sitters(self) -> list[Sitter]:
        return [
            Sitter(self.names.get(seat, with_names(who(seat))), self.kinds.get(seat, GENTLE))
            for seat in range(self.rules.players)
        ]

    def start(self) -> None:
        if (typed := self.seed.strip()) and not (typed.isdecimal() and len(typed) < 19):
            raise WorkbenchError(f'A deal\'s number is a whole number, not "{typed[:60]}".')
        seed = int(typed) if typed else random.randrange(1, _MOST_DEALS)
        self.sitting.begin(self.rules, self.sitters, seed, self.hidden_hands)
        self.seed = ""

    def paint(self) -> None:
        rules, sent, sitting = self.rules, self.sitting.guest.variant, self.sitting
        counts = [(str(x), x) for x in rules.player_range]
        offered = [
            control(key, key_title(rules, key), rules.setting(key), rules[key], sent[key], False)
            for key in sitting.guest.parcel.changeable
        ]
        passed_round = sum(x.kind == PERSON for x in self.sitters) > 1
        hide = checkbox(self.hidden_hands, "choose", "hidden")
        seed = field(self.seed, "choose", "seed", inputmode="numeric", placeholder="Any")
        self.html = [
            h.h2["A new game"],
            len(counts) > 1
            and line("Players", picker("Players", counts, rules.players, "set", "players")),
            h.div(".wb-sitters")[[self._sitter(*pair) for pair in enumerate(self.sitters)]],
            remarks(
                rules.sides.roster,
                "Give several seats to people, and pass this device round."
                * (rules.players > 1 and not passed_round),
            ),
            passed_round and h.label(".wb-tick")[hide, " Hide our hands from each other"],
            offered and [h.h3["Try other values"], offered],
            fold("Repeat a deal", labelled("The deal's number", seed)),
            line(
                action("Start the game", "start", main=True),
                sitting.begun and action("Back to the game", "back"),
            ),
            remarks("The game so far is kept under Feedback." * sitting.begun),
        ]

    def _sitter(self, seat: int, sitter: Sitter) -> h.Node:
        game = self.rules.game
        bots = [(bot_title(game, name), name) for name in (*styles(game), "random")]
        kinds = [("A person", PERSON), ("Gentle bot", GENTLE), *bots]
        return h.div(".wb-line", data_key=str(seat))[
            sign(game, seat),
            field(sitter.name, "name", seat, aria_label=f"Name of player {seat + 1}"),
            select(kinds, sitter.kind, "seat", seat, aria_label=f"Who plays seat {seat + 1}"),
        ]

    def _set(self, key: str, value: Any) -> None:
        """An item of a list that is offered is offered too."""
        offered = ("players", *self.sitting.guest.parcel.changeable)
        if any(split_key(key)[: len(path)] == path for path in map(split_key, offered)):
            self.rules = self.rules.tweak({key: value})

    def _reset(self, key: str) -> None:
        self._set(key, self.sitting.guest.variant[key])

    def _rename(self, seat: int, name: str) -> None:
        self.names[seat] = checked_name(name, seat, [x.name for x in self.sitters])

    def _choose(self, what: str, value: Any) -> None:
        if what == "seed":
            self.seed = value
        else:
            self.hidden_hands = value

    def _back(self) -> None:
        self.sitting.choosing = False
        self.session.changed("place")
