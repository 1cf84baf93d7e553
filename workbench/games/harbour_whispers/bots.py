"""A bot that keeps its higher card, counts those that are out, and uses what it has seen."""

from workbench.kit import Bot, PlayingCard, styled

from .parameters import Informant
from .rules import Spy, is_a_gossip, is_safe

SURE = 100


class Listener(Bot):
    honest = True

    keeps_high: int = 2
    """How much it dislikes giving up a rank."""
    daring: int = 5
    """The rank from which it likes to compare cards."""

    def rate_card(self, me: Spy, card: PlayingCard) -> float:
        kept = next(other for other in me.hand if other != card)
        rivals = [rival for rival in me.rivals if not is_safe(me, rival)]
        best = max((self.gain(me, card, kept, rival) for rival in rivals), default=0.0)
        return best - self.keeps_high * card.value - 10 * SURE * (card.effect == "fatal")

    def rate_target(self, me: Spy, target: Spy, card: PlayingCard) -> float:
        if target == me:
            return -SURE
        return self.gain(me, card, me.hand.top, target) + target.favours

    def rate_guess(self, me: Spy, guess: Informant, target: Spy) -> float:
        held = target.hand.top
        if held.is_known_to(me):
            return SURE * (held.name == guess.name)
        # Players tend to keep their higher card, so the rank breaks a tie.
        return float(unseen(me, guess) + guess.value / SURE)

    def gain(self, me: Spy, card: PlayingCard, kept: PlayingCard, rival: Spy) -> float:
        """From playing a card on a rival."""
        held = rival.hand.top
        if not held.is_known_to(me):
            if card.effect == "compare":
                return float(4 * (kept.value - self.daring))
            return 2 if card.effect == "peek" else 0
        match card.effect:
            case "guess":
                return 0 if is_a_gossip(me, held.sheet_row) else SURE
            case "compare":
                return SURE * ((kept.value > held.value) - (kept.value < held.value))
            case "redraw":
                return SURE if held.effect == "fatal" else held.value
            case "swap":
                return float(held.value - kept.value)
        return 0


def unseen(me: Spy, kind: Informant) -> int:
    """How many copies of a card the player cannot place."""
    known = sum(card.is_known_to(me) and card.name == kind.name for card in me.state.all_cards)
    return int(kind.count - known)


STYLES = {
    "heuristic": Listener(),
    "bold": styled(Listener(daring=2), "Compares cards even with a low rank."),
    "careless": styled(Listener(keeps_high=0), "Gives up a high card as readily as a low one."),
}
