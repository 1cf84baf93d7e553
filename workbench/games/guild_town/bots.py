"""A bot that buys money, a few actions, and land once it can afford the best or the end is near."""

from workbench.kit import Bot, PlayingCard, styled

from .rules import ATTACKS, Master


class Merchant(Bot):
    honest = True

    cards_per_action: int = 12
    """It wants one card that uses up its action for every so many in its deck."""
    teamwork: int = 6
    """In tenths: how much it likes cards that help it to play its other actions."""
    late: int = 4
    """With so few of the best land left, it buys land of half that VP."""

    def rate_action(self, me: Master, card: PlayingCard | None) -> float:
        if card is None:
            return -1
        others = sum(held.type == "action" for held in me.hand) - 1
        return 100 * (card.actions > 0 or (card.effect == "encore" and others > 0)) + strength(card)

    def rate_buy(self, me: Master, card: PlayingCard | None) -> float:
        if card is None:
            return 1
        if card.vp > 0:
            best = me.rules.best_vp
            left = sum(each.vp == best for each in me.state.supply)
            wanted = card.vp == best or left <= 2 * self.late * card.vp / best
            return 100 + card.vp if wanted else 0
        if card.type != "action":
            return strength(card) if card.type == "money" and card.coins > 1 else 0
        owned = me.all_cards
        actions = [held for held in owned if held.type == "action"]
        lacking = sum(1 - held.actions for held in actions)
        if card.effect == "encore":
            return 2 * self.teamwork * (card.power - 1) * len(actions) / max(1, len(owned))
        if card.actions > 0:
            return strength(card) + (card.actions - 1) * lacking * self.teamwork / 10
        has_room = lacking * self.cards_per_action < len(owned)
        copies = sum(held.name == card.name for held in actions)
        return strength(card) - copies / 4 if has_room else 0

    def rate_guard(self, me: Master, card: PlayingCard | None) -> float:
        return card is not None

    def rate_levy(self, me: Master, card: PlayingCard) -> float:
        return -strength(card)


def strength(card: PlayingCard) -> float:
    """On the scale on which money is worth twice its coins."""
    attack = card.power * 3.5 if card.effect == "hex" else float(card.effect in ATTACKS)
    return float(2 * card.coins + 1.7 * card.draws + 0.3 * (card.actions + card.buys) + attack)


STYLES = {
    "heuristic": Merchant(),
    "miser": styled(Merchant(cards_per_action=1000), "Buys money, and hardly any action cards."),
    "busy": styled(
        Merchant(cards_per_action=7, teamwork=10),
        "Buys many action cards, and likes those that chain.",
    ),
    "hasty": styled(Merchant(late=6), "Starts buying the lesser land early."),
}
