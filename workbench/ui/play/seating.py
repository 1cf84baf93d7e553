"""Who sits at the table, and where each of a scene's trays is shown."""

import dataclasses

from workbench.draw import Tray
from workbench.screen.table.cards import with_players
from workbench.screen.table.seats import Who

from ..core.session import Session
from .controller import Play

_ROW_OF_CARDS, _TWO_ROWS = 8, 14
_MOST_UNDER_WAY = 4
"""So many cards that a player has laid out are shown, even beside a full hand."""


def players(session: Session) -> list[Who]:
    colors = session.game.player_colors
    return [Who(seat, name, colors[seat]) for seat, name in enumerate(session.match.names)]


@dataclasses.dataclass
class Trays:
    """Each tray that holds a card is in one of these."""

    legal: set[str]
    """The keys of the cards that can be chosen."""
    held: list[Tray] = dataclasses.field(default_factory=list)
    """Spread under the question."""
    piled: list[Tray] = dataclasses.field(default_factory=list)
    """Beside those, folded."""
    laid_out: list[Tray] = dataclasses.field(default_factory=list)
    """In place of a board."""
    at_seats: list[Tray] = dataclasses.field(default_factory=list)

    @classmethod
    def of(cls, play: Play) -> "Trays":
        """The nearest cards are those of whoever is asked, or else the viewer's."""
        scene, match = play.session.scene, play.session.match
        names, me = match.names, match.player - 1 if play.offered else play.viewer
        found = cls({key for choice in play.offered for key in choice.card_keys})
        trays = [with_players(x, names) for x in scene.trays if x.cards or x.face_down]
        for tray in sorted(
            trays, key=lambda x: (not found._offers(x), x.player != me, x.lay != "hand")
        ):
            found._place_for(tray, me, bool(scene.board.cells)).append(tray)
        found.laid_out.sort(key=trays.index)
        return found

    def _offers(self, tray: Tray) -> bool:
        return any(card.key in self.legal for card in tray.cards)

    def _place_for(self, tray: Tray, me: int | None, has_board: bool) -> list[Tray]:
        mine, offers = tray.player == me and me is not None, self._offers(tray)
        if offers or (mine and tray.lay == "hand"):
            return self.held if mine or has_board else self.laid_out
        if tray.player is not None and not mine and tray.lay:
            return self.at_seats
        # A second row would cost the cards on offer their text.
        one_row = not mine or any(map(self._offers, self.held))
        room = (_ROW_OF_CARDS if one_row else _TWO_ROWS) - sum(
            len(other.cards) for other in self.held
        )
        room = max(room, _MOST_UNDER_WAY * (has_board and tray.player is not None))
        if tray.lay == "deck" and tray.cards:
            return self.piled
        if 0 < len(tray.cards) <= room and not tray.lay and (mine or has_board):
            return self.held
        if not (has_board or (mine and tray.lay)):
            return self.laid_out
        return self.piled if mine or tray.player is None else self.at_seats
