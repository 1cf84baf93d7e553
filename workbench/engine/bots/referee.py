"""What happens round each decision of a simulated game. Like the driver, this is compiled too."""

import dataclasses
from typing import Any

from workbench.kit import NONE, Dice, Game
from workbench.kit.parts.handles import rules_of
from workbench.kit.rule_counts import count_rules, narrate, note_mover

from .advice import can_answer_at_once
from .rows import note_choice, note_course, note_leader
from .seats import Method
from .table import Table


@dataclasses.dataclass(frozen=True)
class Referee:
    """The `Steward` of the real moves."""

    game: Game
    table: Table

    def begin(self) -> None:
        self.table.rounds = self.table.state.rounds
        if self.table.traced:
            note_mover(self.table.state.player)

    def end(self, rules: Any) -> None:
        """The rules have come to the next decision, or to the end."""
        table = self.table
        table.decisions += 1
        narrate(False)
        count_rules(False)
        if table.detailed and table.state.rounds != table.rounds:
            note_leader(self.game, table, rules)

    def answers_at_once(self) -> bool:
        seat, mind = self.table.seats[self.table.state.player], self.mind()
        is_quick = mind is None or (seat.method == Method.STYLE and can_answer_at_once(mind))
        return is_quick and seat.forbidden == NONE

    def mind(self) -> Any:
        table, player = self.table, self.table.state.player
        return None if table.seats[player].method == Method.RANDOM else table.minds[player]

    def dice(self) -> Dice:
        dice: Dice = self.table.minds[self.table.state.player].dice
        return dice

    def wants_details(self) -> bool:
        return self.table.detailed

    def note(self, choice: int, square: int, action: str) -> None:
        table = self.table
        table.choice = choice
        if table.detailed:
            note_choice(self.game, table, table.state.player, square, action)
        if table.traced:
            note_course(table, table.state.player, choice)
        count_rules(table.traced)
        narrate(True)

    def goes_on(self, has_method: bool) -> bool:
        table = self.table
        if table.run == 0 or table.decisions + 1 >= table.cap or table.gifts.owed:
            return False
        if not (self.answers_at_once() and (has_method or self.mind() is None)):
            return False
        table.run -= 1
        self.end(rules_of(table.state))
        self.begin()
        return True
