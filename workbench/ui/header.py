"""The top of the screen: the game, the variant, the places, and new and earlier deals."""

from collections.abc import Callable

import htpy as h

from workbench.errors import WorkbenchError
from workbench.screen.components import (
    action,
    checkbox,
    entry,
    field,
    fold,
    labelled,
    menu,
    tab_bar,
)
from workbench.screen.live_html import LiveHtml

from .places import PLACES, SHEETS, Places
from .play.controller import Play
from .tweak.changes import VariantMenu


class GamePicker(LiveHtml):
    def __init__(self, pick: Callable[[str], object]) -> None:
        super().__init__(pick=pick)

    def show(self, titles: list[str], chosen: str) -> None:
        games = [entry(title, "pick", title, chosen=title == chosen) for title in titles]
        self.html = menu(h.span[chosen], games, kind="wb-quiet wb-game", title="Choose a game")


class DealMenu(LiveHtml):
    """A new game, the earlier ones, and whether hands are open."""

    def __init__(self, play: Play) -> None:
        self.play, self.session = play, play.session
        session, safely = self.session, self.session.safely
        super().__init__(
            deal=safely(play.play_again), seed=safely(self._type_seed),
            hands=safely(session.show_hands),
            earlier=safely(lambda place: session.open(session.earlier[place])),
        )  # fmt: skip
        session.watch(self.paint, "match")

    def paint(self) -> None:
        session = self.session
        earlier = [
            entry(
                f"Deal {x.seed}", "earlier", n, about=f"{x.rules.players} players, turn {x.turns}"
            )
            for n, x in enumerate(session.earlier)
        ]
        seed = labelled("Deal number (seed)", field(session.match.seed, "seed"))
        more = menu(
            "",
            h.label(".wb-tick")[checkbox(session.open_hands, "hands"), " Open hands"],
            earlier and [h.h4["Earlier games"], earlier],
            fold("Repeat a deal", seed),
            aria_label="Hands and earlier games",
        )
        deal = action("New game", "deal", title="Deal again. This game is kept.")
        self.html = h.span(".wb-split")[deal, more]

    def _type_seed(self, typed: str) -> None:
        try:
            seed = int(typed)
        except ValueError:
            raise WorkbenchError(f'A seed is a whole number, not "{typed[:60]}".') from None
        self.play.play_again(seed)


class Header(LiveHtml):
    """`before` and `after` stand on each side of the buttons at the right."""

    def __init__(
        self, play: Play, places: Places, picker: LiveHtml, before: h.Node, after: h.Node
    ) -> None:
        session = play.session
        self.places, self.variant, self.deal = places, VariantMenu(session), DealMenu(play)
        self._left, self._before, self._after = [picker, self.variant], before, after
        super().__init__(tab=session.safely(session.show_place))
        session.watch(self.paint, "place")

    def paint(self) -> None:
        sheets = [action(title, "tab", title) for title in SHEETS]
        self.html = h.div(".wb-header")[
            h.div(".wb-head")[self._left],
            tab_bar(PLACES, self.places.place, "Places"),
            h.div(".wb-head")[self._before, self.deal, sheets, self._after],
        ]
