"""A rough value for every swap of Targets, so that a bot works out only the promising ones."""

from workbench.kit import Record, array, scratch

from .appraisal import NEVER
from .outlook import Outlook
from .parameters import COLORS, MAX_PLAYERS, MAX_TARGETS, SCORING_ROUNDS, Rules
from .state import State


class SwapGuide(Record):
    """Its lists have an item for each place in `state.targets`."""

    kinds: list[int] = array(MAX_TARGETS)
    """The front and the back of the Target that lies there, as one number."""
    appeal: list[list[int]] = array(MAX_TARGETS, len(COLORS) ** 2)
    """The gain if a Target of each kind lay there instead."""

    def draw_up(self, outlook: Outlook, state: State, rules: Rules) -> None:
        fronts, backs = Slopes(), Slopes()
        for scoring_round in range(state.scoring_round, SCORING_ROUNDS):
            scoring = rules.scorings[scoring_round]
            if not scoring.by_region:
                (backs if scoring.flipped else fronts).add(outlook, rules, scoring_round)
        as_front, as_back = scratch(len(COLORS)), scratch(len(COLORS))
        for place, square in enumerate(state.targets):
            fronts.pull(state, square, as_front)
            backs.pull(state, square, as_back)
            front, back = rules.faces[state.target[square]]
            self.kinds[place] = front * len(COLORS) + back
            now = as_front[front] + as_back[back]
            for front in range(len(COLORS)):
                for back in range(len(COLORS)):
                    appeal = as_front[front] + as_back[back] - now
                    self.appeal[place][front * len(COLORS) + back] = appeal

    def partner(self, state: State, square: int) -> tuple[int, int]:
        """The later Target that looks best to swap with this one, and the rough gain."""
        here = state.targets.index(square)
        kind, appeal = self.kinds[here], self.appeal[here]
        best, most = here, NEVER
        for there in range(here + 1, len(state.targets)):
            gain = appeal[self.kinds[there]] + self.appeal[there][kind]
            if gain > most:
                best, most = there, gain
        return state.targets[best], most


class Slopes(Record):
    """What the bot gains from one more IP in each colour, for each player."""

    gains: list[list[int]] = array(len(COLORS), MAX_PLAYERS)
    scored: bool
    """Whether any Scoring Round to come counts this side of the Targets."""

    def add(self, outlook: Outlook, rules: Rules, scoring_round: int) -> None:
        self.scored = True
        for color in range(len(COLORS)):
            place = outlook.first[scoring_round] + color
            for player in range(rules.players):
                self.gains[color][player] += outlook.gain(rules, place, player, 1)

    def pull(self, state: State, square: int, worths: list[int]) -> None:
        """Note roughly what the influence on a square is worth if it counts for each colour."""
        if self.scored:
            for color, gains in enumerate(self.gains):
                worths[color] = sum(
                    gains[player] * state.influence[player][square] for player in range(MAX_PLAYERS)
                )
