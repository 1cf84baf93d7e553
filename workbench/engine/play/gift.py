"""A card that one player of a match is given, by name, so that a saved game can hold it."""

import dataclasses
from typing import Any

from workbench.errors import WorkbenchError
from workbench.kit import NONE, say, who

from ..gifts.giving import How, gifts_class, hand_over, owe
from ..gifts.holdings import spots
from ..rulesets.ruleset import RuleSet

_TOLD = {
    How.ADD: "{who} is given an extra card: {card}.",
    How.SHUFFLE_IN: "{who} is given an extra card, shuffled in: {card}.",
    How.SWAP: "{who} is given {card}, in place of a card that was dealt.",
    How.OFFER: "{card} is put on offer for {who}.",
    How.TOP: "{card} is put on top of the deck for {who}.",
    How.TOP_AHEAD: "{card} is put on top of the deck for {who}.",
    How.OWN: "{who} is given {card}.",
}


@dataclasses.dataclass(frozen=True)
class GivenCard:
    """`player` counts from 1, `how` is a `How` in lower case, and the rest are keys of spots."""

    player: int
    card: str
    how: str
    to: str = ""
    stock: str = ""
    sources: tuple[str, ...] = ()

    def made(self, rules: RuleSet, state: Any, seed: int) -> bool:
        """Hand it over if it is due, exactly as a simulation of this deal does."""
        game, gifts = rules.game, gifts_class(rules.game)(seed=seed)
        keys = {"": NONE} | {spot.key: at for at, spot in enumerate(spots(game.state))}
        rows = list(rules[game.cards]) if game.cards else []
        how = How.__members__.get(self.how.upper())
        known = {self.to, self.stock, *self.sources} <= keys.keys() and "" not in self.sources
        fits = (how == How.OWN) == (game.give is not None) == (not self.to)
        if how is None or not (known and fits and self.card in rows):
            raise WorkbenchError(f"These rules cannot make the gift of {self.card[:60]}.")
        if not 1 <= self.player <= rules.players:
            raise WorkbenchError(f"There is no player {self.player} to be given {self.card[:60]}.")
        gifts.how = how
        gifts.sources.extend(keys[key] for key in self.sources)
        owe(gifts, self.player - 1, rows.index(self.card), keys[self.to], keys[self.stock])
        hand_over(game, gifts, state, rules.values)
        if not gifts.owed:
            say("", _TOLD[how].format(who=who(self.player - 1), card=self.card))
        return not gifts.owed
