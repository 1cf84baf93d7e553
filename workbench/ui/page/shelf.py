"""The games that a reader's browser keeps, from any page of this game, and which were saved."""

import json
from typing import NamedTuple

from .guest import Guest

_GAME, _LABEL, _SAVED = "game ", "label ", "saved "


class KeptGame(NamedTuple):
    id: str
    changed: float
    title: str
    about: str


class GameShelf:
    def __init__(self, guest: Guest) -> None:
        self._guest = guest

    def put(self, game: KeptGame, text: str) -> None:
        self._guest.keep(_GAME + game.id, text)
        self._guest.keep(_LABEL + game.id, json.dumps(game))

    def text(self, id: str) -> str:
        return self._guest.kept.get(_GAME + id, "")

    def games(self) -> list[KeptGame]:
        """The newest first."""
        labels = (x for name, x in self._guest.kept.items() if x and name.startswith(_LABEL))
        return sorted((KeptGame(*json.loads(x)) for x in labels), key=lambda x: -x.changed)

    def is_saved(self, game: KeptGame) -> bool:
        """Whether its file was saved after its last change."""
        return self._guest.kept.get(_SAVED + game.id) == str(game.changed)

    def note_saved(self, id: str) -> None:
        for game in self.games():
            if game.id == id:
                self._guest.keep(_SAVED + id, str(game.changed))

    def remove(self, id: str) -> None:
        for kind in (_GAME, _LABEL, _SAVED):
            self._guest.keep(kind + id, "")
