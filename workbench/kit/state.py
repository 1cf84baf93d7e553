"""What every game's state holds: whose decision it is, the counts, the result and the dice."""

from typing import Any

from .dice import Dice
from .lists import NONE
from .records import Record, array
from .steps import Step

MAX_PLAYERS = 8
SETUP_STREAM, CARD_STREAM, DICE_STREAM, FIRST_BOT_STREAM = range(4)


class GameState(Record):
    """Subclass this. Players are numbered from 0 in turn order; the workbench shows them from 1."""

    players: int
    active: int = NONE
    """Whose turn it is."""
    player: int
    """Who decides now, which in a defence or a trade is not the active player."""
    step: type[Step]
    moves: int
    turns: int
    rounds: int
    over: bool
    unfinished: bool
    _lost: bool
    winners: list[bool] = array(MAX_PLAYERS)
    # Separate streams, so that a tweak which adds a roll does not shift the next shuffle.
    setup_dice: Dice
    card_dice: Dice
    dice: Dice

    def begin_turn(self, player: int) -> None:
        """Count a new turn, and a new round if play has come round the table."""
        if self.active == NONE or player <= self.active:
            self.rounds += 1
        self.turns += 1
        self.active = player

    def ask(self, player: int, step: type[Step]) -> None:
        """Begin a move: put its first decision to a player."""
        self.moves += 1
        self.player = player
        self.step = step

    def then(self, step: type[Step]) -> None:
        """Go on with the same move: put another decision to the same player."""
        self.step = step

    def after(self, player: int) -> int:
        """The next player clockwise."""
        return player + 1 if player + 1 < self.players else 0

    def win(self, player: int) -> None:
        """End the game with this winner. Call it for each of several to share the win."""
        self.winners[player] = True
        self.over = True

    def end_in_draw(self) -> None:
        self.over = True

    def all_win(self) -> None:
        """End a co-operative or solo game with a win for the table."""
        for player in range(self.players):
            self.winners[player] = True
        self.over = True

    def all_lose(self) -> None:
        """End the game with a loss for everyone, which is no draw."""
        self.over = self._lost = True

    def stop_unfinished(self) -> None:
        """Give up a game that drags on. It is counted as one that reached the decision cap is."""
        self.over = self.unfinished = True

    def refresh(self, rules: Any) -> None:
        """Override this to recompute fields derived from the rules, after a tweak or an edit."""

    def after_redeal(self, rules: Any, viewer: int) -> None:
        """Override this to mend a bot's guess at hidden fields where it breaks a rule.

        `viewer` is always a seat. A guess that must suit the whole table is mended for each.
        """

    def _guess_cards(self, rules: Any, viewer: int, dice: Dice) -> None:
        """The part of a redeal that follows from zones, which only a `Tabletop` has."""

    def seed_chance(self, seed: int) -> None:
        self.setup_dice.start(seed, SETUP_STREAM)
        self.card_dice.start(seed, CARD_STREAM)
        self.dice.start(seed, DICE_STREAM)
